//! The three rules that strike out pairs. None strikes a pair of any solution.
//!
//! With fewer pairs, each rule strikes only more. So the pairs that are left in the end do not
//! depend on the order of the rules, and the checker of evidence comes to them by its own way.

use itertools::Itertools;

use super::matching::Matching;
use super::{Meter, components};
use crate::game::Cell;
use crate::solve::small::bitboard::Bitboard;
use crate::solve::small::set::Set;

/// A pair that is not struck.
///
/// Support spends its time on [`clashes`](Self::clashes), so one subtraction makes four comparisons:
/// a word has a lane of 16 bits for the rank of each end's column and row.
#[derive(Clone, Copy)]
pub struct Kept {
    ends: [u16; 2],
    places: u64,
    /// The least and the greatest corner of the box, each twice.
    least: u64,
    greatest: u64,
}

impl Kept {
    /// The top bit of each lane, which survives a subtraction of no more than the rest.
    const TOPS: u64 = 0x8000_8000_8000_8000;

    fn new(ends: [usize; 2], [(ax, ay), (bx, by)]: [(u64, u64); 2]) -> Self {
        let place = |x: u64, y: u64| x | y << 16;
        let twice = |place: u64| place | place << 32;
        Self {
            ends: ends.map(|end| end as u16),
            places: place(ax, ay) | place(bx, by) << 32,
            least: twice(place(ax.min(bx), ay.min(by))),
            greatest: twice(place(ax.max(bx), ay.max(by))),
        }
    }

    #[inline]
    pub fn ends(&self) -> [usize; 2] {
        self.ends.map(usize::from)
    }

    /// Whether an end of `other` lies in this box, or is an end of it.
    #[inline]
    fn holds_end_of(&self, other: &Self) -> bool {
        let within = ((other.places | Self::TOPS) - self.least)
            & ((self.greatest | Self::TOPS) - other.places);
        within & within >> 16 & 0x8000_0000_8000 != 0
    }

    /// Whether the two share a stone or wait for each other, so that no solution has both.
    #[inline]
    fn clashes(&self, other: &Self) -> bool {
        self.holds_end_of(other) & other.holds_end_of(self) & (self.places != other.places)
    }
}

/// The pairs of a board that are not struck.
pub struct Sieve<'a, const W: usize> {
    pub board: &'a Bitboard<W>,
    /// Smallest box first.
    pub pairs: Vec<Kept>,
    /// The same, as each stone's partners.
    pub partners: Vec<Set<W>>,
    /// The stones that have lost a pair since Support last looked at them.
    narrowed: Set<W>,
}

impl<'a, const W: usize> Sieve<'a, W> {
    pub fn new(board: &'a Bitboard<W>) -> Self {
        let rank = |at: &Cell| {
            let column = board.cells.iter().filter(|cell| cell.x < at.x).count();
            (column as u64, board.cells.partition_point(|cell| cell.y < at.y) as u64)
        };
        let ranks = board.cells.iter().map(rank).collect_vec();
        let pairs = board.all.iter().flat_map(|a| board.pairs_from(a));
        let pairs = pairs.map(|pair| (pair.inside.len(), [pair.a, pair.b])).sorted_unstable();
        let pairs = pairs.map(|(_, ends)| Kept::new(ends, ends.map(|end| ranks[end]))).collect();
        Self { board, pairs, partners: board.kin.clone(), narrowed: board.all }
    }

    /// Applies the rules until none strikes. `None` if it must stop.
    pub fn sift(&mut self, meter: &mut Meter<'_>) -> Option<()> {
        loop {
            let before = self.pairs.len();
            self.order(meter)?;
            self.count(meter)?;
            self.support(meter)?;
            if self.pairs.len() == before {
                return Some(());
            }
        }
    }

    fn keep(&mut self, mut is_kept: impl FnMut(&Kept) -> bool) {
        self.pairs.retain(|pair| {
            is_kept(pair) || {
                let [a, b] = pair.ends();
                for (stone, partner) in [(a, b), (b, a)] {
                    self.partners[stone].remove(partner);
                    self.narrowed.insert(stone);
                }
                false
            }
        });
    }

