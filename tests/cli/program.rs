//! `verify --program`, on small scripts.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::{Folder, Run};

/// The queue construction in three colors and unary words, as in `examples/own_construction.rs`.
/// It reads a clause a line, and only the first `WIDTH` literals of each from clause `FIRST` on.
const UNARY: &str = r#"exec awk '
function word(n) { return n ? "RG" word(n - 1) "GB" : "RB" }
function put(w, y,  i) {
    for (i = 1; i <= length(w); i++) cell[y, middle - ++used] = substr(w, i, 1)
}
/^[cp]/ || ++seen < FIRST { next }
NF == 1 { empty = 1 }
{
    m++; checks = checks word(m)
    for (i = 1; i < NF && i <= WIDTH; i++) {
        token[$i, ++count[$i]] = m
        if (i > 1) rest = rest word(m)
        if ($i * $i > n * n) n = $i < 0 ? -$i : $i
    }
}
END {
    if (empty) { print "RB"; exit }
    if (!m) { print "RR"; exit }
    for (v = 1; v <= n; v++) lids = lids word(m + v)
    queue = lids checks lids rest; middle = length(queue); top = 0
    for (v = -n; v <= n; v++) if (v) {
        put(word(m + (v < 0 ? -v : v)), top + count[v])
        for (i = 1; i <= count[v]; i++) put(word(token[v, i]), top + i - 1)
        top += count[v] + 1
    }
    for (y = 0; y <= top; y++) {
        for (x = 0; x < middle; x++) printf "%s", (y, x) in cell ? cell[y, x] : "."
        for (x = 1; x <= middle; x++) printf "%s", y == top ? substr(queue, x, 1) : "."
        print ""
    }
}'"#;

fn with_script(body: &str) -> Folder {
    with_file(&format!("#!/bin/sh\n{body}\n"), 0o755)
}

fn with_file(text: &str, mode: u32) -> Folder {
    let folder = Folder::new();
    // A child writes it, since a file that any thread's fork holds open cannot be run.
    folder.write("source", text);
    folder.outside("cp", "source script").unwrap();
    fs::set_permissions(folder.path("script"), Permissions::from_mode(mode)).unwrap();
    folder
}

fn unary(first: u32, width: u32) -> Folder {
    with_script(&format!("{UNARY} FIRST={first} WIDTH={width}"))
}

/// The quoted lines under a heading of a failure's report.
fn section(report: &str, heading: &str) -> String {
    let lines = report.lines().skip_while(|line| *line != format!("c {heading}:")).skip(1);
    lines.map_while(|line| line.strip_prefix("c   ")).flat_map(|line| [line, "\n"]).collect()
}

fn is_shrunk(report: &str) -> bool {
    let formula = section(report, "the formula");
    formula.starts_with("p cnf") && formula.lines().count() <= 1 + 3
}

#[test]
fn a_sound_script_passes() {
    let folder = unary(1, 99);
    assert!(folder.run("verify --program script --random 20", 0).out.contains("20 agree"));
    folder.run("verify --program ./script --fill contradiction.cnf paper.cnf", 0);
    folder.run("verify --program script pigeons.cnf --evidence proof", 0);
    assert!(folder.read("proof/pigeons.evidence.cnf").contains("\np cnf "));
    folder.run("verify --program script --construction queue paper.cnf", 2);
}

#[test]
fn a_board_that_should_be_unsolvable_is_shown_with_a_solution() {
    let folder = unary(2, 99);
    for formulas in ["--random 100", "pigeons.cnf"] {
        let report = folder.run(&format!("verify --program script {formulas}"), 3).out;
        assert!(is_shrunk(&report), "{report}");
        folder.write("board", section(&report, "its board"));
        folder.pipe(&report, "check board -", 0);
    }
}

#[test]
fn a_board_that_should_be_solvable_is_shown_with_evidence() {
    let folder = unary(1, 2);
    let report = folder.run("verify --program script --random 200", 3).out;
    assert!(is_shrunk(&report), "{report}");
    folder.write("board", section(&report, "its board"));
    folder.write("evidence", section(&report, "the evidence"));
    folder.run("recheck board evidence", 0);
}

#[test]
fn the_board_that_is_shown_is_the_one_that_was_judged() {
    // Only its first board is wrong for a satisfiable formula, and no later one is a board.
    let body = "if [ -e ran ]; then exit 1; fi; touch ran; echo RB";
    for formulas in ["paper.cnf", "--random 1 --seed 2"] {
        let folder = with_script(body);
        let report = folder.run(&format!("verify --program script {formulas}"), 3).out;
        folder.write("board", section(&report, "its board"));
        folder.write("evidence", section(&report, "the evidence"));
        folder.run("recheck board evidence", 0);
    }
}

