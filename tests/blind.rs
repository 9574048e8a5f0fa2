//! The solver on a formula's bare board, turned and recolored so that no layout can be assumed.

use boxoff::Deadline;
use boxoff::formula::{Answer, Formula};
use boxoff::game::{Board, Cell, Color, Move, Referee, Stone};
use boxoff::reduce::{Construction, Filled, Reducer, Reduction};
use boxoff::solve::{
    Evidence, Options, Outcome, Reason, Recheck, recheck_evidence, solve, solve_with_evidence,
};
use boxoff::verify::{Verdict, verify};
use itertools::Itertools;

const PAPER: &str = include_str!("../examples/paper.cnf");
const CONTRADICTION: &str = include_str!("../examples/contradiction.cnf");
const PIGEONS: &str = include_str!("../examples/pigeons.cnf");
const ONE_OF_THREE: &str = include_str!("../examples/one-of-three.cnf");
const QUEUE_COLORS: [usize; 4] = [2, 3, 5, 26];

/// One of a board's eight orientations, with the colors moved on by as many letters.
#[derive(Clone, Copy, Debug)]
struct Disguise(u8);

impl Disguise {
    fn mirror(self, board: &Board, Cell { x, y }: Cell) -> Cell {
        let flip = |bit, at, size: u32| if self.0 & bit == 0 { at } else { size - 1 - at };
        Cell::new(flip(1, x, board.width()), flip(2, y, board.height()))
    }

    fn transpose(self, cell: Cell) -> Cell {
        if self.0 & 4 == 0 { cell } else { Cell::new(cell.y, cell.x) }
    }

    fn put_on(self, board: &Board) -> Board {
        let changed = |Stone { cell, color }| {
            let letter = b'A' + (color.letter() as u8 - b'A' + self.0) % 26;
            let color = Color::from_letter(letter.into()).unwrap();
            Stone::new(self.transpose(self.mirror(board, cell)), color)
        };
        let size = self.transpose(Cell::new(board.width(), board.height()));
        Board::new(size.x, size.y, board.stones().map(changed)).unwrap()
    }

    fn take_off(self, board: &Board, Move { a, b }: Move) -> Move {
        let [a, b] = [a, b].map(|cell| self.mirror(board, self.transpose(cell)));
        Move::new(a, b)
    }
}

fn reduce(reducer: &dyn Reducer, text: &str) -> Reduction {
    Reduction::new(reducer, text.parse().unwrap()).unwrap()
}

fn queue(colors: usize) -> impl Reducer {
    Construction::Queue.with_colors(colors).unwrap()
}

/// The constructions whose solvable boards the solver clears. It only refutes dealt ones.
fn clearable() -> impl Iterator<Item = Construction> {
    Construction::ALL.iter().copied().filter(|&it| it != Construction::Dealt)
}

fn assert_holds(board: &Board, evidence: &Evidence) {
    let (mut file, never) = (Vec::new(), &Deadline::never());
    evidence.write(&mut file).unwrap();
    let checked = recheck_evidence(board, &file[..], never).unwrap();
    let Recheck::Justified(query) = checked else { panic!("{checked:?}") };
    assert_eq!(query.solve(never), Answer::Unsatisfiable);
}

/// The solver must agree with varisat, by a play that decodes or by evidence that holds.
fn assert_decided(reduction: &Reduction, disguise: Disguise) {
    let (formula, board) = (reduction.formula(), reduction.board().unwrap());
    let disguised = disguise.put_on(&board);
    match (solve_with_evidence(&disguised, &Options::default()), formula.solve(&Deadline::never()))
    {
        ((Outcome::Solvable(moves), None), Answer::Satisfiable(_)) => {
            let moves = moves.into_iter().map(|step| disguise.take_off(&board, step));
            assert_eq!(formula.falsified_clause(&reduction.decode(moves).unwrap()), None);
        }
        ((Outcome::Unsolvable(_), Some(evidence)), Answer::Unsatisfiable) => {
            assert_holds(&disguised, &evidence);
        }
        ((outcome, _), answer) => panic!("{outcome:?} but {answer:?} in {disguise:?}: {formula}"),
    }
}

#[test]
fn an_unsatisfiable_formulas_board_is_refuted_in_any_disguise() {
    for construction in Construction::ALL {
        for (text, turn) in
            ["0", CONTRADICTION, PIGEONS].into_iter().cartesian_product([0, 1, 2, 4])
        {
            assert_decided(&reduce(construction, text), Disguise(turn));
        }
    }
}

#[test]
fn solving_the_board_solves_the_formula() {
    for construction in clearable() {
        for text in ["1 0", "1 0 3 1 0 2 0", PAPER, ONE_OF_THREE] {
            assert_decided(&reduce(&construction, text), Disguise(0));
        }
    }
}

#[test]
fn a_queue_board_is_decided_in_any_disguise() {
    let odd_ones = ["p cnf 0 0", "0", "0 0", "1 0 0", "1 -1 0", "1 -1 0 2 2 0 -2 0", "7 0 7 0"];
    for colors in QUEUE_COLORS {
        for text in odd_ones.into_iter().chain([PAPER, CONTRADICTION, PIGEONS, ONE_OF_THREE]) {
            let reduction = reduce(&queue(colors), text);
            (0..8).for_each(|turn| assert_decided(&reduction, Disguise(turn)));
        }
    }
}

/// Clauses of zero to four literals, drawn by a fixed rule.
#[test]
fn queue_boards_of_all_sorts_are_decided() {
    let mut state = 1_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    for turn in 0..1200 {
        let variables = 1 + below(8);
        let mut text = format!("p cnf {variables} 0\n");
        for _ in 0..below(4 * variables) {
            for _ in 0..below(40).min(1 + below(4)) {
                text += &format!("{}{} ", ["", "-"][below(2) as usize], 1 + below(variables));
            }
            text += "0\n";
        }
        assert_decided(
            &reduce(&queue(QUEUE_COLORS[turn % 4]), &text),
            Disguise((turn / 4 % 8) as u8),
        );
    }
}

