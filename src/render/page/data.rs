//! What the page is told. `data.js` declares the same types for the script.
//!
//! A stone is its rank in reading order. Long lists hold differences, which gzip packs well.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Result;
use crate::formula::Lit;
use crate::game::{Board, Cell, Color, Move, Rect};
use crate::reduce::Reduction;
use crate::reduce::labels::{self, Labels, Side, Topic as Subject};
use crate::render::meaning::{Meaning, anchor};
use crate::render::palette::{self, Look};
use crate::render::{MoveStyle, Options, words};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data {
    title: String,
    measurements: String,
    width: u32,
    height: u32,
    xs: Vec<i64>,
    ys: Vec<i64>,
    /// A letter for each stone.
    colors: String,
    /// For each letter, the plain and the subdued look.
    looks: BTreeMap<char, [Look; 2]>,
    theme: BTreeMap<&'static str, &'static str>,
    moves: Moves,
    /// How many of the moves have been made when the page opens.
    made: usize,
    hide_barriers: bool,
    circuit: Option<Circuit>,
}

/// The two stones of each move.
#[derive(Serialize)]
struct Moves {
    a: Vec<i64>,
    b: Vec<i64>,
}

/// A formula, and what its board's stones mean.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Circuit {
    variables: Vec<u32>,
    clauses: Vec<Vec<i32>>,
    /// The literals that are true when the page opens.
    model: Vec<i32>,
    key: usize,
    has_mirror: bool,
    parts: Vec<Part>,
    wires: Vec<Wire>,
    containers: Option<(Area, u32)>,
    focus: Option<Area>,
    cell: f64,
    tags: Vec<Tag>,
    shades: Vec<(Area, &'static str)>,
    barrier: (String, String),
    phases: Vec<Phase>,
}

#[derive(Serialize)]
struct Area {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

/// A piece of the formula. A literal has its variable too, and an occurrence has all three.
#[derive(Default, Serialize)]
struct Topic {
    variable: Option<u32>,
    literal: Option<i32>,
    clause: Option<usize>,
}

#[derive(Serialize)]
struct Part {
    kind: String,
    about: String,
    topic: Topic,
    area: Area,
    stones: Vec<usize>,
}

#[derive(Serialize)]
struct Tag {
    text: String,
    x: f64,
    y: f64,
    align: &'static str,
    major: bool,
}

#[derive(Serialize)]
struct Wire {
    a: usize,
    b: usize,
    topic: Topic,
}

#[derive(Serialize)]
struct Phase {
    name: String,
    why: String,
    steps: Moves,
    /// For each step, the literal that must be true, or 0.
    when: Vec<i32>,
}

impl Data {
    pub fn of_board(board: &Board, options: &Options) -> Self {
        let looks =
            |(color, _): (Color, _)| (color.letter(), [Look::of(color), Look::subdued(color)]);
        Self {
            title: options.title.clone().unwrap_or_else(|| "BoxOff".into()),
            measurements: words::measurements(board.size()),
            width: board.width(),
            height: board.height(),
            xs: differences(board.stones().map(|stone| stone.cell.x.into())),
            ys: differences(board.stones().map(|stone| stone.cell.y.into())),
            colors: board.stones().map(|stone| stone.color.letter()).collect(),
            looks: board.color_counts().into_iter().map(looks).collect(),
            theme: BTreeMap::from([
                ("ink", palette::INK),
                ("muted", palette::MUTED),
                ("faint", palette::FAINT),
                ("wire", palette::WIRE),
                ("signal", palette::SIGNAL),
            ]),
            moves: Moves::new(board, options.moves.iter().copied()),
            made: if let MoveStyle::After(count) = options.style { count } else { 0 },
            hide_barriers: options.hide_barriers,
            circuit: None,
        }
    }

