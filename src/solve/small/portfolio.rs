//! The methods take turns, and the one that has had least of its share of the work goes next.
//!
//! Work is counted, never timed, so the same seed gives the same search. Whatever a method finds
//! goes to the annealer, which replays it, and which alone holds the best play and the loose set.

use rand::SeedableRng;

use super::anneal::Annealer;
use super::field::Field;
use super::learn::{Answer, Learner, Problem};
use super::repair::Repairer;
use super::set::Set;
use super::{Aim, Method, Search};
use crate::Deadline;
use crate::game::{Board, Move};
use crate::solve::finding::Proof;
use crate::solve::refutation::Refutation;
use crate::solve::{MILLISECOND, Random, Work};

/// The work of one turn.
const TURN: Work = MILLISECOND / 4;
/// The work that annealing does alone, for each square of the number of stones.
const HEAD_START: Work = 300;
/// Up to this many stones, clause learning soon decides even a board that nearly clears.
const SMALL: usize = 128;

/// A learner, and the loose stones and number of moves to beat for which it was made.
struct Query<const W: usize> {
    made_for: (Set<W>, usize),
    learner: Learner<W>,
}

pub struct Portfolio<const W: usize> {
    field: Field<W>,
    aim: Aim,
    random: Random,
    /// The methods that are still of use, each with its work so far divided by its share.
    methods: Vec<(Method, Work)>,
    annealer: Annealer<W>,
    repairer: Option<Repairer<W>>,
    escape: Option<Query<W>>,
    pairing: Option<Query<W>>,
    /// A set outside which no stone can leave.
    closed: Set<W>,
}

impl<const W: usize> Portfolio<W> {
    pub fn new(board: &Board, aim: Aim, methods: &[Method], mut random: Random) -> Self {
        let field = Field::new(board);
        // Annealing needs no tables and clears most boards at once, so it has a head start.
        let head_start = HEAD_START * field.len().pow(2) as Work;
        let start =
            |&method: &Method| (method, if method == Method::Anneal { 0 } else { head_start });
        Self {
            annealer: Annealer::new(&field, Random::from_rng(&mut random)),
            closed: field.all,
            field,
            aim,
            random,
            methods: methods.iter().map(start).collect(),
            repairer: None,
            escape: None,
            pairing: None,
        }
    }

    /// How many stones the best play so far leaves.
    fn fewest(&self) -> usize {
        self.field.len() - 2 * self.annealer.best.len()
    }

    /// A number of stones that every play is known to leave.
    fn floor(&self) -> usize {
        let Aim::Fewest { floor } = self.aim else { return 0 };
        let odd = self.field.colors.iter().map(|&color| (color & self.closed).len() % 2);
        floor.max((self.field.all - self.closed).len() + odd.sum::<usize>())
    }

    /// How much of the time `method` deserves now, from 1 to 32.
    ///
    /// A board that jams early has a small closed set. One on which every play ends far from clear
    /// is most likely unsolvable too. Otherwise, proofs are within reach only on the smaller boards.
    fn share(&self, method: Method) -> Work {
        let (stones, fewest) = (self.field.len(), self.fewest());
        let [anneal, repair, escape, pairing] = if 4 * self.annealer.loose.len() < 3 * stones {
            [8, 1, 32, 8]
        } else if 8 * fewest > stones {
            [3, 1, 3, 32]
        } else if stones <= SMALL {
            [4, 6, 2, 32]
        } else if 16 * fewest > stones {
            [16, 16, 2, 16]
        } else {
            [24, 28, 1, 4]
        };
        match method {
            Method::Anneal => anneal,
            Method::Repair => repair,
            Method::Escape => escape,
            Method::Pairing => pairing,
        }
    }

    /// Gives `method` a turn. Returns its work and any proof, or `None` if it is of no more use.
    fn turn(&mut self, method: Method) -> Option<(Work, Option<Proof>)> {
        match method {
            Method::Anneal => Some((self.annealer.run(&self.field, TURN), None)),
            Method::Repair => Some((self.repair()?, None)),
            Method::Escape => self.escape(),
            Method::Pairing => self.pair(),
        }
    }

