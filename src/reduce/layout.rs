//! What a construction is: a [`Reducer`], which gives each formula a [`Layout`].

use std::fmt;

use itertools::Itertools;

use super::labels::Labels;
use crate::formula::{Assignment, Formula};
use crate::game::{Board, Cell, Move, Size, Stone};
use crate::{Deadline, Result};

/// A construction, built in or your own: a way to turn formulas into boards.
///
/// ```
/// use boxoff::formula::Formula;
/// use boxoff::game::Board;
/// use boxoff::reduce::{Layout, Reducer, Reduction};
///
/// /// It takes every formula for satisfiable, which `verify` will not let pass.
/// struct Optimist;
///
/// impl Reducer for Optimist {
///     fn lay_out(&self, _: &Formula) -> boxoff::Result<Box<dyn Layout>> {
///         Ok(Box::new("RR".parse::<Board>()?))
///     }
/// }
///
/// assert_eq!(Reduction::new(&Optimist, "1 0".parse()?)?.size().stones, 2);
/// # Ok::<(), boxoff::Error>(())
/// ```
pub trait Reducer {
    /// The board for `formula`, which should be solvable exactly when the formula is satisfiable.
    ///
    /// # Errors
    /// If the construction has no board for this formula.
    fn lay_out(&self, formula: &Formula) -> Result<Box<dyn Layout>>;
}

impl<R: Reducer + ?Sized> Reducer for Box<R> {
    fn lay_out(&self, formula: &Formula) -> Result<Box<dyn Layout>> {
        (**self).lay_out(formula)
    }
}

/// One construction's board for one formula, and whatever else the construction knows about it.
///
/// Only the stones are required, so a [`Board`] is a layout. Every other part that you supply is
/// used, and none is trusted.
///
/// A layout may describe a board that is too large to exist. A [`Reduction`](super::Reduction) asks
/// such a layout for nothing but its [`size`](Self::size).
pub trait Layout: Send + Sync {
    /// The stones in reading order: row by row from the top, each from the left.
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_>;

    /// The board's exact measurements. By default the stones are counted, and the board reaches as
    /// far as they do.
    fn size(&self) -> Size {
        let (mut stones, mut width, mut height) = (0, 0, 0);
        let colors = self.stones().map(|Stone { cell, color }| {
            stones += 1;
            width = width.max(u64::from(cell.x) + 1);
            height = height.max(u64::from(cell.y) + 1);
            color
        });
        let colors = colors.unique().count();
        Size::new(stones, width, height, colors)
    }

    /// A stone that no play can remove unless the formula is satisfiable.
    fn key(&self) -> Option<Cell> {
        None
    }

    /// A solution, given an assignment that satisfies the formula.
    fn witness(&self, _assignment: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        None
    }

    /// Where the witness stands after this many moves, such as "line 7", for the report if it fails
    /// there.
    fn witness_place(&self, _played: usize) -> Option<String> {
        None
    }

    /// A satisfying assignment, given any solution up to and including the move that removes the
    /// key, or all of it if there is no key.
    fn decode(&self, _opening: &[Move]) -> Option<Assignment> {
        None
    }

    /// Checks on `board`, which is meant to be this layout's, the lemma on which soundness rests.
    fn audit(&self, _board: &Board, _deadline: &Deadline) -> Option<Audit> {
        None
    }

    /// What the stones mean, for pictures, given the formula that was laid out.
    fn labels(&self, _formula: &Formula) -> Option<Labels> {
        None
    }
}

impl Layout for Board {
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        Box::new(self.stones())
    }

    fn size(&self) -> Size {
        self.size()
    }
}

/// What came of checking a lemma on one board. Each variant starts with the lemma's name, such as
/// "the sight lemma". It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    /// It holds.
    Holds(&'static str),
    /// It fails, for this cause.
    Fails(&'static str, String),
    /// The deadline passed first.
    Unknown(&'static str),
}

impl Audit {
    /// The audit for the result of a check, which is `None` if time ran out.
    pub(crate) fn of(lemma: &'static str, result: Option<Result<(), String>>) -> Self {
        match result {
            Some(Ok(())) => Self::Holds(lemma),
            Some(Err(cause)) => Self::Fails(lemma, cause),
            None => Self::Unknown(lemma),
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds(lemma) => write!(f, "{lemma} holds on this board"),
            Self::Fails(lemma, cause) => write!(f, "{lemma} FAILS on this board: {cause}"),
            Self::Unknown(lemma) => write!(f, "the check of {lemma} ran out of time"),
        }
    }
}
