//! The main half's stones and lines, named for pictures.

use super::Compact;
use super::half::Half;
use super::script::script;
use crate::formula::{Formula, Lit};
use crate::game::{Cell, Rect};
use crate::named::named_enum;
use crate::reduce::labels::{
    Focus, Labels, Part, Scenery, Side, Tag, Term, Tint, Topic, clause_text, literal_text,
};
use crate::reduce::{Construction, Reduction};

const LITERAL: (&str, &str) =
    ("literal", "A literal's column, with a token for each clause that has it.");
const CLAUSE: (&str, &str) = ("clause", "A clause's row, with a token for each of its literals.");
const COUNTER: (&str, &str) = ("counter", "It can leave only by taking every token of its column.");
const GATE: (&str, &str) =
    ("gate", "One gate of each variable must take its prize, past the counter.");
const PRIZE: (&str, &str) = ("prize", "Its gate can reach it only when the counter is gone.");
const SPARE: (&str, &str) =
    ("spare", "It takes the gate of the true literal, but cannot take both.");
const NEED: (&str, &str) =
    ("need", "It must take a token of its row, which only a true literal has left.");
const TOKEN: (&str, &str) =
    ("token", "An occurrence: it can serve its clause or its counter, not both.");
const SPACER: (&str, &str) =
    ("spacer", "It takes a blue counter stone, as a token takes a red one.");
const LINK: (&str, &str) = ("link", "It can reach the tail only when the lock below it is empty.");
const LOCK: (&str, &str) =
    ("lock", "The links take the tail from the inside out, the key last of all.");
const KEY: (&str, &str) =
    ("key", "It parts the two halves, and leaves only when the whole lock is empty.");
const TAIL: (&str, &str) =
    ("tail", "The links' colors in reverse order: one partner for each link.");
const GUARD: (&str, &str) =
    ("guard", "It cannot move while the key stands, and blocks unwanted pairs.");
const PLAYERS: (&str, &str) = ("players", "Only the bright stones can move before the key leaves.");

const ARGUMENT: [(&str, &str); 4] = [
    (
        "The key needs an empty lock",
        "It must take the last stone of the tail. Links part the lock into groups, one for each \
         variable and clause. Each has an odd number of red stones, so one must leave sideways.",
    ),
    (
        "Each variable gives up a column",
        "The spare takes only one gate. The other must pass its counter, which leaves only by \
         taking every token of its column. That literal is false.",
    ),
    (
        "Each clause takes a token",
        "A need can leave only with a token of its row, and only true literals have tokens left. \
         So the key leaves only if every clause is true.",
    ),
    (
        "The mirror sweeps up",
        "The other half is this one, turned about the key. Play the same moves there; once the \
         key is gone, each stone takes its twin.",
    ),
];

