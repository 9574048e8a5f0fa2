//! Deciding a board from the rules alone.

mod options;
mod outcome;
#[cfg(test)]
pub(crate) mod testing;

pub use options::Options;
pub use outcome::{Outcome, Reason};
