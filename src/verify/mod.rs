//! Machine checks that a board does what its formula says.
//!
//! ```
//! use boxoff::Deadline;
//! use boxoff::reduce::Construction;
//! use boxoff::verify::{Verdict, verify};
//!
//! let reduction = Construction::Compact.reduce("p cnf 1 2\n1 0\n-1 0\n".parse()?);
//! let report = verify(&reduction, &Deadline::never())?;
//! assert!(matches!(report.verdict, Verdict::Refuted(_)));
//! # Ok::<(), boxoff::Error>(())
//! ```

mod agreement;
mod case;
mod cross_check;
pub mod lemmas;
mod report;
mod shrink;

pub use agreement::verify;
pub use case::Case;
pub use cross_check::{cross_check, cross_check_with};
pub use report::{Disagreement, Report, Verdict};
pub use shrink::shrink;

#[cfg(test)]
mod mutants;
