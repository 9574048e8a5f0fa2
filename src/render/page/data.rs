//! What the page is told. `data.js` declares the same types for the script.
//!
//! A stone is its rank in reading order. Long lists hold differences, which gzip packs well.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::chart::ChartData;
use crate::Result;
use crate::formula::{Assignment, Formula, Lit};
use crate::game::{Board, Cell, Color, Move, Rect};
use crate::reduce::Reduction;
use crate::reduce::labels::{self, Side, literal_text};
use crate::render::meaning::Meaning;
use crate::render::palette::{self, Look};
use crate::render::{MoveStyle, Options, words};

/// The cell size, in pixels, from which on tags are shown if the labels name none.
const USUAL_CELL_SIZE: f64 = 24.0;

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
    moves: Moves,
    /// How many of the moves have been made when the page opens.
    made: usize,
    hide_scenery: bool,
    formula: Option<FormulaData>,
    labels: Option<Labels>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<ChartData>,
}

/// The two stones of each move.
#[derive(Serialize)]
struct Moves {
    a: Vec<i64>,
    b: Vec<i64>,
}

#[derive(Serialize)]
struct FormulaData {
    variables: Vec<Variable>,
    clauses: Vec<Vec<i32>>,
    /// The literals that are true when the page opens.
    model: Vec<i32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable {
    number: u32,
    name: String,
    is_extra: bool,
}

/// This and the types below mirror those of [`labels`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Labels {
    /// A stone, or -1.
    key: i64,
    mirror: Option<Point>,
    parts: Vec<Part>,
    shades: Vec<(Area, &'static str)>,
    scenery: Vec<(Term, Option<char>)>,
    wires: Vec<Wire>,
    guides: Vec<[Point; 2]>,
    tags: Vec<Tag>,
    goal: Option<String>,
    argument: Vec<Term>,
    script: Vec<Phase>,
    blunders: Vec<(Term, [Area; 2])>,
    focus: Option<Area>,
    cell_size: f64,
}

#[derive(Serialize)]
struct Point {
    x: u32,
    y: u32,
}

#[derive(Serialize)]
pub struct Area {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

#[derive(Serialize)]
struct Term {
    name: Cow<'static, str>,
    about: Cow<'static, str>,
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
    #[serde(flatten)]
    term: Term,
    topic: Topic,
    area: Area,
    stones: Vec<usize>,
}

#[derive(Serialize)]
struct Wire {
    a: usize,
    b: usize,
    topic: Topic,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tag {
    text: String,
    area: Area,
    /// A step from the area toward the text.
    side: [i8; 2],
    shift: [f64; 2],
    is_major: bool,
    has_bracket: bool,
}

#[derive(Serialize)]
struct Phase {
    #[serde(flatten)]
    term: Term,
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
            moves: Moves::new(board, options.moves.iter().copied()),
            made: if let MoveStyle::After(count) = options.style { count } else { 0 },
            hide_scenery: options.hide_barriers,
            formula: None,
            labels: None,
            chart: None,
        }
    }

