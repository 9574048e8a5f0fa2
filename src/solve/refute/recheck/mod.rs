//! Checking a saved [`Certificate`](super::Certificate) against the bare board.
//!
//! This shares no code with the refuter, and trusts nothing in the files. Suppose that some legal
//! play removes a stone outside the closed set, and cut it off after the first move that does so.
//! Set each variable to whether its pair is played. The checks below show that every clause then
//! holds, so an unsatisfiable query means that there is no such play.

mod claims;
mod stones;

use std::io::Read;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use self::claims::Claims;
use self::stones::Stones;
use crate::formula::{Formula, Lit};
use crate::game::{Board, Cell, Move};
use crate::{Deadline, Result};

/// The result of [`recheck`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recheck {
    /// Every clause is justified. If this formula is unsatisfiable, the board is unsolvable.
    Justified(Formula),
    /// The files prove nothing about this board, for this reason.
    Flawed(String),
    /// The deadline passed first.
    Unknown,
}

/// Checks that `query` misses no candidate and has no clause that a real play could break.
/// Whether it is unsatisfiable is left to a SAT solver of the caller's choice.
///
/// # Errors
/// If `query` is malformed or cannot be read.
pub fn recheck(
    board: &Board,
    closed: &Board,
    query: impl Read,
    deadline: &Deadline,
) -> Result<Recheck> {
    let claims = Claims::read(query)?;
    Ok(
        match Checker::new(board, closed, &claims, deadline)
            .and_then(|checker| checker.check(board))
        {
            Ok(()) => Recheck::Justified(claims.formula),
            Err(stop) => stop,
        },
    )
}

/// The outcome that ends the check early, if any.
type Checked<T = ()> = Result<T, Recheck>;

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Recheck::Flawed(flaw())) }
}

struct Checker<'a> {
    claims: &'a Claims,
    deadline: &'a Deadline,
    closed: Stones<'a>,
    /// The variables, from 0, of the pairs that lie within the closed set, by stone.
    uses: FxHashMap<Cell, Vec<usize>>,
}

impl<'a> Checker<'a> {
    fn new(
        board: &Board,
        closed: &'a Board,
        claims: &'a Claims,
        deadline: &'a Deadline,
    ) -> Checked<Self> {
        for stone in closed.stones() {
            require(board.get(stone.cell) == Some(stone.color), || {
                format!("the closed set's stone on {} is not on the board", stone.cell)
            })?;
        }
        require(closed.len() < board.len(), || "the closed set is the whole board".into())?;
        for &cell in &claims.crowd {
            require(closed.get(cell).is_some(), || {
                format!("the crowd's {cell} is outside the closed set")
            })?;
        }
        let mut checker =
            Self { claims, deadline, closed: Stones::new(closed), uses: FxHashMap::default() };
        for (var, &pair) in claims.pairs.iter().enumerate() {
            if !checker.is_exit(pair) {
                [pair.a, pair.b]
                    .into_iter()
                    .for_each(|end| checker.uses.entry(end).or_default().push(var));
            }
        }
        Ok(checker)
    }

    fn check(&self, board: &Board) -> Checked {
        let listed: FxHashSet<Move> = self.claims.pairs.iter().copied().collect();
        Stones::new(board).each_candidate(&self.closed, |pair| {
            self.in_time()?;
            require(
                listed.contains(&pair) || self.is_in_crowd(pair) || self.is_impossible(pair),
                || format!("the candidate {pair} is missing"),
            )
        })?;
        for (clause, number) in self.claims.formula.clauses().zip(1..) {
            self.in_time()?;
            require(self.is_justified(clause), || format!("clause {number} is not justified"))?;
        }
        Ok(())
    }

    fn in_time(&self) -> Checked {
        if self.deadline.passed() { Err(Recheck::Unknown) } else { Ok(()) }
    }

    fn is_exit(&self, pair: Move) -> bool {
        !(self.closed.holds(pair.a) && self.closed.holds(pair.b))
    }

    /// A crowd's own pairs need no variables, since nothing is ever concluded from its stones.
    fn is_in_crowd(&self, pair: Move) -> bool {
        self.claims.crowd.contains(&pair.a) && self.claims.crowd.contains(&pair.b)
    }

    /// Whether `cell` must leave before `pair`, and can do so only by one of the variables `by`.
    fn leaves_only_by(&self, cell: Cell, pair: Move, by: &[usize]) -> bool {
        let comes_first = |&&var: &&usize| {
            let rect = self.claims.pairs[var].rect();
            !rect.contains(pair.a) && !rect.contains(pair.b)
        };
        is_inside(cell, pair)
            && self.closed.holds(cell)
            && !self.claims.crowd.contains(&cell)
            && self
                .uses
                .get(&cell)
                .into_iter()
                .flatten()
                .filter(comes_first)
                .all(|var| by.contains(var))
    }

    /// The first unlisted pair of a play would have its box emptied by listed pairs alone. So if
    /// that is impossible for every unlisted pair, none is ever played.
    fn is_impossible(&self, pair: Move) -> bool {
        self.closed.within(pair.rect()).any(|cell| self.leaves_only_by(cell, pair, &[]))
    }

    fn is_justified(&self, clause: &[Lit]) -> bool {
        let pairs = &self.claims.pairs;
        let vars = |sign: bool| {
            clause.iter().filter(move |lit| lit.is_positive() == sign).map(|lit| lit.var().index())
        };
        let (denied, offered) =
            (vars(false).map(|var| pairs[var]).collect_vec(), vars(true).collect_vec());
        match (&denied[..], offered.first().map(|&var| pairs[var])) {
            // The goal: the play ends with some exit.
            ([], _) => {
                let offered: FxHashSet<usize> = offered.into_iter().collect();
                pairs.iter().positions(|&pair| self.is_exit(pair)).all(|var| offered.contains(&var))
            }
            // A support: a stone in the box leaves first.
            (&[pair], Some(first)) => {
                [first.a, first.b].iter().any(|&cell| self.leaves_only_by(cell, pair, &offered))
            }
            // A conflict: two pairs share a stone, or none can be the first.
            (&[p, q], None)
                if p != q && (p.partner_of(q.a).is_some() || p.partner_of(q.b).is_some()) =>
            {
                true
            }
            (_, None) => denied
                .iter()
                .all(|&p| denied.iter().any(|q| is_inside(q.a, p) || is_inside(q.b, p))),
            (_, Some(_)) => false,
        }
    }
}

/// Whether `cell` is a third cell of the pair's box.
fn is_inside(cell: Cell, pair: Move) -> bool {
    pair.rect().contains(cell) && pair.partner_of(cell).is_none()
}

#[cfg(test)]
mod tests;
