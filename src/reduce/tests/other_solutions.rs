//! `decode` on solutions that the witness never gives.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{models, samples};
use crate::formula::{Assignment, Formula, Lit};
use crate::game::{Board, Cell, Move, Referee};
use crate::reduce::compact::Compact;
use crate::reduce::paper::{Circuit, Plan};
use crate::reduce::{Construction, Layout};

fn assignment(lits: &[i32]) -> Assignment {
    lits.iter().copied().filter_map(Lit::from_dimacs).collect()
}

/// Plays a solution's pairs again, always the first in the list that is legal.
fn reordered(board: &Board, mut pairs: Vec<Move>) -> Vec<Move> {
    let (mut referee, mut played) = (Referee::new(board), Vec::new());
    while let Some(at) = pairs.iter().position(|&pair| referee.play(pair).is_ok()) {
        played.push(pairs.remove(at));
    }
    played
}

#[test]
fn any_order_of_the_pairs_decodes() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (formula, construction) in samples(20).cartesian_product(Construction::ALL) {
        let reduction = construction.reduce(formula.clone());
        for model in models(&formula).take(2).filter(|_| reduction.size().stones < 4000) {
            let board = reduction.board().unwrap();
            let flipped = reduction.witness(&model).unwrap().map(|Move { a, b }| Move::new(b, a));
            let mut pairs = flipped.collect_vec();
            pairs.shuffle(rng);
            let decoded = reduction.decode(reordered(&board, pairs)).unwrap();
            assert_eq!(formula.falsified_clause(&decoded), None);
        }
    }
}

#[test]
fn a_variable_that_leaves_after_the_key_is_false() {
    let formula = Formula::of(&[&[1, 2], &[1, -2]]);
    let plan = Plan::new(&Circuit::new(&formula));
    let late = plan.signal(&plan.gadgets[plan.variables[1].1], 0);
    let reduction = Construction::Paper.reduce(formula);
    let others = reduction.witness(&assignment(&[1, 2])).unwrap().filter(|&pair| pair != late);
    let solution = reordered(&reduction.board().unwrap(), others.chain([late]).collect());
    assert_eq!(reduction.decode(solution).unwrap(), assignment(&[1]));
}

/// A game on a compact board.
struct Game<'a> {
    layout: &'a Compact,
    referee: Referee<'a>,
    moves: Vec<Move>,
}

impl Game<'_> {
    /// Plays both moves, or neither.
    fn try_both(&mut self, moves: [Move; 2]) -> bool {
        let mut trial = self.referee.clone();
        let legal = moves.iter().all(|&pair| trial.play(pair).is_ok());
        if legal {
            self.referee = trial;
            self.moves.extend(moves);
        }
        legal
    }

    fn try_in_both_halves(&mut self, pair: Move) -> bool {
        self.try_both([self.layout.in_mirror(pair), self.layout.in_main(pair)])
    }

    fn play(&mut self, pair: Move) {
        self.referee.play(pair).unwrap();
        self.moves.push(pair);
    }

    /// Removes a stone and its twin with other partners, in their own halves or across.
    fn try_without_twin(&mut self, cell: Cell, other: Cell) -> bool {
        let across = |a, b| Move::new(self.layout.main(a), self.layout.twin(b));
        let crossing = [across(cell, other), across(other, cell)];
        self.try_in_both_halves(Move::new(cell, other)) || self.try_both(crossing)
    }
}

/// Plays `opening` in both halves, opens the lock and cleans up, with twins only where it must or
/// always. Returns the decoded assignment and the number of stones that did not take their twins.
fn finish(formula: &Formula, opening: Vec<Move>, avoid_twins: bool) -> (Assignment, usize) {
    let (layout, reduction) =
        (&Compact::new(formula), Construction::Compact.reduce(formula.clone()));
    let board = reduction.board().unwrap();
    let mut game = Game { layout, referee: Referee::new(&board), moves: Vec::new() };
    for pair in opening.into_iter().chain(layout.half.unlock()) {
        assert!(game.try_in_both_halves(pair), "{pair}");
    }
    game.play(layout.key_move());
    let cells =
        layout.half.actors().map(|actor| actor.cell).filter(|cell| cell.x > 0).collect_vec();
    let mut strangers = 0;
    for &cell in &cells {
        if avoid_twins && cells.iter().any(|&other| game.try_without_twin(cell, other)) {
            strangers += 4;
        } else if game.referee.get(layout.main(cell)).is_some() {
            game.play(layout.with_twin(cell));
        }
    }
    (reduction.decode(game.moves).unwrap(), strangers)
}

// Below, literals are numbered as in the half: 0 is +1, 1 is -1, 2 is +2, and so on.

#[test]
fn wasted_tokens_decode() {
    let formula = Formula::of(&[&[1, 2], &[1, 2]]);
    let half = Compact::new(&formula).half;
    let waste = [
        Move::new(half.spacer(0, 0), half.spacer(2, 0)),
        Move::new(half.token(0, 0), half.token(0, 1)),
    ];
    let needs = [half.serve(0, 2), half.serve(1, 2)];
    let opening = half.cancel(1).chain(half.cancel(3)).chain(waste).chain(needs).collect();
    assert_eq!(finish(&formula, opening, false).0, assignment(&[2]));
}

#[test]
fn a_variable_with_both_columns_canceled_decodes() {
    let formula = Formula::of(&[&[1, 2], &[-1, 2]]);
    let half = Compact::new(&formula).half;
    let both = half.cancel(0).take(2).chain(half.cancel(1));
    let opening = both.chain(half.cancel(3)).chain([half.serve(0, 2), half.serve(1, 2)]).collect();
    assert_eq!(finish(&formula, opening, false).0, assignment(&[2]));
}

#[test]
fn a_clean_up_that_avoids_the_twins_decodes() {
    let formula = Formula::of(&[&[1, 2], &[1, -2], &[-1, 2]]);
    let half = Compact::new(&formula).half;
    let needs = [half.serve(0, 0), half.serve(1, 0), half.serve(2, 2)];
    let opening = half.cancel(1).chain(half.cancel(3)).chain(needs).collect();
    let (decoded, strangers) = finish(&formula, opening, true);
    assert_eq!(decoded, assignment(&[1, 2]));
    assert!(strangers >= 40, "{strangers}");
}

#[test]
fn the_mirror_has_no_say() {
    let formula = Formula::of(&[&[1, 2], &[-1, -2]]);
    let layout = Compact::new(&formula);
    let opening = |lits: &[i32]| {
        let witness = layout.witness(&assignment(lits)).unwrap();
        witness.take_while(|pair| pair.partner_of(layout.center()).is_none()).collect_vec()
    };
    let main = opening(&[1]).into_iter().filter(|pair| pair.a > layout.center());
    let mirror = opening(&[2]).into_iter().filter(|pair| pair.a < layout.center());
    let play = main.chain(mirror).chain([layout.key_move()]).collect_vec();
    let board = Construction::Compact.reduce(formula).board().unwrap();
    let mut referee = Referee::new(&board);
    play.iter().for_each(|&pair| referee.play(pair).unwrap());
    assert_eq!(layout.decode(&play), Some(assignment(&[1])));
}
