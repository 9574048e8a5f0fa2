//! Verifying random formulas.

use super::{Case, Report};
use crate::formula::Formula;
use crate::reduce::{Construction, Reducer};
use crate::{Deadline, Result};

/// [`cross_check_with`] for a built-in construction.
///
/// # Errors
/// As [`verify`](super::verify).
pub fn cross_check(
    construction: Construction,
    seed: u64,
    deadline: &Deadline,
) -> Result<(Formula, Report)> {
    cross_check_with(&construction, seed, deadline)
}

/// Verifies any construction on the random formula with this seed, and returns the formula with its
/// report.
///
/// The formula has up to five variables and is unsatisfiable about half of the time. If its board
/// disagrees, it is first [shrunk](super::shrink).
///
/// # Errors
/// As [`verify`](super::verify), and if the construction has no board for a formula.
pub fn cross_check_with(
    reducer: &dyn Reducer,
    seed: u64,
    deadline: &Deadline,
) -> Result<(Formula, Report)> {
    Case::random(reducer, seed, deadline).map(Case::into_parts)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::formula::Lit;
    use crate::reduce::Layout;

    /// A construction that loses the negations of the last clause.
    struct Careless;

    impl Reducer for Careless {
        fn lay_out(&self, formula: &Formula) -> Result<Box<dyn Layout>> {
            let last = formula.clauses().len();
            let lit = |lit: Lit, number| if number == last { lit.var().lit(true) } else { lit };
            let clauses = formula.clauses().zip(1..);
            let misread = clauses.map(|(c, number)| c.iter().map(move |&l| lit(l, number)));
            Construction::Compact.lay_out(&misread.collect())
        }
    }

    #[test]
    fn a_failure_shrinks_to_one_literal() {
        let results =
            (0..40).map(|seed| cross_check_with(&Careless, seed, &Deadline::never()).unwrap());
        let failures = results.filter(|(_, report)| report.agrees() == Some(false)).collect_vec();
        assert!(!failures.is_empty());
        for (formula, _) in failures {
            assert_eq!(formula, Formula::of(&[&[-1]]));
        }
    }
}
