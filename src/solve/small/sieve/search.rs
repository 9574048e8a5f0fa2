//! A depth-first search of one part's positions, with the pairs that the rules have kept.
//!
//! A legal pair of a solution may as well be played at once. So if all the pairs that some stone
//! has left are legal, only they are tried. A position with no [`Matching`] is lost.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Meter;
use super::matching::Matching;
use super::rules::Sieve;
use crate::evidence::{self, Argument, Evidence};
use crate::formula::{Formula, Var};
use crate::game::Move;
use crate::solve::small::set::Set;
use crate::solve::tuning::sieve::MAX_POSITIONS;

/// The pairs that clear `part` alone, or the evidence that none do. `None` if it gives up.
pub fn search<const W: usize>(
    sieve: &Sieve<'_, W>,
    part: Set<W>,
    meter: &mut Meter<'_>,
) -> Option<Result<Vec<[usize; 2]>, Box<Evidence>>> {
    let pairs = sieve.pairs.iter().map(|pair| pair.ends()).filter(|&[a, _]| part.has(a));
    let watch = |[a, b]: [usize; 2]| Watch { ends: [a as u16, b as u16], blocker: None };
    let mut search = Search {
        sieve,
        pairs: pairs.map(watch).collect(),
        matching: Matching::new(sieve.board.len()),
        numbers: FxHashMap::default(),
        origins: Vec::new(),
        query: Formula::from_iter([[Var::from_index(0).lit(true)]]),
        play: Vec::new(),
    };
    let is_cleared = search.clears(part, 0, meter)?;
    Some(if is_cleared { Ok(search.play) } else { Err(Box::new(search.evidence())) })
}

/// A pair, and a stone that was in its way when it was last looked at.
struct Watch {
    ends: [u16; 2],
    blocker: Option<u16>,
}

struct Search<'a, const W: usize> {
    sieve: &'a Sieve<'a, W>,
    pairs: Vec<Watch>,
    matching: Matching<W>,
    /// The positions met so far, but for the whole part, which has number 0.
    numbers: FxHashMap<Set<W>, usize>,
    /// For each of them, the position from which it was first reached, and by which pair.
    origins: Vec<(usize, [u16; 2])>,
    /// For each lost position: if it can be cleared, so can one of those that were tried from it.
    query: Formula,
    /// The solution, from its last move to its first.
    play: Vec<[usize; 2]>,
}

impl<const W: usize> Search<'_, W> {
    fn clears(&mut self, left: Set<W>, number: usize, meter: &mut Meter<'_>) -> Option<bool> {
        if left.is_empty() {
            return Some(true);
        }
        meter.spend(300)?;
        let mut clause = vec![Var::from_index(number).lit(false)];
        if self.matching.mend(&self.sieve.partners, left, meter)? {
            meter.spend(2 * self.pairs.len())?;
            for ends in self.moves(left) {
                let next = left - ends.into_iter().map(usize::from).collect();
                let fresh = self.numbers.len() + 1;
                let known = *self.numbers.entry(next).or_insert(fresh);
                // A position that was met before is lost, or the search would have ended there.
                if known == fresh {
                    (fresh < MAX_POSITIONS).then_some(())?;
                    self.origins.push((number, ends));
                    if self.clears(next, fresh, meter)? {
                        self.play.push(ends.map(usize::from));
                        return Some(true);
                    }
                }
                clause.push(Var::from_index(known).lit(true));
            }
        }
        self.query.push(clause);
        Some(false)
    }

    /// Legal moves of which any solution has one: the fewest that are all that a stone has left, or
    /// else all of them.
    fn moves(&mut self, left: Set<W>) -> Vec<[u16; 2]> {
        let Sieve { board, partners, .. } = self.sieve;
        let mut legal = Vec::new();
        for Watch { ends, blocker } in &mut self.pairs {
            let [a, b] = ends.map(usize::from);
            if left.has(a) & left.has(b) & blocker.is_none_or(|stone| !left.has(stone.into())) {
                match (board.pair(a, b).inside & left).iter().next() {
                    Some(stone) => *blocker = Some(stone as u16),
                    None => legal.push(*ends),
                }
            }
        }
        let counts = legal.iter().flatten().copied().sorted_unstable().dedup_with_count();
        let is_all =
            |&(count, stone): &(_, u16)| count == (partners[usize::from(stone)] & left).len();
        if let Some((_, stone)) = counts.filter(is_all).min() {
            legal.retain(|ends| ends.contains(&stone));
        }
        legal
    }

    fn evidence(self) -> Evidence {
        let cells = &self.sieve.board.cells;
        let pair = |[a, b]: [u16; 2]| Move::new(cells[usize::from(a)], cells[usize::from(b)]);
        let claims = evidence::Sieve {
            kept: self.pairs.iter().map(|watch| pair(watch.ends)).collect(),
            positions: self.origins.into_iter().map(|(from, ends)| (from, pair(ends))).collect(),
        };
        Evidence::new(Argument::Sieve(claims), Vec::new(), self.query)
    }
}
