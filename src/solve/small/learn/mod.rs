//! Conflict-driven clause learning over pairings.
//!
//! A set of disjoint pairs can be played exactly when it holds every stone inside its boxes and no
//! pairs wait for one another in a cycle. So the search never orders moves: it chooses pairs, with
//! clauses for "one pair a stone" and "the box comes first", and leaves cycles to [`waiting`].

mod analysis;
mod clauses;
mod problem;
mod queue;
mod trail;
mod waiting;

use std::mem;

use itertools::Itertools;

use self::analysis::Marks;
use self::clauses::Clauses;
use self::problem::Choice;
pub use self::problem::Problem;
use self::queue::Queue;
use self::trail::{Lit, Trail};
use self::waiting::Waiting;
use super::field::{Field, Pair};
use crate::solve::Work;

/// How many conflicts pass before learned clauses are first thinned out.
const FIRST_REDUCTION: u64 = 400;
/// How many conflicts pass between restarts.
const RESTART_GAP: u64 = 12;

/// The answer to a [`Problem`].
pub enum Answer<const W: usize> {
    /// Yes, by playing these pairs in some order.
    Yes(Vec<Pair<W>>),
    No,
}

pub struct Learner<const W: usize> {
    choices: Vec<Choice<W>>,
    trail: Trail,
    clauses: Clauses,
    waiting: Waiting<W>,
    queue: Queue,
    marks: Marks,
    is_refuted: bool,
    conflicts: u64,
    last_restart: u64,
    next_reduction: u64,
}

impl<const W: usize> Learner<W> {
    pub fn new(field: &Field<W>, problem: Problem<W>) -> Self {
        let waiting = Waiting::new(&problem, &field.cells);
        let vars = waiting.vars();
        let mut learner = Self {
            queue: Queue::new(problem.choices.iter().map(|choice| choice.inside.len())),
            choices: problem.choices,
            trail: Trail::new(vars),
            clauses: Clauses::new(vars),
            waiting,
            marks: Marks::new(vars),
            is_refuted: false,
            conflicts: 0,
            last_restart: 0,
            next_reduction: FIRST_REDUCTION,
        };
        for stone in problem.stones.iter() {
            let choices = learner.waiting.choices_of(stone).collect_vec();
            learner.require(&choices);
            if Some(stone) != problem.goal {
                let rivals = choices.into_iter().tuple_combinations();
                rivals.for_each(|(one, other)| learner.clauses.imply(one, !other));
            }
        }
        learner.require_empty_boxes(field.len());
        problem.clauses.iter().for_each(|clause| learner.require(clause));
        learner
    }

    fn require(&mut self, clause: &[Lit]) {
        let cause = self.clauses.add(clause, 0);
        match *clause {
            [unit] if self.trail.is_open(unit) => self.trail.assign(unit, cause),
            [unit] => self.is_refuted |= self.trail.is_false(unit),
            _ => self.is_refuted |= clause.is_empty(),
        }
    }

    /// The stones inside a choice come before its ends, and do not stay.
    fn require_empty_boxes(&mut self, stones: usize) {
        let chosen = || self.choices.iter().zip((0..).map(Lit::positive));
        let mut stays = vec![None; stones];
        for (stay, lit) in chosen().filter(|(choice, _)| choice.removes.is_none()) {
            stays[stay.a] = Some(lit);
        }
        for (choice, lit) in chosen() {
            for stone in choice.inside.iter() {
                choice
                    .ends()
                    .for_each(|end| self.clauses.imply(lit, self.waiting.order(stone, end)));
                stays[stone].into_iter().for_each(|stay| self.clauses.imply(lit, !stay));
            }
        }
    }

    /// Searches until it has the answer or about `effort` is spent. Returns the work done too.
    pub fn run(&mut self, field: &Field<W>, effort: Work) -> (Option<Answer<W>>, Work) {
        let mut answer = None;
        while answer.is_none() && self.clauses.work + self.waiting.work < effort {
            answer = self.step(field);
        }
        (answer, mem::take(&mut self.clauses.work) + mem::take(&mut self.waiting.work))
    }

    fn step(&mut self, field: &Field<W>) -> Option<Answer<W>> {
        if self.is_refuted {
            return Some(Answer::No);
        }
        if let Err(conflict) = self.propagate() {
            self.learn(conflict);
            return None;
        }
        if self.conflicts >= self.next_reduction {
            self.backtrack(0);
            self.clauses.reduce(&self.trail);
            self.next_reduction +=
                FIRST_REDUCTION * (self.conflicts / FIRST_REDUCTION).isqrt().isqrt();
        } else if self.conflicts >= self.last_restart + RESTART_GAP {
            self.backtrack(0);
            self.last_restart = self.conflicts;
        }
        let Some(decision) = self.queue.next(&self.trail) else {
            return Some(Answer::Yes(self.chosen_pairs(field)));
        };
        self.trail.decide(decision);
        None
    }

    fn chosen_pairs(&self, field: &Field<W>) -> Vec<Pair<W>> {
        let chosen = (0..self.choices.len()).filter(|&var| self.trail.is_true(Lit::positive(var)));
        chosen.filter_map(|var| self.choices[var].removes).map(|[a, b]| field.pair(a, b)).collect()
    }

    fn propagate(&mut self) -> Result<(), Vec<Lit>> {
        loop {
            self.clauses.propagate(&mut self.trail)?;
            self.waiting.propagate(&mut self.trail)?;
            if self.clauses.head == self.trail.lits.len() {
                return Ok(());
            }
        }
    }

    fn learn(&mut self, conflict: Vec<Lit>) {
        let level = conflict.iter().map(|&lit| self.trail.level_of(lit)).max().unwrap_or(0);
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        let clause = self.analyze(conflict, level);
        let levels = clause.iter().map(|&lit| self.trail.level_of(lit));
        let glue = levels.clone().dedup().count() as u32;
        self.backtrack(levels.clone().nth(1).unwrap_or(0));
        let cause = self.clauses.add(&clause, glue);
        self.trail.assign(clause[0], cause);
        self.queue.decay();
        self.conflicts += 1;
    }

    fn backtrack(&mut self, level: usize) {
        let kept = self.trail.len_at(level);
        self.waiting.backtrack(&self.trail, kept);
        self.clauses.head = kept;
        self.trail.backtrack(level, |lit| self.queue.release(lit.var()));
    }
}
