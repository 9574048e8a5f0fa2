use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::support::{Folder, Run};

fn with_deal(deal: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("deal {deal} -o board"), 0);
    folder
}

/// No method decides a board of this size at the threshold in the time that a test takes.
const HARD: &str = "30x30 --colors 8 --seed 1";

#[test]
fn the_output_is_a_moves_file() {
    let folder = with_deal("15x12 --seed 1");
    let run = folder.run("solve board", 10);
    assert!(run.out.starts_with("s SOLVABLE\n") && run.err.is_empty());
    folder.pipe(&run.out, "check board -", 0);
}

#[test]
fn a_refusal_gives_its_reason() {
    for (board, reason) in [
        ("RRB", "color B has an odd number of stones"),
        ("RBRB", "the stones lie in one line, and its colors do not cancel"),
        ("RB\nBR", "4 stones can never leave"),
    ] {
        let run = Folder::new().pipe(board, "solve - --threads 1", 20);
        assert_eq!(run.out, format!("s UNSOLVABLE\nc {reason}\n"));
    }
}

#[test]
fn an_empty_board_is_solved_by_no_moves() {
    assert_eq!(Folder::new().pipe("..\n..", "solve -", 10).out, "s SOLVABLE\n");
}

#[test]
fn one_thread_and_a_seed_give_the_same_bytes() {
    let folder = with_deal("15x12 --seed 2");
    let [first, second] = [(); 2].map(|()| folder.run("solve board --threads 1 --seed 3", 10).out);
    assert_eq!(first, second);
}

#[test]
fn best_says_what_is_left_and_whether_that_is_optimal() {
    let folder = Folder::new();
    let run = folder.pipe("RBG\nBRG", "solve - --best", 20);
    assert!(run.out.ends_with("\nc 4 stones left, optimal\nc1 c2\n"));
    let run = folder.pipe("RR", "solve - --best", 10);
    assert_eq!(run.out, "s SOLVABLE\nc 0 stones left, optimal\na1 b1\n");
}

#[test]
fn a_timeout_is_unknown_and_best_still_has_a_play() {
    let folder = with_deal(HARD);
    assert_eq!(folder.run("solve board --timeout 0", 0).out, "s UNKNOWN\n");
    let run = folder.run("solve board --best --timeout 0.3", 0);
    let left = run.out.lines().nth(1).unwrap().strip_suffix(" left, not proved optimal").unwrap();
    assert!(
        folder.pipe(&run.out, "check board -", 3).out.contains(&format!("{} remain", &left[2..]))
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_best_play() {
    let folder = with_deal(HARD);
    let child =
        folder.command("solve board --best --threads 1").stdout(Stdio::piped()).spawn().unwrap();
    thread::sleep(Duration::from_secs(1));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(run.code == 0 && run.out.starts_with("s UNKNOWN\nc ") && run.out.lines().count() > 2);
}

#[test]
fn a_bare_reduction_is_solved_and_decoded() {
    let folder = Folder::new();
    for construction in ["compact", "paper"] {
        folder.run(&format!("reduce paper.cnf --construction {construction} -o board"), 0);
        folder.run("solve board --threads 1 -o moves", 10);
        let run = folder.run(&format!("decode paper.cnf moves --construction {construction}"), 0);
        assert!(run.out.starts_with("s SATISFIABLE\n"));
    }
}

#[test]
fn cadical_decides_encoded_boards_as_solve_does() {
    let mut codes = Vec::new();
    for seed in 0..8 {
        let folder = with_deal(&format!("6x6 --colors 4 --seed {seed}"));
        folder.run("encode board -o board.cnf", 0);
        let Some(cadical) = folder.outside("cadical", "-q board.cnf") else { return };
        folder.run("solve board", cadical.code);
        if cadical.code == 10 {
            let moves = folder.pipe(&cadical.out, "solve board --model -", 10).out;
            folder.pipe(&moves, "check board -", 0);
        } else {
            folder.pipe(&cadical.out, "solve board --model -", 1);
        }
        codes.push(cadical.code);
    }
    assert!(codes.contains(&10) && codes.contains(&20));
}

#[test]
fn a_model_of_something_else_is_bad_input() {
    let run = with_deal("4x4 --seed 1").pipe("v 1 -2 0", "solve board --model -", 1);
    assert!(run.err.contains("standard input: this is no model of the board's encoding"));
}

#[test]
fn a_large_board_is_not_encoded() {
    let run = with_deal("30x30 --seed 1").run("encode board", 1);
    assert!(run.out.is_empty() && run.err.contains("board: too large to encode"), "{run:?}");
}

#[test]
fn a_position_gets_the_moves_that_remain() {
    let folder = with_deal("8x6 --solvable --seed 1");
    let solution = folder.run("solve board", 10).out;
    let opening: String = solution.split_inclusive('\n').take(6).collect();
    let rest = folder.pipe(&opening, "solve board --moves -", 10).out;
    assert_eq!(folder.pipe(&(opening + &rest), "check board -", 0).out, "cleared in 24 moves\n");
    assert_eq!(folder.pipe(&solution, "solve board --moves -", 10).out, "s SOLVABLE\n");
}

#[test]
fn a_lost_position_is_unsolvable_and_an_illegal_move_is_bad_input() {
    let folder = Folder::new();
    folder.write("board", "RBRB\nR.R.\n");
    folder.run("solve board", 10);
    folder.pipe("a2 c2", "solve board --moves - --evidence why", 20);
    folder.pipe("RBRB\n....\n", "recheck - why", 0);
    folder.pipe("a2 c2", "recheck board why --moves -", 0);
    folder.run("recheck board why", 3);
    let refusal = folder.pipe("a2 c2\na1 c1", "solve board --moves -", 1);
    assert!(refusal.err.starts_with("error: standard input: line 2: move 2 (a1 c1) is illegal"));
}

#[test]
fn evidence_is_written_only_for_an_unsolvable_board() {
    let folder = Folder::new();
    folder.pipe("RBBR", "solve - --evidence why", 10);
    assert!(!folder.path("why").exists());
    folder.write("board", "RBRB");
    assert_eq!(folder.run("solve board --evidence why", 20).err, "");
    folder.run("recheck board why", 0);
    assert_eq!(folder.run("solve board --evidence - -o answer", 20).out, folder.read("why"));
    let devices = ["/dev/stdout", "- -o /dev/stdout"].into_iter().filter(|_| cfg!(unix));
    for clash in ["board", "-", "why -o why", "why --best"].into_iter().chain(devices) {
        folder.run(&format!("solve board --evidence {clash}"), 2);
    }
}
