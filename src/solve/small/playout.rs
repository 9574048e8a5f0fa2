//! Games in which every legal move is equally likely.
//!
//! A blocked pair watches one stone in its box, and is looked at again only when that one leaves.

use std::mem;

use rand::RngExt;

use super::bitboard::{Bitboard, Pair};
use crate::Deadline;
use crate::game::Board;
use crate::solve::Random;

/// How many random games clear `board`, and how many were played: `games`, unless time runs out.
pub fn wins<const W: usize>(
    board: &Board,
    games: u32,
    random: &mut Random,
    deadline: &Deadline,
) -> (u32, u32) {
    let board = Bitboard::<W>::new(board);
    let pairs: Vec<Pair<W>> = board.all.iter().flat_map(|a| board.pairs_from(a)).collect();
    let mut watchers = Watchers::new(board.len(), pairs.len());
    let in_time = (0..games).take_while(|_| !deadline.passed());
    in_time.fold((0, 0), |(wins, played), _| {
        (wins + u32::from(is_won(&board, &pairs, &mut watchers, random)), played + 1)
    })
}

fn is_won<const W: usize>(
    board: &Bitboard<W>,
    pairs: &[Pair<W>],
    watchers: &mut Watchers,
    random: &mut Random,
) -> bool {
    watchers.clear();
    let (mut left, mut unblocked) = (board.all, Vec::new());
    let mut woken: Vec<usize> = (0..pairs.len()).collect();
    loop {
        for pair in woken.drain(..).filter(|&pair| pairs[pair].stands(&left)) {
            match (pairs[pair].inside & left).iter().next() {
                Some(blocker) => watchers.push(blocker, pair),
                None => unblocked.push(&pairs[pair]),
            }
        }
        if unblocked.is_empty() {
            return left.is_empty();
        }
        // Drawing again after a pair that has lost an end keeps the legal ones equally likely.
        let pair = unblocked.swap_remove(random.random_range(0..unblocked.len()));
        if pair.play(&mut left) {
            watchers.list(pair.a, &mut woken);
            watchers.list(pair.b, &mut woken);
        }
    }
}

/// For each stone, a queue of the pairs that watch it. All queues share one link for each pair, so
/// that memory does not grow from game to game.
struct Watchers {
    /// The next pair in the queue: for each pair, and after them the first one for each stone.
    links: Vec<usize>,
    /// For each stone, the place in `links` at which its queue ends.
    ends: Vec<usize>,
}

impl Watchers {
    fn new(stones: usize, pairs: usize) -> Self {
        Self { links: vec![0; pairs + stones], ends: vec![0; stones] }
    }

    fn start(&self, stone: usize) -> usize {
        self.links.len() - self.ends.len() + stone
    }

    fn clear(&mut self) {
        (0..self.ends.len()).for_each(|stone| self.ends[stone] = self.start(stone));
    }

    fn push(&mut self, stone: usize, pair: usize) {
        self.links[mem::replace(&mut self.ends[stone], pair)] = pair;
    }

    fn list(&self, stone: usize, pairs: &mut Vec<usize>) {
        let mut place = self.start(stone);
        while place != self.ends[stone] {
            place = self.links[place];
            pairs.push(place);
        }
    }
}
