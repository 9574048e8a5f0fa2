//! Making a formula on which a construction fails as small as it can be.

use std::iter::successors;

use itertools::{Itertools, iproduct};

use super::{Report, verify};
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
    mut formula: Formula,
    mut report: Report,
    deadline: &Deadline,
) -> (Formula, Report) {
    let disagreement = |formula: Formula| {
        let report = verify(&Reduction::new(reducer, formula.clone()).ok()?, deadline).ok()?;
        (report.agrees() == Some(false)).then_some((formula, report))
    };
    while report.agrees() == Some(false) {
        let found = simpler(&formula).take_while(|_| !deadline.passed()).find_map(disagreement);
        let Some(smaller) = found else { break };
        (formula, report) = smaller;
    }
    (formula, report)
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