    pub fn of_formula(reduction: &Reduction, board: &Board, options: &Options) -> Result<Self> {
        let (formula, meaning) = (reduction.formula(), Meaning::of(reduction)?);
        let shades =
            meaning.shades().map(|(area, tint)| (area.into(), palette::tint(tint))).collect();
        let Labels { parts, wires, mirror, script, focus, cell_size, tags, scenery, .. } =
            meaning.labels;
        let tag = |tag: labels::Tag| {
            let [x, y] = anchor(&tag, tag.area);
            let (align, y) = match tag.side {
                Side::Left => ("end", y),
                Side::Right => ("start", y),
                Side::Above => ("center", y - 0.7),
                Side::Below => ("center", y + 0.7),
                Side::Center => ("center", y),
            };
            Tag { text: tag.text, x, y, align, major: tag.is_major }
        };
        let variables = formula.variables();
        let model = options
            .model
            .iter()
            .flat_map(|model| variables.iter().map(|&var| var.lit(model.value(var)).to_dimacs()));
        let part = |part: labels::Part| Part {
            kind: part.term.name.into(),
            about: part.term.about.into(),
            topic: part.topic.into(),
            area: part.area.into(),
            stones: part.stones.into_iter().map(|cell| rank(board, cell)).collect(),
        };
        let wire = |wire: labels::Wire| Wire {
            a: rank(board, wire.ends.a),
            b: rank(board, wire.ends.b),
            topic: wire.topic.into(),
        };
        let phase = |phase: labels::Phase| Phase {
            name: phase.term.name.into(),
            why: phase.term.about.into(),
            steps: Moves::new(board, phase.steps.iter().map(|step| step.attempt)),
            when: phase.steps.iter().map(|step| step.when.map_or(0, Lit::to_dimacs)).collect(),
        };

        let circuit = Circuit {
            variables: variables.iter().map(|var| var.to_dimacs()).collect(),
            clauses: formula
                .clauses()
                .map(|lits| lits.iter().map(|lit| lit.to_dimacs()).collect())
                .collect(),
            model: model.collect(),
            key: rank(board, reduction.key()?),
            has_mirror: mirror.is_some(),
            parts: parts.into_iter().map(part).collect(),
            wires: wires.into_iter().map(wire).collect(),
            containers: None,
            focus: focus.filter(|_| !options.whole).map(|focus| focus.area.into()),
            cell: cell_size.unwrap_or(24.0),
            tags: tags.into_iter().map(tag).collect(),
            shades,
            barrier: scenery
                .last()
                .map(|it| (it.term.name.to_string(), it.term.about.to_string()))
                .unwrap_or_default(),
            phases: script.into_iter().map(phase).collect(),
        };
        Ok(Self { circuit: Some(circuit), ..Self::of_board(board, options) })
    }
}

impl Moves {
    fn new(board: &Board, moves: impl Iterator<Item = Move> + Clone) -> Self {
        let a = differences(moves.clone().map(|attempt| rank(board, attempt.a) as i64));
        Self { a, b: differences(moves.map(|attempt| rank(board, attempt.b) as i64)) }
    }
}

impl From<Rect> for Area {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { left: min.x, top: min.y, right: max.x, bottom: max.y }
    }
}

impl From<Option<Subject>> for Topic {
    fn from(subject: Option<Subject>) -> Self {
        let of_literal = |lit: Lit, clause| Self {
            variable: Some(lit.var().to_dimacs()),
            literal: Some(lit.to_dimacs()),
            clause,
        };
        match subject {
            None => Self::default(),
            Some(Subject::Variable(var)) => {
                Self { variable: Some(var.to_dimacs()), ..Self::default() }
            }
            Some(Subject::Literal(lit)) => of_literal(lit, None),
            Some(Subject::Clause(clause)) => Self { clause: Some(clause), ..Self::default() },
            Some(Subject::Occurrence(lit, clause)) => of_literal(lit, Some(clause)),
        }
    }
}

fn rank(board: &Board, cell: Cell) -> usize {
    board.index_of(cell).expect("labels, scripts and legal moves name only stones")
}

/// Each number less the one before it.
fn differences(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    numbers.scan(0, |last, number| Some(number - std::mem::replace(last, number))).collect()
}