pub(super) fn labels(board: &Compact, formula: &Formula) -> Labels {
    let (half, key) = (&board.half, board.center());
    let mut parts = Parts { board, formula, list: Vec::new() };
    parts.lines();
    (0..half.literals()).for_each(|literal| parts.literal(literal));
    (0..half.clauses()).for_each(|clause| parts.clause(clause));
    parts.lock();

    // Where tags compete for room the earlier one wins, and the key is the last part.
    let mut tags: Vec<Tag> = parts.list.iter().rev().flat_map(|part| parts.tags(part)).collect();
    let last = board.main(Cell::new(half.width() as u32 - 1, half.height() as u32 - 1));
    let (main, mirror) = (Cell::new(key.x + 1, key.y - 1), Cell::new(key.x - 1, key.y + 1));
    tags.push(Tag::at("↓ main half", main, Side::Right).shifted(3.0, -3.0).major());
    tags.push(Tag::at("mirror half ↑", mirror, Side::Left).shifted(-3.0, 3.0).major());
    let beyond = "Not shown: the mirror half, above and to the left of the key.";
    Labels {
        parts: parts.list,
        scenery: vec![Scenery::new(GUARD, None)],
        tags,
        goal: Some("Empty the lock, so that the ringed key can leave.".into()),
        argument: ARGUMENT.map(Term::from).into(),
        remarks: vec![PLAYERS.into()],
        script: script(board),
        mirror: Some(key),
        focus: Some(Focus::new(Rect::spanning(key, last), beyond)),
        cell_size: Some(17.0),
        ..Labels::default()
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

impl Band {
    /// The band's title, the board of a small formula, and labels that focus on such a band of it.
    pub(crate) fn example(self) -> (Term, Reduction, Labels) {
        let clauses = [[1, 2], [1, -2], [-1, 2]];
        let formula: Formula =
            clauses.map(|lits| lits.into_iter().filter_map(Lit::from_dimacs)).into_iter().collect();
        let board = Compact::new(&formula);
        let half = &board.half;
        let (top, corner, name, about) = match self {
            Self::Literal => (
                half.literal_top(2),
                Cell::new(Half::column(2) + 1, half.literal_top(3) - 1),
                "A literal's band",
                "Here for a literal with two occurrences. The counter has two stones for each.",
            ),
            Self::Clause => (
                half.clause_top(0),
                half.spacer(half.literals() - 1, 0),
                "A clause's band",
                "Three rows, and the top of the next band, in which its spacers stand.",
            ),
            Self::Closing => (
                half.clause_top(half.clauses()),
                Cell::new(half.width() as u32 - 1, half.tail(0).y),
                "The closing band",
                "It holds the last clause's spacers. Its red guard hides the tail.",
            ),
        };
        let mut labels = labels(&board, &formula);
        let area = Rect::spanning(board.main(Cell::new(0, top)), board.main(corner));
        labels.focus = Some(Focus::new(area, ""));
        labels.tags.retain(|tag| tag.side != Side::Below);
        ((name, about).into(), Construction::Compact.reduce(formula), labels)
    }
}

/// Parts, given in the half's cells.
struct Parts<'a> {
    board: &'a Compact,
    formula: &'a Formula,
    list: Vec<Part>,
}

impl Parts<'_> {
    /// The rows, the columns and the lock, which hold no stones themselves.
    fn lines(&mut self) {
        let (board, half) = (self.board, &self.board.half);
        let line =
            |term, from, to| Part::region(term, Rect::spanning(board.main(from), board.main(to)));
        let end = half.literals().checked_sub(1).map_or(1, Half::column);
        for clause in 0..half.clauses() {
            let row = line(CLAUSE, half.need(clause), Cell::new(end, half.need(clause).y));
            self.list.push(row.on(Topic::Clause(clause)).tinted(Tint::Clause));
        }
        for literal in 0..half.literals() {
            let column =
                line(LITERAL, half.prize(literal), half.spacer(literal, half.clauses() - 1));
            self.list.push(column.on(Topic::Literal(half.lit(literal))).tinted(Tint::Literal));
        }
        self.list.push(line(LOCK, half.link(0), half.tail(0)).tinted(Tint::Plain));
    }

    fn literal(&mut self, literal: usize) {
        let half = &self.board.half;
        let (lit, prize) = (half.lit(literal), half.prize(literal));
        let topic = Some(Topic::Literal(lit));
        self.add(PRIZE, topic, [prize]);
        self.add(GATE, topic, [half.gate(literal)]);
        let length = 2 * half.clauses_of(literal).len() as u32;
        if length > 0 {
            self.add(COUNTER, topic, (1..=length).map(|rows| Cell::new(prize.x, prize.y + rows)));
        }
        if !lit.is_positive() {
            self.add(SPARE, Some(Topic::Variable(lit.var())), [half.spare(literal)]);
        }
    }

    fn clause(&mut self, clause: usize) {
        let half = &self.board.half;
        self.add(NEED, Some(Topic::Clause(clause)), [half.need(clause)]);
        for literal in half.literals_of(clause) {
            let topic = Some(Topic::Occurrence(half.lit(literal), clause));
            self.add(TOKEN, topic, [half.token(literal, clause)]);
            self.add(SPACER, topic, [half.spacer(literal, clause)]);
        }
    }

    fn lock(&mut self) {
        let half = &self.board.half;
        self.add(TAIL, None, (0..half.groups()).rev().map(|group| half.tail(group)));
        for group in 1..half.groups() {
            let topic = match group.checked_sub(half.variables()) {
                None => Some(Topic::Variable(half.lit(2 * group).var())),
                Some(clause) => Some(Topic::Clause(clause)),
            };
            self.add(LINK, topic, [half.link(group)]);
        }
        self.add(KEY, None, [half.link(0)]);
    }

    fn add(
        &mut self,
        term: impl Into<Term>,
        topic: Option<Topic>,
        cells: impl IntoIterator<Item = Cell>,
    ) {
        let stones = cells.into_iter().map(|cell| self.board.main(cell));
        self.list.push(Part::new(term, stones).on(topic));
    }

    /// The lock's stones are named to its left, past the room for moves that bend. All else is named
    /// to its right, a column also at both ends.
    fn tags(&self, part: &Part) -> Vec<Tag> {
        let (half, name) = (&self.board.half, &*part.term.name);
        let tag = |text: &str, side| Tag::new(text, part.area, side);
        let left = || tag(name, Side::Left).shifted(-1.5, 0.0);
        match (name, part.topic) {
            ("literal", Some(Topic::Literal(lit))) => [Side::Above, Side::Below]
                .map(|side| tag(&literal_text(self.formula, lit), side).major())
                .into(),
            ("clause", Some(Topic::Clause(clause))) => {
                let lits = half.literals_of(clause).map(|literal| half.lit(literal));
                vec![tag(&clause_text(self.formula, lits), Side::Right).shifted(2.5, 0.0).major()]
            }
            ("lock", _) => vec![tag(name, Side::Below).major()],
            ("key", _) => vec![left().major()],
            ("link" | "gate" | "spare" | "need" | "tail", _) => vec![left()],
            _ => vec![tag(name, Side::Right)],
        }
    }
}
