//! The solver that one would write first: a depth-first search on bit sets, which tries small boxes
//! first and remembers the positions that it has lost.

use std::array;

use boxoff::Deadline;
use boxoff::game::{Board, Rect};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// A bit for each stone, in reading order.
type Stones<const W: usize> = [u64; W];

/// Whether `board` can be cleared. `None` if the deadline passes, or it has too many stones.
pub fn is_solvable(board: &Board, deadline: &Deadline) -> Option<bool> {
    match board.len() {
        ..=256 => search::<4>(board, deadline),
        257..=1024 => search::<16>(board, deadline),
        _ => None,
    }
}

fn search<const W: usize>(board: &Board, deadline: &Deadline) -> Option<bool> {
    let stones = board.stones().collect_vec();
    let pairs = stones.iter().enumerate().tuple_combinations();
    let pairs = pairs.filter(|((_, a), (_, b))| a.color == b.color).map(|((i, a), (j, b))| {
        let rect = Rect::spanning(a.cell, b.cell);
        Pair { ends: set([i, j]), in_box: set(stones.iter().positions(|s| rect.contains(s.cell))) }
    });
    let size = |pair: &Pair<W>| pair.in_box.iter().map(|word| word.count_ones()).sum::<u32>();
    let pairs = pairs.sorted_by_key(size).collect_vec();
    Search { pairs: &pairs, lost: FxHashSet::default(), deadline }.clears(set(0..stones.len()))
}

fn set<const W: usize>(stones: impl IntoIterator<Item = usize>) -> Stones<W> {
    let mut set = [0; W];
    stones.into_iter().for_each(|stone| set[stone / 64] |= 1 << (stone % 64));
    set
}

struct Pair<const W: usize> {
    ends: Stones<W>,
    in_box: Stones<W>,
}

struct Search<'a, const W: usize> {
    pairs: &'a [Pair<W>],
    lost: FxHashSet<Stones<W>>,
    deadline: &'a Deadline,
}

impl<const W: usize> Search<'_, W> {
    fn clears(&mut self, left: Stones<W>) -> Option<bool> {
        if left == [0; W] {
            return Some(true);
        }
        if self.lost.contains(&left) {
            return Some(false);
        }
        for Pair { ends, in_box } in self.pairs {
            let is_legal = (0..left.len()).all(|word| left[word] & in_box[word] == ends[word]);
            if is_legal && self.clears(array::from_fn(|word| left[word] ^ ends[word]))? {
                return Some(true);
            }
        }
        self.lost.insert(left);
        (!self.lost.len().is_multiple_of(256) || !self.deadline.passed()).then_some(false)
    }
}
