//! The main half's stones and lines, named for pictures.

use super::Compact;
use super::half::Half;
use crate::game::{Cell, Rect};
use crate::reduce::Layout;
use crate::reduce::labels::{Labels, Part, Subject};

/// A part's kind, and what it does.
type Kind = (&'static str, &'static str);

const LITERAL: Kind = ("literal", "A literal's column, with a token for each clause that has it.");
const CLAUSE: Kind = ("clause", "A clause's row, with a token for each of its literals.");
const COUNTER: Kind = ("counter", "It can leave only by taking every token of its column.");
const GATE: Kind = ("gate", "One gate of each variable must take its prize, past the counter.");
const PRIZE: Kind = ("prize", "Its gate can reach it only when the counter is gone.");
const SPARE: Kind = ("spare", "It takes the gate of the true literal, but cannot take both.");
const NEED: Kind = ("need", "It must take a token of its row, which only a true literal has left.");
const TOKEN: Kind = ("token", "An occurrence: it can serve its clause or its counter, not both.");
const SPACER: Kind = ("spacer", "It takes a counter stone of the color that tokens lack.");
const LINK: Kind = ("link", "It can reach the tail only when the lock below it is empty.");
const LOCK: Kind = ("lock", "The links take the tail from the inside out, the key last of all.");
const KEY: Kind = ("key", "It parts the two halves, and leaves only when the whole lock is empty.");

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
    Labels { parts: parts.list, mirror: Some(board.key()), ..Labels::default() }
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
        self.add(LOCK, None, [half.link(0), half.tail(0)], tail);
        for group in 1..half.groups() {
            let subject = match group.checked_sub(half.variables()) {
                None => Subject::Variable(half.lit(2 * group).var()),
                Some(clause) => Subject::Clause(clause),
            };
            self.stone(LINK, Some(subject), half.link(group));
        }
        self.stone(KEY, None, half.link(0));
    }

    fn stone(&mut self, kind: Kind, subject: Option<Subject>, cell: Cell) {
        self.add(kind, subject, [cell, cell], [cell]);
    }

    fn add(
        &mut self,
        (kind, about): Kind,
        subject: Option<Subject>,
        [from, to]: [Cell; 2],
        stones: impl IntoIterator<Item = Cell>,
    ) {
        let area = Rect::spanning(self.board.main(from), self.board.main(to));
        let stones = stones.into_iter().map(|cell| self.board.main(cell)).collect();
        self.list.push(Part { kind, about, subject, area, stones });
    }
}
