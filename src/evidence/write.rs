//! Writing evidence: DIMACS, with the argument in its comments.

use std::io::{self, BufWriter, Write};

use super::{Argument, ClosedSet, Evidence};
use crate::Result;
use crate::formula::Formula;
use crate::game::{Cell, Move};

impl Evidence {
    /// Writes it as one DIMACS file, with comments that give the argument.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let out = &mut BufWriter::new(out);
        writeln!(out, "c boxoff evidence 1")?;
        self.board.iter().try_for_each(|board| writeln!(out, "c board {board}"))?;
        self.without.iter().try_for_each(|color| writeln!(out, "c without {color}"))?;
        match &self.argument {
            Argument::OddColor(color) => writeln!(out, "c argument odd-color {color}")?,
            Argument::Line => writeln!(out, "c argument line")?,
            Argument::ClosedSet(ClosedSet { closed, crowd }) => {
                writeln!(out, "c argument closed-set")?;
                cells(out, "closed", closed)?;
                cells(out, "crowd", crowd)?;
            }
        }
        finish(out, &self.pairs, &self.query)
    }
}

/// Writes a closed set's query for the form in which the set is a file of its own.
pub(crate) fn write_query(
    crowd: &[Cell],
    pairs: &[Move],
    query: &Formula,
    out: impl Write,
) -> Result<()> {
    let out = &mut BufWriter::new(out);
    writeln!(out, "c boxoff query 1")?;
    cells(out, "crowd", crowd)?;
    finish(out, pairs, query)
}

fn cells(out: &mut impl Write, keyword: &str, cells: &[Cell]) -> io::Result<()> {
    cells.iter().try_for_each(|cell| writeln!(out, "c {keyword} {cell}"))
}

fn finish(out: &mut impl Write, pairs: &[Move], query: &Formula) -> Result<()> {
    pairs.iter().zip(1..).try_for_each(|(pair, var)| writeln!(out, "c pair {var} {pair}"))?;
    write!(out, "{query}")?;
    Ok(out.flush()?)
}
