//! From an assignment to a solution, and from any play that frees the key to an assignment.
//!
//! The witness makes the same opening in both halves, which leaves them twins. After the key, each
//! stone takes its twin in reading order: their box holds only earlier stones and the twins of those.

use std::rc::Rc;

use super::Compact;
use super::bands::{Actor, Role};
use super::half::Half;
use crate::formula::Assignment;
use crate::game::{Cell, Move};

impl Half {
    /// The moves for a false literal. Its counter, from the bottom, takes its tokens and spacers,
    /// from the top. Then its gate takes its prize, and the other gate takes the spare.
    pub fn cancel(&self, literal: usize) -> impl Iterator<Item = Move> {
        let prize = self.prize(literal);
        let length = 2 * self.clauses_of(literal).len() as u32;
        let counter = (1..=length).rev().map(move |below| Cell::new(prize.x, prize.y + below));
        let column = self
            .clauses_of(literal)
            .flat_map(move |clause| [self.token(literal, clause), self.spacer(literal, clause)]);
        counter.zip(column).map(|(a, b)| Move::new(a, b)).chain([
            Move::new(self.gate(literal), prize),
            Move::new(self.gate(literal ^ 1), self.spare(literal)),
        ])
    }

    /// The move in which a clause's need takes a literal's token.
    pub fn serve(&self, clause: usize, literal: usize) -> Move {
        Move::new(self.need(clause), self.token(literal, clause))
    }

    /// The links but the key take their tail stones, the last link first.
    pub fn unlock(&self) -> impl Iterator<Item = Move> {
        (1..self.groups()).rev().map(|group| Move::new(self.link(group), self.tail(group)))
    }
}

impl Compact {
    /// A move of the main half, on the board.
    pub fn in_main(&self, Move { a, b }: Move) -> Move {
        Move::new(self.main(a), self.main(b))
    }

    /// The mirror image of a move of the main half, on the board.
    pub fn in_mirror(&self, Move { a, b }: Move) -> Move {
        Move::new(self.twin(a), self.twin(b))
    }

    /// The key takes the last tail stone.
    pub fn key_move(&self) -> Move {
        self.in_main(Move::new(self.half.link(0), self.half.tail(0)))
    }

    /// A stone of the main half takes its twin.
    pub fn with_twin(&self, cell: Cell) -> Move {
        Move::new(self.twin(cell), self.main(cell))
    }
}

/// What an assignment decides in a half.
struct Choices {
    /// Whether each literal is true.
    truth: Vec<bool>,
    /// For each clause, its first true literal: the nearest token that is left to its need.
    servers: Vec<Option<u32>>,
}

impl Choices {
    fn new(half: &Half, assignment: &Assignment) -> Self {
        let truth: Vec<bool> =
            (0..half.literals()).map(|literal| assignment.satisfies(half.lit(literal))).collect();
        let server = |clause| Some(half.literals_of(clause).find(|&at| truth[at])? as u32);
        Self { servers: (0..half.clauses()).map(server).collect(), truth }
    }

    /// A half's moves before the key's.
    fn opening(self: Rc<Self>, half: &Half) -> impl Iterator<Item = Move> {
        let choices = Rc::clone(&self);
        let false_literals = (0..half.literals()).filter(move |&literal| !choices.truth[literal]);
        let needs = (0..half.clauses())
            .filter_map(move |clause| Some(half.serve(clause, self.servers[clause]? as usize)));
        false_literals.flat_map(|literal| half.cancel(literal)).chain(needs).chain(half.unlock())
    }

    fn outlasts_the_key(&self, half: &Half, Actor { cell, role, .. }: Actor) -> bool {
        let Some(literal) = Half::literal_at(cell.x) else { return role == Role::Guard };
        let server = half.clause_at(cell.y).and_then(|clause| self.servers[clause]);
        self.truth[literal] && server != Some(literal as u32)
    }
}

pub(super) fn witness<'a>(
    board: &'a Compact,
    assignment: &Assignment,
) -> impl Iterator<Item = Move> + use<'a> {
    let half = &board.half;
    let choices = Rc::new(Choices::new(half, assignment));
    let main = Rc::clone(&choices).opening(half).map(|attempt| board.in_main(attempt));
    let mirror = Rc::clone(&choices).opening(half).map(|attempt| board.in_mirror(attempt));
    let left = half.actors().filter(move |&actor| choices.outlasts_the_key(half, actor));
    let sweep = left.map(|actor| board.with_twin(actor.cell));
    main.chain(mirror).chain([board.key_move()]).chain(sweep)
}

/// A literal is true if a need of the main half takes one of its tokens.
pub(super) fn decode(board: &Compact, opening: &[Move]) -> Assignment {
    let (half, key) = (&board.half, board.center());
    let in_half =
        |cell: Cell| Some(Cell::new(cell.x.checked_sub(key.x)?, cell.y.checked_sub(key.y)?));
    let served = |&Move { a, b }: &Move| {
        let (need, token) = (in_half(a.min(b))?, in_half(a.max(b))?);
        let (clause, literal) = (half.clause_at(need.y)?, Half::literal_at(token.x)?);
        (Move::new(need, token) == half.serve(clause, literal)).then(|| half.lit(literal))
    };
    opening.iter().filter_map(served).collect()
}
