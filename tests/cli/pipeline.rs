//! A formula through `size`, `reduce`, `witness`, `check` and `decode`.

use crate::support::Folder;

#[test]
fn the_example_makes_the_round_trip_in_every_format() {
    let folder = Folder::new();
    for (construction, size) in [
        ("paper", "stones 3134\nwidth 243\nheight 101\ncolors 4\n"),
        ("compact", "stones 174\nwidth 35\nheight 104\ncolors 3\n"),
        ("dealt --colors 3", "stones 26874\nwidth 13437\nheight 2\ncolors 3\n"),
    ] {
        let cnf = format!("paper.cnf --construction {construction}");
        assert_eq!(folder.run(&format!("size {cnf}"), 0).out, size);
        assert_eq!(folder.run(&format!("witness {cnf} -o moves"), 0).err, "");
        for format in ["sparse", "grid", "json"] {
            assert_eq!(folder.run(&format!("reduce {cnf} --format {format} -o board"), 0).err, "");
            folder.run("check board moves", 0);
        }
        assert_eq!(folder.run(&format!("decode {cnf} moves"), 0).out, "s SATISFIABLE\nv 1 2 0\n");
    }
}

#[test]
fn an_unsatisfiable_formula_has_no_witness() {
    let folder = Folder::new();
    folder.run("witness contradiction.cnf -o moves", 20);
    assert!(!folder.path("moves").exists());
}

#[test]
fn a_model_chooses_the_solution_and_variables_keep_their_numbers() {
    let folder = Folder::new();
    folder.write("f.cnf", "p cnf 7 2\n2 5 0\n-2 -5 0\n");
    for (model, values) in
        [("v 2 0", "v -1 2 -3 -4 -5 -6 -7 0"), ("SAT\n5 0", "v -1 -2 -3 -4 5 -6 -7 0")]
    {
        let moves = folder.pipe(model, "witness f.cnf --model -", 0).out;
        assert!(folder.pipe(&moves, "decode f.cnf -", 0).out.contains(values));
    }
    let refusal = folder.pipe("v 2 5 0", "witness f.cnf --model -", 1).err;
    assert_eq!(refusal, "error: standard input: the assignment falsifies clause 2 (-2 -5)\n");
}

#[test]
fn outside_solvers_models_are_read() {
    let folder = Folder::new();
    if let Some(cadical) = folder.outside("cadical", "paper.cnf") {
        folder.pipe(&cadical.out, "witness paper.cnf --model -", 0);
    }
    if folder.outside("minisat", "paper.cnf result").is_some() {
        folder.run("witness paper.cnf --model result", 0);
    }
}

#[test]
fn decode_takes_nothing_but_a_whole_solution() {
    let folder = Folder::new();
    let moves = folder.run("witness paper.cnf", 0).out;
    let (all_but_last, _) = moves.trim_end().rsplit_once('\n').unwrap();
    assert!(folder.pipe(all_but_last, "decode paper.cnf -", 3).err.contains("2 stones remain"));
    assert!(
        folder.pipe(&moves, "decode paper.cnf - --construction compact", 3).err.contains("line 1")
    );
    folder.pipe(&format!("{moves}oops 1\n"), "decode paper.cnf -", 1);
}

#[test]
fn a_board_past_the_limit_is_refused_with_its_size_and_a_way_out() {
    let folder = Folder::new();
    let clauses: String = (1..=3_000).map(|var| format!("{var} -{} 0\n", var + 1)).collect();
    folder.write("big.cnf", format!("p cnf 3001 3000\n{clauses}"));
    let size = folder.run("size big.cnf", 0).out;
    let stones = size.split_whitespace().nth(1).unwrap();
    for command in
        ["reduce big.cnf -o out", "witness big.cnf -o out", "decode big.cnf -", "verify big.cnf"]
    {
        let refusal = folder.run(command, 1).err;
        assert!(
            refusal.contains(stones) && refusal.contains("--construction compact"),
            "{refusal}"
        );
    }
    assert!(
        folder
            .run("reduce big.cnf --construction compact --format grid -o out", 1)
            .err
            .contains("sparse")
    );
    assert!(!folder.path("out").exists());
    folder.run("reduce paper.cnf --max-stones 3133", 1);
    folder.run("reduce paper.cnf --max-stones 3134", 0);
}

