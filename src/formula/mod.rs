//! Formulas in conjunctive normal form, their files, and their assignments.
//!
//! ```
//! use boxoff::Deadline;
//! use boxoff::formula::{Answer, Formula};
//!
//! let formula: Formula = "p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n".parse()?;
//! let Answer::Satisfiable(assignment) = formula.solve(&Deadline::never()) else { panic!() };
//! assert_eq!(formula.falsified_clause(&assignment), None);
//! # Ok::<(), boxoff::Error>(())
//! ```

mod assignment;
mod cnf;
mod dimacs;
mod lit;
mod model;
pub(crate) mod notation;
mod random;
mod read;
pub(crate) mod sat;
mod small;

pub use assignment::Assignment;
pub use cnf::Formula;
pub use lit::{Lit, Var};
pub use sat::Answer;
