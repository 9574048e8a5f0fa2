//! Forged evidence must not pass.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Deadline;
use crate::formula::Answer;
use crate::game::Board;
use crate::solve::refute::{Closure, hold};
use crate::solve::testing::{positions, tiny_board};
use crate::solve::{Recheck, recheck};

/// The pair of G stones needs both R stones of its row gone.
const BOARD: &str = "GR.RG\n..R..";
const CLOSED: &str = ".R.R.\n..R..";
const QUERY: &str = "c boxoff query 1
c pair 1 b1 d1
c pair 2 b1 c2
c pair 3 d1 c2
c pair 4 a1 e1
";

fn judge(board: &str, closed: &str, query: &str) -> Recheck {
    recheck(&board.parse().unwrap(), &closed.parse().unwrap(), query.as_bytes(), &Deadline::never())
        .unwrap()
}

#[track_caller]
fn assert_flawed(verdict: Recheck, flaw: &str) {
    assert_eq!(verdict, Recheck::Flawed(flaw.into()));
}

#[test]
fn sound_clauses_pass_and_each_kind_of_unsound_clause_fails() {
    let with = |clauses: &str| judge(BOARD, CLOSED, &format!("{QUERY}{clauses}\n"));
    assert!(matches!(with("4 0 -4 1 2 0 -4 1 3 0 -1 -2 0 -2 -3 0"), Recheck::Justified(_)));
    for clause in ["0", "1 0", "-4 2 0", "-1 2 3 0", "-4 0", "-1 -4 0", "-1 -1 0", "-1 -2 3 0"] {
        assert_flawed(with(&format!("4 0 {clause}")), "clause 2 is not justified");
    }
}

#[test]
fn nothing_may_be_concluded_from_a_crowd() {
    let query = format!("{QUERY}c crowd b1\n-4 1 2 0\n");
    assert_flawed(judge(BOARD, CLOSED, &query), "clause 1 is not justified");
    let query = format!("{QUERY}c crowd a1\n4 0\n");
    assert_flawed(judge(BOARD, CLOSED, &query), "the crowd's a1 is outside the closed set");
}

#[test]
fn a_missing_candidate_or_a_wrong_closed_set_fails() {
    let query = QUERY.replace("c pair 4 a1 e1\n", "0\n");
    assert_flawed(judge(BOARD, CLOSED, &query), "the candidate a1 e1 is missing");
    assert_flawed(judge(BOARD, BOARD, &query), "the closed set is the whole board");
    assert_flawed(judge(BOARD, "R", &query), "the closed set's stone on a1 is not on the board");
}

#[test]
fn a_query_without_meanings_is_bad_input() {
    let board = BOARD.parse().unwrap();
    for query in
        ["p cnf 1 1\n0\n", "c boxoff query 1\n1 0\n", "c boxoff query 1\nc pair 2 a1 b1\n0\n"]
    {
        assert!(recheck(&board, &board, query.as_bytes(), &Deadline::never()).is_err());
    }
}

/// True evidence for one board is offered for the same board with a stone recolored.
#[test]
fn whatever_passes_is_true() {
    let (mut rng, never) = (ChaCha8Rng::seed_from_u64(4), &Deadline::never());
    let (mut passed, mut failed) = (0, 0);
    for board in (0..1_500).map(tiny_board) {
        let mut stones = board.stones().collect_vec();
        let [held, changed, model] = [(); 3].map(|()| rng.random_range(0..stones.len()));
        let Some(Ok(Closure::Closed(proof))) = hold(&board, stones[held].cell, never) else {
            continue;
        };
        stones[changed].color = stones[model].color;
        let other = Board::new(board.width(), board.height(), stones).unwrap();
        let closed = other.filtered(|_, stone| proof.closed_set().get(stone.cell).is_some());
        let mut query = Vec::new();
        proof.write_query(&mut query).unwrap();
        let Recheck::Justified(formula) = recheck(&other, &closed, &query[..], never).unwrap()
        else {
            failed += 1;
            continue;
        };
        passed += 1;
        assert_eq!(formula.solve(never), Answer::Unsatisfiable);
        let always_there =
            positions(&other).into_iter().fold(u64::MAX, |all, position| all & position);
        for (index, stone) in other.stones().enumerate() {
            assert!(closed.get(stone.cell).is_some() || always_there >> index & 1 == 1);
        }
    }
    assert!(passed > 50 && failed > 50, "{passed} passed and {failed} failed");
}

#[test]
fn a_query_that_solvers_could_read_otherwise_is_bad_input() {
    let (board, closed) = ("RR".parse().unwrap(), "..".parse().unwrap());
    let with = |body: &str| {
        let query = format!("c boxoff query 1\nc pair 1 a1 b1\np cnf 1 1\n{body}");
        recheck(&board, &closed, query.as_bytes(), &Deadline::never())
    };
    assert!(matches!(with("1 0\r\n"), Ok(Recheck::Justified(_))));
    for body in ["c\r1\n0\n", "1 0\n%\n-1 0\n", "1 0 c -1 0\n", "1 0\n# -1 0\n"] {
        assert!(with(body).unwrap_err().to_string().contains("the same clauses"), "{body:?}");
    }
}
