//! Which variable to decide next: the one that was in most conflicts lately (VSIDS).
//!
//! A variable with no activity is never decided. Only choices start with some, so an order
//! variable enters the queue only once it has mattered.

use super::trail::{Lit, Trail};

/// How much a conflict counts beside the next one.
const DECAY: f64 = 0.92;
const ABSENT: u32 = u32::MAX;

pub struct Queue {
    activity: Vec<f64>,
    increment: f64,
    /// A binary heap of variables, most active first, and each variable's place in it.
    heap: Vec<u32>,
    places: Vec<u32>,
    /// The literal that each variable had last.
    phases: Vec<Lit>,
}

impl Queue {
    pub fn new(vars: usize, activities: impl Iterator<Item = f64>) -> Self {
        let mut activity: Vec<f64> = activities.collect();
        activity.resize(vars, 0.0);
        let (places, phases) = (vec![ABSENT; vars], (0..vars).map(Lit::positive).collect());
        let mut queue = Self { activity, increment: 1.0, heap: Vec::new(), places, phases };
        (0..vars).for_each(|var| queue.release(Lit::positive(var)));
        queue
    }

    /// Notes that `lit`, which was true, is open again.
    #[inline]
    pub fn release(&mut self, lit: Lit) {
        let var = lit.var();
        self.phases[var] = lit;
        if self.places[var] == ABSENT && self.activity[var] > 0.0 {
            self.heap.push(var as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    #[inline]
    pub fn bump(&mut self, var: usize, weight: f64) {
        self.activity[var] += self.increment * weight;
        if self.places[var] != ABSENT {
            self.rise(self.places[var] as usize);
        }
    }

    /// Makes all earlier bumps count less.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e100 {
            self.increment *= 1e-100;
            for activity in self.activity.iter_mut().filter(|activity| **activity > 0.0) {
                *activity = (*activity * 1e-100).max(f64::MIN_POSITIVE);
            }
        }
    }

    /// The next decision, unless every variable that has activity is assigned.
    pub fn next(&mut self, trail: &Trail) -> Option<Lit> {
        while !self.heap.is_empty() {
            let var = self.heap.swap_remove(0) as usize;
            self.places[var] = ABSENT;
            self.sink_top();
            if trail.is_open(self.phases[var]) {
                return Some(self.phases[var]);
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
