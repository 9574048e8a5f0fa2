//! What a construction is.

use super::labels::{Labels, Phase};
use crate::formula::Assignment;
use crate::game::{Cell, Move, Size, Stone};

/// One construction's board for one formula. It takes memory in proportion to the formula: stones
/// and moves are computed as they are read.
///
/// Only [`size`](Self::size) works on a board of any size. [`Reduction`](super::Reduction) calls
/// the rest once it knows that the coordinates fit a [`Cell`].
pub(crate) trait Layout: Send + Sync {
    /// The board's exact measurements.
    fn size(&self) -> Size;

    /// The stones, in reading order.
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_>;

    /// The stone that can leave only if the formula is satisfiable.
    fn key(&self) -> Cell;

    /// A solution, given an assignment that satisfies the formula.
    fn witness(&self, assignment: &Assignment) -> Box<dyn Iterator<Item = Move> + '_>;

    /// A satisfying assignment, given any legal play whose last move removes the key.
    fn decode(&self, opening: &[Move]) -> Assignment;

    /// What the stones mean, for pictures.
    fn labels(&self) -> Labels;

    /// How to play the board under any assignment, for pictures.
    fn script(&self) -> Vec<Phase>;
}
