use crate::support::Folder;

const GADGETS: [&str; 7] = ["variable", "fanout", "turn", "color-change", "or", "and", "sink"];

#[test]
fn every_gadget_is_listed_with_its_picture() {
    let run = Folder::new().run("gadgets", 0);
    for name in GADGETS {
        assert!(run.out.contains(&format!("\n{name}: ")), "{name}");
    }
    assert!(run.out.contains("    B . R    w . 1\n"));
}

#[test]
fn every_lemma_gets_a_row_and_holds() {
    let run = Folder::new().run("gadgets --verify", 0);
    let rows: Vec<Vec<&str>> =
        run.out.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    let names: Vec<&str> = rows.iter().map(|row| row[1]).collect();
    let others = "walls sight counter lock half queue pacer words schedule fill debt";
    assert_eq!(names, GADGETS.into_iter().chain(others.split(' ')).collect::<Vec<_>>());
    assert!(rows.iter().all(|row| row[4] == "holds" && row[2].parse::<u32>().unwrap() > 0));
    assert_eq!(run.err, "");
}

/// A folder with the built-in OR as a file, and the same stones with AND's function.
fn or_and_impostor() -> Folder {
    let folder = Folder::new();
    let or = folder.run("gadgets --export or", 0).out;
    folder.write("and.gadget", or.replace('|', "&"));
    folder.write("or.gadget", or);
    folder
}

#[test]
fn every_exported_gadget_and_every_example_passes() {
    let folder = Folder::new();
    let exported = GADGETS.map(|name| folder.run(&format!("gadgets --export {name}"), 0).out);
    let examples =
        [include_str!("../../examples/or3.gadget"), include_str!("../../examples/switch.gadget")];
    for file in exported.iter().map(String::as_str).chain(examples) {
        let run = folder.pipe(file, "gadgets --verify -", 0);
        assert!(run.out.starts_with("standard input: holds in ") && run.err.is_empty(), "{run:?}");
    }
}

#[test]
fn each_file_is_judged_and_the_worst_gives_the_exit_code() {
    let folder = or_and_impostor();
    let run = folder.run("gadgets --verify paper.cnf and.gadget or.gadget", 3);
    let expected = "and.gadget: FAILS: output o can leave before it is due\n    \
                    after: w comes, b2 a3\nor.gadget: holds in 20 positions\n";
    assert_eq!(run.out, expected);
    assert!(run.err.contains("paper.cnf: line 1: expected the header"), "{}", run.err);
    folder.run("gadgets --verify or.gadget missing.gadget", 1);
    let run = folder.run("gadgets --verify or.gadget --timeout 0", 4);
    assert_eq!(run.out, "or.gadget: undecided: out of time\n");
}

#[test]
fn a_search_ends_with_a_gadget_with_none_or_with_what_it_ruled_out() {
    let folder = or_and_impostor();
    let found = folder.run("gadgets --smallest or.gadget --box 3x3", 0).out;
    assert!(found.starts_with("# 7 stones, the fewest in a box of 3x3 and 2 colors\n"), "{found}");
    folder.pipe(&found, "gadgets --verify -", 0);

    let none = folder.run("gadgets --smallest or.gadget --box 2x4", 20).out;
    assert_eq!(none, "# none exists in a box of 2x4 and 2 colors\n");
    let unknown = folder.run("gadgets --smallest or.gadget --timeout 0", 4).out;
    assert_eq!(unknown, "# unknown, out of time: at least 3 stones in any box and 2 colors\n");

    let and = "boxoff gadget 1\nin w west\nin e east\nout o south = w & e";
    assert!(folder.pipe(and, "gadgets --smallest -", 0).out.starts_with("# 5 stones"));
    assert!(folder.pipe(and, "gadgets --smallest - --colors 3", 0).out.starts_with("# 3 stones"));
}

#[test]
fn a_file_is_drawn_with_its_plays_or_with_its_flaw() {
    let folder = or_and_impostor();
    let shows = |args: &str, text: &str| {
        let svg = folder.run(&format!("render --gadget {args}"), 0).out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        document.descendants().any(|node| node.text().is_some_and(|it| it.trim() == text))
    };
    assert!(shows("or.gadget", "o = w ∨ e") && shows("or.gadget", "Moves for the order e, w"));
    assert!(shows("and.gadget", "The play that fails"));
    assert!(!shows("or.gadget", "The play that fails"));
    // A built-in name goes before a file.
    folder.write("or", folder.read("and.gadget"));
    assert!(shows("OR", "OR gadget") && shows("./or", "o = w ∧ e"));
    folder.run("render --gadget missing.gadget", 1);
}

#[test]
fn flags_of_different_tasks_are_usage_errors() {
    let folder = or_and_impostor();
    for args in [
        "gadgets or.gadget",
        "gadgets --export xor",
        "gadgets --export or --verify",
        "gadgets --export or or.gadget",
        "gadgets --export or --box 3x3",
        "gadgets --verify --timeout 1",
        "gadgets --verify or.gadget --colors 3",
        "gadgets --box 3x3",
        "gadgets --smallest or.gadget and.gadget",
        "gadgets --smallest or.gadget --box 0x3",
        "gadgets --smallest or.gadget --colors 27",
        "render --gadget or.gadget --color red",
        "render --gadget or.gadget -o or.html",
    ] {
        folder.run(args, 2);
    }
}
