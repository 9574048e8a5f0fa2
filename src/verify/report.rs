//! What a verification found.

use std::fmt;

use crate::formula::Assignment;
use crate::game::Move;
use crate::solve::Certificate;

/// The two answers, one from the formula and one from the board. It displays as the evidence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Whether varisat found the formula satisfiable; `None` if it ran out of time.
    pub satisfiable: Option<bool>,
    /// How many stones the board has.
    pub stones: u64,
    /// What the board does.
    pub verdict: Verdict,
}

/// Whether a board agrees with its formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// Yes: the witness cleared the board, and decoded to this satisfying assignment.
    Cleared(Assignment),
    /// Yes: the formula is unsatisfiable, and this proves the board unsolvable.
    Refuted(Box<Certificate>),
    /// No.
    #[non_exhaustive]
    Disagrees {
        /// What went wrong.
        cause: String,
        /// The witness's illegal move, or else the legal play up to the key's removal.
        moves: Vec<Move>,
    },
    /// There is no answer.
    #[non_exhaustive]
    Undecided {
        /// Which step gave up, and why.
        cause: String,
    },
}

impl Report {
    /// Whether formula and board agree; `None` if that is undecided.
    pub fn agrees(&self) -> Option<bool> {
        match self.verdict {
            Verdict::Cleared(_) | Verdict::Refuted(_) => Some(true),
            Verdict::Disagrees { .. } => Some(false),
            Verdict::Undecided { .. } => None,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = self.stones;
        match &self.verdict {
            Verdict::Cleared(_) => write!(
                f,
                "agree: the witness clears all {stones} stones under the referee, \
                 and decodes to a satisfying assignment"
            ),
            Verdict::Refuted(proof) => write!(
                f,
                "agree: the board is unsolvable, as only {} of its {stones} stones may ever leave \
                 (unsatisfiable query: variables {}, clauses {})",
                proof.closed_set().len(),
                proof.pairs().len(),
                proof.query().clauses().len()
            ),
            Verdict::Disagrees { cause, .. } => write!(f, "DISAGREE: {cause}"),
            Verdict::Undecided { cause } => write!(f, "undecided: {cause}"),
        }
    }
}
