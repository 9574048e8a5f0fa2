//! Deciding a board from the rules alone.

mod options;
mod outcome;
pub(crate) mod refute;
#[cfg(test)]
pub(crate) mod testing;

pub use options::Options;
pub use outcome::{Outcome, Reason};
pub use refute::{Certificate, Recheck, recheck};
