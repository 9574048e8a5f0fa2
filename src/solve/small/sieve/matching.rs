//! Counting partners, by a matching that is mended as stones leave.
//!
//! In a solution each stone *takes* a partner, and each is taken once. Here the taking need not be
//! mutual. Even so it is impossible once some stones have fewer partners than they are many.

use super::Meter;
use crate::solve::small::set::Set;

pub struct Matching<const W: usize> {
    /// The stones that take a partner, and whom each takes.
    takers: Set<W>,
    choice: Vec<usize>,
    /// The stones that are taken, and by whom.
    taken: Set<W>,
    pub taker: Vec<usize>,
    /// For each stone that the last search reached, the stone that would take it instead.
    suitor: Vec<usize>,
    open: Vec<usize>,
}

impl<const W: usize> Matching<W> {
    pub fn new(stones: usize) -> Self {
        let [choice, taker, suitor] = [(); 3].map(|()| vec![0; stones]);
        Self { takers: Set::EMPTY, choice, taken: Set::EMPTY, taker, suitor, open: Vec::new() }
    }

    /// Whether each of the stones `left` can take another of them. It keeps what it can of the last
    /// call's choices, so the `partners` must be the same.
    pub fn mend(
        &mut self,
        partners: &[Set<W>],
        left: Set<W>,
        meter: &mut Meter<'_>,
    ) -> Option<bool> {
        for stone in (self.takers - left).iter() {
            self.release(stone);
        }
        for stone in (self.taken - left).iter() {
            self.release(self.taker[stone]);
        }
        for stone in (left - self.takers).iter() {
            let end = self.find_free(stone, partners, left);
            meter.spend((10 + W) * self.open.len())?;
            let Some(end) = end else { return Some(false) };
            self.shift(stone, end);
        }
        Some(true)
    }

    fn release(&mut self, stone: usize) {
        self.takers.remove(stone);
        self.taken.remove(self.choice[stone]);
    }

    /// Searches breadth first for a stone that is not taken, and that `start` or a rival can take.
    fn find_free(
        &mut self,
        start: usize,
        partners: &[Set<W>],
        mut unseen: Set<W>,
    ) -> Option<usize> {
        self.open.clear();
        self.open.push(start);
        let mut next = 0;
        while let Some(&stone) = self.open.get(next) {
            let reached = partners[stone] & unseen;
            if let Some(free) = (reached - self.taken).iter().next() {
                self.suitor[free] = stone;
                return Some(free);
            }
            for partner in reached.iter() {
                self.suitor[partner] = stone;
                self.open.push(self.taker[partner]);
            }
            (unseen, next) = (unseen - reached, next + 1);
        }
        None
    }

    /// Gives each stone on the way from `start` to the free stone `end` its new partner.
    fn shift(&mut self, start: usize, mut end: usize) {
        self.takers.insert(start);
        self.taken.insert(end);
        loop {
            let stone = self.suitor[end];
            self.taker[end] = stone;
            end = std::mem::replace(&mut self.choice[stone], end);
            if stone == start {
                return;
            }
        }
    }
}
