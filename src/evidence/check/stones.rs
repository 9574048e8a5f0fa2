//! The plain geometry that the recheck needs.

use itertools::{Either, Itertools};

use super::{Checked, in_time};
use crate::Deadline;
use crate::game::{Board, Cell, Move, Rect, Stone};

/// A board's stones, listed by rows.
pub(super) struct Stones<'a> {
    board: &'a Board,
    by_rows: Vec<Stone>,
    /// The same cells as `(x, y)`, in rising order.
    by_columns: Vec<(u32, u32)>,
}

impl<'a> Stones<'a> {
    pub fn new(board: &'a Board) -> Self {
        let by_columns =
            board.stones().map(|stone| (stone.cell.x, stone.cell.y)).sorted_unstable().collect();
        Self { board, by_rows: board.stones().collect(), by_columns }
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.board.get(cell).is_some()
    }

    /// The cells of the stones in `rect`, found in whichever list has fewer to try.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        let Rect { min, max } = rect;
        let rows = &self.by_rows[self.by_rows.partition_point(|stone| stone.cell < min)..];
        let rows = &rows[..rows.partition_point(|stone| stone.cell <= max)];
        let columns =
            &self.by_columns[self.by_columns.partition_point(|&at| at < (min.x, min.y))..];
        let columns = &columns[..columns.partition_point(|&at| at <= (max.x, max.y))];
        let cells = match rows.len() <= columns.len() {
            true => Either::Left(rows.iter().map(|stone| stone.cell)),
            false => Either::Right(columns.iter().map(|&(x, y)| Cell::new(x, y))),
        };
        cells.filter(move |&cell| rect.contains(cell))
    }

    /// Visits each pair of one color whose box holds no third stone outside `closed`.
    pub fn each_candidate(
        &self,
        closed: &Self,
        deadline: &Deadline,
        mut visit: impl FnMut(Move) -> Checked,
    ) -> Checked {
        let rows = self.by_rows.chunk_by(|a, b| a.cell.y == b.cell.y).collect_vec();
        for (top, from) in
            rows.iter().enumerate().flat_map(|(top, row)| row.iter().map(move |from| (top, from)))
        {
            in_time(deadline)?;
            // Go down the rows, once eastward and once westward, while anything is in reach.
            for eastward in [true, false] {
                let mut reach = u32::MAX;
                for row in &rows[top..] {
                    let side = match eastward {
                        true => Either::Left(
                            row[row.partition_point(|s| s.cell.x < from.cell.x)..].iter(),
                        ),
                        false => Either::Right(
                            row[..row.partition_point(|s| s.cell.x <= from.cell.x)].iter().rev(),
                        ),
                    };
                    for to in side.filter(|to| to.cell != from.cell) {
                        let distance = to.cell.x.abs_diff(from.cell.x);
                        if distance >= reach {
                            break;
                        }
                        if to.color == from.color && from.cell < to.cell {
                            visit(Move::new(from.cell, to.cell))?;
                        }
                        if !closed.holds(to.cell) {
                            reach = distance;
                        }
                    }
                    if reach == 0 {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
