//! Every design through one harness: each board must agree with its formula's truth table.
//! `BOXOFF_SWEEP` sets the number of random formulas, for a longer run that samples less.

use boxoff::Deadline;
use boxoff::formula::{Formula, Lit, Var};
use boxoff::reduce::{Design, Reduction};
use boxoff::verify::{Report, cross_check_with, verify};

/// Each design with 2, 3, 4, 5 or 26 colors.
fn designs() -> impl Iterator<Item = Design> {
    Design::all().filter(|design| matches!(design.colors(), 2..=5 | 26))
}

fn is_long() -> bool {
    std::env::var_os("BOXOFF_SWEEP").is_some()
}

/// Whether even the smallest formula gets thousands of stones, so that a refutation takes seconds.
fn is_costly(design: Design) -> bool {
    Reduction::new(&design.with_fill(false), Formula::default()).unwrap().size().stones > 2000
}

/// Asserts agreement, and returns whether the formula is satisfiable.
fn agrees(design: Design, formula: &Formula, report: &Report) -> bool {
    let assignment = |bits: u32| {
        (1..=8).map(move |n| Var::from_dimacs(n).unwrap().lit(bits >> (n - 1) & 1 == 1))
    };
    let satisfiable =
        (0..256).any(|bits| formula.falsified_clause(&assignment(bits).collect()).is_none());
    assert_eq!(
        (report.agrees(), report.satisfiable),
        (Some(true), Some(satisfiable)),
        "{design}\n{formula}{report}"
    );
    satisfiable
}

/// A costly design gets no more than two variables, and no more than two clauses but in a long run
/// with two colors.
fn check(design: Design, formula: Formula) {
    let is_short = formula.clauses().len() <= 2 || is_long() && design.colors() == 2;
    let is_small = formula.variables().len() <= 2 && is_short;
    if is_small || !is_costly(design) {
        let reduction = Reduction::new(&design, formula).unwrap();
        agrees(design, reduction.formula(), &verify(&reduction, &Deadline::never()).unwrap());
    }
}

#[test]
fn the_sweep_has_the_designs_that_the_manual_names() {
    let swept = designs().filter(|&design| !is_costly(design)).map(|design| design.to_string());
    let swept: Vec<_> = swept.collect();
    let queues = [3, 4, 5, 26].map(|colors| format!("queue --colors {colors}"));
    for name in queues.iter().map(String::as_str).chain(["paper", "compact", "queue"]) {
        for fill in ["", " --fill"] {
            assert!(swept.contains(&format!("--construction {name}{fill}")), "{name}{fill}");
        }
    }
}

#[test]
fn every_formula_on_two_variables() {
    let clauses: [&[i32]; 8] = [&[1], &[-1], &[2], &[-2], &[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    for design in designs() {
        for set in (0..256).step_by(if design.is_filled() && !is_long() { 7 } else { 1 }) {
            let chosen = (0..8).filter(|i| set >> i & 1 == 1).map(|i| clauses[i]);
            let lits = chosen.map(|clause| clause.iter().map(|&n| Lit::from_dimacs(n).unwrap()));
            check(design, lits.collect());
        }
    }
}

#[test]
fn empty_clauses_tautologies_wide_clauses_and_unused_variables() {
    for design in designs() {
        for text in [
            "p cnf 0 0",
            "0",
            "0 0",
            "1 2 0 0 -1 0",
            "1 -1 0",
            "1 -1 0 2 2 0 -2 0",
            "1 2 3 4 5 6 7 8 0",
            "1 2 3 4 5 0 -1 0 -2 0 -3 0 -4 0 -5 0",
            "p cnf 8 2\n7 0 -3 -7 0",
        ] {
            check(design, text.parse().unwrap());
        }
    }
}

#[test]
fn random_formulas_of_which_about_half_are_unsatisfiable() {
    let count = std::env::var("BOXOFF_SWEEP").map_or(300, |count| count.parse().unwrap());
    for design in designs().filter(|&design| !is_costly(design)) {
        let share = if design.is_filled() { 20 } else { 1 };
        let results = (0..count / share).filter_map(|seed| {
            match cross_check_with(&design, seed, &Deadline::never()) {
                Err(boxoff::Error::NoColorLeft) => None,
                result => Some(result.unwrap()),
            }
        });
        let answers: Vec<_> = results.map(|it| agrees(design, &it.0, &it.1)).collect();
        let (yes, all) = (answers.iter().filter(|&&yes| yes).count(), answers.len());
        println!("{design}: {all} agree, {yes} satisfiable");
        let band = if share == 1 { 2 * all / 5..=3 * all / 5 } else { 1..=all - 1 };
        assert!(band.contains(&yes), "{design}: {yes} of {all} are satisfiable");
    }
}
