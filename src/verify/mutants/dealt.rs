//! Broken dealt boards. Each must fail its own lemma's audit. Those with a wrong kind of crew must
//! also fail the exhaustive check, and give the wrong answer: the referee accepts a solution of an
//! unsatisfiable formula's board.

use itertools::Itertools;

use super::{Edited, contradiction, four_clauses};
use crate::formula::Formula;
use crate::game::{Board, Cell, Color, Stone};
use crate::reduce::dealt::rounds::{Rounds, Site};
use crate::reduce::dealt::slot::{Crew, Slot};
use crate::reduce::dealt::{Dealt, play};
use crate::reduce::{Audit, Construction, Layout, Reduction};
use crate::verify::lemmas::dealt::{Crews, check_debts, find_turns};
use crate::verify::{Verdict, verify};
use crate::{Deadline, solve};

/// The layout's board with other colors on some cells.
fn repainted(layout: &Dealt, changes: impl IntoIterator<Item = Stone>) -> Board {
    let (mut stones, width) = (layout.stones().collect_vec(), layout.size().width as u32);
    for stone in changes {
        stones[(stone.cell.y * width + stone.cell.x) as usize] = stone;
    }
    Board::new(width, 2, stones).unwrap()
}

#[track_caller]
fn assert_fails(lemma: &str, layout: &Dealt, board: &Board) {
    let audit = layout.audit(board, &Deadline::never());
    assert!(matches!(audit, Some(Audit::Fails(name, _)) if name == lemma), "{audit:?}");
}

/// Asserts that every check catches the construction with these crews.
#[track_caller]
fn caught(lemma: &str, crews: Crews) {
    assert!(check_debts(crews).is_err());
    for formula in [Formula::of(&[&[]]), contradiction(), four_clauses()] {
        let layout = Dealt::new(&formula, 2);
        let rounds = &layout.rounds;
        let top = |(team, number)| {
            let [row, _] = Slot { crew: Some(crews(rounds, team, number)), size: 0 }.rows();
            let columns = layout.column(Site::of_crew(team, number))..;
            columns.zip(row).map(|(x, color)| Stone::new(Cell::new(x, 0), color))
        };
        let board = repainted(&layout, rounds.crews().flat_map(top));
        assert_fails(lemma, &layout, &board);
        let turns = find_turns(rounds, crews).expect("a way to give out the stores");
        board.check(play::moves(&layout, turns.into_iter())).unwrap();
        // The check that refutes the true board must not refute this one.
        if formula.variables().is_empty() {
            assert!(matches!(solve::check_comb(&board, &Deadline::never()), Ok(None)));
        }

        let edited = Box::new(Edited(layout, board));
        let reduction = Reduction::from_layout(Construction::Other, formula, edited);
        let (report, _) = Deadline::counting(20, |deadline| verify(&reduction, deadline).unwrap());
        assert!(matches!(report.verdict, Verdict::Disagrees { .. }), "{report}");
    }
}

fn light_if(is_light: bool, rounds: &Rounds, team: usize, number: usize) -> Crew {
    if is_light { Crew::Light } else { rounds.crew(team, number) }
}

#[test]
fn a_light_crew_over_the_head() {
    caught("the choice lemma", |rounds, team, number| {
        light_if(team % 2 == 0 && number == 0, rounds, team, number)
    });
}

#[test]
fn a_light_crew_over_the_foot() {
    caught("the choice lemma", |rounds, team, number| {
        light_if(team % 2 == 0 && number == rounds.foot(1), rounds, team, number)
    });
}

#[test]
fn light_pins() {
    caught("the pin lemma", |rounds, team, number| {
        light_if(number == rounds.foot(team), rounds, team, number)
    });
}

#[test]
fn a_last_team_that_forgives_every_debt() {
    caught("the debt lemma", |rounds, team, number| {
        light_if(team + 1 == rounds.teams() && number < rounds.foot(team), rounds, team, number)
    });
}

/// Two stones change places, so that no count changes.
#[test]
fn stones_out_of_place() {
    let layout = Dealt::new(&contradiction(), 3);
    let board = repainted(&layout, []);
    let slot = |x, y| Cell::new(layout.column(Site { round: 1, place: 1 }) + x, y);
    let (ballast, green) = (Cell::new(0, 0), Cell::new(board.width() - 1, 1));
    for (lemma, a, b) in [
        ("the comb lemma", ballast, slot(20, 0)),
        ("the comb lemma", green, slot(20, 0)),
        // A dam of four, a crew with a gap elsewhere, a stray blue, and two reds in a tail.
        ("the store lemma", slot(4, 1), slot(11, 1)),
        ("the store lemma", slot(3, 0), slot(4, 0)),
        ("the store lemma", slot(18, 1), slot(20, 0)),
        ("the store lemma", slot(20, 1), slot(21, 1)),
    ] {
        let swap = [(a, b), (b, a)].map(|(to, from)| Stone::new(to, board.get(from).unwrap()));
        assert_fails(lemma, &layout, &repainted(&layout, swap));
    }
    // A clause starts with no debt.
    let seventh = Cell::new(layout.column(Site { round: 0, place: 2 }) + 11, 1);
    assert_fails("the debt lemma", &layout, &repainted(&layout, [Stone::new(seventh, Color::RED)]));
}