    pub fn of_formula(reduction: &Reduction, board: &Board, options: &Options) -> Result<Self> {
        let (formula, meaning) = (reduction.formula(), Meaning::of(reduction)?);
        let mut data = Self::of_board(board, options);
        data.title = options.title.clone().unwrap_or_else(|| words::formula(formula));
        // Without a script, a model's moves can come only from the construction's witness.
        let is_unplayed = meaning.labels.script.is_empty() && options.moves.is_empty();
        if let Some(model) = options.model.as_ref().filter(|_| is_unplayed)
            && let Some(witness) = reduction.layout()?.witness(&formula.complete(model))
        {
            let moves: Vec<Move> = witness.collect();
            board.check(moves.iter().copied())?;
            data.moves = Moves::new(board, moves.into_iter());
        }
        data.formula = Some(FormulaData::new(formula, options.model.as_ref()));
        let chart = meaning.labels.chart.as_ref();
        data.chart = chart.map(|chart| ChartData::new(chart, formula)).transpose()?;
        data.labels = Some(Labels::new(meaning, board, options));
        Ok(data)
    }
}

impl FormulaData {
    fn new(formula: &Formula, model: Option<&Assignment>) -> Self {
        let numbers = |lits: &[Lit]| lits.iter().map(|lit| lit.to_dimacs()).collect();
        let variables = formula.variables().into_iter().map(|var| Variable {
            number: var.to_dimacs(),
            name: literal_text(formula, var.lit(true)),
            is_extra: formula.is_extra(var),
        });
        let own = formula.variables().into_iter().filter(|&var| !formula.is_extra(var));
        Self {
            variables: variables.collect(),
            clauses: formula.clauses().map(numbers).collect(),
            model: own.filter_map(|var| Some(var.lit(model?.value(var)).to_dimacs())).collect(),
        }
    }
}

impl Labels {
    fn new(meaning: Meaning, board: &Board, options: &Options) -> Self {
        let shades = meaning.shades().map(|(area, tint)| (area.into(), palette::tint(tint)));
        let (shades, labels) = (shades.collect(), meaning.labels);
        let part = |part: labels::Part| Part {
            term: part.term.into(),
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
            term: phase.term.into(),
            steps: Moves::new(board, phase.steps.iter().map(|step| step.attempt)),
            when: phase.steps.iter().map(|step| step.when.map_or(0, Lit::to_dimacs)).collect(),
        };
        let scenery = |it: labels::Scenery| (it.term.into(), it.color.map(Color::letter));
        let blunder = |it: labels::Blunder| (it.term.into(), it.between.map(Area::from));
        let chart = labels.chart.into_iter().flat_map(|chart| {
            [chart.term].into_iter().chain(chart.legend.into_iter().map(|(_, term)| term))
        });
        let argument = labels.argument.into_iter().chain(labels.remarks).chain(chart);
        Self {
            key: meaning.key.map_or(-1, |key| rank(board, key) as i64),
            mirror: labels.mirror.map(Point::from),
            parts: labels.parts.into_iter().map(part).collect(),
            shades,
            scenery: labels.scenery.into_iter().map(scenery).collect(),
            wires: labels.wires.into_iter().map(wire).collect(),
            guides: labels.guides.into_iter().map(|ends| ends.map(Point::from)).collect(),
            tags: labels.tags.into_iter().map(Tag::from).collect(),
            goal: labels.goal,
            argument: argument.map(Term::from).collect(),
            script: labels.script.into_iter().map(phase).collect(),
            blunders: labels.blunders.into_iter().map(blunder).collect(),
            focus: labels.focus.filter(|_| !options.whole).map(|focus| focus.area.into()),
            cell_size: labels.cell_size.unwrap_or(USUAL_CELL_SIZE),
        }
    }
}

impl Moves {
    fn new(board: &Board, moves: impl Iterator<Item = Move> + Clone) -> Self {
        let a = differences(moves.clone().map(|attempt| rank(board, attempt.a) as i64));
        Self { a, b: differences(moves.map(|attempt| rank(board, attempt.b) as i64)) }
    }
}

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<labels::Term> for Term {
    fn from(labels::Term { name, about }: labels::Term) -> Self {
        Self { name, about }
    }
}

impl From<labels::Tag> for Tag {
    fn from(labels::Tag { text, area, side, shift, is_major, has_bracket }: labels::Tag) -> Self {
        let side = match side {
            Side::Above => [0, -1],
            Side::Below => [0, 1],
            Side::Left => [-1, 0],
            Side::Right => [1, 0],
            Side::Center => [0, 0],
        };
        Self { text, area: area.into(), side, shift, is_major, has_bracket }
    }
}

impl From<Rect> for Area {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { left: min.x, top: min.y, right: max.x, bottom: max.y }
    }
}

impl From<Option<labels::Topic>> for Topic {
    fn from(topic: Option<labels::Topic>) -> Self {
        let of_literal = |lit: Lit, clause| Self {
            variable: Some(lit.var().to_dimacs()),
            literal: Some(lit.to_dimacs()),
            clause,
        };
        match topic {
            None => Self::default(),
            Some(labels::Topic::Variable(var)) => {
                Self { variable: Some(var.to_dimacs()), ..Self::default() }
            }
            Some(labels::Topic::Literal(lit)) => of_literal(lit, None),
            Some(labels::Topic::Clause(clause)) => Self { clause: Some(clause), ..Self::default() },
            Some(labels::Topic::Occurrence(lit, clause)) => of_literal(lit, Some(clause)),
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
