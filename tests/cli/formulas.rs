//! Formulas and models as people write them, and `dimacs`.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::Folder;

const PARTY: &str = include_str!("../../examples/party.txt");

#[test]
fn an_answer_has_the_names_and_no_extra_variable() {
    let folder = Folder::new();
    folder.write("f", "(rain & !sun) | (sun & false)");
    assert_eq!(
        folder.run("dimacs f", 0).out,
        "c varname 1 rain\nc varname 2 sun\np cnf 4 5\n3 4 0\n-3 1 0\n-3 -2 0\n-4 2 0\n-4 0\n"
    );
    let moves = folder.pipe("[1, -2]", "witness f --model -", 0).out;
    let answer = folder.pipe(&moves, "decode f -", 0).out;
    assert_eq!(answer, "s SATISFIABLE\nv 1 -2 0\nc rain = true\nc sun = false\n");
    assert_eq!(folder.pipe(&answer, "witness f --model -", 0).out, moves);
    assert!(folder.pipe("1 2", "witness f --model -", 1).err.contains("falsifies"));
}

#[test]
fn dimacs_keeps_the_board_and_the_names() {
    let folder = Folder::new();
    folder.write("party.txt", PARTY);
    folder.run("dimacs party.txt -o party.cnf", 0);
    assert_eq!(folder.run("dimacs party.cnf", 0).out, folder.read("party.cnf"));
    let moves = folder.run("witness party.txt", 0).out;
    let answer = folder.pipe(&moves, "decode party.cnf -", 0).out;
    assert!(answer.ends_with("c ann = true\nc bob = false\nc cy = true\n"), "{answer}");
}

#[test]
fn a_doubtful_model_gets_a_warning() {
    let run = Folder::new().pipe("v 1 2 9 0\nv -1 0", "witness paper.cnf --model -", 0);
    assert!(run.err.contains("line 1: the formula has no variable 9"), "{run:?}");
    assert!(run.err.contains("line 2: there is a second model"), "{run:?}");
}

#[test]
fn a_solvers_unsatisfiable_is_explained() {
    let folder = Folder::new();
    folder.write("board", "RB\nBR");
    let run = folder.pipe("s UNSATISFIABLE\n", "solve board --model -", 1);
    assert!(run.out.is_empty() && run.err.contains("the board is unsolvable if"), "{run:?}");
}

/// Some solvers, such as Sat4j, refuse a comment among the clauses.
#[test]
fn our_dimacs_has_no_comment_below_its_header() {
    let folder = Folder::new();
    folder.write("board", "RB\nBR");
    folder.run("encode board -o encoded.cnf", 0);
    folder.run("solve board --evidence evidence.cnf", 20);
    folder.pipe(PARTY, "dimacs - -o party.cnf", 0);
    let paths = folder.path("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|end| end == "cnf")).collect_vec();
    assert!(files.len() >= 7);
    for path in files {
        let text = std::fs::read_to_string(&path).unwrap();
        let mut body = text.lines().skip_while(|line| line.starts_with('c'));
        assert!(body.next().unwrap().starts_with("p cnf"), "{path:?}");
        assert!(body.all(|line| !line.starts_with('c')), "{path:?}");
    }
}

/// Each notation's "not", which surrounds its operand, and its other signs from the tightest.
const NOTATIONS: [([&str; 2], [&str; 4]); 7] = [
    (["!", ""], ["&", "|", "->", "<->"]),
    (["~", ""], [" && ", " || ", " => ", " <=> "]),
    (["¬", ""], [" ∧ ", " ∨ ", " → ", " ↔ "]),
    (["¬", ""], ["", " ∨ ", " ⇒ ", " ⇔ "]),
    (["not ", ""], [" and ", " or ", " implies ", " iff "]),
    (["\\neg ", ""], [" \\land ", " \\lor ", " \\to ", " \\leftrightarrow "]),
    (["\\bar{", "}"], [" \\wedge ", " \\vee ", " \\Rightarrow ", " \\iff "]),
];
const NAMES: [(&str, u8); 3] = [("c", 0xaa), ("p", 0xcc), ("x_1", 0xf0)];

/// A formula with no needless bracket, its truth table, and the rank of its outermost sign.
fn random(rng: &mut ChaCha8Rng, notation: usize, depth: u32) -> (String, u8, usize) {
    let ([before, after], signs) = NOTATIONS[notation];
    let within = |text: String, needed| if needed { format!("({text})") } else { text };
    let (text, table, rank) = if depth == 0 {
        let (name, table) = NAMES[rng.random_range(0..3)];
        (name.into(), table, 0)
    } else {
        let (a, p, left) = random(rng, notation, depth - 1);
        let shorter = rng.random_range(0..depth);
        let (b, q, right) = random(rng, notation, shorter);
        let sign = [0, 0, 0, 1, 2, 3][rng.random_range(0..6)];
        let (rank, is_unwritten) = (sign + 1, signs[sign].is_empty());
        let a = within(a, is_unwritten || left > rank || (left == 3 && rank == 3));
        let b = within(b, is_unwritten || right > rank);
        (format!("{a}{}{b}", signs[sign]), [p & q, p | q, !p | q, !(p ^ q)][sign], rank)
    };
    if rng.random_range(0..3) > 0 {
        return (text, table, rank);
    }
    (format!("{before}{}{after}", within(text, rank > 0 && after.is_empty())), !table, 0)
}

#[test]
fn random_formulas_in_each_notation_agree_with_their_truth_tables() {
    let (folder, rng) = (Folder::new(), &mut ChaCha8Rng::seed_from_u64(13));
    let mut unsatisfiable = 0;
    for (notation, _) in (0..NOTATIONS.len()).cartesian_product(0..8) {
        let (text, table, _) = random(rng, notation, 3);
        folder.write("f", &text);
        let verdict = folder.run("verify f --construction compact", 0).out;
        assert_eq!(verdict.starts_with("s UNSATISFIABLE"), table == 0, "{text}");
        if table == 0 {
            unsatisfiable += 1;
            continue;
        }
        let moves = folder.run("witness f --construction compact", 0).out;
        let answer = folder.pipe(&moves, "decode f - --construction compact", 0).out;
        let is_true = |&index: &usize| answer.contains(&format!("c {} = true", NAMES[index].0));
        let row: usize = (0..3).filter(is_true).map(|index| 1 << index).sum();
        assert!(table >> row & 1 == 1, "{text}: {answer}");
    }
    assert!(unsatisfiable >= 3);
}
