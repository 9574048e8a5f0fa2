//! Turn CNF formulas into BoxOff puzzles, then check, solve and draw them.
//!
//! In BoxOff you remove two stones of one color that are opposite corners of an otherwise empty
//! rectangle, and win by clearing the board. Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | [`game`] | The rules: boards, moves, the referee, their files, and deals |
//! | [`formula`] | CNF formulas, DIMACS, textbook notation and assignments |
//! | [`gadget`] | Gadget files, their checker, and the search for the smallest |
//! | [`solve`] | Deciding a board from the rules alone |
//! | [`reduce`] | From a formula to a board, and between assignments and solutions |
//! | [`verify`] | Machine checks that a board does what its formula says |
//! | [`render`] | Pictures and the interactive page |
//!
//! ```
//! use boxoff::formula::{Assignment, Lit};
//! use boxoff::reduce::Construction;
//!
//! let reduction = Construction::Compact.reduce("p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n".parse()?);
//! let both_true: Assignment = [1, 2].into_iter().flat_map(Lit::from_dimacs).collect();
//! let solution: Vec<_> = reduction.witness(&both_true)?.collect();
//! assert_eq!(reduction.board()?.check(solution.iter().copied()), Ok(()));
//! assert_eq!(reduction.decode(solution)?, both_true);
//! # Ok::<(), boxoff::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod formula;
pub mod gadget;
pub mod game;
pub mod reduce;
pub mod render;
pub mod solve;
pub mod verify;

mod deadline;
mod error;
mod evidence;
mod named;
mod text;

pub use deadline::Deadline;
pub use error::{Diagnostic, Error, ErrorKind, Limit, Parsed, ProgramFault, Result};

/// The manual's programs are compiled and run with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
