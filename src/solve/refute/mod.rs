//! Deciding a large board in which most stones can never move, from the rules alone.
//!
//! A set of stones is *closed* if no legal play removes a stone outside it. A board with a closed
//! set smaller than itself is unsolvable. The first move that breaks out of a set is an *exit*: all
//! moves before it, and all stones in its box, lie within the set. So one SAT query over the set's
//! own pairs settles whether it is closed, however many stones stand frozen around it.
//!
//! [`thaw`] proposes the sets, [`field`] lists and prunes their pairs, and [`query`] asks. The
//! choice of a set affects only the time: every answer is a proof or a legal play.

mod axis;
mod blind;
mod certificate;
mod engine;
mod field;
mod plane;
mod query;
mod thaw;

pub(super) use self::blind::decide;
pub use self::certificate::Certificate;
use self::field::Field;
use self::plane::{Id, Pair, Plane};
use self::query::{Query, Reply};
use self::thaw::{Round, Thaw};
use crate::Deadline;
use crate::game::{Board, Cell, Move};

/// Whether a stone can ever leave the board.
#[derive(Debug)]
pub(crate) enum Fate {
    /// It cannot, so the board is unsolvable.
    Stays(Box<Certificate>),
    /// The last move of this legal play removes it.
    Leaves(Vec<Move>),
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GaveUp {
    OutOfTime,
    /// Too many stones are loose, or see too much.
    TooLarge,
}

/// The work allowed for a thaw: some seconds' worth, beyond one look around each stone.
fn effort(board: &Board) -> u64 {
    2_000_000_000 + 50 * board.len() as u64
}

/// Counts work, to look at the clock now and then and to stop a step that runs away.
struct Budget {
    deadline: Deadline,
    spent: u64,
    limit: u64,
}

impl Budget {
    fn new(deadline: &Deadline, limit: u64) -> Self {
        Self { deadline: deadline.clone(), spent: 0, limit }
    }

    #[inline]
    fn spend(&mut self, work: u64) -> Result<(), GaveUp> {
        let before = self.spent;
        self.spent += work;
        if self.spent > self.limit {
            Err(GaveUp::TooLarge)
        } else if before >> 14 != self.spent >> 14 && self.deadline.passed() {
            Err(GaveUp::OutOfTime)
        } else {
            Ok(())
        }
    }
}

/// Finds out whether the stone on `cell` can ever leave. `None` means that there is no such stone.
pub(crate) fn hold(board: &Board, cell: Cell, deadline: &Deadline) -> Option<Result<Fate, GaveUp>> {
    let held = board.index_of(cell)? as Id;
    let plane = Plane::new(board.stones().collect());
    let mut thaw = Thaw::new(&plane, Some(held));
    Some(fate_of_held(board, &mut thaw, deadline))
}

/// Thaws all that can thaw without the held stone, so that every exit removes it.
///
/// Where that is most of the board, the last query is out of reach. So once the held stone has a
/// candidate, each set that has grown by a quarter is searched for a play on the way.
fn fate_of_held(board: &Board, thaw: &mut Thaw<'_>, deadline: &Deadline) -> Result<Fate, GaveUp> {
    let budget = &mut Budget::new(deadline, effort(board));
    let mut searched = None;
    while thaw.advance(budget)? > 0 {
        let round = thaw.round() - 1;
        let size = thaw.loose(round).len();
        if searched.is_none_or(|before| size > before + before / 4)
            && !thaw.partners_of_held(round).is_empty()
        {
            if searched.is_some()
                && let Fate::Leaves(play) = attack(board, thaw, round, deadline, u64::MAX)?
            {
                return Ok(Fate::Leaves(play));
            }
            searched = Some(size);
        }
    }
    attack(board, thaw, thaw.round() - 1, deadline, u64::MAX)
}

/// Looks for an exit from the set that is loose after `round`. If a stone is held, only its exits
/// count, and [`Fate::Stays`] is a proof only once nothing more thaws.
fn attack(
    board: &Board,
    thaw: &Thaw<'_>,
    round: Round,
    deadline: &Deadline,
    effort: u64,
) -> Result<Fate, GaveUp> {
    let budget = &mut Budget::new(deadline, effort);
    let field = Field::new(thaw, round, budget)?;
    let held = thaw.held.and_then(|id| field.plane.find(thaw.plane.stone(id).cell));
    let is_goal = |pair: Pair| held.is_none_or(|held| pair.0.contains(&held));
    let (crowd, nobody) = (field.crowd(), vec![false; field.plane.len()]);
    let outside_crowd = |pair: &Pair| !pair.0.iter().all(|&id| crowd[id as usize]);
    let few: Vec<Pair> = field.candidates.iter().copied().filter(outside_crowd).collect();

    // A crowd's own pairs are too many. Letting its stones vanish instead only helps the player,
    // so "never" is a proof. Forbidding those pairs only hinders, so a play is real.
    for (candidates, vanishes, never_is_proof) in
        [(&few, &crowd, true), (&few, &nobody, false), (&field.candidates, &nobody, true)]
    {
        let pairs = field.possible(candidates, vanishes, budget)?;
        let mut query = Query::new(&field, pairs, vanishes, is_goal, budget)?;
        match query.solve(budget)? {
            Reply::Play(play) => return Ok(Fate::Leaves(play)),
            Reply::Never if never_is_proof => {
                return Ok(Fate::Stays(Box::new(Certificate::new(board, &field, query))));
            }
            Reply::Never | Reply::IfStonesVanish => {}
        }
    }
    unreachable!("nothing vanishes in the last query")
}

#[cfg(test)]
mod forgeries;
#[cfg(test)]
mod tests;
