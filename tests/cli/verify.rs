//! `verify`, and the evidence that it saves.

use crate::support::Folder;

const CONSTRUCTIONS: [&str; 2] = ["--construction paper", "--construction compact"];

#[test]
fn each_file_gets_its_answer_and_all_get_a_total() {
    for construction in CONSTRUCTIONS {
        let out = Folder::new().run(&format!("verify paper.cnf pigeons.cnf {construction}"), 0).out;
        let starts = [
            "s SATISFIABLE",
            "c paper.cnf: agree",
            "s UNSATISFIABLE",
            "c pigeons.cnf: agree",
            "c total: 2 agree",
        ];
        assert_eq!(out.lines().count(), starts.len());
        assert!(out.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{out}");
    }
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let run = Folder::new().run("verify absent.cnf paper.cnf", 1);
    assert!(
        run.err.contains("absent.cnf")
            && run.out.contains("1 agree")
            && run.out.contains("1 refused")
    );
}

#[test]
fn out_of_time_is_never_a_pass() {
    let folder = Folder::new();
    assert!(folder.run("verify pigeons.cnf --timeout 0", 4).out.contains("undecided"));
    folder.run("verify --random 2 --timeout 0", 4);
    folder.run("verify paper.cnf --timeout=-1", 2);
}

#[test]
fn random_formulas_agree() {
    let out = Folder::new().run("verify --random 20 --seed 5 --construction compact", 0).out;
    assert!(out.starts_with("c total: 20 agree"));
}

#[test]
fn all_small_formulas_agree() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("verify --up-to 2 --construction compact", 0).out,
        "c total: 11 agree (7 satisfiable, 4 unsatisfiable), 0 disagree, 0 undecided; \
         all agree up to 2 literals\n"
    );
    let json = folder.run("verify --up-to 3 --construction queue --format json", 0).out;
    assert!(json.contains(r#""status":"total""#) && json.contains(r#""up_to":3"#), "{json}");
    for flags in ["9", "2 paper.cnf", "2 --random 2", "2 --seed 1", "2 --evidence proof"] {
        folder.run(&format!("verify --up-to {flags}"), 2);
    }
}

#[test]
fn an_undecided_formula_does_not_end_the_run() {
    let out = Folder::new().run("verify --up-to 2 --timeout 0", 4).out;
    assert!(out.ends_with("0 disagree, 11 undecided\n"), "{out}");
    assert_eq!(out.matches("c 2 literals: undecided").count(), 8);
}

#[test]
fn saved_evidence_convinces_the_recheck_and_an_outside_solver() {
    for construction in CONSTRUCTIONS {
        let folder = Folder::new();
        folder.run(&format!("verify pigeons.cnf --evidence proof {construction}"), 0);
        folder.run(&format!("reduce pigeons.cnf -o board {construction}"), 0);
        let recheck = "recheck board proof/pigeons.closed.txt proof/pigeons.query.cnf";
        assert!(folder.run(recheck, 0).out.starts_with("s UNSOLVABLE"));
        if let Some(cadical) = folder.outside("cadical", "proof/pigeons.query.cnf") {
            assert_eq!(cadical.code, 20);
        }

        // Without its goal the query is still justified, but proves nothing.
        let query = folder.read("proof/pigeons.query.cnf");
        let mut lines: Vec<_> = query.lines().collect();
        lines.remove(1 + lines.iter().position(|line| line.starts_with("p cnf")).unwrap());
        folder.write("proof/pigeons.query.cnf", lines.join("\n"));
        assert!(folder.run(recheck, 3).out.contains("the query is satisfiable"));
        assert!(!folder.run(&format!("{recheck} --no-solve"), 0).out.contains("UNSOLVABLE"));

        folder.write("proof/pigeons.query.cnf", query + "0\n");
        assert!(folder.run(recheck, 3).out.contains("is not justified"));
    }
}

#[test]
fn one_file_of_evidence_is_saved_for_every_construction() {
    let designs = ["queue", "queue --colors 3", "queue --fill", "compact --fill", "paper"];
    for design in designs.map(|design| format!("contradiction.cnf --construction {design}")) {
        let folder = Folder::new();
        folder.run(&format!("verify {design} --evidence proof"), 0);
        folder.run(&format!("reduce {design} -o board"), 0);
        let recheck = "recheck board proof/contradiction.evidence.cnf";
        assert!(folder.run(recheck, 0).out.starts_with("s UNSOLVABLE"));
        folder.run("reduce paper.cnf --construction queue -o board", 0);
        folder.run(recheck, 3);
    }
}

#[test]
fn evidence_of_an_earlier_run_is_kept_and_named() {
    let folder = Folder::new();
    let files = ["evidence.cnf", "closed.txt", "query.cnf"].map(|end| format!("proof/f.{end}"));
    let named = |flags: &str, code| {
        let warnings = folder.run(&format!("verify f.cnf --evidence proof {flags}"), code).err;
        files.each_ref().map(|file| warnings.contains(&format!("warning: {file} ")))
    };
    folder.write("f.cnf", folder.read("contradiction.cnf"));
    assert_eq!(named("--construction queue", 0), [false; 3]);
    assert_eq!(named("--construction compact", 0), [false; 3]);
    assert_eq!(named("--construction compact", 0), [false; 3]);
    let closed = folder.read(&files[1]);
    assert_eq!(named("--construction queue", 0), [false, true, true]);
    assert_eq!(named("--max-stones 2", 1), [true; 3]);
    folder.write("f.cnf", folder.read("paper.cnf"));
    assert_eq!(named("", 0), [true; 3]);
    assert_eq!(folder.read(&files[1]), closed);
}

#[test]
fn colors_go_with_the_queue_and_filling_needs_one_more() {
    let folder = Folder::new();
    for command in ["verify", "size", "reduce", "witness", "render --formula"] {
        for wrong in ["--construction paper --colors 4", "--construction compact --colors 3"] {
            let error = folder.run(&format!("{command} paper.cnf {wrong}"), 2).err;
            assert!(error.contains("--colors goes with --construction queue"), "{error}");
        }
        let run = |flags| folder.run(&format!("{command} paper.cnf {flags}"), 0).out;
        assert_eq!(run("--colors 4"), run("--construction queue --colors 4"));
        for colors in [0, 1, 27] {
            folder.run(&format!("{command} paper.cnf --construction queue --colors {colors}"), 2);
        }
        folder.write("units.cnf", (1..=13).map(|n| format!("{n} 0\n")).collect::<String>());
        let full = format!("{command} units.cnf --construction queue --colors 26 --fill");
        assert!(folder.run(&full, 1).err.contains("none is left"));
    }
}

/// Version 1 of the two files, which must stay readable for good.
#[test]
fn the_evidence_format_is_pinned() {
    let folder = Folder::new();
    folder.write("board", "G R Y R G\n. R . R .\n");
    folder.write("closed", "boxoff 1 width=5 height=2 stones=4\nb1 R\nd1 R\nb2 R\nd2 R\n");
    folder.write("query", "c boxoff query 1\nc crowd b1\nc crowd b2\nc pair 1 d1 d2\nc pair 2 b2 d2\np cnf 2 2\n0\n-1 -2 0\n");
    folder.run("recheck board closed query", 0);
}
