use crate::support::Folder;

#[test]
fn a_deal_without_a_seed_names_the_one_it_used() {
    let folder = Folder::new();
    let first = folder.run("deal 12x8", 0);
    let seed = first.err.trim().strip_prefix("dealt 12x8c4 with ").unwrap();
    let again = folder.run(&format!("deal 12x8 {seed}"), 0);
    assert_eq!((again.out, again.err), (first.out, String::new()));
}

#[test]
fn a_solvable_deal_is_solvable_where_a_plain_one_is_not() {
    let folder = Folder::new();
    for (flag, code) in [("", 20), ("--solvable", 10)] {
        let board = folder.run(&format!("deal 12x8 --colors 12 --seed 1 {flag}"), 0).out;
        folder.pipe(&board, "solve -", code);
    }
}

#[test]
fn an_impossible_request_names_its_cause() {
    for (args, code, cause) in [
        ("deal 5x5", 1, "25 cells, but stones come in pairs"),
        ("deal 0x4", 1, "needs at least 2"),
        ("deal 2x2 --colors 3", 1, "from 1 to 2 colors"),
        ("deal 20x20 --colors 27", 1, "from 1 to 26 colors"),
        ("deal 100000x100000", 1, "at most 4000000"),
        ("deal 8by6", 2, "such as 8x6"),
    ] {
        let run = Folder::new().run(args, code);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}
