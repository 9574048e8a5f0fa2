//! Deciding a board from the rules alone.
//!
//! [`solve`] picks its methods by the board's size and shape. A solution counts only once the
//! referee has replayed it, and "unsolvable" only by proof; anything else is unknown.
//!
//! ```
//! use boxoff::game::Board;
//! use boxoff::solve::{Options, Outcome, solve};
//!
//! let board: Board = "RRB\nBGG".parse()?;
//! let Outcome::Solvable(moves) = solve(&board, &Options::default()) else { panic!() };
//! assert!(board.check(moves).is_ok());
//! # Ok::<(), boxoff::Error>(())
//! ```

mod best;
mod encoding;
mod finding;
mod large;
mod line;
mod options;
mod outcome;
pub(crate) mod refute;
mod small;
mod strategy;
mod survey;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use best::{BestPlay, best_play};
pub use encoding::Encoding;
pub use options::Options;
pub use outcome::{Outcome, Reason};
pub use refute::{Certificate, Recheck, recheck};
pub use survey::{Share, Survey, Tally, won_by_random_play};

use self::finding::{Finding, Proof};
use crate::game::{Board, Move, Referee};

/// The generator behind every random choice of a search.
type Random = rand::rngs::Xoshiro256PlusPlus;

/// An amount of searching. It is counted rather than timed, and a unit is roughly a nanosecond.
type Work = u64;
const MILLISECOND: Work = 1_000_000;

/// Decides whether `board` can be cleared.
///
/// Without a deadline it returns only when it has the answer, which may take very long.
///
/// # Panics
/// If the referee rejects the solution, which would be a bug in the solver.
pub fn solve(board: &Board, options: &Options) -> Outcome {
    let Finding { play, proof } = strategy::decide(board, options);
    match proof {
        Some(Proof::Optimal) => {
            assert_eq!(refereed(board, &play), 0, "a solution must clear the board");
            Outcome::Solvable(play)
        }
        Some(Proof::Unsolvable(reason)) => Outcome::Unsolvable(reason),
        None => Outcome::Unknown,
    }
}

/// Replays a search's moves, and returns how many stones they leave.
fn refereed(board: &Board, play: &[Move]) -> usize {
    Referee::after(board, play.iter().copied())
        .expect("the solver must play by the rules")
        .remaining()
}
