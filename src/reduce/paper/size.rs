//! The board's measurements from one walk over the tree, with no circuit and no plan.

use rustc_hash::FxHashMap;

use super::drawings::{AND, COLOR_CHANGE, FANOUT_DOWN, OR, SINK_FROM_EAST, TURN_WEST_TO_SOUTH};
use super::form::Drawing;
use super::planner::{bus_color, color_at};
use super::tree::{Node, Tree};
use super::walls::Frame;
use crate::formula::Lit;
use crate::game::Size;

pub(super) fn measure(tree: &Tree) -> Size {
    let count = |drawing: &Drawing| drawing.stones().count() as u64;
    let [sink, turn, fanout, change, or, and] =
        [&SINK_FROM_EAST, &TURN_WEST_TO_SOUTH, &FANOUT_DOWN, &COLOR_CHANGE, &OR, &AND].map(count);

    // Each leaf is first counted with a fanout, and noted with whether it then needs a color change.
    let mut leaves: Vec<(Lit, bool)> = Vec::new();
    let mut stones = 0;
    let root = tree.walk(|node, place, _| {
        stones += match node {
            Node::Occurrence { lit, .. } => {
                let changes = bus_color(lit) != color_at(place);
                leaves.push((lit, changes));
                fanout + if changes { change } else { 0 }
            }
            Node::Or { .. } => 2 * turn + or,
            _ => 2 * turn + and,
        }
    });

    let mut last_changes: FxHashMap<Lit, bool> = FxHashMap::default();
    for &(lit, changes) in &leaves {
        last_changes.insert(lit, changes);
    }
    let mut variables = 0;
    for (&lit, &changed) in &last_changes {
        // A bus ends in a turn instead, which sends the other color. One or two turns start it.
        stones = stones + turn - fanout;
        stones = if changed { stones - change } else { stones + change };
        stones += if lit.is_positive() { turn } else { 2 * turn };
        let pure = !last_changes.contains_key(&!lit);
        stones += if pure { sink } else { 0 };
        variables += usize::from(pure || lit.is_positive());
    }
    let variable_and_auxiliary_stones = 2 * variables as u64;
    Frame::new(variables, leaves.len(), root).size(stones + variable_and_auxiliary_stones)
}
