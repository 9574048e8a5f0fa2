//! The dealt construction: two rows with a stone on every cell, and equally many of each color.
//!
//! From the left the board has *ballast*, which evens the counts; the checkered *comb*; and the
//! *stock*, which is the *feed*, the [slots](slot) and the *end*. The comb needs every blue of the
//! stock, and must *fetch* a red between two blues. So each crew of blues in the top row draws its
//! reds from a store in the bottom row, further left.
//!
//! A crew whose store is one red short may *borrow* from the store beneath it, which is then short
//! in its turn. Each clause starts such a debt, and the [`rounds`] pass it on until a true literal
//! brings it to a crew that needs one red less. Each further color has columns of its own at the
//! right edge.

mod audit;
mod chart;
mod labels;
pub(crate) mod plan;
pub(crate) mod play;
pub(crate) mod rounds;
pub(crate) mod slot;

use std::ops::Range;

use self::rounds::{Rounds, Site};
use self::slot::{LOAN, Rows, WIDTH};
use super::batches::batches;
use super::labels::Labels;
use super::{Audit, Layout};
use crate::Deadline;
use crate::formula::{Assignment, Formula};
use crate::game::{Board, Cell, Color, Move, Size, Stone};

const R: Color = Color::RED;
const B: Color = Color::BLUE;

/// The dealt board of one formula.
#[derive(Debug)]
pub(crate) struct Dealt {
    pub rounds: Rounds,
    colors: usize,
}

/// The columns of each stretch of the board.
#[derive(Clone, Debug)]
struct Columns {
    ballast: Range<u32>,
    comb: Range<u32>,
    feed: Range<u32>,
    slots: Range<u32>,
    end: Range<u32>,
    /// Those of all further colors.
    further: Range<u32>,
}

impl Dealt {
    pub fn new(formula: &Formula, colors: usize) -> Self {
        Self { rounds: Rounds::new(formula), colors }
    }

    /// The widths of the stretches. The comb has two blues more than the stock, and the ballast
    /// makes half of all red and blue stones blue.
    fn widths(&self) -> [u128; 6] {
        let [n, m] = [self.rounds.variables(), self.rounds.clauses].map(|it| it as u128);
        let slots = u128::from(WIDTH) * (n * (4 * m + 7) + 2 * m + 4);
        let end = u128::from(WIDTH) * (m + 3);
        let (ballast, comb) = (slots + end + 2, 2 * (104 * n * m + 170 * n + 68 * m + 153));
        let half = (ballast + 2 * comb + slots + end) / 2;
        [ballast, comb, comb, slots, end, half * (self.colors as u128 - 2)]
    }

    fn columns(&self) -> Columns {
        let mut edge = 0;
        let [ballast, comb, feed, slots, end, further] = self.widths().map(|width| {
            let start = edge;
            edge += width as u32;
            start..edge
        });
        Columns { ballast, comb, feed, slots, end, further }
    }

    /// The first column of a slot.
    pub fn column(&self, site: Site) -> u32 {
        self.columns().slots.start + WIDTH * self.rounds.index(site) as u32
    }

    /// The board from the left, in strips no wider than a slot: their stones and their widths.
    fn strips(&self) -> impl Iterator<Item = (Rows, u32)> {
        let Columns { ballast, comb, feed, end, .. } = self.columns();
        let half = end.end / 2;
        let repeat = |pairs: [[Color; 2]; 2], columns: Range<u32>| {
            let rows = pairs.map(|pair| std::array::from_fn(|at| pair[at % 2]));
            let starts = columns.clone().step_by(WIDTH as usize);
            starts.map(move |start| (rows, WIDTH.min(columns.end - start)))
        };
        let further = Color::PALETTE.into_iter().take(self.colors).skip(2);
        repeat([[B, B], [B, B]], ballast)
            .chain(repeat([[B, R], [R, B]], comb))
            .chain(repeat([[R, R], [B, R]], feed))
            .chain(self.rounds.sites().map(|site| (self.rounds.slot(site).rows(), WIDTH)))
            .chain(repeat([[R, R], [B, R]], end))
            .chain(further.flat_map(move |color| repeat([[color; 2]; 2], 0..half)))
    }
}

impl Layout for Dealt {
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        let strips = [0, 1].into_iter().flat_map(|y| {
            self.strips().scan(0, move |edge, (rows, width)| {
                *edge += width;
                Some((*edge - width..*edge, y, rows[y as usize]))
            })
        });
        Box::new(batches(strips, |(columns, y, row), stones| {
            stones.extend(columns.zip(&row).map(|(x, &color)| Stone::new(Cell::new(x, y), color)));
        }))
    }

    fn size(&self) -> Size {
        let width: u128 = self.widths().iter().sum();
        let [stones, width] = [2 * width, width].map(|it| it.try_into().unwrap_or(u64::MAX));
        Size::new(stones, width, 2, self.colors)
    }

    fn witness(&self, assignment: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        Some(Box::new(play::moves(self, plan::turns(&self.rounds, assignment, |_| false))))
    }

    /// A variable is false if the first crew of its first team borrows.
    fn decode(&self, opening: &[Move]) -> Option<Assignment> {
        let vars = &self.rounds.vars;
        let loan = |rank| self.column(Site { round: 2 * rank + 1, place: 0 }) + LOAN;
        let loans: Vec<u32> = (0..vars.len()).map(loan).collect();
        let mut assignment: Assignment = vars.iter().map(|var| var.lit(true)).collect();
        let upright = opening.iter().filter(|step| step.a.x == step.b.x);
        for rank in upright.filter_map(|step| loans.binary_search(&step.a.x).ok()) {
            assignment.set(vars[rank].lit(false));
        }
        Some(assignment)
    }

    fn audit(&self, board: &Board, deadline: &Deadline) -> Option<Audit> {
        Some(audit::audit(self, board, deadline))
    }

    fn labels(&self, formula: &Formula) -> Option<Labels> {
        Some(labels::labels(self, formula))
    }
}

#[cfg(test)]
mod tests;
