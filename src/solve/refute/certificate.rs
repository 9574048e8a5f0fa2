//! A proof that a board is unsolvable, in a form that others can check.

use std::io::Write;

use itertools::Itertools;

use super::candidates::Candidates;
use super::query::Query;
use crate::Result;
use crate::evidence::{self, Argument, ClosedSet, Evidence};
use crate::formula::Formula;
use crate::game::{Board, Cell, Format, Move};

/// A *closed* set of stones, outside which no legal play removes any, and the unsatisfiable query
/// that shows it. [`recheck`](crate::solve::recheck) tests the two files against the bare board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    closed: Board,
    crowd: Vec<Cell>,
    pairs: Vec<Move>,
    query: Formula,
}

impl Certificate {
    pub(super) fn new(board: &Board, candidates: &Candidates, query: Query<'_>) -> Self {
        let plane = &candidates.plane;
        let cells = |set: &[bool]| -> Vec<Cell> {
            set.iter().positions(|&member| member).map(|id| plane.stone(id as u32).cell).collect()
        };
        let mut thawed = cells(&candidates.is_thawed).into_iter().peekable();
        Self {
            closed: board.filtered(|_, stone| thawed.next_if_eq(&stone.cell).is_some()),
            crowd: cells(query.vanishes),
            pairs: query.pairs.iter().map(|&pair| plane.to_move(pair)).collect(),
            query: query.formula.declaring(query.pairs.len()),
        }
    }

    /// For a set that has no exit at all. Its stones may as well be one crowd.
    pub(super) fn without_exit(closed: Board) -> Self {
        let crowd = closed.stones().map(|stone| stone.cell).collect();
        Self { closed, crowd, pairs: Vec::new(), query: Formula::from_iter([[]]) }
    }

    /// The closed set, as a board of its own. It lacks at least one stone.
    pub fn closed_set(&self) -> &Board {
        &self.closed
    }

    /// The pairs that the query's variables stand for, in order.
    pub fn pairs(&self) -> &[Move] {
        &self.pairs
    }

    /// The query, which is unsatisfiable.
    pub fn query(&self) -> &Formula {
        &self.query
    }

    /// Writes the closed set in the sparse board format.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_closed_set(&self, out: impl Write) -> Result<()> {
        self.closed.write(Format::Sparse, out)
    }

    /// Writes the query as DIMACS, with comments that give each variable's meaning.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_query(&self, out: impl Write) -> Result<()> {
        evidence::write_query(&self.crowd, &self.pairs, &self.query, out)
    }

    /// The same proof in one piece.
    pub(crate) fn evidence(&self) -> Evidence {
        let closed = self.closed.stones().map(|stone| stone.cell).collect();
        let argument = Argument::ClosedSet(ClosedSet { closed, crowd: self.crowd.clone() });
        Evidence::new(argument, self.pairs.clone(), self.query.clone())
    }
}
