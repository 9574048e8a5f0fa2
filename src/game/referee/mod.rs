//! The judge of every move. It knows the rules and nothing else.
//!
//! To find a stone in a box, it walks the remaining stones by rows or by columns, skipping removed
//! ones and whatever lies beside the box. That settles a straight move in one step and nearly any
//! other in a few. Where both walks are long, it builds an index, once, and uses it from then on:
//! [`Extents`], which takes logarithmic time if the stones beside the box lie on one side of it, and
//! if that gives up too, a [`Wavelet`], which always does but is much dearer to build and keep.

mod bits;
mod extents;
mod view;
mod wavelet;

use itertools::Itertools;

use self::bits::Bits;
use self::extents::Extents;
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
    /// The move cannot be undone, because the stone on this cell still stands.
    #[error("the stone on {0} has not left")]
    Standing(Cell),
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
///
/// It keeps no list of the moves, so a long game takes no more memory than a short one.
///
/// ```
/// use boxoff::game::{Board, Move, Referee};
///
/// let board: Board = "RRB\nBGG".parse()?;
/// let mut referee = Referee::new(&board);
/// let moves: Vec<Move> = referee.legal_moves().collect();
/// assert_eq!(moves, ["a1 b1".parse()?, "b2 c2".parse()?]);
/// referee.play(moves[0])?;
/// assert_eq!(referee.position().len(), 4);
/// referee.undo(moves[0])?;
/// assert_eq!(referee.position(), board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee<'a> {
    board: &'a Board,
    rows: View<&'a Table>,
    /// It learns of a move that it had no part in only when a walk meets one of its stones.
    columns: View<Table>,
    extents: Option<Extents>,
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
            extents: None,
            wavelet: None,
            remaining: board.len(),
        }
    }

    /// The game on `board` after `moves`.
    ///
    /// # Errors
    /// If one of them is illegal.
    pub fn after(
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
        let by_rows = [self.stone_on(0, attempt.a)?, self.stone_on(1, attempt.b)?];
        self.judge(attempt, by_rows)?;
        for Found { index, .. } in by_rows {
            self.rows.remove(index);
            if let Some(wavelet) = &mut self.wavelet {
                wavelet.update(index, Bits::remove);
            }
        }
        self.remaining -= 2;
        Ok(())
    }

    /// Takes back a move, usually the last one: its two stones return.
    ///
    /// # Errors
    /// Unless both stones have left and the move would be legal again. The position is then
    /// unchanged.
    pub fn undo(&mut self, played: Move) -> Result<(), Illegal> {
        let mut gone = |end, cell: Cell| {
            let found = self.rows.find(end, cell.y, cell.x).ok_or(Illegal::NoStone(cell))?;
            if self.rows.holds(found.index) { Err(Illegal::Standing(cell)) } else { Ok(found) }
        };
        let by_rows = [gone(0, played.a)?, gone(1, played.b)?];
        let restore = |referee: &mut Self, change: fn(&mut Bits, usize)| {
            for Found { index, .. } in by_rows {
                change(&mut referee.rows.remaining, index);
                referee.wavelet.iter_mut().for_each(|wavelet| wavelet.update(index, change));
            }
        };
        restore(self, Bits::insert);
        self.judge(played, by_rows).inspect_err(|_| restore(self, Bits::remove))?;
        self.by_columns(played).into_iter().for_each(|found| self.columns.insert(found.index));
        if let Some(extents) = &mut self.extents {
            extents.insert(by_rows[0].index, played.a.x);
            extents.insert(by_rows[1].index, played.b.x);
        }
        self.remaining += 2;
        Ok(())
    }

    /// Every legal move, once. Moves and the cells within each are in reading order.
    ///
    /// It is lazy. Each stone costs at most one search in each later row, and on a covered board
    /// only in the next.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let cell = |found: Found| {
            let (y, x) = self.board.rows.point(found.slot, found.index);
            Cell::new(x, y)
        };
        let color = |found: Found| self.board.colors[found.index];
        self.rows.stones().flat_map(move |stone| {
            let seen = self.rows.seen_after(stone).into_iter();
            let partners = seen.filter(|&other| color(other) == color(stone));
            partners.map(|other| Move::new(cell(stone), cell(other))).sorted()
        })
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

    /// Whether two standing stones may leave together.
    #[inline]
    fn judge(&mut self, attempt: Move, by_rows: [Found; 2]) -> Result<(), Illegal> {
        if attempt.a == attempt.b {
            return Err(Illegal::SameCell(attempt.a));
        }
        let [first, second] = by_rows.map(|found| self.board.colors[found.index]);
        if first != second {
            return Err(Illegal::ColorsDiffer(first, second));
        }
        self.blocker(attempt, by_rows).map_or(Ok(()), |blocker| Err(Illegal::Blocked(blocker)))
    }

    #[inline]
    fn by_columns(&mut self, Move { a, b }: Move) -> [Found; 2] {
        let found = [self.columns.find(0, a.x, a.y), self.columns.find(1, b.x, b.y)];
        found.map(|found| found.expect("both views hold every stone"))
    }

    /// A third stone in the box of two.
    #[inline]
    fn blocker(&mut self, attempt: Move, by_rows: [Found; 2]) -> Option<Stone> {
        // A box in two neighboring rows has only two stretches of stones beside it to skip.
        let steps = if Found::slots(by_rows).len() == 2 { 2 } else { 0 };
        if self.rows.walk(by_rows, steps, |_| true) == Walk::Empty {
            return None;
        }
        let walk = self.extents.as_mut().map(|extents| extents.walk(&self.rows, by_rows));
        let walk = walk.unwrap_or(Walk::TooLong).or_else(|| self.walk_both_ways(attempt, by_rows));
        match walk.or_else(|| self.look_up(attempt, by_rows)) {
            Walk::Blocked(y, x) => {
                let cell = Cell::new(x, y);
                Some(Stone::new(cell, self.get(cell).expect("a blocker stands")))
            }
            Walk::Empty => None,
            Walk::TooLong => unreachable!("the last walk has no limit"),
        }
    }

    /// A short walk by columns, and then one by rows.
    #[inline]
    fn walk_both_ways(&mut self, attempt: Move, by_rows: [Found; 2]) -> Walk {
        let by_columns = self.by_columns(attempt);
        let stands =
            |(x, y)| self.board.index_of(Cell::new(x, y)).is_some_and(|i| self.rows.holds(i));
        let walk = match self.columns.walk(by_columns, SHORT_WALK, stands) {
            Walk::Blocked(x, y) => Walk::Blocked(y, x),
            other => other.or_else(|| self.rows.walk(by_rows, SHORT_WALK, |_| true)),
        };
        if walk == Walk::Empty {
            by_columns.into_iter().for_each(|found| self.columns.remove(found.index));
        }
        walk
    }

    /// Settles a box that nothing quicker could, and builds the index that it takes.
    fn look_up(&mut self, attempt: Move, by_rows: [Found; 2]) -> Walk {
        let walk = match self.extents {
            None => self.extents.insert(Extents::new(&self.board.rows)).walk(&self.rows, by_rows),
            Some(_) => Walk::TooLong,
        };
        walk.or_else(|| {
            let columns = Found::slots(self.by_columns(attempt));
            let wavelet =
                self.wavelet.get_or_insert_with(|| Wavelet::new(&self.rows, &self.columns));
            match wavelet.holds_only_two(self.rows.band(by_rows), columns) {
                true => Walk::Empty,
                false => self.rows.walk(by_rows, usize::MAX, |_| true),
            }
        })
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
