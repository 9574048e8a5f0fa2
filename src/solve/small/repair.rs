//! Local search over schedules.
//!
//! The state is a set of disjoint pairs, each with a time that is later than that of every paired
//! stone in its box. Unpaired stones block nothing, so a state need not be a legal play until no
//! stone is unpaired. That lets this search cross states that annealing cannot enter.
//!
//! A step gives an unpaired stone the partner and time that evict the least weight of other pairs.
//! A stone gains weight whenever it has to be placed again.

use std::mem;

use itertools::Itertools;
use rand::RngExt;

use super::bitboard::{Bitboard, Pair};
use crate::Deadline;
use crate::solve::tuning::repair::{CHARGE, GAIN, MEMORY, NOISE, PERIOD};
use crate::solve::{Random, Ticks};

/// The time of an unpaired stone. All others lie between 0 and 1.
const NEVER: f64 = -1.0;

/// A pair as one of its ends sees it.
#[derive(Clone, Copy)]
struct Offer {
    partner: usize,
    pair: usize,
    /// What its box costs, whatever it evicts.
    charge: f32,
}

/// The cheapest way found to place a stone: before `due`, and after all that it keeps.
#[derive(Clone, Copy)]
struct Placement {
    cost: f32,
    offer: Offer,
    due: f64,
}

pub struct Repairer<const W: usize> {
    random: Random,
    pairs: Vec<Pair<W>>,
    /// The stones inside each pair's box.
    boxes: Vec<Box<[u16]>>,
    offers: Vec<Vec<Offer>>,
    /// Quantiles of the Gumbel distribution, which blur the costs.
    noise: [f32; 256],
    chosen: Vec<Option<Offer>>,
    times: Vec<f64>,
    weights: Vec<f32>,
    /// For each stone, the first ends of the chosen pairs that wait for it.
    waiters: Vec<Vec<u16>>,
    unpaired: Vec<usize>,
    steps: u64,
    work: Ticks,
}

impl<const W: usize> Repairer<W> {
    /// `None` if a stone has no partner, the pairs are too many, or the deadline passes.
    pub fn new(board: &Bitboard<W>, random: Random, deadline: &Deadline) -> Option<Self> {
        let (pairs, count) = (board.pairs_over(board.all, deadline)?, board.len());
        let (mut offers, mut boxes) = (vec![Vec::new(); count], Vec::<Box<[u16]>>::new());
        for (index, pair) in pairs.iter().enumerate() {
            deadline.allows(index)?;
            let charge = CHARGE * (pair.inside.len() as f32).sqrt();
            offers[pair.a].push(Offer { partner: pair.b, pair: index, charge });
            offers[pair.b].push(Offer { partner: pair.a, pair: index, charge });
            boxes.push(pair.inside.iter().map(|stone| stone as u16).collect());
        }
        offers.iter().all(|offers| !offers.is_empty()).then(|| Self {
            random,
            work: boxes.iter().map(|inside| 100 + 3 * inside.len() as Ticks).sum(),
            pairs,
            boxes,
            offers,
            noise: std::array::from_fn(|rank| NOISE * (-((rank as f32 + 0.5) / 256.0).ln()).ln()),
            chosen: vec![None; count],
            times: vec![NEVER; count],
            weights: vec![1.0; count],
            waiters: vec![Vec::new(); count],
            unpaired: (0..count).collect(),
            steps: 0,
        })
    }

    /// Searches until every stone is paired or about `effort` is spent. Returns the work done.
    pub fn run(&mut self, effort: Ticks) -> Ticks {
        while self.work < effort && !self.unpaired.is_empty() {
            let stone = self.unpaired[self.random.random_range(0..self.unpaired.len())];
            let placement = self.cheapest(stone);
            self.place(stone, placement);
            self.weights[stone] += GAIN;
            let other = self.random.random_range(0..self.times.len());
            self.redraw_time(other);
            self.steps += 1;
            if self.steps.is_multiple_of(PERIOD) {
                self.relax();
            }
        }
        mem::take(&mut self.work)
    }

    /// The pairs, once they take every stone.
    pub fn solution(&self) -> Option<Vec<Pair<W>>> {
        self.unpaired.is_empty().then(|| self.schedule().map(|pair| self.pairs[pair]).collect())
    }

    /// The chosen pairs in order of time.
    fn schedule(&self) -> impl ExactSizeIterator<Item = usize> + use<W> {
        let time = |&pair: &usize| self.times[self.pairs[pair].a];
        let pairs = self.chosen.iter().flatten().map(|offer| offer.pair);
        pairs
            .sorted_by(|a, b| time(a).total_cmp(&time(b)).then(a.cmp(b)))
            .dedup()
            .collect_vec()
            .into_iter()
    }

    /// What it costs to evict the pair of `stone`.
    #[inline]
    fn worth(&self, stone: usize) -> f32 {
        self.chosen[stone].map_or(0.0, |own| self.weights[stone].max(self.weights[own.partner]))
    }

