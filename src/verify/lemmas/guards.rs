//! The three-color construction's sight lemma, checked on a given board.
//!
//! If two stones of one color in one half have no other guard in their box, then neither is a
//! guard, and they are two stones of one column, two tokens, two spacers, a need and a token of its
//! clause, or a gate and its own prize or counter stone.

use itertools::Itertools;

use super::sight::{Post, first_in_sight};
use crate::Deadline;
use crate::game::{Board, Cell, Stone};
use crate::reduce::Layout;
use crate::reduce::compact::Compact;
use crate::reduce::compact::bands::{Band, Role};

/// Whether the lemma lets two stones of one color see each other.
#[inline]
pub(super) fn may_see(a: Role, b: Role, same_column: bool, same_band: bool) -> bool {
    match (a.min(b), a.max(b)) {
        (Role::Guard, _) => false,
        (Role::Token, Role::Token) | (Role::Spacer, Role::Spacer) => true,
        (Role::Need, Role::Token) | (Role::Gate, Role::Prize | Role::Counter) => same_band,
        _ => same_column,
    }
}

/// Checks the lemma in both halves of a board that is meant to be the layout's. The layout gives
/// each cell's role; stones and colors are the board's.
pub(crate) fn audit(
    layout: &Compact,
    board: &Board,
    deadline: &Deadline,
) -> Option<Result<(), String>> {
    let drawn = |band| layout.half.draw(band).into_iter().map(move |it| (it.cell, it.role, band));
    let roles = layout.half.bands().flat_map(drawn).collect_vec();
    let key = layout.key();
    let mut halves = [Side::default(), Side::default()];
    for Stone { cell, color } in board.stones() {
        let in_half = Cell::new(cell.x.abs_diff(key.x), cell.y.abs_diff(key.y));
        let is_in = [layout.main(in_half) == cell, cell.x <= key.x && cell.y <= key.y];
        let found = roles.binary_search_by_key(&in_half, |&(cell, ..)| cell).ok();
        let Some((_, role, band)) = found.filter(|_| is_in != [false; 2]).map(|at| roles[at])
        else {
            return Some(Err(format!("the stone on {cell} is no part of the construction")));
        };
        for (half, _) in halves.iter_mut().zip(is_in).filter(|&(_, is_in)| is_in) {
            half.posts.push(Post { stone: Stone::new(in_half, color), guard: role == Role::Guard });
            half.meanings.push((role, band, cell));
        }
    }
    halves[1].posts.reverse();
    halves[1].meanings.reverse();
    halves
        .iter()
        .map(|half| half.audit(deadline))
        .find(|verdict| *verdict != Some(Ok(())))
        .unwrap_or(Some(Ok(())))
}

/// One half of a board, in the main half's coordinates.
#[derive(Default)]
struct Side {
    posts: Vec<Post>,
    /// Each post's role, band and cell on the board.
    meanings: Vec<(Role, Band, Cell)>,
}

impl Side {
    fn audit(&self, deadline: &Deadline) -> Option<Result<(), String>> {
        let forbidden = |a: usize, b: usize| {
            let (first, second) = (self.posts[a].stone, self.posts[b].stone);
            first.color == second.color && {
                let ((a, a_band, _), (b, b_band, _)) = (self.meanings[a], self.meanings[b]);
                !may_see(a, b, first.cell.x == second.cell.x, a_band == b_band)
            }
        };
        let Some(pair) = first_in_sight(&self.posts, forbidden, deadline)? else {
            return Some(Ok(()));
        };
        let [a, b] = pair
            .map(|at| self.meanings[at])
            .map(|(role, _, cell)| format!("the {role:?} on {cell}").to_lowercase());
        Some(Err(format!("{a} and {b} match and see each other")))
    }
}
