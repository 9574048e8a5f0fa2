//! The main half's stones and lines, named for pictures.

use crate::named::named_enum;

use super::Compact;
use super::half::Half;
use crate::formula::{Formula, Lit};
use crate::game::{Cell, Rect};
use crate::reduce::Reduction;
use crate::reduce::labels::{
    Align, Figure, Labels, Part, Shade, Subject, Tag, Term, Tint, clause_text, literal_text,
};

const LITERAL: Term = ("literal", "A literal's column, with a token for each clause that has it.");
const CLAUSE: Term = ("clause", "A clause's row, with a token for each of its literals.");
const COUNTER: Term = ("counter", "It can leave only by taking every token of its column.");
const GATE: Term = ("gate", "One gate of each variable must take its prize, past the counter.");
const PRIZE: Term = ("prize", "Its gate can reach it only when the counter is gone.");
const SPARE: Term = ("spare", "It takes the gate of the true literal, but cannot take both.");
const NEED: Term = ("need", "It must take a token of its row, which only a true literal has left.");
const TOKEN: Term = ("token", "An occurrence: it can serve its clause or its counter, not both.");
const SPACER: Term = ("spacer", "It takes a blue counter stone, as a token takes a red one.");
const LINK: Term = ("link", "It can reach the tail only when the lock below it is empty.");
const LOCK: Term = ("lock", "The links take the tail from the inside out, the key last of all.");
const KEY: Term = ("key", "It parts the two halves, and leaves only when the whole lock is empty.");
const TAIL: Term = ("tail", "The links' colors in reverse order: one partner for each link.");
const GUARD: Term = ("guard", "It cannot move while the key stands, and blocks unwanted pairs.");
const MOVERS: Term = ("players", "Only these stones can move before the key leaves.");

const ARGUMENT: &[(&str, &str)] = &[
    (
        "The key needs an empty lock.",
        "It must take the last stone of the tail. Links part the lock into groups, one for each \
         variable and clause. Each has an odd number of red stones, so one must leave sideways.",
    ),
    (
        "Each variable gives up a column.",
        "The spare takes only one gate. The other must pass its counter, which leaves only by \
         taking every token of its column. That literal is false.",
    ),
    (
        "Each clause takes a token.",
        "A need can leave only with a token of its row, and only true literals have tokens left. \
         So the key leaves only if every clause is true.",
    ),
    (
        "The mirror sweeps up.",
        "The other half is this one, turned about the key. Play the same moves there; once the \
         key is gone, each stone takes its twin.",
    ),
];

pub(super) fn labels(board: &Compact) -> Labels {
    let half = &board.half;
    let mut parts = Parts { board, list: Vec::new() };
    for literal in 0..half.literals() {
        parts.literal(literal);
    }
    for clause in 0..half.clauses() {
        parts.clause(clause);
    }
    parts.lock();
    let figure = figure(board, &parts.list);
    Labels { parts: parts.list, mirror: Some(board.center()), figure, ..Labels::default() }
}

fn figure(board: &Compact, parts: &[Part]) -> Figure {
    let (half, key) = (&board.half, board.center());
    let last = board.main(Cell::new(half.width() as u32 - 1, half.height() as u32 - 1));
    let shades = [(CLAUSE, Tint::Clause), (LITERAL, Tint::Literal), (LOCK, Tint::Lock)];
    let shades = shades.into_iter().flat_map(|((kind, _), tint)| {
        let areas = parts.iter().filter(move |part| part.kind == kind).map(|part| part.area);
        areas.map(move |area| Shade { area, tint })
    });
    let outer =
        |text, x: u32| Tag::new(text, Cell::new(x, key.y), [0.0, 0.0], Align::Middle).major();
    Figure {
        focus: Some(Rect::spanning(key, last)),
        remark: None,
        beyond: Some("Not shown: the mirror half, above and to the left of the key.".into()),
        cell: 17.0,
        // Where tags compete for room the earlier one wins, and the key is the last part.
        tags: parts.iter().rev().flat_map(|part| tags(half, part)).collect(),
        outer_tags: vec![
            Tag { y: f64::from(key.y) - 4.0, ..outer("↓ main half", key.x.midpoint(last.x) + 3) },
            Tag {
                y: f64::from(key.y) + 4.0,
                ..outer("↑ mirror half", (key.x / 2).saturating_sub(3))
            },
        ],
        shades: shades.collect(),
        tints: &[
            (Tint::Literal, "A literal's column."),
            (Tint::Clause, "A clause's row."),
            (Tint::Lock, "The lock."),
        ],
        movers: MOVERS,
        barrier: GUARD,
        argument: ARGUMENT,
    }
}

/// The lock's stones are named to its left, past the room for moves that bend. All else is named
/// to its right, a column also at both ends.
fn tags(half: &Half, part: &Part) -> Vec<Tag> {
    let Rect { min, max } = part.area;
    let middle = f64::from(max.y - min.y) / 2.0;
    let left = |y| Tag::new(part.kind, min, [-2.2, y], Align::End);
    match (part.kind, part.subject) {
        ("literal", Some(Subject::Literal(lit))) => [(min, -1.4), (max, 1.4)]
            .map(|(end, y)| Tag::new(literal_text(lit), end, [0.0, y], Align::Middle).major())
            .into(),
        ("clause", Some(Subject::Clause(clause))) => {
            let text = clause_text(half.literals_of(clause).map(|literal| half.lit(literal)));
            vec![Tag::new(text, max, [3.2, 0.0], Align::Start).major()]
        }
        ("lock", _) => vec![Tag::new(part.kind, max, [0.0, 1.3], Align::Middle).major()],
        ("key", _) => vec![left(0.0).major()],
        ("link" | "gate" | "spare" | "need" | "tail", _) => vec![left(middle)],
        _ => vec![Tag::new(part.kind, min, [0.7, middle], Align::Start)],
    }
}