    fn cheapest(&mut self, stone: usize) -> Placement {
        let mut best = Placement { cost: f32::MAX, offer: self.offers[stone][0], due: 1.0 };
        for index in 0..self.offers[stone].len() {
            let offer = self.offers[stone][index];
            let noise = self.noise[usize::from(self.random.random::<u8>())];
            let cost = offer.charge + noise + self.worth(offer.partner);
            self.work += 10;
            if cost < best.cost {
                self.work += 50 + 4 * self.boxes[offer.pair].len() as Ticks;
                self.try_times(stone, offer, cost, &mut best);
            }
        }
        best
    }

    /// Tries `offer` just before each pair that waits for one of its ends, earliest first. To go
    /// later evicts that pair, and to go earlier evicts the pairs in the box that come too late.
    #[inline]
    fn try_times(&self, stone: usize, offer: Offer, mut cost: f32, best: &mut Placement) {
        let (inside, replaced) = (&self.pairs[offer.pair].inside, self.times[offer.partner]);
        let mut evicted_until = NEVER;
        while cost < best.cost {
            let (mut due, mut first) = (1.0, None);
            for end in [stone, offer.partner] {
                for &waiter in &self.waiters[end] {
                    let time = self.times[usize::from(waiter)];
                    if evicted_until < time && time < due && time != replaced {
                        (due, first) = (time, Some(usize::from(waiter)));
                    }
                }
            }
            let mut total = cost;
            for blocker in self.boxes[offer.pair].iter().map(|&blocker| usize::from(blocker)) {
                if self.times[blocker] >= due
                    && let Some(Offer { partner, .. }) = self.chosen[blocker]
                    && partner != offer.partner
                    && !(partner < blocker && inside.has(partner))
                {
                    total += self.worth(blocker);
                    if total >= best.cost {
                        break;
                    }
                }
            }
            if total < best.cost {
                *best = Placement { cost: total, offer, due };
            }
            let Some(first) = first else { return };
            (cost, evicted_until) = (cost + self.worth(first), due);
        }
    }

    fn place(&mut self, stone: usize, Placement { offer, due, .. }: Placement) {
        self.work += 300;
        self.evict(offer.partner);
        for index in 0..self.boxes[offer.pair].len() {
            let blocker = usize::from(self.boxes[offer.pair][index]);
            if self.times[blocker] >= due {
                self.evict(blocker);
            }
        }
        for end in [stone, offer.partner] {
            while let Some(&waiter) =
                self.waiters[end].iter().find(|&&waiter| self.times[usize::from(waiter)] < due)
            {
                self.evict(waiter.into());
            }
        }
        self.unpaired.retain(|&other| other != stone && other != offer.partner);
        self.chosen[stone] = Some(offer);
        self.chosen[offer.partner] = Some(Offer { partner: stone, ..offer });
        for &blocker in &self.boxes[offer.pair] {
            self.waiters[usize::from(blocker)].push(self.pairs[offer.pair].a as u16);
        }
        self.redraw_time(stone);
    }

    fn evict(&mut self, stone: usize) {
        let Some(own) = self.chosen[stone] else { return };
        for end in [stone, own.partner] {
            (self.chosen[end], self.times[end]) = (None, NEVER);
            self.unpaired.push(end);
        }
        let first_end = self.pairs[own.pair].a as u16;
        for &blocker in &self.boxes[own.pair] {
            let waiters = &mut self.waiters[usize::from(blocker)];
            if let Some(index) = waiters.iter().position(|&waiter| waiter == first_end) {
                waiters.swap_remove(index);
            }
        }
    }

    /// Moves the pair of `stone` to a random time that evicts nothing.
    fn redraw_time(&mut self, stone: usize) {
        let Some(own) = self.chosen[stone] else { return };
        let time = |&other: &u16| self.times[usize::from(other)];
        let earliest = self.boxes[own.pair].iter().map(time).fold(0.0, f64::max);
        let waiters = self.waiters[stone].iter().chain(&self.waiters[own.partner]);
        let latest = waiters.map(time).fold(1.0, f64::min);
        let time = earliest + (latest - earliest) * self.random.random::<f64>();
        (self.times[stone], self.times[own.partner]) = (time, time);
    }

    /// Fades the weights, and spreads the times before they crowd into one another.
    fn relax(&mut self) {
        self.weights.iter_mut().for_each(|weight| *weight = 1.0 + (*weight - 1.0) * MEMORY);
        let schedule = self.schedule();
        let gap = 1.0 / (schedule.len() + 1) as f64;
        for (rank, pair) in schedule.enumerate() {
            let (Pair { a, b, .. }, time) = (self.pairs[pair], (rank + 1) as f64 * gap);
            (self.times[a], self.times[b]) = (time, time);
        }
    }
}
