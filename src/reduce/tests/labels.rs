//! The data for pictures: scripts that play, and labels that tell the truth.

use itertools::Itertools;

use super::{assignments, designs, example, reduce, samples};
use crate::formula::{Assignment, Formula, Var};
use crate::game::{Board, Cell, Referee};
use crate::reduce::labels::{Labels, Topic};
use crate::reduce::{Construction, Design, Reduction};

fn labeled(
    designs: impl Iterator<Item = Design> + Clone,
) -> impl Iterator<Item = (Design, Reduction, Board, Labels)> {
    samples(6).cartesian_product(designs).filter_map(|(formula, design)| {
        let reduction = reduce(design, &formula, 7000)?;
        let (board, labels) = (reduction.board().unwrap(), labels_of(&reduction));
        Some((design, reduction, board, labels))
    })
}

fn labels_of(reduction: &Reduction) -> Labels {
    reduction.layout().unwrap().labels(reduction.formula()).unwrap()
}

fn queues() -> impl Iterator<Item = Design> + Clone {
    designs().filter(|design| design.construction() == Construction::Queue)
}

fn run<'a>(board: &'a Board, labels: &Labels, assignment: &Assignment) -> Referee<'a> {
    let mut referee = Referee::new(board);
    for step in labels.script.iter().flat_map(|phase| &phase.steps) {
        if step.when.is_none_or(|lit| assignment.satisfies(lit)) {
            referee.play(step.attempt).ok();
        }
    }
    referee
}

#[test]
fn the_script_empties_the_board_exactly_under_satisfying_assignments() {
    // A dealt board has a chart instead.
    let scripted = designs().filter(|design| design.construction() != Construction::Dealt);
    for (design, reduction, board, labels) in labeled(scripted) {
        let (formula, key) = (reduction.formula(), reduction.key().unwrap());
        for assignment in assignments(formula) {
            let referee = run(&board, &labels, &assignment);
            let satisfied = formula.falsified_clause(&assignment).is_none();
            let outcome = (referee.remaining() == 0, referee.get(key).is_none());
            assert_eq!(outcome, (satisfied, satisfied), "{design} {assignment:?}\n{formula}");
        }
    }
}

#[test]
fn a_queue_stalls_at_the_request_of_the_first_false_clause() {
    let mut stalls = 0;
    for (design, reduction, board, labels) in labeled(queues()) {
        let (formula, row) = (reduction.formula(), reduction.key().unwrap().y);
        for assignment in assignments(formula) {
            let Some(clause) = formula.falsified_clause(&assignment) else { continue };
            let referee = run(&board, &labels, &assignment);
            let is_left = |&cell: &Cell| cell.y == row && referee.get(cell).is_some();
            let front = labels.parts.iter().position(|part| part.stones.iter().any(is_left));
            let home = labels.parts.iter().position(|it| it.topic == Some(Topic::Clause(clause)));
            assert_eq!(front, home, "{design} {assignment:?}\n{formula}");
            stalls += 1;
        }
    }
    assert!(stalls > 500);
}

#[test]
fn labels_name_real_stones_once_each() {
    for (_, _, board, labels) in labeled(designs()) {
        assert!(labels.parts.iter().flat_map(|part| &part.stones).all_unique());
        for part in &labels.parts {
            let is_there = |&cell: &Cell| board.get(cell).is_some() && part.area.contains(cell);
            assert!(part.stones.iter().all(is_there), "{part:?}");
        }
        for wire in labels.wires.iter().map(|wire| wire.ends) {
            assert!(wire.a.x == wire.b.x || wire.a.y == wire.b.y);
            assert_eq!(board.get(wire.a).unwrap(), board.get(wire.b).unwrap());
        }
    }
}

#[test]
fn a_request_is_labeled_on_the_word_of_its_pieces() {
    for (_, reduction, board, labels) in labeled(queues()) {
        let words = labels.parts.iter().filter(|part| !part.stones.is_empty()).filter_map(|part| {
            let symbol = match part.topic? {
                Topic::Literal(lit) => Topic::Variable(lit.var()),
                Topic::Occurrence(_, clause) => Topic::Clause(clause),
                topic => topic,
            };
            Some((symbol, part.stones.iter().map(|&cell| board.get(cell).unwrap()).join("")))
        });
        let formula = reduction.formula();
        assert_eq!(words.unique().count(), formula.variables().len() + formula.clauses().len());
    }
}

#[test]
fn a_blunder_is_any_move_of_a_queue_board_that_spares_the_queue() {
    let reduction = Construction::Queue.reduce(example());
    let (board, labels) = (reduction.board().unwrap(), labels_of(&reduction));
    let [one, other] = labels.blunders[0].between;
    let moves = Referee::new(&board).legal_moves().collect_vec();
    let (blunders, sound): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|it| one.contains(it.a) && other.contains(it.b));
    let row = reduction.key().unwrap().y;
    assert!(!blunders.is_empty() && blunders.iter().all(|it| it.rect().max.y < row));
    assert!(!sound.is_empty() && sound.iter().all(|it| it.rect().max.y == row));
}

#[test]
fn a_wide_clause_keeps_the_script_linear() {
    let formula: Formula = [(0..300).map(|at| Var::from_index(at).lit(true))].into_iter().collect();
    let reduction = Construction::Queue.reduce(formula);
    let steps: usize = labels_of(&reduction).script.iter().map(|phase| phase.steps.len()).sum();
    assert!(steps as u64 <= 2 * reduction.size().stones);
}