#[test]
fn a_program_that_fails_gets_a_clear_error() {
    for (body, cause) in [
        ("echo out of cheese >&2; exit 7", "| out of cheese"),
        ("kill -SEGV $$", "failed ("),
        ("true", "wrote no board"),
        ("echo 'p cnf 1 1'", "wrote no board"),
        ("yes RB", "more than the limit"),
        ("yes RB >&2", "more than the limit"),
    ] {
        for formulas in ["paper.cnf", "--random 3"] {
            let error =
                with_script(body).run(&format!("verify --program script {formulas}"), 1).err;
            assert!(error.contains("the program ./script ") && error.contains(cause), "{error}");
        }
    }
    let error = Folder::new().run("verify --program ./absent paper.cnf", 1).err;
    assert!(error.contains("cannot be started"), "{error}");
}

#[test]
fn a_long_formula_hides_no_crash_and_arrives_whole() {
    for (body, cause) in [
        ("echo out of cheese >&2; exit 7", "| out of cheese"),
        ("sleep 0.5; exec <&-; sleep 0.2; echo out of cheese >&2; exit 7", "| out of cheese"),
        ("echo $(wc -l) lines >&2; exit 7", "| 50001 lines"),
    ] {
        let folder = with_script(body);
        folder.write("long.cnf", format!("p cnf 2 50000\n{}", "1 -2 0\n".repeat(50_000)));
        let error = folder.run("verify --program script long.cnf", 1).err;
        assert!(error.contains("failed (") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_script_that_cannot_start_is_told_why() {
    for (text, mode, cause) in [
        ("#!/bin/sh\r\necho RR\r\n", 0o755, "Windows line endings"),
        ("#!/usr/bin/env sh\r\necho RR\r\n", 0o755, "Windows line endings"),
        ("#! /absent/python -u\nprint('RR')\n", 0o755, "interpreter /absent/python does not exist"),
        ("echo RR\n", 0o755, "a first line such as #!"),
        ("\u{feff}#!/bin/sh\necho RR\n", 0o755, "byte order mark"),
        ("#!/bin/sh\necho RR\n", 0o644, "chmod +x"),
    ] {
        let error = with_file(text, mode).run("verify --program script paper.cnf", 1).err;
        assert!(error.contains(cause), "{error}");
    }
    let error = Folder::new().run("verify --program ./. paper.cnf", 1).err;
    assert!(error.contains("is a folder"), "{error}");
}

/// Verifies a satisfiable formula, and asserts that nothing that the script started is left.
#[track_caller]
fn leaves_nothing(body: &str, flags: &str, code: i32) -> Run {
    let folder = with_script(&format!("exec 3>pipe; {body}"));
    folder.outside("mkfifo", "pipe").unwrap();
    // Reading ends only when no process has the pipe open any more.
    let (pipe, (sender, closed)) = (folder.path("pipe"), mpsc::channel());
    thread::spawn(move || sender.send(fs::read(pipe)));
    let run = folder.run(&format!("verify --program script paper.cnf {flags}"), code);
    closed.recv_timeout(Duration::from_secs(20)).expect("a child lives on").unwrap();
    run
}

#[test]
fn a_program_that_hangs_is_stopped_with_all_that_it_started() {
    for body in ["sleep 90", "exec >&- 2>&-; sleep 90", "while echo R; do sleep 0.01; done"] {
        let error = leaves_nothing(body, "--timeout 1", 1).err;
        assert!(error.contains("did not end within 1 s"), "{error}");
    }
    let error = leaves_nothing("sleep 90 &", "--timeout 2", 1).err;
    assert!(error.contains("ended, but a process that it started"), "{error}");
}

#[test]
fn a_program_that_crashes_takes_its_children_along() {
    for child in ["sleep 90 >&- 2>&-", "sleep 90", "while echo R; do sleep 0.01; done"] {
        let error = leaves_nothing(&format!("{child} & echo oops >&2; exit 7"), "", 1).err;
        assert!(error.contains("failed (") && error.contains("| oops"), "{error}");
    }
}

#[test]
fn a_child_that_holds_the_output_does_not_hold_up_the_verdict() {
    assert_eq!(leaves_nothing("echo RR; sleep 90 >&- 2>&- &", "", 0).err, "");
    for body in ["echo RR; sleep 90 &", "echo RR; while echo busy >&2; do sleep 0.01; done &"] {
        let warning = leaves_nothing(body, "", 0).err;
        assert!(warning.contains("warning: the program ./script left a process"), "{warning}");
    }
    // The child may be the one that writes the board.
    assert_eq!(leaves_nothing("(sleep 1.5; echo RR) &", "", 0).err, "");
}
