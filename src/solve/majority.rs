//! Boards on which one color has more stones than all others together.
//!
//! Its pairs would swamp every method. But a solution's other moves also clear the board without
//! that color. So if the rest is unsolvable, the board is; and if the color can leave first, a
//! solution of the rest finishes the job.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::game::{Board, Cell, Color, Move};

/// A board without its majority color.
pub(super) struct Minority<'a> {
    whole: &'a Board,
    /// The color that is taken off.
    pub without: Color,
    pub board: Board,
}

impl<'a> Minority<'a> {
    /// `None` if no color has the majority, or if only one would be left, which proves nothing.
    pub fn of(whole: &'a Board, counts: &[(Color, usize)]) -> Option<Self> {
        let &(without, _) = counts.iter().find(|(_, count)| *count > whole.len() / 2)?;
        let board =
            (counts.len() > 2).then(|| whole.filtered(|_, stone| stone.color != without))?;
        Some(Self { whole, without, board })
    }

    /// A play on the whole board that removes all of the majority color and then goes on as `play`.
    /// It finds one only where that color has lanes of its own.
    pub fn extend(&self, play: &[Move]) -> Option<Vec<Move>> {
        let mut moves = (0..8).find_map(|turn| self.sweep(View::new(self.whole, turn)))?;
        moves.extend_from_slice(play);
        Some(moves)
    }

    /// Clears the majority color, if the last column has no other.
    ///
    /// Call a row *mixed* if it has another color. Outside that column, each stone of a mixed row
    /// takes the one below it. Then each other row pairs up, and an odd stone takes the row's last.
    /// Then the column pairs up.
    fn sweep(&self, view: View) -> Option<Vec<Move>> {
        let last = view.width - 1;
        let mut mixed = FxHashSet::default();
        for cell in self.board.stones().map(|stone| view.see(stone.cell)) {
            mixed.insert((cell.x < last).then_some(cell.y)?);
        }
        let is_majority = |cell| self.whole.get(view.place(cell)) == Some(self.without);
        let between = |a, b| {
            let (a, b) = (view.place(a), view.place(b));
            Move::new(a.min(b), a.max(b))
        };
        let (mut moves, mut left) = (Vec::new(), Vec::new());
        for stone in self.whole.stones().filter(|stone| stone.color == self.without) {
            let cell @ Cell { x, y } = view.see(stone.cell);
            if x < last && mixed.contains(&y) {
                let below = Cell::new(x, y + 1);
                let is_free = below.y < view.height && !mixed.contains(&below.y);
                moves.push((is_free && is_majority(below)).then(|| between(cell, below))?);
            } else if x == last
                || y == 0
                || !mixed.contains(&(y - 1))
                || !is_majority(Cell::new(x, y - 1))
            {
                left.push(cell);
            }
        }
        left.sort_unstable();
        let mut column = Vec::new();
        for row in left.chunk_by(|a, b| a.y == b.y) {
            let mut pairs = row.iter().tuples();
            moves.extend(pairs.by_ref().map(|(&a, &b)| between(a, b)));
            for &odd in pairs.into_buffer() {
                column.push((odd.x == last).then_some(odd)?);
            }
        }
        moves.extend(column.iter().tuples().map(|(&a, &b)| between(a, b)));
        (column.len() % 2 == 0).then_some(moves)
    }
}

/// A board as it looks in one of its eight orientations.
#[derive(Clone, Copy)]
struct View {
    width: u32,
    height: u32,
    is_transposed: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

impl View {
    fn new(board: &Board, turn: u8) -> Self {
        let [mirrors_x, mirrors_y, is_transposed] = [1, 2, 4].map(|bit| turn & bit != 0);
        let (width, height) = (board.width(), board.height());
        let (width, height) = if is_transposed { (height, width) } else { (width, height) };
        Self { width, height, is_transposed, mirrors_x, mirrors_y }
    }

    /// Where a cell of the board appears.
    fn see(self, cell: Cell) -> Cell {
        self.mirror(self.transpose(cell))
    }

    /// The cell of the board that appears here.
    fn place(self, cell: Cell) -> Cell {
        self.transpose(self.mirror(cell))
    }

    fn transpose(self, cell: Cell) -> Cell {
        if self.is_transposed { Cell::new(cell.y, cell.x) } else { cell }
    }

    fn mirror(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(
            if self.mirrors_x { self.width - 1 - x } else { x },
            if self.mirrors_y { self.height - 1 - y } else { y },
        )
    }
}
