//! What a search found out.

use std::fmt;

use crate::game::{Color, Move};

/// Whether a board can be cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It can, by these moves in this order.
    Solvable(Vec<Move>),
    /// It cannot, and this is how that was proved.
    Unsolvable(Reason),
    /// The search ended without an answer.
    Unknown,
}

/// How a board was proved unsolvable. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// This color has an odd number of stones.
    OddColor(Color),
    /// The stones lie in one row or column, where every play ends with the same colors left.
    Line,
    /// No way to pair all the stones can be played in any order.
    NoPairing,
    /// No play removes a stone outside a certain set, which is not the whole board.
    ClosedSet {
        /// How many stones lie outside the set.
        stuck: usize,
    },
    /// At least half of the stones form a queue, which the others cannot eat from front to back.
    Queue,
    /// The board would be unsolvable even without the stones of this color.
    Without(Color),
    /// Two colors form a combed board, whose comb cannot fetch all the stones that it needs.
    Comb,
    /// Many pairs are in no solution, and every play with the others gets stuck.
    Sieve,
}

impl Reason {
    /// A name for programs to read, such as `odd-color` or `closed-set`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OddColor(_) => "odd-color",
            Self::Line => "line",
            Self::NoPairing => "no-pairing",
            Self::ClosedSet { .. } => "closed-set",
            Self::Queue => "queue",
            Self::Without(_) => "without-color",
            Self::Comb => "comb",
            Self::Sieve => "sieve",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OddColor(color) => write!(f, "color {color} has an odd number of stones"),
            Self::Line => f.write_str("the stones lie in one line, and its colors do not cancel"),
            Self::NoPairing => f.write_str("no way to pair all the stones can be played"),
            Self::ClosedSet { stuck: 1 } => f.write_str("1 stone can never leave"),
            Self::ClosedSet { stuck } => write!(f, "{stuck} stones can never leave"),
            Self::Queue => {
                f.write_str("half of the stones form a queue that the others cannot spell")
            }
            Self::Without(color) => {
                write!(f, "even without color {color}, no play clears the rest")
            }
            Self::Comb => f.write_str("a checkered comb cannot fetch all the stones that it needs"),
            Self::Sieve => {
                f.write_str("every play gets stuck, or uses a pair that the sieve strikes")
            }
        }
    }
}