    /// Strikes each pair that has in its box a stone that cannot leave before both of its ends.
    ///
    /// `first[s]` ends as stones that leave no later than s in every solution, and `later` is its
    /// converse. They start full, and are true only once no pair shrinks them any more.
    pub fn order(&mut self, meter: &mut Meter<'_>) -> Option<()> {
        let board = self.board;
        let (mut first, mut later) = (vec![board.all; board.len()], vec![board.all; board.len()]);
        let is_possible = |[a, b]: [usize; 2], inside: &Set<W>, later: &[Set<W>]| {
            !inside.meets(&(later[a] | later[b]))
        };
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for [a, b] in self.pairs.iter().map(Kept::ends) {
                let inside = board.pair(a, b).inside;
                let mut steps = 8;
                if is_possible([a, b], &inside, &later) {
                    for stone in ((first[a] | first[b]) - inside).iter() {
                        steps += 1;
                        if stone != a && stone != b && !later[stone].meets(&inside) {
                            for end in [a, b] {
                                first[end].remove(stone);
                                later[stone].remove(end);
                            }
                            has_shrunk = true;
                        }
                    }
                }
                meter.spend(steps * (2 + W / 2))?;
            }
        }
        self.keep(|pair| {
            let [a, b] = pair.ends();
            is_possible([a, b], &board.pair(a, b).inside, &later)
        });
        Some(())
    }

    /// Strikes each pair that no [`Matching`] has, and so all if there is none.
    ///
    /// A stone can take another partner only if that one's taker moves on in turn, around a cycle.
    pub fn count(&mut self, meter: &mut Meter<'_>) -> Option<()> {
        let mut matching = Matching::new(self.board.len());
        if !matching.mend(&self.partners, self.board.all, meter)? {
            self.keep(|_| false);
            return Some(());
        }
        let rivals = |partners: &Set<W>| partners.iter().map(|it| matching.taker[it]).collect();
        let rivals: Vec<Set<W>> = self.partners.iter().map(rivals).collect();
        let mut component = vec![0; self.board.len()];
        for (index, stones) in components(&rivals).into_iter().enumerate() {
            stones.iter().for_each(|stone| component[stone] = index);
        }
        meter.spend(60 * self.pairs.len())?;
        self.keep(|pair| {
            let [a, b] = pair.ends();
            component[a] == component[matching.taker[b]]
        });
        Some(())
    }

    /// Strikes each pair that clashes with all the pairs of some stone.
    ///
    /// A strike often leads to one at the next stone, so the passes go forward and backward in turn.
    pub fn support(&mut self, meter: &mut Meter<'_>) -> Option<()> {
        let mut stones = self.board.all.iter().collect_vec();
        while !self.narrowed.is_empty() {
            for &stone in &stones {
                if self.narrowed.has(stone) {
                    self.support_at(stone, meter)?;
                    self.narrowed.remove(stone);
                }
            }
            stones.reverse();
        }
        Some(())
    }

    fn support_at(&mut self, stone: usize, meter: &mut Meter<'_>) -> Option<()> {
        let own = self.pairs.iter().filter(|pair| pair.ends().contains(&stone));
        let (mut own, mut steps) = (own.copied().collect_vec(), self.pairs.len());
        let mut struck = Vec::new();
        for pair in &self.pairs {
            // A pair that goes with one often goes with the next, so it moves to the front.
            let place = own.iter().position(|other| !pair.clashes(other));
            steps += place.unwrap_or(own.len());
            match place {
                Some(0) => {}
                Some(place) => own.swap(0, place),
                None => struck.push(pair.ends),
            }
        }
        if !struck.is_empty() {
            let mut struck = struck.into_iter().peekable();
            self.keep(|pair| struck.next_if_eq(&pair.ends).is_none());
        }
        meter.spend(4 * steps)
    }
}
