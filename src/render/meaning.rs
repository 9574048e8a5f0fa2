//! What follows from a construction's labels and script, for the SVG and the page alike.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::formula::Assignment;
use crate::game::{Cell, Move};
use crate::reduce::Reduction;
use crate::reduce::labels::Labels;

/// The stones that have a part to play before the key leaves. All others are barriers.
pub(super) struct Cast(FxHashSet<Cell>);

impl Cast {
    pub fn new(labels: &Labels) -> Self {
        let cells = labels.parts.iter().flat_map(|part| part.stones.iter().copied());
        Self(cells.flat_map(|cell| [Some(cell), labels.twin(cell)]).flatten().collect())
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.0.contains(&cell)
    }
}

/// A move, and how to draw it.
pub(super) struct Trail {
    pub attempt: Move,
    /// How many cells the line bends.
    pub bow: f64,
}

/// A straight move passes over stones that left before it, so its line bends around them. Nested
/// moves in one column would hide each other, so longer ones bend farther. Wires stay straight, as
/// they have their lanes to themselves.
fn bow(labels: &Labels, Move { a, b }: Move) -> f64 {
    match f64::from(a.y.abs_diff(b.y)) {
        _ if !labels.wires.is_empty() => 0.0,
        0.0 => 0.9,
        length if a.x == b.x => 0.3 + 2.2 * length / (length + 22.0),
        _ => 0.0,
    }
}

/// The moves of a satisfying assignment's solution, up to the key's.
pub(super) fn trails(
    reduction: &Reduction,
    labels: &Labels,
    model: &Assignment,
) -> Result<Vec<Trail>> {
    let trail = |attempt| Trail { attempt, bow: bow(labels, attempt) };
    Ok(reduction.opening(model)?.into_iter().map(trail).collect())
}