    fn repair(&mut self) -> Option<Work> {
        let fresh = || Repairer::new(&self.field, Random::from_rng(&mut self.random));
        let mut repairer = self.repairer.take().or_else(fresh)?;
        let work = repairer.run(TURN);
        match repairer.solution() {
            Some(pairs) => self.annealer.adopt(&self.field, pairs),
            None => self.repairer = Some(repairer),
        }
        Some(work)
    }

    fn escape(&mut self) -> Option<(Work, Option<Proof>)> {
        let loose = self.annealer.loose;
        if loose == self.closed {
            return None;
        }
        let problem = |field: &Field<W>| Problem::escape(field, loose);
        let (work, is_closed) =
            ask(&mut self.escape, (loose, 0), problem, &self.field, &mut self.annealer)?;
        if is_closed {
            self.closed = loose;
        }
        let stuck =
            || (self.field.all - loose).iter().map(|stone| self.field.cells[stone]).collect();
        let proof = || Proof::Unsolvable(Refutation::Pairing { stuck: stuck() });
        Some((work, (is_closed && self.aim == Aim::Clear).then(proof)))
    }

    fn pair(&mut self) -> Option<(Work, Option<Proof>)> {
        let (closed, aim) = (self.closed, self.aim);
        let (to_beat, proof) = match aim {
            Aim::Clear => (0, Proof::Unsolvable(Refutation::Pairing { stuck: Vec::new() })),
            Aim::Fewest { .. } => (self.annealer.best.len(), Proof::Optimal),
        };
        let problem = |field: &Field<W>| match aim {
            Aim::Clear => Problem::clear(field),
            Aim::Fewest { .. } => {
                Problem::leave_at_most(field, closed, closed.len() - 2 * (to_beat + 1))
            }
        };
        let (work, is_refuted) =
            ask(&mut self.pairing, (closed, to_beat), problem, &self.field, &mut self.annealer)?;
        Some((work, is_refuted.then_some(proof)))
    }
}

/// Gives a turn to the learner in `slot`, after making a new one if the question has changed.
/// Returns the work and whether the answer is no, or `None` if the problem is too large.
fn ask<const W: usize>(
    slot: &mut Option<Query<W>>,
    made_for: (Set<W>, usize),
    problem: impl FnOnce(&Field<W>) -> Option<Problem<W>>,
    field: &Field<W>,
    annealer: &mut Annealer<W>,
) -> Option<(Work, bool)> {
    slot.take_if(|query| query.made_for != made_for);
    let listing = if slot.is_none() { W * field.len().pow(2) } else { 0 };
    let query = match slot {
        Some(query) => query,
        None => slot.insert(Query { made_for, learner: Learner::new(field, problem(field)?) }),
    };
    let (answer, work) = query.learner.run(field, TURN);
    let is_refuted = matches!(answer, Some(Answer::No));
    if let Some(Answer::Yes(pairs)) = answer {
        annealer.adopt(field, pairs);
    }
    Some((work + listing as Work, is_refuted))
}

impl<const W: usize> Search for Portfolio<W> {
    fn run(&mut self, mut effort: Work, deadline: &Deadline) -> Option<Proof> {
        while self.fewest() > self.floor() {
            if effort == 0 || deadline.passed() {
                return None;
            }
            let index = (0..self.methods.len()).min_by_key(|&index| self.methods[index].1)?;
            let method = self.methods[index].0;
            let Some((work, proof)) = self.turn(method) else {
                self.methods.remove(index);
                continue;
            };
            if proof.is_some() {
                return proof;
            }
            self.methods[index].1 += work * 8 / self.share(method);
            effort = effort.saturating_sub(work);
        }
        Some(Proof::Optimal)
    }

    fn best(&self) -> Vec<Move> {
        self.field.moves(&self.annealer.best)
    }
}
