//! Version 1 of `--format json`. Fields may be added, but those pinned here stay as they are.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

/// Asserts that the lines are objects with at least these fields.
#[track_caller]
fn pinned<const N: usize>(run: Run, expected: [Value; N]) -> [Value; N] {
    let lines = run.out.lines().map(|line| serde_json::from_str(line).unwrap());
    let objects: [Value; N] = lines.collect::<Vec<_>>().try_into().unwrap();
    for (object, expected) in objects.iter().zip(expected) {
        assert_eq!(object["version"], 1);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(object.get(key), Some(value), "{key} in {object}");
        }
    }
    objects
}

#[test]
fn size() {
    let run = Folder::new().run("size paper.cnf --construction queue --colors 5 --format JSON", 0);
    pinned(run, [json!({ "stones": 20, "width": 20, "height": 11, "colors": 5 })]);
}

#[test]
fn check() {
    let folder = Folder::new();
    folder.write("board", "RRB.\nBGG.\n");
    let check = |moves: &str, code| folder.pipe(moves, "check board - --format json", code);
    let cleared = json!({ "status": "cleared", "played": 3, "left": 0 });
    pinned(check("a1 b1\nb2 c2\na2 c1", 0), [cleared]);
    pinned(check("a1 b1", 3), [json!({ "status": "unfinished", "played": 1, "left": 4 })]);
    for (attempt, cause, cell) in [
        ("a2 c1", "blocked", Some("b2")),
        ("a2 a2", "same-cell", Some("a2")),
        ("a2 d1", "no-stone", Some("d1")),
        ("a2 b1", "removed", Some("b1")),
        ("a2 b2", "colors-differ", None),
    ] {
        let illegal = json!({
            "status": "illegal", "played": 1, "left": 4,
            "line": 3, "move": attempt, "cause": cause, "cell": cell,
        });
        let [object] = pinned(check(&format!("a1 b1\n\n{attempt}"), 3), [illegal]);
        assert!(object["message"].is_string());
    }
    assert_eq!(check("a1 b1\nb2", 1).out, "");
}

#[test]
fn decode() {
    let folder = Folder::new();
    let decode = "decode paper.cnf - --construction compact --format json";
    let moves = folder.run("witness paper.cnf --construction compact", 0).out;
    let model = json!({ "status": "satisfiable", "literals": [1, 2], "names": {} });
    pinned(folder.pipe(&moves, decode, 0), [model]);
    let unfinished = json!({ "status": "unfinished", "played": 0, "left": 174 });
    pinned(folder.pipe("", decode, 3), [unfinished]);
}

#[test]
fn verify() {
    let folder = Folder::new();
    let verify = |args: &str, code| {
        folder.run(&format!("verify {args} --construction compact --format json"), code)
    };
    pinned(
        verify("paper.cnf contradiction.cnf absent", 1),
        [
            json!({
                "file": "paper.cnf", "status": "agree", "satisfiable": true, "stones": 174,
                "cause": "cleared", "moves": [],
            }),
            json!({ "status": "agree", "satisfiable": false, "cause": "refuted" }),
            json!({ "file": "absent", "status": "refused" }),
            json!({
                "status": "total", "agree": 2, "satisfiable": 1, "unsatisfiable": 1,
                "disagree": 0, "undecided": 0, "refused": 1,
            }),
        ],
    );
    let [first, _] = pinned(
        verify("--random 1 --seed 7 --timeout 0", 4),
        [json!({ "seed": 7, "status": "undecided" }), json!({ "undecided": 1 })],
    );
    assert!(first["formula"].as_str().unwrap().starts_with("p cnf "));
}

#[test]
fn solve() {
    let folder = Folder::new();
    let solve = |board: &str, args: &str, code| {
        folder.pipe(board, &format!("solve - --format json {args}"), code)
    };
    let solvable = json!({ "status": "solvable", "moves": ["b1 c1", "a1 d1"], "cause": null });
    pinned(solve("RBBR", "", 10), [solvable]);
    let odd = json!({ "status": "unsolvable", "cause": "odd-color", "color": "B", "moves": [] });
    pinned(solve("RBR", "", 20), [odd]);
    let best = json!({ "cause": "line", "left": 4, "optimal": true, "moves": ["e1 f1"] });
    pinned(solve("RBRBGG", "--best", 20), [best]);
    let board = folder.run("reduce contradiction.cnf", 0).out;
    let [closed] = pinned(solve(&board, "", 20), [json!({ "cause": "closed-set" })]);
    assert_eq!(closed["message"], format!("{} stones can never leave", closed["stuck"]));
    pinned(solve(&board, "--timeout 0", 0), [json!({ "status": "unknown", "moves": [] })]);
}
