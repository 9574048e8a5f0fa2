//! Verifying random formulas, and shrinking one that fails.

use itertools::Itertools;

use super::{Report, verify};
use crate::formula::{Formula, Lit, Var};
use crate::reduce::{Construction, Reducer, Reduction};
use crate::{Deadline, Result};

/// [`cross_check_with`] for a built-in construction.
///
/// # Errors
/// As [`verify`].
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
/// disagrees, it is first shrunk until no clause or literal can go and no two variables can merge.
///
/// # Errors
/// As [`verify`], and if the construction has no board for a formula.
pub fn cross_check_with(
    reducer: &dyn Reducer,
    seed: u64,
    deadline: &Deadline,
) -> Result<(Formula, Report)> {
    let judge = |formula: &Formula| verify(&Reduction::new(reducer, formula.clone())?, deadline);
    let mut formula = Formula::random(seed);
    let mut report = judge(&formula)?;
    'shrink: while report.agrees() == Some(false) {
        for smaller in simpler(&formula) {
            let its_report = judge(&smaller)?;
            if its_report.agrees() == Some(false) {
                (formula, report) = (smaller, its_report);
                continue 'shrink;
            }
        }
        break;
    }
    Ok((formula, report))
}

/// The formulas with one clause less, one literal less, or one variable renamed to a lower one.
fn simpler(formula: &Formula) -> Vec<Formula> {
    let clauses = formula.clauses().map(<[Lit]>::to_vec).collect_vec();
    let edited = |edit: &dyn Fn(&mut Vec<Vec<Lit>>)| {
        let mut clauses = clauses.clone();
        edit(&mut clauses);
        Formula::from_iter(clauses)
    };
    let mut simpler =
        (0..clauses.len()).map(|i| edited(&|clauses| drop(clauses.remove(i)))).collect_vec();
    for (i, clause) in clauses.iter().enumerate() {
        simpler.extend((0..clause.len()).map(|j| edited(&|clauses| _ = clauses[i].remove(j))));
    }
    for from in formula.variables() {
        for to in (0..from.index()).map(Var::from_index) {
            let rename = |lit: &mut Lit| {
                if lit.var() == from {
                    *lit = to.lit(lit.is_positive());
                }
            };
            simpler.push(edited(&|clauses| clauses.iter_mut().flatten().for_each(rename)));
        }
    }
    simpler
}

#[cfg(test)]
mod tests {
    use super::*;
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
