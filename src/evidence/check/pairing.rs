//! The argument for small boards, whose variables speak of pairs and of the order of stones.
//!
//! An *exit* is a pair with a stuck end and no stuck stone in its box. Follow a solution until some
//! exit that the checker keeps is legal, play that one, and stop; with no stuck stones, follow it to
//! its end. Put the stones in the order in which they leave, with all stuck ones counted as one
//! stone, the *goal*, which comes after the exit's other end and before the stones that stay.
//!
//! Suppose that this play makes a clause false. That tells of some pairs whether they are played,
//! and of some stones which comes first. Then in any group of stones, the first one has none of the
//! group before it, and it comes after the goal or has a possible pair with none of the group in its
//! box. A group with no such stone therefore justifies the clause.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Checked, Recheck, each_clause, in_time, require};
use crate::Deadline;
use crate::evidence::{Evidence, Pairing};
use crate::formula::Lit;
use crate::game::{Board, Cell, Move};

/// The most stones for which all pairs are listed.
const MAX_STONES: usize = 1024;

pub(super) fn check(
    board: &Board,
    claims: &Pairing,
    evidence: &Evidence,
    deadline: &Deadline,
) -> Checked {
    require(board.len() <= MAX_STONES, || {
        format!("a pairing argument is for boards of at most {MAX_STONES} stones")
    })?;
    let mut checker = Checker::new(board, claims, &evidence.pairs, deadline)?;
    each_clause(&evidence.query, deadline, |clause| checker.is_justified(clause))
}

/// Two stones of one color with no stuck stone in their box.
struct Pair {
    ends: [usize; 2],
    inside: FixedBitSet,
}

/// What a variable says.
#[derive(Clone, Copy)]
enum Meaning {
    Played(usize),
    Before([usize; 2]),
}

/// Stones are numbered in reading order, and each stuck one has the number of the goal.
struct Checker {
    /// The number after the last stone's, if any is stuck.
    goal: Option<usize>,
    stones: FixedBitSet,
    pairs: Vec<Pair>,
    /// For each stone, the pairs by which it may leave.
    pairs_of: Vec<Vec<usize>>,
    meanings: Vec<Meaning>,
    denial: Denial,
}

/// What follows if a clause is false.
struct Denial {
    /// The stones that the clause speaks of.
    named: FixedBitSet,
    /// For each stone, those that come before it.
    before: Vec<Vec<usize>>,
    played: Vec<usize>,
    unplayed: FixedBitSet,
}

impl Checker {
    fn new(board: &Board, claims: &Pairing, listed: &[Move], deadline: &Deadline) -> Checked<Self> {
        let index = |cell: Cell| {
            board.index_of(cell).ok_or_else(|| Recheck::Flawed(format!("{cell} holds no stone")))
        };
        let (count, mut numbers) = (board.len(), (0..board.len()).collect_vec());
        for &cell in &claims.stuck {
            numbers[index(cell)?] = count;
        }
        let goal = (!claims.stuck.is_empty()).then_some(count);
        let (pairs, places) = candidates(board, &numbers, deadline)?;

        let mut meanings = Vec::new();
        let mut is_listed = FixedBitSet::with_capacity(pairs.len());
        for pair in listed {
            let flaw = || Recheck::Flawed(format!("the pair {pair} is no candidate"));
            let &place = places.get(pair).ok_or_else(flaw)?;
            is_listed.insert(place);
            meanings.push(Meaning::Played(place));
        }
        for &[first, second] in &claims.orders {
            let stones = [numbers[index(first)?], numbers[index(second)?]];
            require(stones[0] != stones[1], || format!("{first} and {second} are in no order"))?;
            meanings.push(Meaning::Before(stones));
        }

        let mut pairs_of = vec![Vec::new(); count + 1];
        let exits = is_listed.ones().map(|place| &pairs[place]);
        let exits = exits.filter(|pair| pair.ends.contains(&count)).collect_vec();
        for (place, pair) in pairs.iter().enumerate() {
            // An exit is not kept if a listed one is legal whenever it is.
            if pair.ends.contains(&count) && !is_listed[place] {
                in_time(deadline)?;
                let is_as_early = |exit: &&Pair| {
                    exit.ends.iter().all(|end| pair.ends.contains(end))
                        && exit.inside.is_subset(&pair.inside)
                };
                if exits.iter().any(is_as_early) {
                    continue;
                }
            }
            pair.ends.iter().dedup().for_each(|&end| pairs_of[end].push(place));
        }
        for places in &mut pairs_of {
            places.sort_by_cached_key(|&place| pairs[place].inside.count_ones(..));
        }
        let denial = Denial {
            named: FixedBitSet::with_capacity(count + 1),
            before: vec![Vec::new(); count + 1],
            played: Vec::new(),
            unplayed: FixedBitSet::with_capacity(pairs.len()),
        };
        Ok(Self { goal, stones: numbers.into_iter().collect(), pairs, pairs_of, meanings, denial })
    }