named_enum! {
    /// A band of rows in the three-color construction.
    pub enum Band {
        Literal = "literal": "A literal's gate, prize and counter",
        Clause = "clause": "A clause's need, tokens and spacers",
        Closing = "closing": "The last band, with the lock's tail",
    }
}

/// A band on the board of a small formula.
pub(crate) struct Example {
    pub reduction: Reduction,
    /// The board's labels, with only the band's tags.
    pub labels: Labels,
    pub area: Rect,
    pub heading: &'static str,
    pub about: &'static str,
}

pub(crate) fn example(band: Band) -> Example {
    let clauses =
        [[1, 2], [1, -2], [-1, 2]].map(|clause| clause.into_iter().filter_map(Lit::from_dimacs));
    let formula: Formula = clauses.into_iter().collect();
    let board = Compact::new(&formula);
    let half = &board.half;
    let (top, corner, heading, about) = match band {
        Band::Literal => (
            half.literal_top(2),
            Cell::new(Half::column(2) + 1, half.literal_top(3) - 1),
            "A literal's band",
            "Here for a literal with two occurrences. The counter has two stones for each.",
        ),
        Band::Clause => (
            half.clause_top(0),
            half.spacer(half.literals() - 1, 0),
            "A clause's band",
            "Three rows, and the top of the next band, in which its spacers stand.",
        ),
        Band::Closing => (
            half.clause_top(half.clauses()),
            Cell::new(half.width() as u32 - 1, half.tail(0).y),
            "The closing band",
            "It holds the last clause's spacers. Its red guard hides the tail.",
        ),
    };
    let area = Rect::spanning(board.main(Cell::new(0, top)), board.main(corner));
    let mut labels = labels(&board);
    let rows = f64::from(area.min.y) - 0.5..f64::from(area.max.y) + 0.5;
    let names_a_column = |tag: &Tag| tag.major && tag.align == Align::Middle;
    labels.figure.tags.retain(|tag| rows.contains(&tag.y) && !names_a_column(tag));
    for literal in (0..half.literals()).filter(|&literal| Half::column(literal) <= corner.x) {
        let top = board.main(Cell::new(Half::column(literal), top));
        let tag = Tag::new(literal_text(half.lit(literal)), top, [0.0, -1.1], Align::Middle);
        labels.figure.tags.push(tag.major());
    }
    let reduction =
        Reduction::from_layout(crate::reduce::Construction::Compact, formula, Box::new(board));
    Example { reduction, labels, area, heading, about }
}

/// Parts, given in the half's cells. Columns and rows hold no stones; their pieces do.
struct Parts<'a> {
    board: &'a Compact,
    list: Vec<Part>,
}

impl Parts<'_> {
    fn literal(&mut self, literal: usize) {
        let half = &self.board.half;
        let (lit, prize) = (half.lit(literal), half.prize(literal));
        let subject = Some(Subject::Literal(lit));
        let bottom = half.spacer(literal, half.clauses() - 1);
        self.add(LITERAL, subject, [prize, bottom], []);
        self.stone(PRIZE, subject, prize);
        self.stone(GATE, subject, half.gate(literal));
        let below = |rows: u32| Cell::new(prize.x, prize.y + rows);
        let length = 2 * half.clauses_of(literal).len() as u32;
        if length > 0 {
            self.add(COUNTER, subject, [below(1), below(length)], (1..=length).map(below));
        }
        if !lit.is_positive() {
            self.stone(SPARE, Some(Subject::Variable(lit.var())), half.spare(literal));
        }
    }

    fn clause(&mut self, clause: usize) {
        let half = &self.board.half;
        let (subject, need) = (Some(Subject::Clause(clause)), half.need(clause));
        let end = half.literals().checked_sub(1).map_or(1, Half::column);
        self.add(CLAUSE, subject, [need, Cell::new(end, need.y)], []);
        self.stone(NEED, subject, need);
        for literal in half.literals_of(clause) {
            let subject = Some(Subject::Occurrence(half.lit(literal), clause));
            self.stone(TOKEN, subject, half.token(literal, clause));
            self.stone(SPACER, subject, half.spacer(literal, clause));
        }
    }

    fn lock(&mut self) {
        let half = &self.board.half;
        let tail = (0..half.groups()).rev().map(|group| half.tail(group));
        self.add(LOCK, None, [half.link(0), half.tail(0)], []);
        self.add(TAIL, None, [half.tail(half.groups() - 1), half.tail(0)], tail);
        for group in 1..half.groups() {
            let subject = match group.checked_sub(half.variables()) {
                None => Subject::Variable(half.lit(2 * group).var()),
                Some(clause) => Subject::Clause(clause),
            };
            self.stone(LINK, Some(subject), half.link(group));
        }
        self.stone(KEY, None, half.link(0));
    }

    fn stone(&mut self, kind: Term, subject: Option<Subject>, cell: Cell) {
        self.add(kind, subject, [cell, cell], [cell]);
    }

    fn add(
        &mut self,
        (kind, about): Term,
        subject: Option<Subject>,
        [from, to]: [Cell; 2],
        stones: impl IntoIterator<Item = Cell>,
    ) {
        let area = Rect::spanning(self.board.main(from), self.board.main(to));
        let stones = stones.into_iter().map(|cell| self.board.main(cell)).collect();
        self.list.push(Part { kind, about, subject, area, stones });
    }
}
