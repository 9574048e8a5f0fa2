//! What a board's stones mean and how they are meant to move, as plain data for pictures.

use crate::formula::{Lit, Var};
use crate::game::{Cell, Move, Rect};

/// The meaning of a formula's board. A stone that is in no part, and whose mirror twin is in none,
/// is a barrier or a guard.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub parts: Vec<Part>,
    pub wires: Vec<Wire>,
    /// The square cells that walls cut the board into, if it has any.
    pub containers: Option<Containers>,
    /// The center of the board's point symmetry, if it has one. Parts cover the main half alone.
    pub mirror: Option<Cell>,
}

/// Walls run along `area`'s border and every `pitch` cells within it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Containers {
    pub area: Rect,
    pub pitch: u32,
}

/// Some stones with one job.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// What it is, in lowercase: a gadget's name, or a role such as `counter`, `lock` or `key`.
    pub kind: &'static str,
    /// One sentence on what a part of this kind does.
    pub about: &'static str,
    pub subject: Option<Subject>,
    /// Its container, band or column.
    pub area: Rect,
    pub stones: Vec<Cell>,
}

/// The piece of the formula that a part or wire stands for. Clauses are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Variable(Var),
    Literal(Lit),
    Clause(usize),
    /// A literal in a clause.
    Occurrence(Lit, usize),
}

/// A straight move that carries a signal from one part to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wire {
    pub from: Cell,
    pub to: Cell,
    pub subject: Option<Subject>,
}

/// A stretch of the intended play.
///
/// To play under an assignment, go once through all steps of all phases, and make each move whose
/// condition holds and that is legal at that moment. This empties the board if the assignment
/// satisfies the formula; otherwise it stalls at the false clauses and the key stays.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub name: &'static str,
    /// One or two sentences on why it works.
    pub why: &'static str,
    pub steps: Vec<Step>,
}

/// A move to try.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub attempt: Move,
    /// The literal that must be true.
    pub when: Option<Lit>,
}
