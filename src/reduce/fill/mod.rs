//! Covering any construction's board with one more color, as at the start of a real game.
//!
//! The old stones move to the even rows of a board twice as high and one column wider, and *filler*
//! takes every other cell. Filler can only obstruct, so an unsolvable board stays so. And if the old
//! stones are even in number, all the filler can leave first, so a solvable board stays so too.

mod labels;

use std::sync::OnceLock;

use itertools::Itertools;

use super::batches::batches;
use super::labels::Labels;
use super::{Audit, Layout, Reducer};
use crate::formula::{Assignment, Formula};
use crate::game::{Board, Cell, Color, Move, Size, Stone};
use crate::{Deadline, Error, Result};

/// A construction whose boards have a stone on every cell, in one more color than it had.
///
/// ```
/// use boxoff::reduce::{Construction, Filled, Reduction};
///
/// let size = Reduction::new(&Filled(Construction::Queue), "1 0".parse()?)?.size();
/// assert_eq!((size.stones, size.colors), (size.width * size.height, 3));
/// # Ok::<(), boxoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Filled<R>(pub R);

impl<R: Reducer> Reducer for Filled<R> {
    fn lay_out(&self, formula: &Formula) -> Result<Box<dyn Layout>> {
        Ok(Box::new(Fill::new(self.0.lay_out(formula)?)?))
    }
}

/// The covered board around another.
pub(crate) struct Fill {
    inner: Box<dyn Layout>,
    inner_size: Size,
    /// Measuring needs no color, so that is looked for on demand.
    filler: OnceLock<Color>,
}

impl Fill {
    pub fn new(inner: Box<dyn Layout>) -> Result<Self> {
        let inner_size = inner.size();
        if inner_size.colors >= Color::COUNT {
            return Err(Error::NoColorLeft);
        }
        Ok(Self { inner, inner_size, filler: OnceLock::new() })
    }

    /// The first color that the inner board lacks.
    fn filler(&self) -> Color {
        *self.filler.get_or_init(|| {
            let mut used = [false; Color::COUNT];
            self.inner.stones().for_each(|stone| used[stone.color.index()] = true);
            // Only a layout that misstates its colors has none left, and `Reduction` notices that.
            Color::PALETTE.into_iter().find(|color| !used[color.index()]).unwrap_or(Color::RED)
        })
    }

    /// The new column, and how many rows the inner board has.
    fn corner(&self) -> Cell {
        Cell::new(self.inner_size.width as u32, self.inner_size.height as u32)
    }

    /// The moves that remove all filler, two rows at a time. Under an empty cell the pair goes
    /// upright; under the old stones it goes along the row; what is over goes down the last column.
    pub fn unfill(&self) -> impl Iterator<Item = Move> {
        let Cell { x: last, y: rows } = self.corner();
        let mut old = self.inner.stones().map(|stone| stone.cell).peekable();
        let mut in_column = None;
        batches(0..rows, move |y, moves| {
            let mut pair = |waiting: &mut Option<Cell>, cell| match waiting.take() {
                Some(first) => moves.push(Move::new(first, cell)),
                None => *waiting = Some(cell),
            };
            let mut in_row = None;
            for x in 0..last {
                let is_old = old.next_if_eq(&Cell::new(x, y)).is_some();
                let mut above = Some(Cell::new(x, 2 * y));
                pair(if is_old { &mut in_row } else { &mut above }, Cell::new(x, 2 * y + 1));
            }
            pair(&mut in_column, Cell::new(last, 2 * y));
            let waiting = if in_row.is_some() { &mut in_row } else { &mut in_column };
            pair(waiting, Cell::new(last, 2 * y + 1));
        })
    }
}

/// Where a cell of the inner board goes. A row that no board has stays out of bounds.
pub(crate) fn outward(cell: Cell) -> Cell {
    Cell::new(cell.x, cell.y.saturating_mul(2))
}

fn inward(cell: Cell) -> Cell {
    Cell::new(cell.x, cell.y / 2)
}

impl Layout for Fill {
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        let (corner, filler) = (self.corner(), self.filler());
        let mut old = self.inner.stones().peekable();
        Box::new(batches(0..=2 * corner.y, move |y, row| {
            if y == 2 * corner.y {
                // Stones out of order or out of bounds are passed on, for `Reduction` to refuse.
                return row.extend(old.next());
            }
            row.extend((0..=corner.x).map(|x| Stone::new(Cell::new(x, y), filler)));
            let is_here = |it: &Stone| outward(it.cell).y == y && it.cell.x < corner.x;
            for stone in old.peeking_take_while(is_here) {
                row[stone.cell.x as usize].color = stone.color;
            }
        }))
    }

    fn size(&self) -> Size {
        let Size { width, height, colors, .. } = self.inner_size;
        let (width, height) = (width.saturating_add(1), height.saturating_mul(2));
        Size::new(width.saturating_mul(height), width, height, colors + usize::from(height > 0))
    }

    fn key(&self) -> Option<Cell> {
        self.inner.key().map(outward)
    }

    fn witness(&self, assignment: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        let moves = self.inner.witness(assignment)?;
        Some(Box::new(self.unfill().chain(moves.map(|it| Move::new(outward(it.a), outward(it.b))))))
    }

    fn witness_place(&self, played: usize) -> Option<String> {
        self.inner.witness_place(played.checked_sub(self.unfill().count())?)
    }

    /// Without the filler's moves, a play is legal on the inner board.
    fn decode(&self, opening: &[Move]) -> Option<Assignment> {
        let old = self.inner.stones().map(|stone| outward(stone.cell)).collect_vec();
        let moves = opening.iter().filter(|step| old.binary_search(&step.a).is_ok());
        self.inner.decode(&moves.map(|it| Move::new(inward(it.a), inward(it.b))).collect_vec())
    }

    fn audit(&self, board: &Board, deadline: &Deadline) -> Option<Audit> {
        let (corner, filler) = (self.corner(), self.filler());
        let mut old = board.stones().filter(|stone| stone.color != filler);
        let inner = old.clone().map(|stone| Stone::new(inward(stone.cell), stone.color));
        if let Some(Stone { cell, .. }) = old.find(|it| it.cell.y % 2 == 1 || it.cell.x >= corner.x)
        {
            return Some(Audit::Fails(
                "the fill lemma",
                format!("the stone on {cell} is no filler"),
            ));
        }
        self.inner.audit(&Board::from_sorted(corner.x, corner.y, inner).ok()?, deadline)
    }

    fn labels(&self, formula: &Formula) -> Option<Labels> {
        Some(labels::filled(self, self.inner.labels(formula).unwrap_or_default()))
    }
}
