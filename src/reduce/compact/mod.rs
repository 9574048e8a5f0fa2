//! The three-color construction, linear in the formula.
//!
//! Each occurrence of a literal is a *token*, where the literal's column crosses the clause's row.
//! Every clause's *need* must take a token from its row, and for every variable, the *counter* of
//! one literal must take all the tokens of its column. Only then does the *lock* in column 0 open
//! and let the key leave. The board is this *main half* and its mirror image through the key, so
//! that afterward every stone can take its twin.
//!
//! It is sound because *guards*, which cannot move while the key stands, block every pair but the
//! intended kinds and some that only waste tokens. `docs/three-colors.md` has the proof.

pub(crate) mod audit;
pub(crate) mod bands;
pub(crate) mod half;
pub(crate) mod labels;
mod play;
mod script;

use self::bands::{Actor, Role};
use self::half::Half;
use super::batches::batches;
use super::labels::Labels;
use super::{Audit, Layout};
use crate::Deadline;
use crate::formula::{Assignment, Formula};
use crate::game::{Board, Cell, Move, Size, Stone};

/// The three-color board of one formula.
pub(crate) struct Compact {
    pub half: Half,
}

impl Compact {
    pub fn new(formula: &Formula) -> Self {
        Self { half: Half::new(formula) }
    }

    /// The key's cell, about which the halves are mirrored.
    #[inline]
    pub fn center(&self) -> Cell {
        Cell::new(self.half.width() as u32 - 1, self.half.height() as u32 - 2)
    }

    /// The board's cell for a cell of the main half.
    #[inline]
    pub fn main(&self, cell: Cell) -> Cell {
        let key = self.center();
        Cell::new(key.x + cell.x, key.y + cell.y)
    }

    /// The board's cell for the twin of a cell of the main half.
    #[inline]
    pub fn twin(&self, cell: Cell) -> Cell {
        let key = self.center();
        Cell::new(key.x - cell.x, key.y - cell.y)
    }

    /// All stones but the key and the last of the tail have twins.
    #[inline]
    pub fn has_twin(&self, actor: &Actor) -> bool {
        !matches!(actor.role, Role::Link | Role::Tail)
            || ![self.half.link(0), self.half.tail(0)].contains(&actor.cell)
    }
}

impl Layout for Compact {
    fn size(&self) -> Size {
        let (width, height) = (self.half.width(), self.half.height());
        // The halves share the key's row and column, and the mirror's tail is one stone shorter.
        let stones = 2 * self.half.stones() - 2;
        Size { stones, width: 2 * width - 1, height: 2 * height - 2, colors: 3 }
    }

    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        let mirror = self.half.bands().rev().map(|band| (band, true));
        let main = self.half.bands().map(|band| (band, false));
        let mut actors = Vec::new();
        Box::new(batches(mirror.chain(main), move |(band, in_mirror), stones| {
            self.half.draw_onto(band, &mut actors);
            if in_mirror {
                let twins = actors.drain(..).rev().filter(|actor| self.has_twin(actor));
                stones.extend(twins.map(|actor| Stone::new(self.twin(actor.cell), actor.color)));
            } else {
                stones.extend(actors.drain(..).map(|it| Stone::new(self.main(it.cell), it.color)));
            }
        }))
    }

    fn key(&self) -> Option<Cell> {
        Some(self.center())
    }

    fn witness(&self, assignment: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        Some(Box::new(play::witness(self, assignment)))
    }

    fn decode(&self, opening: &[Move]) -> Option<Assignment> {
        Some(play::decode(self, opening))
    }

    fn audit(&self, board: &Board, deadline: &Deadline) -> Option<Audit> {
        Some(Audit::of("the sight lemma", audit::audit(self, board, deadline)))
    }

    fn labels(&self, formula: &Formula) -> Option<Labels> {
        Some(labels::labels(self, formula))
    }
}
