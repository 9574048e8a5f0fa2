//! A parsed formula, and its conversion to CNF.
//!
//! The conversion is a stored format, which `docs/notation.md` defines: a board's solution can be
//! decoded only if the same text gives the same clauses in the same order.
//!
//! It is Plaisted and Greenbaum's. What does not fit into a clause gets an extra variable, which
//! implies it; the converse is not needed. A signal gets at most one variable, however many
//! clauses use it, so the result is linear. Nothing here recurses.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Not;

use super::token::Connective;
use crate::formula::{Formula, Var};

/// A gate's output, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Signal(u32);

impl Signal {
    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Gate {
    True,
    Input(Var),
    And(Signal, Signal),
    Iff(Signal, Signal),
}

/// Gates, each behind those that feed it.
#[derive(Default)]
pub(super) struct Circuit(Vec<Gate>);

impl Circuit {
    pub fn add(&mut self, gate: Gate) -> Signal {
        self.0.push(gate);
        Signal(2 * (self.0.len() as u32 - 1))
    }

    pub fn connect(&mut self, a: Signal, connective: Connective, b: Signal) -> Signal {
        match connective {
            Connective::And | Connective::Break => self.add(Gate::And(a, b)),
            Connective::Or => !self.add(Gate::And(!a, !b)),
            Connective::Implies | Connective::Shift => !self.add(Gate::And(a, !b)),
            Connective::NotImplies => self.add(Gate::And(a, !b)),
            Connective::Iff => self.add(Gate::Iff(a, b)),
            Connective::NotIff => !self.add(Gate::Iff(a, b)),
        }
    }

    /// Clauses that can be satisfied exactly for those values of the inputs that make `root` true.
    pub fn to_cnf(&self, root: Signal, inputs: usize) -> Formula {
        // A clause uses only earlier signals than the one it defines, so one pass down finds all.
        let (mut wanted, mut extras) = (BTreeSet::new(), Vec::new());
        let mut next = Some(root);
        while let Some(signal) = next {
            let members = self.clauses(signal).flatten();
            wanted.extend(members.filter(|&member| !matches!(self.gate(member), Gate::Input(_))));
            next = wanted.pop_last();
            extras.extend(next);
        }
        extras.reverse();

        let lit = |signal| match self.gate(signal) {
            Gate::Input(var) => var.lit(!signal.is_negated()),
            _ => {
                Var::from_index(inputs + extras.partition_point(|&extra| extra < signal)).lit(true)
            }
        };
        let mut formula = Formula::default().declaring(inputs);
        let definitions = extras.iter().map(|&extra| (Some(!lit(extra)), extra));
        for (guard, signal) in iter::once((None, root)).chain(definitions) {
            for clause in self.clauses(signal) {
                formula.push(guard.into_iter().chain(clause.into_iter().map(lit)));
            }
        }
        formula.extra = inputs..inputs + extras.len();
        formula
    }

    fn gate(&self, signal: Signal) -> Gate {
        self.0[signal.0 as usize / 2]
    }

    /// The clauses of signals that together say `signal`. They hold no constant.
    fn clauses(&self, signal: Signal) -> impl Iterator<Item = Vec<Signal>> {
        let is_constant = |signal| matches!(self.gate(signal), Gate::True);
        let sides = |part: Signal| match self.gate(part) {
            Gate::Iff(a, b) if part.is_negated() => vec![vec![!a, !b], vec![a, b]],
            Gate::Iff(a, b) => vec![vec![!a, b], vec![a, !b]],
            _ => vec![vec![part]],
        };
        self.conjuncts(signal).flat_map(sides).filter_map(move |sides| {
            let members = sides.into_iter().flat_map(|side| self.conjuncts(!side).map(Not::not));
            members
                .filter(|&member| !(is_constant(member) && member.is_negated()))
                .map(|member| (!is_constant(member)).then_some(member))
                .collect()
        })
    }

    /// The parts, from left to right, of which `signal` is the "and".
    fn conjuncts(&self, signal: Signal) -> impl Iterator<Item = Signal> {
        let mut stack = vec![signal];
        iter::from_fn(move || {
            loop {
                let part = stack.pop()?;
                match self.gate(part) {
                    Gate::And(a, b) if !part.is_negated() => stack.extend([b, a]),
                    _ => return Some(part),
                }
            }
        })
    }
}
