//! One harness for every construction.

mod audits;
mod labels;
mod other_solutions;
mod pins;
mod queue;
mod round_trip;

use itertools::Itertools;

use super::{Construction, Filled, Reducer, Reduction};
use crate::formula::{Assignment, Formula, Var};

/// A built-in construction with a number of colors, filled or not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub construction: Construction,
    pub colors: usize,
    pub fill: bool,
}

impl Design {
    /// Every construction in the list, in a spread of its colors, bare and filled.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Construction::ALL.iter().flat_map(|&construction| {
            let (least, most) = construction.colors().into_inner();
            let colors = [least, least + 1, least + 2, least + 3, most].map(|it| it.min(most));
            let choices = colors.into_iter().dedup().cartesian_product([false, true]);
            choices.map(move |(colors, fill)| Self { construction, colors, fill })
        })
    }

    pub fn reducer(self) -> Box<dyn Reducer> {
        let colored = self.construction.with_colors(self.colors).unwrap();
        if self.fill { Box::new(Filled(colored)) } else { Box::new(colored) }
    }

    /// The board, unless it is filled and has no color left or more than `most_filled` stones.
    pub fn reduce(self, formula: &Formula, most_filled: u64) -> Option<Reduction> {
        match Reduction::new(&self.reducer(), formula.clone()) {
            Err(crate::Error::NoColorLeft) if self.fill && self.colors == 26 => None,
            made => Some(made.unwrap()).filter(|it| !self.fill || it.size().stones <= most_filled),
        }
    }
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
