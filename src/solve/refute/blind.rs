//! The refuter without a hint.
//!
//! If one stone holds back most of a board, the thaw narrows to a trickle on its way to that stone,
//! and floods once past it. The sets at such a *neck* are large enough to be closed and small
//! enough to ask about. Where they are not closed, the play that breaks out is a good opening.

use super::plane::{Id, Plane};
use super::thaw::{Round, Thaw};
use super::{Budget, Certificate, Fate, GaveUp, attack};
use crate::Deadline;
use crate::game::{Board, Move, Referee};
use crate::solve::finding::Finding;
use crate::solve::refutation::Refutation;

/// The rounds asked about start this long before a neck, end at its flood, and are at most so many.
const BEFORE: Round = 3;
const MOST: Round = 12;

/// Looks for a closed set, or for an opening that `finish` can turn into a solution.
///
/// `finish` gets the position after an opening, and may fail. On a board without a neck it soon
/// finds nothing.
pub(in crate::solve) fn decide(
    board: &Board,
    deadline: &Deadline,
    finish: &mut dyn FnMut(&Board) -> Option<Vec<Move>>,
) -> Finding {
    search(board, deadline, finish).unwrap_or_default()
}

fn search(
    board: &Board,
    deadline: &Deadline,
    finish: &mut dyn FnMut(&Board) -> Option<Vec<Move>>,
) -> Result<Finding, GaveUp> {
    let closed = |certificate| Finding::refuted(Refutation::closed_set(board, certificate));
    let plane = Plane::new(board.stones().collect());
    let mut thaw = Thaw::new(&plane, None);
    let effort = super::effort(board);
    let budget = &mut Budget::new(deadline, effort);
    let mut necks = Necks::default();
    loop {
        let thawed = thaw.advance(budget)?;
        let (round, loose) = (thaw.round(), thaw.loose(thaw.round()).len());
        if loose == board.len() {
            return Ok(Finding::default());
        } else if thawed == 0 {
            let set = board.filtered(|id, _| thaw.is_loose(id as Id, round));
            return Ok(closed(Box::new(Certificate::without_exit(set))));
        } else if let Some(narrowest) = necks.observe(round, thawed) {
            let mut openings = Vec::new();
            for round in narrowest.saturating_sub(BEFORE).max(round.saturating_sub(MOST))..round {
                match attack(board, &thaw, round, deadline, effort) {
                    Ok(Fate::Stays(proof)) => return Ok(closed(proof)),
                    Ok(Fate::Leaves(play)) => openings.push(play),
                    Err(GaveUp::TooLarge) => break,
                    Err(GaveUp::OutOfTime) => return Err(GaveUp::OutOfTime),
                }
            }
            if let Some(solution) = complete(board, &openings, deadline, finish) {
                return Ok(Finding::optimal(solution));
            }
        }
    }
}

/// Watches how many stones each round thaws, which is its width.
#[derive(Default)]
struct Necks {
    /// The greatest width since the last flood.
    widest: usize,
    /// The last of the narrowest rounds since then, and its width.
    narrowest: Option<(Round, usize)>,
}

impl Necks {
    /// A round is narrow if it follows a wider one, and has at most this width or a quarter of that.
    const TRICKLE: usize = 24;
    /// A flood has three times its neck's width, and at least this one.
    const FLOOD: usize = 8;

    /// Returns the neck that this round's flood reveals, if any.
    fn observe(&mut self, round: Round, width: usize) -> Option<Round> {
        self.widest = self.widest.max(width);
        let narrow = Self::TRICKLE.min(self.widest - 1).max(self.widest / 4);
        if width <= self.narrowest.map_or(narrow, |(_, least)| least) {
            self.narrowest = Some((round, width));
        }
        let (neck, _) = self.narrowest.filter(|&(_, least)| width >= Self::FLOOD.max(3 * least))?;
        *self = Self::default();
        Some(neck)
    }
}

/// Tries to finish the openings that reach furthest.
fn complete(
    board: &Board,
    openings: &[Vec<Move>],
    deadline: &Deadline,
    finish: &mut dyn FnMut(&Board) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    openings.iter().rev().take(2).take_while(|_| !deadline.passed()).find_map(|opening| {
        let referee = Referee::after(board, opening.iter().copied()).ok()?;
        let ending = finish(&referee.position())?;
        Some([&opening[..], &ending[..]].concat())
    })
}