#[test]
fn a_refusal_offers_only_what_works() {
    let folder = Folder::new();
    let chain = |n: u32| (1..=n).map(|var| format!("{var} -{} 0\n", var + 1)).collect::<String>();
    folder.write("big.cnf", chain(2_000));
    folder.write("long.cnf", chain(300));
    for (command, flags, offer) in [
        ("verify paper.cnf --max-stones 9999", "--fill", "; --construction queue --fill needs"),
        ("verify paper.cnf --max-stones 999", "--colors 2 --fill", "--colors 25 --fill needs"),
        ("verify paper.cnf --max-stones 200", "--fill", "without --fill, --construction compact"),
        ("verify paper.cnf --max-stones 20", "", "; --construction queue --colors 26 needs"),
        ("reduce big.cnf -o out --max-stones 9999999", "--colors 2 --fill", "; without --fill, "),
        ("render --formula long.cnf -o out.html", "", "--construction compact needs"),
    ] {
        let error = folder.run(&format!("{command} {flags}"), 1).err;
        assert!(error.contains(offer), "{error}");
        // No flag lifts the limit on all boards.
        assert_eq!(error.contains("--max-stones"), !error.contains("too large for a"), "{error}");
        let offered =
            &error[error.rfind("--construction").unwrap()..error.rfind(" needs").unwrap()];
        folder.run(&format!("{command} {offered}"), 0);
    }
    for hopeless in ["verify paper.cnf --max-stones 19", "render --formula big.cnf"] {
        let error = folder.run(hopeless, 1).err;
        assert!(!error.contains("--construction"), "{error}");
    }
}

#[test]
fn decode_names_the_flags_of_the_board_that_the_moves_solve() {
    let folder = Folder::new();
    let designs = ["paper", "compact", "queue", "queue --colors 4", "queue --colors 3 --fill"];
    let designs = designs.map(|design| format!("--construction {design}"));
    for made in &designs {
        let moves = folder.run(&format!("witness paper.cnf {made}"), 0).out;
        for given in designs.iter().filter(|&given| given != made) {
            let error = folder.pipe(&moves, &format!("decode paper.cnf - {given}"), 3).err;
            assert!(error.ends_with(&format!("decode them with {made}\n")), "{error}");
        }
    }
    let moves = folder.run("witness paper.cnf --construction compact", 0).out;
    let error = folder.pipe(&moves, "decode paper.cnf - --max-stones 999", 1).err;
    assert!(error.ends_with("decode them with --construction compact\n"), "{error}");
    let backward: String = moves.lines().rev().flat_map(|line| [line, "\n"]).collect();
    for no_solution in [backward, moves + "oops 1\n"] {
        let error = folder.pipe(&no_solution, "decode paper.cnf -", 3).err;
        assert!(error.ends_with("the moves may be for another\n"), "{error}");
    }
    #[cfg(unix)]
    crate::support::finish(folder.shell("yes a1 a1 | \"$0\" decode paper.cnf -"), 3);
}

#[test]
fn errors_and_warnings_name_the_file_and_line() {
    let folder = Folder::new();
    folder.write("bad.cnf", "p cnf 2 1\n1 two 0\n");
    assert_eq!(
        folder.run("size bad.cnf", 1).err,
        "error: bad.cnf: line 2: \"two\" is not an integer literal\n  | 1 two 0\n  |   ^^^\n"
    );
    folder.write("odd.cnf", "p cnf 1 1\n1 2 0\n");
    assert!(folder.run("size odd.cnf", 0).err.starts_with("warning: odd.cnf: line 2: "));
    folder.run("size", 2);
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new();
    let (help, completions) = (folder.run("--help", 0).out, folder.run("completions bash", 0).out);
    let list = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands = list
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"reduce"));
    for command in commands {
        assert!(folder.run(&format!("{command} --help"), 0).out.contains("Examples:"), "{command}");
        assert!(completions.contains(command));
    }
}
