//! The judge of every move. It knows the rules and nothing else.
//!
//! To find a stone in a box, it walks the remaining stones by rows or by columns, skipping removed
//! ones and whatever lies beside the box. That settles a straight move in one step and nearly any
//! other in a few. A game can still be arranged so that both walks are long, move after move; the
//! first such move builds a [`Wavelet`], which answers in logarithmic time from then on.

mod bits;
mod view;
mod wavelet;

use self::view::{Found, View, Walk};
use self::wavelet::Wavelet;
use super::table::Table;
use super::{Board, Cell, Color, Move, Stone};

/// How many stones beside a box a walk may meet before it gives up.
const SHORT_WALK: usize = 40;

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The move names one cell twice.
    #[error("it names {0} twice")]
    SameCell(Cell),
    /// No stone ever stood on this cell.
    #[error("there is no stone on {0}")]
    NoStone(Cell),
    /// An earlier move took the stone on this cell.
    #[error("the stone on {0} has already left")]
    Removed(Cell),
    /// The two stones have these colors.
    #[error("the colors {0} and {1} differ")]
    ColorsDiffer(Color, Color),
    /// This stone stands in the box.
    #[error("the {} stone on {} blocks it", .0.color, .0.cell)]
    Blocked(Stone),
}

/// Why a list of moves does not clear a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotASolution {
    /// A move breaks the rules.
    #[error("move {number} ({attempt}) is illegal: {reason}")]
    Illegal {
        /// Its place in the list, from 1.
        number: usize,
        /// The move.
        attempt: Move,
        /// The rule that it breaks.
        reason: Illegal,
    },
    /// Every move is legal, but this many stones are left.
    #[error("every move is legal, but {0} {remain}", remain = if *.0 == 1 { "stone remains" } else { "stones remain" })]
    StonesRemain(usize),
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Referee<'a> {
    board: &'a Board,
    rows: View<&'a Table>,
    /// It learns of a move that the rows alone settled only when a walk meets one of its stones.
    columns: View<Table>,
    wavelet: Option<Wavelet>,
    remaining: usize,
}

impl<'a> Referee<'a> {
    /// Starts a game on `board`.
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            rows: View::new(&board.rows),
            columns: View::new(board.rows.transposed()),
            wavelet: None,
            remaining: board.len(),
        }
    }

    /// The game on `board` after `moves`, unless one of them is illegal.
    pub(crate) fn after(
        board: &'a Board,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, NotASolution> {
        let mut referee = Self::new(board);
        moves.into_iter().try_for_each(|attempt| referee.play_numbered(attempt))?;
        Ok(referee)
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal. The position is then unchanged.
    pub fn play(&mut self, attempt: Move) -> Result<(), Illegal> {
        let Move { a, b } = attempt;
        let by_rows = [self.stone_on(0, a)?, self.stone_on(1, b)?];
        if a == b {
            return Err(Illegal::SameCell(a));
        }
        let [first, second] = by_rows.map(|found| self.board.colors[found.index]);
        if first != second {
            return Err(Illegal::ColorsDiffer(first, second));
        }
        if let Some(blocker) = self.blocker(attempt, by_rows) {
            return Err(Illegal::Blocked(blocker));
        }
        for Found { index, .. } in by_rows {
            self.rows.remove(index);
            if let Some(wavelet) = &mut self.wavelet {
                wavelet.remove(index);
            }
        }
        self.remaining -= 2;
        Ok(())
    }

    /// Makes the next move of a game that is meant to be a solution.
    ///
    /// # Errors
    /// As [`play`](Self::play), with the move and its number added.
    pub fn play_numbered(&mut self, attempt: Move) -> Result<(), NotASolution> {
        let number = (self.board.len() - self.remaining) / 2 + 1;
        self.play(attempt).map_err(|reason| NotASolution::Illegal { number, attempt, reason })
    }

    /// Whether the game is won.
    ///
    /// # Errors
    /// If stones remain.
    pub fn finish(&self) -> Result<(), NotASolution> {
        match self.remaining {
            0 => Ok(()),
            left => Err(NotASolution::StonesRemain(left)),
        }
    }

    /// How many stones are left.
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    /// The color of the stone that stands on `cell` now.
    pub fn get(&self, cell: Cell) -> Option<Color> {
        let index = self.board.index_of(cell).filter(|&index| self.rows.holds(index))?;
        Some(self.board.colors[index])
    }

    /// The stones that are left, as a board of their own.
    pub fn position(&self) -> Board {
        self.board.filtered(|index, _| self.rows.holds(index))
    }

    #[inline]
    fn stone_on(&mut self, end: usize, cell: Cell) -> Result<Found, Illegal> {
        let found = self.rows.find(end, cell.y, cell.x).ok_or(Illegal::NoStone(cell))?;
        if self.rows.holds(found.index) { Ok(found) } else { Err(Illegal::Removed(cell)) }
    }

    /// A third stone in the box of two.
    #[inline]
    fn blocker(&mut self, Move { a, b }: Move, by_rows: [Found; 2]) -> Option<Stone> {
        if self.rows.walk(by_rows, 0, |_| true) == Walk::Empty {
            return None;
        }
        let by_columns = [self.columns.find(0, a.x, a.y), self.columns.find(1, b.x, b.y)];
        let by_columns = by_columns.map(|found| found.expect("both views hold every stone"));
        let stands =
            |(x, y)| self.board.index_of(Cell::new(x, y)).is_some_and(|i| self.rows.holds(i));
        let mut walk = match self.columns.walk(by_columns, SHORT_WALK, stands) {
            Walk::Blocked(x, y) => Walk::Blocked(y, x),
            Walk::TooLong => self.rows.walk(by_rows, SHORT_WALK, |_| true),
            Walk::Empty => Walk::Empty,
        };
        if walk == Walk::TooLong {
            let wavelet =
                self.wavelet.get_or_insert_with(|| Wavelet::new(&self.rows, &self.columns));
            if !wavelet.holds_only_two(self.rows.band(by_rows), Found::slots(by_columns)) {
                walk = self.rows.walk(by_rows, usize::MAX, |_| true);
            }
        }
        if let Walk::Blocked(y, x) = walk {
            return self.board.get(Cell::new(x, y)).map(|color| Stone::new(Cell::new(x, y), color));
        }
        by_columns.into_iter().for_each(|found| self.columns.remove(found.index));
        None
    }
}

impl Board {
    /// Replays `moves` from the start.
    ///
    /// # Errors
    /// Unless they are legal and leave the board empty.
    pub fn check(&self, moves: impl IntoIterator<Item = Move>) -> Result<(), NotASolution> {
        Referee::after(self, moves)?.finish()
    }
}

#[cfg(test)]
mod tests;
