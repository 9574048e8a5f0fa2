//! `recheck` on evidence in one file.

use crate::support::Folder;

const QUEUE: &str = ".G......\n..BR....\nY.......\n....YGRB\n";
const PACED: &str = "..RRBB......\nBR..........\n......RBRBRB\n";
const COVERED: &str = "RBGG\nBRGG\nGGGG\n";

const COMBED: &str = "BBRBRBRBRBRBRBRBRBRBBBBBBBBRRGG\nBRBRBRBRBRBRBRBRBRBBBBBBBBBRRYY\n";

/// A board for each argument, with words from the reason and a line of its evidence.
const CASES: [(&str, &str, &str); 8] = [
    ("RRB\n", "odd number", "c argument odd-color B"),
    ("RBRB\n", "one line", "c argument line"),
    ("RB\nBR\n", "never leave", "c argument pairing"),
    (QUEUE, "queue", "c argument queue e4 h4"),
    (PACED, "queue", "c pacer f1 c1"),
    (COVERED, "never leave", "c without G"),
    (COMBED, "comb", "c argument comb b1 s2"),
    ("RBRBG\nGGGGG\n", "without color G", "c argument line"),
];

#[test]
fn each_reason_has_evidence_that_holds_for_its_board_alone() {
    let folder = Folder::new();
    folder.write("other", "RRB\nGBB\n");
    for (board, reason, line) in CASES {
        folder.write("board", board);
        let answer = folder.run("solve board --evidence why", 20).out;
        let evidence = folder.read("why");
        assert!(
            answer.contains(reason) && evidence.lines().any(|it| it == line),
            "{answer}{evidence}"
        );
        assert!(folder.run("recheck board why", 0).out.starts_with("s UNSOLVABLE"));
        assert!(!folder.run("recheck board why --no-solve", 0).out.contains("UNSOLVABLE"));
        if let Some(cadical) = folder.outside("cadical", "why") {
            assert_eq!(cadical.code, 20);
        }
        assert!(folder.run("recheck other why", 3).out.contains("another board"));
    }
}

#[test]
fn a_spare_pair_beside_a_queue_leaves_the_board_to_the_sieve() {
    let folder = Folder::new();
    for (formula, code) in [("p cnf 2 2\n1 0\n-2 0\n", 10), ("p cnf 1 2\n1 0\n-1 0\n", 20)] {
        let grid = folder.pipe(formula, "reduce - --construction queue --format grid", 0).out;
        let width = grid.lines().last().unwrap().len();
        folder.write("board", format!("{grid}{:.<width$}\n", "GG"));
        folder.run("solve board --threads 1 --timeout 120 --evidence why", code);
    }
    assert!(folder.read("why").starts_with("c boxoff evidence 2\n"));
    assert!(folder.read("why").contains("c argument sieve\n"));
    assert!(folder.run("recheck board why", 0).out.starts_with("s UNSOLVABLE"));
}

#[test]
fn evidence_that_names_no_board_still_fails_on_a_solvable_one() {
    let folder = Folder::new();
    for (claims, board, flaw) in [
        ("c argument odd-color R", "RR", "even number"),
        ("c argument line", "RBBR", "cancel"),
        ("c argument line", "RRB\nBGG", "one line"),
        ("c without B\nc argument odd-color B", "RBBR", "even number"),
        ("c argument closed-set", "RR", "is missing"),
        ("c argument queue b1 b1\nc piece a1 a1", "RR", "not justified"),
        ("c argument pairing", "RR", "not justified"),
        ("c argument sieve", "RR", "no rule strikes"),
        ("c argument comb b1 c2", "BBRBB\nBRBRR", "too many blues"),
    ] {
        folder.write("board", board);
        let evidence = format!("c boxoff evidence 1\n{claims}\np cnf 0 1\n0\n");
        let out = folder.pipe(&evidence, "recheck board -", 3).out;
        assert!(out.contains(flaw), "{claims}: {out}");
    }
}

#[test]
fn a_queue_has_one_file_of_evidence_which_needs_its_clauses() {
    let folder = Folder::new();
    for recipe in ["--construction queue", "--construction queue --colors 5 --fill"] {
        folder.run(&format!("verify contradiction.cnf --evidence proof {recipe}"), 0);
        folder.run(&format!("reduce contradiction.cnf -o board {recipe}"), 0);
        folder.run("recheck board proof/contradiction.evidence.cnf", 0);
        let evidence = folder.read("proof/contradiction.evidence.cnf");
        let (without_last, _) = evidence.trim_end().rsplit_once('\n').unwrap();
        assert!(folder.pipe(without_last, "recheck board -", 3).out.contains("satisfiable"));
        folder.run("recheck board board proof/contradiction.evidence.cnf", 1);
    }
}

/// Version 1, which must stay readable for good.
#[test]
fn the_format_is_pinned() {
    let folder = Folder::new();
    let queue = "c argument queue e4 h4\nc weights R B\nc piece d2 c2\nc piece b1 b1\nc piece a3 a3\n\
                 c pair 1 b1 f4\nc pair 2 d2 g4\np cnf 2 3\n1 0\n2 0\n-1 -2 0\n";
    let closed = "c argument closed-set\nc closed a1\nc closed b1\nc crowd a1\nc crowd b1\n0\n";
    for (board, evidence) in [
        (QUEUE, queue),
        (PACED, "c board 12 820431844955046119\nc argument queue g3 l3\nc pacer f1 c1\n0\n"),
        ("GGRBRB", closed),
        (COVERED, "c without G\nc argument closed-set\n0\n"),
    ] {
        folder.write("board", board);
        folder.pipe(&format!("c boxoff evidence 1\n{evidence}"), "recheck board -", 0);
    }
    for (board, start) in [
        ("RRB", "c board 3 14140825285332242670\nc argument odd-color B"),
        ("RBRBG\nGGGGG", "c board 10 14654110269247725618\nc without G\nc argument line"),
    ] {
        folder.pipe(board, "solve - --evidence why", 20);
        assert_eq!(folder.read("why"), format!("c boxoff evidence 1\n{start}\np cnf 0 1\n0\n"));
    }
}

/// Version 2, which is written only for the comb and the sieve.
#[test]
fn the_second_version_is_pinned() {
    let folder = Folder::new();
    folder.write("board", COMBED);
    folder.run("solve board --evidence why", 20);
    let evidence = "c boxoff evidence 2\nc board 62 7163483054785508936\nc without G\nc without Y\n\
                    c argument comb b1 s2\nc fence 0 0\np cnf 0 1\n0\n";
    assert_eq!(folder.read("why"), evidence);
    folder.pipe(evidence, "recheck board -", 0);
}