/// With three colors this has as many pauses as literals.
#[test]
fn the_evidence_for_a_wide_clause_grows_in_proportion() {
    let width = 1000;
    let text = format!("{} 0 -{} 0", (1..=width).join(" "), (1..=width).join(" 0 -"));
    for colors in QUEUE_COLORS {
        let board = reduce(&queue(colors), &text).board().unwrap();
        let evidence = solve_with_evidence(&board, &Options::default()).1.unwrap();
        assert!(evidence.query().clauses().flatten().count() < 30 * width);
        assert_holds(&board, &evidence);
    }
}

/// A right move leaves the board solvable, and the solver must say which others do.
#[test]
fn a_game_on_a_queue_board_is_decided_after_any_move() {
    let reduction = reduce(&queue(2), PAPER);
    let (board, formula): (_, &Formula) = (reduction.board().unwrap(), reduction.formula());
    let Answer::Satisfiable(model) = formula.solve(&Deadline::never()) else { panic!() };
    let (mut referee, mut lost) = (Referee::new(&board), 0);
    for right in reduction.witness(&model).unwrap() {
        for other in referee.legal_moves().collect_vec().into_iter().step_by(3) {
            let mut aside = referee.clone();
            aside.play(other).unwrap();
            let position = aside.position();
            if let Some(evidence) = solve_with_evidence(&position, &Options::default()).1 {
                assert_holds(&position, &evidence);
                lost += 1;
            }
        }
        referee.play(right).unwrap();
        assert!(matches!(solve(&referee.position(), &Options::default()), Outcome::Solvable(_)));
    }
    assert!(lost > 200, "{lost}");
}

#[test]
fn a_covered_board_is_decided_in_any_disguise() {
    for construction in clearable() {
        for text in ["1 0", "1 0 -1 0"] {
            let reduction = reduce(&Filled(construction), text);
            let step = if reduction.size().stones < 5000 { 1 } else { 7 };
            (0..8).step_by(step).for_each(|turn| assert_decided(&reduction, Disguise(turn)));
        }
    }
}

fn dealt(colors: usize) -> impl Reducer {
    Construction::Dealt.with_colors(colors).unwrap()
}

#[test]
fn a_dealt_board_is_refuted_in_any_disguise_and_any_number_of_colors() {
    for (colors, turn) in [2, 3, 26].into_iter().cartesian_product(0..8) {
        assert_decided(&reduce(&dealt(colors), "0"), Disguise(turn));
    }
    assert_decided(&reduce(&Filled(dealt(2)), "0"), Disguise(5));
}

#[test]
fn the_dealt_board_of_all_eight_clauses_is_refuted() {
    let signs = (0..3).map(|_| ["", "-"]).multi_cartesian_product();
    let text = signs.map(|s| format!("{}1 {}2 {}3 0", s[0], s[1], s[2])).join(" ");
    for colors in [2, 3] {
        let reduction = reduce(&dealt(colors), &text);
        let report = verify(&reduction, &Deadline::never()).unwrap();
        assert!(matches!(report.verdict, Verdict::Unsolvable(Reason::Comb)), "{report}");
        assert_holds(&reduction.board().unwrap(), &report.evidence.unwrap());
    }
}

/// Both boards have their comb in the same place, and the fence is no less true of the second.
#[test]
fn a_dealt_boards_evidence_fails_once_a_literal_makes_it_solvable() {
    let [lost, won] = ["1 0 -1 0", "1 0 -1 1 0"].map(|it| reduce(&dealt(2), it).board().unwrap());
    let mut file = Vec::new();
    solve_with_evidence(&lost, &Options::default()).1.unwrap().write(&mut file).unwrap();
    let file = String::from_utf8(file).unwrap().replace("c board", "c once for");
    let checked = recheck_evidence(&won, file.as_bytes(), &Deadline::never()).unwrap();
    assert!(matches!(checked, Recheck::Flawed(flaw) if flaw.contains("can be won")));
}

#[test]
fn a_dealt_board_past_the_reach_of_the_comb_check_is_undecided() {
    let reduction = reduce(&dealt(2), &format!("1 0 -1 0 {}", "2 0 ".repeat(64)));
    let report = verify(&reduction, &Deadline::never()).unwrap();
    assert_eq!(report.verdict.name(), "too-large", "{report}");
}

/// The corner cannot move, however many pairs the others have.
#[test]
fn a_frozen_corner_is_found_beside_any_crowd() {
    let one_color = |_, _| 'G';
    let two_colors = |x: u32, y: u32| if (x / 2 + y).is_multiple_of(2) { 'G' } else { 'Y' };
    for crowd in [&one_color as &dyn Fn(u32, u32) -> char, &two_colors] {
        let stone = |(x, y): (u32, u32)| {
            let letter = if x < 2 && y < 2 { ['R', 'B'][(x ^ y) as usize] } else { crowd(x, y) };
            Stone::new(Cell::new(x, y), Color::from_letter(letter).unwrap())
        };
        let board = Board::new(20, 20, (0..20).cartesian_product(0..20).map(stone)).unwrap();
        let (outcome, evidence) = solve_with_evidence(&board, &Options::default().with_threads(1));
        let Outcome::Unsolvable(reason) = outcome else { panic!("{outcome:?}") };
        assert_eq!(reason.to_string(), "4 stones can never leave");
        assert_holds(&board, &evidence.unwrap());
    }
}
