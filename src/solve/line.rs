//! Boards of one row or one column.
//!
//! There a move cancels two equal neighbors, and the order of cancellations does not change the
//! colors that are left in the end. So one pass with a stack finds a best play.

use itertools::Itertools;

use crate::game::{Board, Move, Stone};

/// A longest play, if all stones lie in one line.
pub(super) fn best_play(board: &Board) -> Option<Vec<Move>> {
    let cells = || board.stones().map(|stone| stone.cell);
    if !cells().map(|cell| cell.x).all_equal() && !cells().map(|cell| cell.y).all_equal() {
        return None;
    }
    let (mut play, mut left) = (Vec::new(), Vec::<Stone>::new());
    for stone in board.stones() {
        match left.pop_if(|last| last.color == stone.color) {
            Some(last) => play.push(Move::new(last.cell, stone.cell)),
            None => left.push(stone),
        }
    }
    Some(play)
}
