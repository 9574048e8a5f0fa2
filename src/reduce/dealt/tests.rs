//! What is particular to the dealt construction.

use itertools::{Itertools, iproduct};

use super::rounds::Site;
use super::slot::Crew;
use super::{Dealt, chart, plan, play};
use crate::formula::{Assignment, Formula, Var};
use crate::game::{Cell, Color};
use crate::reduce::tests::{assignments, example, models, samples};
use crate::reduce::{Construction, Layout, Reduction};
use crate::{ErrorKind, Limit};

fn reduce(formula: &Formula, colors: usize) -> Reduction {
    Reduction::new(&Construction::Dealt.with_colors(colors).unwrap(), formula.clone()).unwrap()
}

/// A formula in which so many variables occur, with so many clauses.
fn shaped(variables: usize, clauses: usize) -> Formula {
    let clause =
        |clause| (clause..variables).step_by(clauses).map(|at| Var::from_index(at).lit(true));
    (0..clauses).map(clause).collect()
}

#[test]
fn the_size_depends_only_on_how_many_variables_and_clauses_there_are() {
    let shapes = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 3), (2, 4), (3, 8), (20, 91)];
    let sizes = shapes.map(|(n, m)| reduce(&shaped(n, m), 2).size());
    let widths = [2246, 3410, 3410, 4574, 8958, 10_810, 24_878, 1_319_686];
    assert_eq!(sizes.map(|size| (size.width, size.stones)), widths.map(|it| (it, 2 * it)));
    assert_eq!(reduce(&example(), 26).size().stones, 26 * 8958);
}

#[test]
fn a_board_too_large_to_exist_is_measured_and_refused() {
    let (n, m) = (100_000, 200_000);
    let reduction = reduce(&shaped(n as usize, m as usize), 26);
    assert_eq!(reduction.size().stones, 26 * (688 * n * m + 1156 * n + 476 * m + 1090));
    assert_eq!(reduction.board().unwrap_err().kind(), ErrorKind::TooLarge(Limit::Board));

    let mut huge = Dealt::new(&shaped(1, 1), 26);
    huge.rounds.clauses = usize::MAX;
    assert_eq!(huge.size().stones, u64::MAX);
}

#[test]
fn each_board_could_be_dealt_and_its_witness_decodes() {
    let mut cleared = 0;
    for (colors, share) in [(2, 1), (3, 3), (26, 12)] {
        for formula in samples(20).step_by(share) {
            let reduction = reduce(&formula, colors);
            let board = reduction.board().unwrap();
            assert_eq!((board.len(), board.height()), (2 * board.width() as usize, 2));
            let counts = Color::PALETTE[..colors].iter().map(|&it| (it, board.len() / colors));
            assert_eq!(board.color_counts(), counts.sorted().collect_vec(), "{formula}");
            for model in models(&formula).take(2) {
                let decoded = reduction.decode_on(&board, reduction.witness(&model).unwrap());
                assert_eq!(decoded.unwrap(), Some(model), "{formula}");
                cleared += 1;
            }
        }
    }
    assert!(cleared > 40, "{cleared}");
}

/// Each double crew in turn borrows whether it must or not. The debt may find an end or not.
#[test]
fn solutions_that_borrow_without_need_decode() {
    let (mut needless, mut lost) = (0, 0);
    for formula in [example(), Formula::of(&[&[1, -2], &[-1, -2, 3]])] {
        let (layout, reduction) = (Dealt::new(&formula, 2), reduce(&formula, 2));
        let board = reduction.board().unwrap();
        for model in models(&formula).step_by(2) {
            let plain = plan::turns(&layout.rounds, &model, |_| false);
            for turn in plain.filter(|turn| turn.crew == Crew::Double && !turn.borrows) {
                let turns = plan::turns(&layout.rounds, &model, |site| site == turn.site);
                match reduction.decode_on(&board, play::moves(&layout, turns)) {
                    Ok(decoded) => {
                        assert_eq!(decoded.as_ref(), Some(&model));
                        needless += 1;
                    }
                    Err(error) => {
                        assert_eq!(error.kind(), ErrorKind::NotASolution);
                        lost += 1;
                    }
                }
            }
        }
    }
    assert!(needless >= 10 && lost >= 10, "{needless} and {lost}");
}

#[test]
fn the_play_of_a_falsifying_assignment_is_refused() {
    let layout = Dealt::new(&example(), 2);
    let board = reduce(&example(), 2).board().unwrap();
    let clears = |it: &Assignment| board.check(layout.witness(it).unwrap()).is_ok();
    assert!(assignments(&example()).filter(clears).eq(models(&example())));
}

#[test]
fn the_chart_shows_the_plan_and_only_false_clauses_reach_a_heavy_crew() {
    for formula in samples(20).filter(|it| !it.variables().is_empty()) {
        let layout = Dealt::new(&formula, 2);
        let (rounds, chart) = (&layout.rounds, chart::chart(&layout, &formula));
        let used =
            |values| chart.travel(values).filter(|way| way.1).map(|(it, _)| (it.from, it.to));
        let all = assignments(&formula).collect_vec();
        for values in &all {
            let ends = |turn: plan::Turn| (rounds.index(turn.store), rounds.index(turn.site));
            let links = chart.travel(Some(values)).map(|(link, _)| (link.from, link.to));
            assert!(links.eq(plan::turns(rounds, values, |_| false).map(ends)), "{formula}");

            let reached = used(Some(values)).map(|(_, to)| rounds.site(to));
            let lost = reached.filter(|&site| rounds.slot(site).crew == Some(Crew::Heavy));
            let is_false =
                |&it: &usize| !formula.clause(it).iter().any(|&lit| values.satisfies(lit));
            let falses = (0..rounds.clauses).filter(is_false);
            assert!(lost.map(|Site { place, .. }| place / 2 - 1).eq(falses), "{formula}");
        }
        let ever = all.iter().flat_map(|values| used(Some(values))).sorted().dedup();
        assert!(used(None).sorted().eq(ever), "{formula}");
    }
}

#[test]
fn the_labels_lie_on_their_crews_and_stores() {
    for (formula, colors) in iproduct!([Formula::default(), example()], [2, 3]) {
        let board = reduce(&formula, colors).board().unwrap();
        let parts = Dealt::new(&formula, colors).labels(&formula).unwrap().parts;
        let spelled = parts.iter().filter(|part| part.area.min.y == part.area.max.y).map(|part| {
            let (min, max) = (part.area.min, part.area.max);
            let colors = (min.x..=max.x).map(|x| board.get(Cell { x, ..min }).unwrap());
            format!("{}: {}", part.term.name, colors.format(""))
        });
        let kinds = spelled.sorted().dedup().collect_vec();
        let known = [
            "clause: RRRRRR",
            "double crew: BBBBRRBBBB",
            "heavy crew: BBBBBBBB",
            "light crew: BBBBRBBBB",
            "literal: BBBBRBBBB",
            "short store: RRRRRR",
            "store: RRRRRRR",
        ];
        assert!(kinds.len() >= 5 && kinds.iter().all(|it| known.contains(&&it[..])), "{kinds:?}");
    }
}
