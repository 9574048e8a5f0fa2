//! Turn CNF formulas into BoxOff puzzles, then check, solve and draw them.

pub mod formula;
pub mod game;
pub mod reduce;
pub mod render;
pub mod solve;
pub mod verify;

mod deadline;
mod error;
mod text;

pub use deadline::Deadline;
pub use error::{Diagnostic, Error, Parsed, Result};
