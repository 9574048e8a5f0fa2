//! From a formula to a board that can be cleared exactly when the formula is satisfiable.

pub(crate) mod labels;
mod layout;
mod reduction;

pub(crate) use layout::Layout;
pub use reduction::Reduction;
