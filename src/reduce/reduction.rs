//! A formula's board, with the maps between assignments and solutions.

use std::io::Write;

use itertools::Itertools;

use super::{Construction, Layout};
use crate::formula::{Assignment, Formula};
use crate::game::{self, Board, Cell, Format, Move, Referee, Size, Stone};
use crate::{Error, Result};

/// A formula and the board that a construction makes of it.
///
/// It takes memory in proportion to the formula. Only [`board`](Self::board) and
/// [`decode`](Self::decode) hold the stones.
pub struct Reduction {
    construction: Construction,
    formula: Formula,
    layout: Box<dyn Layout>,
}

impl Reduction {
    pub(crate) fn from_layout(
        construction: Construction,
        formula: Formula,
        layout: Box<dyn Layout>,
    ) -> Self {
        Self { construction, formula, layout }
    }

    /// The same board, offered as that of another formula.
    #[cfg(test)]
    pub(crate) fn claiming(self, formula: Formula) -> Self {
        Self { formula, ..self }
    }

    /// The construction that made it.
    pub fn construction(&self) -> Construction {
        self.construction
    }

    /// The formula.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The board's exact measurements, however large it is.
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// The layout, if the board is small enough to exist.
    pub(crate) fn layout(&self) -> Result<&dyn Layout> {
        let Size { stones, width, height, .. } = self.size();
        if stones.max(width).max(height) > Board::MAX_STONES {
            return Err(Error::TooLarge(format!(
                "the board needs {stones} stones on {width} x {height} cells, \
                 and none of these can exceed {}",
                Board::MAX_STONES
            )));
        }
        Ok(&*self.layout)
    }

    /// The cell of the key: the stone that can leave only if the formula is satisfiable.
    ///
    /// # Errors
    /// If the board has more than [`Board::MAX_STONES`] stones, rows or columns.
    pub fn key(&self) -> Result<Cell> {
        Ok(self.layout()?.key())
    }

    /// The stones in reading order, computed as they are read.
    ///
    /// # Errors
    /// As [`key`](Self::key).
    pub fn stones(&self) -> Result<impl Iterator<Item = Stone>> {
        Ok(self.layout()?.stones())
    }

    /// The board, in memory.
    ///
    /// # Errors
    /// As [`key`](Self::key).
    pub fn board(&self) -> Result<Board> {
        let Size { width, height, .. } = self.size();
        Board::from_sorted(width as u32, height as u32, self.stones()?)
    }

    /// Writes the board without holding it.
    ///
    /// # Errors
    /// As [`key`](Self::key), if the format [cannot hold it](Format::admits), and if writing fails.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        game::write_board(self.size(), self.stones()?, format, out)
    }

    /// The solution that belongs to a satisfying assignment, computed as it is read.
    ///
    /// # Errors
    /// As [`key`](Self::key), and [`Error::Invalid`] naming a clause that `assignment` falsifies.
    pub fn witness(&self, assignment: &Assignment) -> Result<impl Iterator<Item = Move> + use<'_>> {
        self.formula.require_model(assignment)?;
        Ok(self.layout()?.witness(assignment))
    }

    /// The witness up to and including the key's removal.
    pub(crate) fn opening(&self, assignment: &Assignment) -> Result<Vec<Move>> {
        let key = self.key()?;
        Ok(self
            .witness(assignment)?
            .take_while_inclusive(|step| step.partner_of(key).is_none())
            .collect())
    }

    /// The satisfying assignment that belongs to a solution. Any solution will do.
    ///
    /// # Errors
    /// As [`key`](Self::key), and [`Error::NotASolution`] if the referee does not accept `moves`.
    /// No move is read after an illegal one.
    pub fn decode(&self, moves: impl IntoIterator<Item = Move>) -> Result<Assignment> {
        self.decode_on(&self.board()?, moves)
    }

    /// As [`decode`](Self::decode), for a caller that already holds the board.
    pub(crate) fn decode_on(
        &self,
        board: &Board,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Assignment> {
        let key = self.key()?;
        let mut referee = Referee::new(board);
        let mut opening: Vec<Move> = Vec::new();
        for attempt in moves {
            referee.play_numbered(attempt)?;
            if opening.last().is_none_or(|last| last.partner_of(key).is_none()) {
                opening.push(attempt);
            }
        }
        referee.finish()?;
        let assignment = self.layout.decode(&opening);
        self.formula.require_model(&assignment)?;
        Ok(assignment)
    }
}
