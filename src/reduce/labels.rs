//! What a board's stones mean and how they are meant to move, as plain data for pictures.

use itertools::Itertools;
use serde::Serialize;

use crate::formula::{Lit, Var};
use crate::game::{Cell, Move, Rect};

/// The meaning of a formula's board. A stone that is in no part, and whose mirror twin is in none,
/// is a barrier or a guard.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub(crate) parts: Vec<Part>,
    pub(crate) wires: Vec<Wire>,
    /// The square cells that walls cut the board into, if it has any.
    pub(crate) containers: Option<Containers>,
    /// The center of the board's point symmetry, if it has one. Parts cover the main half alone.
    pub(crate) mirror: Option<Cell>,
    pub(crate) figure: Figure,
    /// How to play the board under any assignment.
    pub(crate) script: Vec<Phase>,
}

impl Labels {
    /// The cell opposite `cell`, if the board has a mirror.
    pub(crate) fn twin(&self, cell: Cell) -> Option<Cell> {
        let across = |center: u32, at: u32| (2 * center).checked_sub(at);
        let center = self.mirror?;
        Some(Cell::new(across(center.x, cell.x)?, across(center.y, cell.y)?))
    }

    /// The figure's shades, each followed by its mirror image if it has one.
    pub(crate) fn shades(&self) -> impl Iterator<Item = Shade> {
        // The main half may reach one row farther than its image.
        let image = |cell: Cell| self.twin(Cell::new(cell.x, cell.y.min(2 * self.mirror?.y)));
        self.figure.shades.iter().flat_map(move |&shade| {
            let corners = image(shade.area.min).zip(image(shade.area.max));
            let twin = corners.map(|(a, b)| Shade { area: Rect::spanning(a, b), ..shade });
            [shade].into_iter().chain(twin)
        })
    }
}

/// A name in lowercase, and one sentence on what bears it.
pub(crate) type Term = (&'static str, &'static str);

/// What a picture writes on and around the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    /// What to show unless the whole board is asked for.
    pub focus: Option<Rect>,
    /// A sentence on what lies outside the focus.
    pub beyond: Option<String>,
    /// A sentence on how the formula was changed before it was laid out, if it was.
    pub remark: Option<&'static str>,
    /// The size of a cell, in pixels, from which on all tags have room.
    pub cell: f64,
    pub tags: Vec<Tag>,
    /// Tags for what lies outside the focus.
    pub outer_tags: Vec<Tag>,
    /// Later shades cover earlier ones.
    pub shades: Vec<Shade>,
    /// What each tint means.
    pub tints: &'static [(Tint, &'static str)],
    /// The stones of the parts.
    pub movers: Term,
    /// The other stones.
    pub barrier: Term,
    /// Why the board can be cleared exactly if the formula is satisfiable: claims with reasons.
    pub argument: &'static [(&'static str, &'static str)],
}

/// Text on the board. Its coordinates are whole at a cell's center, and may lie outside the board.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tag {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub align: Align,
    /// Whether it is large, and still shown when there is no room for the others.
    pub major: bool,
}

impl Tag {
    /// A minor tag, `offset` cells east and south of `cell`.
    pub fn new(text: impl Into<String>, cell: Cell, offset: [f64; 2], align: Align) -> Self {
        let (x, y) = (f64::from(cell.x) + offset[0], f64::from(cell.y) + offset[1]);
        Self { text: text.into(), x, y, align, major: false }
    }

    pub fn major(self) -> Self {
        Self { major: true, ..self }
    }
}

/// Which point of a text stands at its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Align {
    Start,
    #[serde(rename = "center")]
    Middle,
    End,
}

/// A tinted background.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shade {
    pub area: Rect,
    pub tint: Tint,
}

/// What a shade stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Clause,
    Literal,
    Lock,
}

/// A literal as it is printed: `¬x₁₂`.
pub(crate) fn literal_text(lit: Lit) -> String {
    let lowered = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
    let number: String = lit.var().to_string().chars().filter_map(lowered).collect();
    format!("{}x{number}", if lit.is_positive() { "" } else { "¬" })
}

/// A clause as it is printed, cut off if it is long.
pub(crate) fn clause_text(mut lits: impl Iterator<Item = Lit>) -> String {
    let text = lits.by_ref().take(8).map(literal_text).join(" ∨ ");
    match lits.next() {
        Some(_) => text + " ∨ …",
        None if text.is_empty() => "false".into(),
        None => text,
    }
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

impl Wire {
    pub fn as_move(&self) -> Move {
        Move::new(self.from, self.to)
    }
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
