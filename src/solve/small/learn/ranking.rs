//! Which choice to make next: the one that was in most conflicts lately (VSIDS).
//!
//! A decision always takes a choice. To rule one out, or to order two stones, settles far less.

use super::trail::{Lit, Trail};
use crate::solve::tuning::learn::{BOX_EXPONENT, DECAY, RULED_OUT};

const ABSENT: u32 = u32::MAX;

pub struct Ranking {
    activity: Vec<f64>,
    /// How fast each choice gains activity.
    appeal: Vec<f64>,
    increment: f64,
    /// A binary heap of choices, most active first, and each choice's place in it.
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Ranking {
    /// A ranking of choices that have this many stones inside.
    pub fn new(boxes: impl Iterator<Item = usize>) -> Self {
        let appeal: Vec<f64> = boxes.map(|size| ((1 + size) as f64).powf(BOX_EXPONENT)).collect();
        let activity = appeal.clone();
        let count = activity.len();
        let mut ranking = Self {
            activity,
            appeal,
            increment: 1.0,
            heap: Vec::new(),
            places: vec![ABSENT; count],
        };
        (0..count).for_each(|var| ranking.release(var));
        ranking
    }

    /// Notes that a variable is open again.
    #[inline]
    pub fn release(&mut self, var: usize) {
        if self.places.get(var) == Some(&ABSENT) {
            self.heap.push(var as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    /// Notes that the true literal `lit` has a part in a conflict.
    #[inline]
    pub fn bump(&mut self, lit: Lit) {
        let var = lit.var();
        let Some(activity) = self.activity.get_mut(var) else { return };
        *activity +=
            self.increment * self.appeal[var] * if lit.is_positive() { 1.0 } else { RULED_OUT };
        if self.places[var] != ABSENT {
            self.rise(self.places[var] as usize);
        }
    }

    /// Makes all earlier bumps count less.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e100 {
            self.increment *= 1e-100;
            self.activity.iter_mut().for_each(|activity| *activity *= 1e-100);
        }
    }

    /// The next decision, unless every choice is assigned.
    pub fn next(&mut self, trail: &Trail) -> Option<Lit> {
        while !self.heap.is_empty() {
            let var = self.heap.swap_remove(0) as usize;
            self.places[var] = ABSENT;
            self.sink_top();
            if trail.is_open(Lit::positive(var)) {
                return Some(Lit::positive(var));
            }
        }
        None
    }

    #[inline]
    fn activity_at(&self, place: usize) -> f64 {
        self.activity[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, var: u32, place: usize) {
        self.heap[place] = var;
        self.places[var as usize] = place as u32;
    }

    #[inline]
    fn rise(&mut self, mut place: usize) {
        let (var, activity) = (self.heap[place], self.activity_at(place));
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sink_top(&mut self) {
        let Some(&var) = self.heap.first() else { return };
        let (mut place, activity) = (0, self.activity_at(0));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(var, place);
    }
}
