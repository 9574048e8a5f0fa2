//! One harness for every construction.

mod audits;
mod labels;
mod other_solutions;
mod pins;
mod queue;
mod round_trip;

use super::{Design, Reduction};
use crate::formula::{Assignment, Formula, Var};

/// Every design in a spread of its colors.
pub(crate) fn designs() -> impl Iterator<Item = Design> + Clone {
    Design::all().filter(|design| matches!(design.colors(), 2..=5 | 26))
}

/// The design's board, unless no color is left to fill it, or it is covered and has more than `most`
/// stones.
pub(crate) fn reduce(design: Design, formula: &Formula, most: u64) -> Option<Reduction> {
    let reduction = match Reduction::new(&design, formula.clone()) {
        Err(crate::Error::NoColorLeft) if design.is_filled() && design.colors() == 26 => None,
        made => Some(made.unwrap()),
    }?;
    let size = reduction.size();
    (size.stones < size.width * size.height || size.stones <= most).then_some(reduction)
}

/// The paper's example, `(x | y)(x | ~y)(~x | y)`.
pub(crate) fn example() -> Formula {
    Formula::of(&[&[1, 2], &[1, -2], &[-1, 2]])
}

/// Formulas that need special care in some construction.
pub(crate) fn edge_cases() -> Vec<Formula> {
    let cases: [&[&[i32]]; 16] = [
        &[],
        &[&[]],
        &[&[], &[]],
        &[&[1, 2], &[], &[-1]],
        &[&[1]],
        &[&[-7]],
        &[&[1], &[-1]],
        &[&[1], &[1]],
        &[&[2, 2, 2]],
        &[&[1, -1]],
        &[&[3, -9], &[-9], &[3]],
        &[&[2_000_000_000, -5], &[5]],
        &[&[1, 2, 3, 4, 5, 6], &[-1]],
        &[&[-1], &[6, 5, 4, 3, 2, 1]],
        &[&[1, 2], &[1, -2], &[-1, 2]],
        &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]],
    ];
    cases.map(Formula::of).into()
}

/// The edge cases, then this many seeded formulas.
pub(crate) fn samples(seeded: u64) -> impl Iterator<Item = Formula> {
    edge_cases().into_iter().chain((0..seeded).map(Formula::random))
}

/// Every assignment of the variables that occur.
pub(crate) fn assignments(formula: &Formula) -> impl Iterator<Item = Assignment> + use<> {
    let vars = formula.variables();
    (0..1u32 << vars.len()).map(move |bits| {
        let lit = |(at, var): (usize, &Var)| var.lit(bits >> at & 1 == 1);
        vars.iter().enumerate().map(lit).collect()
    })
}

/// The assignments that satisfy `formula`.
pub(crate) fn models(formula: &Formula) -> impl Iterator<Item = Assignment> {
    assignments(formula).filter(|assignment| formula.falsified_clause(assignment).is_none())
}
