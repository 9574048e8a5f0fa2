//! `boxoff render --handout` and `--answers`.

use itertools::Itertools;
use roxmltree::Document;

use crate::render::{size, texts};
use crate::support::Folder;

const EXAMPLE: &str = "paper.cnf --construction queue --colors 5";

/// The moves that an answer sheet lists after this heading.
fn listed(svg: &str, heading: &str) -> Vec<(usize, String)> {
    let texts = texts(svg).into_iter().skip_while(|text| text != heading).skip(2);
    let entry =
        |(number, text): (String, String)| Some((number.strip_suffix('.')?.parse().ok()?, text));
    texts.tuples().map_while(entry).collect()
}

fn assert_fits_a4_and_letter(svg: &str) {
    let [width, height] = size(svg);
    let millimeters = |pixels: f64| pixels * 25.4 / 96.0 + 20.0;
    assert!(millimeters(width.min(height)) <= 210.0 && millimeters(width.max(height)) <= 279.4);
    for text in Document::parse(svg).unwrap().descendants().filter(|it| it.has_tag_name("text")) {
        let [x, y] = ["x", "y"].map(|name| text.attribute(name).unwrap().parse::<f64>().unwrap());
        assert!(
            (10.0..width - 10.0).contains(&x) && (10.0..height - 10.0).contains(&y),
            "{text:?}"
        );
    }
}

#[test]
fn a_handout_names_every_row_and_column_and_hints_at_nothing() {
    let folder = Folder::new();
    folder.run(&format!("reduce {EXAMPLE} -o board.txt"), 0);
    let svg = folder.run(&format!("render --formula {EXAMPLE} --handout"), 0).out;
    assert_eq!(svg, folder.run("render board.txt --handout", 0).out);
    let mut names = ('a'..='t').map(String::from).chain((1..=11).map(|row| row.to_string()));
    assert!(names.all(|name| texts(&svg).contains(&name)));
}

#[test]
fn sheets_fit_the_paper_up_to_the_limit_and_are_refused_past_it() {
    let folder = Folder::new();
    for deal in ["8x6", "15x12", "33x36", "47x22"] {
        folder.run(&format!("deal {deal} --solvable --seed 1 -o board.txt"), 0);
        assert_fits_a4_and_letter(&folder.run("render board.txt --handout", 0).out);
    }
    for (width, height) in [(2, 1), (8, 6), (32, 36), (46, 23), (46, 2), (2, 36)] {
        folder.write("board.txt", ("R".repeat(width) + "\n").repeat(height));
        assert_fits_a4_and_letter(&folder.run("render board.txt --answers", 0).out);
    }
    for flags in ["--colors 4", "--colors 5", "--colors 5 --fill"] {
        let args = format!("render --formula paper.cnf --construction queue {flags} --answers");
        assert_fits_a4_and_letter(&folder.run(&args, 0).out);
    }
    for deal in ["34x24", "48x2", "2x38"] {
        folder.run(&format!("deal {deal} --seed 1 -o board.txt"), 0);
        let run = folder.run("render board.txt --answers", 1);
        assert!(run.err.contains("33 x 36, or 47 x 23 sideways") && run.out.is_empty(), "{run:?}");
    }
}

#[test]
fn a_refusal_names_flags_that_work() {
    let folder = Folder::new();
    for flags in ["", "--construction compact", "--construction queue", "--fill"] {
        let run = folder.run(&format!("render --formula paper.cnf {flags} --handout"), 1);
        let offer = run.err.split_once("it fits with ").unwrap().1;
        assert!(offer.starts_with("--construction queue --colors 4"), "{run:?}");
        folder.run(&format!("render --formula paper.cnf {offer} --handout"), 0);
    }
    let run = folder.run("render --formula pigeons.cnf --handout", 1);
    assert!(run.err.contains("take a shorter formula"), "{run:?}");
}

#[test]
fn the_listed_moves_clear_the_board() {
    let folder = Folder::new();
    folder.run("deal 8x6 --solvable --seed 1 -o board.txt", 0);
    let svg = folder.run("render board.txt --answers", 0).out;
    let lists = ["The moves that decide.", "Clean-up."].map(|heading| listed(&svg, heading));
    assert!(lists.iter().all(|list| !list.is_empty()));
    folder.write("moves.txt", lists.concat().into_iter().map(|(_, text)| text).join("\n"));
    folder.run("check board.txt moves.txt", 0);
    assert_eq!(folder.run("render board.txt --answers --moves moves.txt", 0).out, svg);
}

#[test]
fn a_formula_is_decided_by_its_lids_and_first_tokens() {
    let folder = Folder::new();
    let svg = folder.run(&format!("render --formula {EXAMPLE} --answers"), 0).out;
    let deciding = listed(&svg, "The moves that decide.");
    assert_eq!(deciding[1], (2, "e8 l11 (lid: x₂)".into()));
    assert_eq!((deciding.len(), listed(&svg, "Clean-up.").len()), (5, 5));
    assert!(svg.contains("true: x₁, x₂"));
}

#[test]
fn no_answer_is_made_up() {
    let folder = Folder::new();
    folder.write("crossed.txt", "RB\nBR\n");
    for subject in ["crossed.txt", "--formula contradiction.cnf --construction queue --colors 9"] {
        let run = folder.run(&format!("render {subject} --answers"), 0);
        assert!(
            run.out.contains("It cannot be cleared: ") && run.err.contains("cannot be cleared")
        );
    }
    folder.run("deal 15x12 --seed 1 -o board.txt", 0);
    folder.write("out.svg", "old");
    let run = folder.run("render board.txt --answers --timeout 0 -o out.svg", 4);
    assert!(run.err.contains("unknown") && folder.read("out.svg") == "old", "{run:?}");
    folder.write("row.txt", "RRBB\n");
    let run = folder.pipe("a1 b1\n", "render row.txt --answers --moves -", 1);
    assert!(run.err.contains("2 stones") && run.out.is_empty(), "{run:?}");
}

#[test]
fn flags_that_would_spoil_an_exercise_are_usage_errors() {
    let folder = Folder::new();
    for args in [
        "--formula paper.cnf --handout --answers",
        "--formula paper.cnf --handout --bare",
        "--formula paper.cnf --handout --model paper.cnf",
        "--formula paper.cnf --handout --timeout 1",
        "--formula paper.cnf --answers --hide-barriers",
        "--formula paper.cnf --answers -o out.html",
        "--formula paper.cnf --timeout 1",
        "--gadget or --handout",
    ] {
        folder.run(&format!("render {args}"), 2);
    }
}
