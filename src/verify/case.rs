//! A formula's board together with its report, so that what is shown is what was judged.

use super::{Report, shrink, verify};
use crate::formula::Formula;
use crate::reduce::{Reducer, Reduction};
use crate::{Deadline, Result};

/// A reduction that has been verified.
#[derive(Debug)]
#[non_exhaustive]
pub struct Case {
    /// The formula, and the very board that was judged.
    pub reduction: Reduction,
    /// What came of it.
    pub report: Report,
}

impl Case {
    /// Verifies `reduction`, and keeps it.
    ///
    /// # Errors
    /// As [`verify`].
    pub fn new(reduction: Reduction, deadline: &Deadline) -> Result<Self> {
        Ok(Self { report: verify(&reduction, deadline)?, reduction })
    }

    /// The case of which [`cross_check_with`](super::cross_check_with) gives the formula and the
    /// report.
    ///
    /// # Errors
    /// As [`verify`], and if the construction has no board for the formula.
    pub fn random(reducer: &dyn Reducer, seed: u64, deadline: &Deadline) -> Result<Self> {
        let case = Self::new(Reduction::new(reducer, Formula::random(seed))?, deadline)?;
        Ok(case.shrunk(reducer, deadline))
    }

    /// If it is a disagreement, the case that it [shrinks](super::shrink) to.
    #[must_use]
    pub fn shrunk(self, reducer: &dyn Reducer, deadline: &Deadline) -> Self {
        shrink::smallest(reducer, self.reduction.formula(), &self.report, deadline).unwrap_or(self)
    }

    pub(super) fn into_parts(self) -> (Formula, Report) {
        (self.reduction.into_formula(), self.report)
    }
}
