//! A proof that a board is unsolvable, in a form that others can check.

use std::io::{BufWriter, Write};

use itertools::Itertools;

use super::field::Field;
use super::query::Query;
use crate::Result;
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
    pub(super) fn new(board: &Board, field: &Field, query: Query<'_>) -> Self {
        let plane = &field.plane;
        let cells = |set: &[bool]| -> Vec<Cell> {
            set.iter().positions(|&member| member).map(|id| plane.stone(id as u32).cell).collect()
        };
        let mut loose = cells(&field.is_loose).into_iter().peekable();
        Self {
            closed: board.filtered(|_, stone| loose.next_if_eq(&stone.cell).is_some()),
            crowd: cells(query.vanishes),
            pairs: query.pairs.iter().map(|&pair| plane.to_move(pair)).collect(),
            query: query.formula.declaring(query.pairs.len()),
        }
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
        let mut out = BufWriter::new(out);
        writeln!(out, "c boxoff query 1")?;
        self.crowd.iter().try_for_each(|cell| writeln!(out, "c crowd {cell}"))?;
        self.pairs
            .iter()
            .zip(1..)
            .try_for_each(|(pair, var)| writeln!(out, "c pair {var} {pair}"))?;
        write!(out, "{}", self.query)?;
        Ok(out.flush()?)
    }
}
