//! Making a formula on which a construction fails as small as it can be.

use std::iter::successors;

use itertools::{Itertools, iproduct};

use super::{Case, Report};
use crate::Deadline;
use crate::formula::{Formula, Lit, Var};
use crate::reduce::{Reducer, Reduction};

/// Shrinks a formula whose board disagrees with it, and returns the result with its report.
///
/// It goes on until no clause or literal can go and no two variables can merge, or until the
/// deadline. A smaller formula counts only if its board disagrees too, and not if it has no board.
/// With a `report` that is no disagreement, both come back as they are.
pub fn shrink(
    reducer: &dyn Reducer,
    formula: Formula,
    report: Report,
    deadline: &Deadline,
) -> (Formula, Report) {
    smallest(reducer, &formula, &report, deadline).map_or((formula, report), Case::into_parts)
}

/// The case that [`shrink`] ends with, if it takes any step.
pub(super) fn smallest(
    reducer: &dyn Reducer,
    formula: &Formula,
    report: &Report,
    deadline: &Deadline,
) -> Option<Case> {
    let disagreement = |formula: Formula| {
        let case = Case::new(Reduction::new(reducer, formula).ok()?, deadline).ok()?;
        (case.report.agrees() == Some(false)).then_some(case)
    };
    let step = |formula: &Formula| {
        simpler(formula).take_while(|_| !deadline.passed()).find_map(disagreement)
    };
    let first = (report.agrees() == Some(false)).then(|| step(formula))?;
    successors(first, |case| step(case.reduction.formula())).last()
}

/// The formulas with a stretch of clauses less, longest first; with one literal less; and with one
/// variable renamed to a lower one.
fn simpler(formula: &Formula) -> impl Iterator<Item = Formula> {
    let edited = |edit: &dyn Fn(&mut Vec<Vec<Lit>>)| {
        let mut clauses = formula.clauses().map(<[Lit]>::to_vec).collect_vec();
        edit(&mut clauses);
        Formula::from_iter(clauses)
    };
    let count = formula.clauses().len();
    let lengths = successors(Some(count), |length| Some(length / 2)).take_while(|&it| it > 0);
    let stretches = lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    });
    let fewer_clauses = stretches.map(move |cut| edited(&|all| drop(all.drain(cut.clone()))));

    let places = formula.clauses().enumerate().flat_map(|(i, it)| iproduct!([i], 0..it.len()));
    let fewer_literals = places.map(move |(i, j)| edited(&|all| _ = all[i].remove(j)));

    let variables = formula.variables();
    let lowest = (0..variables.len()).map(Var::from_index);
    let renamed =
        iproduct!(variables, lowest).filter(|(from, to)| to < from).map(move |(from, to)| {
            edited(&|all| {
                for lit in all.iter_mut().flatten().filter(|lit| lit.var() == from) {
                    *lit = to.lit(lit.is_positive());
                }
            })
        });
    fewer_clauses.chain(fewer_literals).chain(renamed)
}
