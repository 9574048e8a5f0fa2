//! Finding a queue.
//!
//! A *queue* is a staircase of at least half of the stones, with no equal neighbors, that runs away
//! from one corner of all the others, the *stock*. It can lose only its front stone, and only to
//! the stock. So if it is longer than the stock the board is unsolvable, and otherwise every move
//! of a solution is of that kind.

use crate::game::{Board, Stone};

/// A board's stones, as the stock and a queue.
pub(in crate::solve) struct Split {
    /// The stock and then the queue, in the reading order of a mirror image in which the queue
    /// runs south and east.
    stones: Vec<Stone>,
    front: usize,
    /// Whether that image has east and west exchanged.
    is_mirrored: bool,
}

impl Split {
    /// Tries each corner. Transposing a board keeps a staircase one, so that needs no case.
    pub fn find(board: &Board) -> Option<Self> {
        // Each step of a staircase takes a new row or column, so a deal is ruled out unseen.
        let longest = u64::from(board.width()) + u64::from(board.height());
        if board.is_empty() || longest <= board.len() as u64 / 2 {
            return None;
        }
        let mut split = Self {
            stones: Vec::with_capacity(board.len()),
            front: board.len() / 2,
            is_mirrored: false,
        };
        board.stones().for_each(|stone| split.stones.push(stone));
        for corner in 0..4 {
            if split.has_queue_from(split.front) {
                // One stone more than half is enough to show that the stock falls short.
                let is_longer = split.front > 0 && split.has_queue_from(split.front - 1);
                split.front -= usize::from(is_longer);
                return Some(split);
            }
            if corner % 2 == 0 {
                split.stones.reverse();
            } else {
                split.stones.chunk_by_mut(|a, b| a.cell.y == b.cell.y).for_each(<[_]>::reverse);
            }
            split.is_mirrored = !split.is_mirrored;
        }
        None
    }

    /// The rows are in order already, so only the columns and colors are left to check.
    fn has_queue_from(&self, front: usize) -> bool {
        let (stock, queue) = self.stones.split_at(front);
        let is_step = |step: &[Stone]| {
            step[0].color != step[1].color && self.column(step[0]) <= self.column(step[1])
        };
        queue.windows(2).rev().all(is_step)
            && stock.iter().all(|&stone| self.column(stone) <= self.column(queue[0]))
    }

    /// A number that orders the columns toward the back of the queue.
    pub fn column(&self, stone: Stone) -> u32 {
        if self.is_mirrored { !stone.cell.x } else { stone.cell.x }
    }

    /// The queue, from its front.
    pub fn queue(&self) -> &[Stone] {
        &self.stones[self.front..]
    }

    /// The stock, by rows toward the queue and then by [`column`](Self::column).
    pub fn stock(&self) -> &[Stone] {
        &self.stones[..self.front]
    }
}
