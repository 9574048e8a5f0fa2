//! The sieve, for boards whose shape no other method knows.
//!
//! Clause learning cannot count, and a plain search drowns in moves that lose only much later. So
//! [`rules`] first strike out pairs that no solution uses, and [`search`] then goes through the
//! positions that the other pairs reach. `docs/solving.md` has the proofs.

mod matching;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use self::rules::Sieve;
use super::bitboard::Bitboard;
use super::set::Set;
use crate::game::Board;
use crate::solve::Ticks;
use crate::solve::finding::Finding;
use crate::solve::refutation::Refutation;
use crate::solve::tuning::sieve::{MIN_STRUCK, TURN};

/// Clears or refutes `board`. It asks `may_go_on` after each turn's work, and finds nothing if that
/// says no, if the rules strike too little, or if the positions are too many.
pub fn decide<const W: usize>(
    board: &Board,
    may_go_on: &mut dyn FnMut() -> bool,
) -> Option<Finding> {
    let (board, meter) = (&Bitboard::<W>::new(board), &mut Meter::new(may_go_on));
    let mut sieve = Sieve::new(board);
    let before = sieve.pairs.len();
    sieve.sift(meter)?;
    let struck = before - sieve.pairs.len();
    (struck as f32 >= MIN_STRUCK * before as f32).then(|| search_parts(&sieve, meter))?
}

/// A part can be played once the parts in its boxes have left, so each is a game of its own.
fn search_parts<const W: usize>(sieve: &Sieve<'_, W>, meter: &mut Meter<'_>) -> Option<Finding> {
    let board = sieve.board;
    let mut awaited = vec![Set::EMPTY; board.len()];
    for pair in &sieve.pairs {
        let [a, b] = pair.ends();
        let in_box = board.in_box(a, b, board.all);
        (awaited[a], awaited[b]) = (awaited[a] | in_box, awaited[b] | in_box);
    }
    let mut parts = components(&awaited);
    parts.sort_by_key(Set::len);
    let mut solution = Vec::new();
    for part in parts {
        match search::search(sieve, part, meter)? {
            Ok(play) => solution.extend(play.into_iter().map(|[a, b]| board.pair(a, b))),
            Err(evidence) => return Some(Finding::refuted(Refutation::Sieve(evidence))),
        }
    }
    Some(Finding::optimal(board.moves(&board.play_out(solution).0)))
}

/// The strongly connected components of the graph in which each stone points to its `targets`.
fn components<const W: usize>(targets: &[Set<W>]) -> Vec<Set<W>> {
    // A loop at each stone makes it a node, even if it has no other edge.
    let edges = (targets.iter().zip(0..)).flat_map(|(set, from)| {
        set.iter().map(|to| to as u32).chain([from]).map(move |to| (from, to))
    });
    let components = kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges));
    components.iter().map(|nodes| nodes.iter().map(|node| node.index()).collect()).collect()
}

/// Counts work, and asks after each turn whether to go on.
struct Meter<'a> {
    work: Ticks,
    may_go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Meter<'a> {
    fn new(may_go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { work: 0, may_go_on }
    }

    /// `None` if the sieve must stop.
    #[inline]
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work as Ticks;
        while self.work >= TURN {
            self.work -= TURN;
            (self.may_go_on)().then_some(())?;
        }
        Some(())
    }
}
