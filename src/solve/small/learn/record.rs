//! Evidence for a "no": the clauses of the rules that the refutation used.
//!
//! The learner makes no random choice, so it is run a second time with a record, and a search that
//! wants no evidence keeps none. Learned clauses are left out: they follow from the others, and to
//! find them again is the SAT solver's part of the check.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::trail::{Cause, Lit};
use super::{Learner, Problem};
use crate::Deadline;
use crate::evidence::{Argument, Evidence, Pairing};
use crate::formula::{Formula, Var};
use crate::game::{Board, Cell};
use crate::solve::small::bitboard::Bitboard;
use crate::solve::small::set::Set;
use crate::solve::tuning::portfolio::TURN;

/// The clauses of the rules that have had a part in a conflict.
#[derive(Default)]
pub struct Record {
    clauses: Vec<Vec<Lit>>,
    /// Clauses of two literals, among which are learned ones.
    short: FxHashSet<[Lit; 2]>,
}

impl Record {
    pub fn note(&mut self, clause: &[Lit]) {
        self.clauses.push(clause.iter().copied().sorted_unstable().collect());
    }

    pub fn note_short(&mut self, one: Lit, other: Lit) {
        self.short.insert([one.min(other), one.max(other)]);
    }
}

/// Evidence that the `stuck` stones can never leave or, if there are none, that `board` cannot be
/// cleared. A learner must have found that. `None` if the deadline passes.
pub fn evidence<const W: usize>(
    board: &Board,
    stuck: &[Cell],
    deadline: &Deadline,
) -> Option<Evidence> {
    let bits = Bitboard::<W>::new(board);
    let outside: Set<W> = stuck.iter().filter_map(|&cell| board.index_of(cell)).collect();
    let problem = match stuck {
        [] => Problem::clear(&bits, deadline)?,
        _ => Problem::escape(&bits, bits.all - outside, deadline)?,
    };
    let (stones, goal) = (problem.stones, problem.goal);
    let mut learner = Learner::new(&bits, problem, deadline)?;
    let clauses = learner.refute(&bits, stones, deadline)?;

    let pairs = learner.choices.iter().filter_map(|choice| choice.removes);
    let pairs = bits.moves(&pairs.map(|[a, b]| bits.pair(a, b)).collect_vec());
    // The pairs are the first choices. A stone stays exactly if it comes after the goal.
    let (mut orders, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut translate = |lit: Lit| {
        let lit = match (learner.choices.get(lit.var()), goal) {
            (Some(stay), Some(goal)) if stay.removes.is_none() => {
                let order = learner.waiting.order(goal, stay.a);
                if lit.is_positive() { order } else { !order }
            }
            (Some(_), _) => return Var::from_index(lit.var()).lit(lit.is_positive()),
            (None, _) => lit,
        };
        let number = numbers.entry(lit.var()).or_insert_with(|| {
            orders.push(learner.waiting.subjects(Lit::positive(lit.var())).map(|s| bits.cells[s]));
            pairs.len() + orders.len() - 1
        });
        Var::from_index(*number).lit(lit.is_positive())
    };
    let mut query = Formula::default();
    for (index, clause) in clauses.into_iter().enumerate() {
        deadline.allows(index)?;
        query.push(clause.into_iter().map(&mut translate));
    }
    Some(Evidence::new(Argument::Pairing(Pairing { stuck: stuck.to_vec(), orders }), pairs, query))
}

impl<const W: usize> Learner<W> {
    /// Runs to the answer no, and returns clauses of the rules that are unsatisfiable.
    fn refute(
        &mut self,
        board: &Bitboard<W>,
        stones: Set<W>,
        deadline: &Deadline,
    ) -> Option<Vec<Vec<Lit>>> {
        let given = self.clauses.implications().to_vec();
        let mut record = Record::default();
        stones.iter().for_each(|stone| record.note(&self.waiting.choices_of(stone).collect_vec()));
        self.record = Some(record);
        while self.run(board, TURN).0.is_none() {
            if deadline.passed() {
                return None;
            }
        }
        assert!(self.is_refuted, "a learner has refuted this problem before");
        // Analysis passes over the facts of level 0, and so has not noted their reasons.
        let facts = self.trail.lits[..self.trail.len_at(0)].to_vec();
        facts.into_iter().for_each(|lit| self.note_reason(lit));
        let Record { clauses, short } = self.record.take()?;
        let short = short.into_iter().filter(|&[a, b]| given[(!a).index()].contains(&b));
        Some(short.map(Vec::from).chain(clauses).sorted_unstable().dedup().collect())
    }

    /// Notes the clause that forced the true literal `lit`, unless it is a long one. Those are
    /// either learned or noted from the start.
    #[inline]
    pub(super) fn note_reason(&mut self, lit: Lit) {
        let Some(record) = &mut self.record else { return };
        match self.trail.cause_of(lit) {
            Cause::Implied(premise) => record.note_short(!premise, lit),
            Cause::InEveryBox => {
                record.note(&self.waiting.choices_against(lit).chain([lit]).collect_vec());
            }
            Cause::Given | Cause::Clause(_) => {}
        }
    }
}