    /// Most groups lie among the few stones that their clause names, so those are tried first.
    fn is_justified(&mut self, clause: &[Lit]) -> bool {
        self.deny(clause);
        self.holds_deadlock(self.denial.named.clone()) || self.holds_deadlock(self.stones.clone())
    }

    fn deny(&mut self, clause: &[Lit]) {
        let Denial { named, before, played, unplayed } = &mut self.denial;
        named.ones().for_each(|stone| before[stone].clear());
        named.clear();
        named.extend(self.goal);
        played.clear();
        unplayed.clear();
        for lit in clause {
            match self.meanings[lit.var().index()] {
                Meaning::Played(place) if lit.is_positive() => {
                    named.extend(self.pairs[place].ends);
                    unplayed.insert(place);
                }
                Meaning::Played(place) => {
                    let ends = self.pairs[place].ends;
                    named.extend(ends);
                    played.push(place);
                    if let Some(goal) = self.goal {
                        before[goal].extend(ends.iter().filter(|&&end| end != goal));
                    }
                }
                Meaning::Before([first, second]) => {
                    named.extend([first, second]);
                    let [first, second] =
                        if lit.is_positive() { [second, first] } else { [first, second] };
                    before[second].push(first);
                }
            }
        }
    }

    /// Whether some part of `group` has no stone that can be its first. A stone that can be the
    /// first of the whole is in no such part, so such stones are taken away while there are any.
    fn holds_deadlock(&self, mut group: FixedBitSet) -> bool {
        let mut members = group.ones().collect_vec();
        loop {
            let count = members.len();
            members.retain(|&stone| {
                group.set(stone, !self.can_be_first(stone, &group));
                group[stone]
            });
            if members.len() == count {
                return count > 0;
            }
        }
    }

    fn can_be_first(&self, stone: usize, group: &FixedBitSet) -> bool {
        let Denial { before, played, unplayed, .. } = &self.denial;
        let is_possible = |place: usize| {
            !unplayed[place]
                && played.iter().all(|&own| own == place || !self.pairs[own].ends.contains(&stone))
        };
        let is_open =
            |&place: &usize| is_possible(place) && self.pairs[place].inside.is_disjoint(group);
        before[stone].iter().all(|&other| !group[other])
            && (self.goal.is_some_and(|goal| !group[goal])
                || self.pairs_of[stone].iter().any(is_open))
    }
}

/// Every pair of `board` with no stuck stone in its box, and the place of each move among them.
fn candidates(
    board: &Board,
    numbers: &[usize],
    deadline: &Deadline,
) -> Checked<(Vec<Pair>, FxHashMap<Move, usize>)> {
    let (stones, goal) = (board.stones().collect_vec(), board.len());
    let (mut pairs, mut places) = (Vec::new(), FxHashMap::default());
    for (a, first) in stones.iter().enumerate() {
        in_time(deadline)?;
        for (b, second) in stones.iter().enumerate().skip(a + 1) {
            if first.color != second.color {
                continue;
            }
            let pair = Move::new(first.cell, second.cell);
            let rect = pair.rect();
            let mut inside = FixedBitSet::with_capacity(goal + 1);
            let in_box = stones.iter().positions(|stone| rect.contains(stone.cell));
            inside.extend(in_box.filter(|&u| u != a && u != b).map(|u| numbers[u]));
            if !inside[goal] {
                places.insert(pair, pairs.len());
                pairs.push(Pair { ends: [numbers[a], numbers[b]], inside });
            }
        }
    }
    Ok((pairs, places))
}
