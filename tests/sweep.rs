//! Every construction in the list through one harness: each board must agree with its formula's
//! truth table. `BOXOFF_SWEEP` sets the number of random formulas, for a longer run.

use boxoff::Deadline;
use boxoff::formula::{Formula, Lit, Var};
use boxoff::reduce::{Construction, Filled, Reducer, Reduction};
use boxoff::verify::{Report, cross_check_with, verify};

/// Each construction with each of 2, 3, 4, 5 and 26 colors that it takes, bare and filled, and the
/// share of the formulas that it gets: one in so many. Filled boards are large.
fn designs() -> Vec<(String, Box<dyn Reducer>, usize)> {
    let mut designs: Vec<(String, Box<dyn Reducer>, usize)> = Vec::new();
    for construction in Construction::ALL {
        let least = *construction.colors().start();
        for colors in [least].into_iter().chain([3, 5, 26].into_iter().filter(|&it| it > least)) {
            let Ok(reducer) = construction.with_colors(colors) else { continue };
            let name = format!("{construction} in {colors} colors");
            designs.push((name.clone(), Box::new(reducer.clone()), 1));
            designs.push((name + ", filled", Box::new(Filled(reducer)), 20));
        }
    }
    designs
}

/// Asserts agreement, and returns whether the formula is satisfiable.
fn agrees(design: &str, formula: &Formula, report: &Report) -> bool {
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

fn check(design: &str, reducer: &dyn Reducer, formula: Formula) {
    let reduction = Reduction::new(reducer, formula).unwrap();
    agrees(design, reduction.formula(), &verify(&reduction, &Deadline::never()).unwrap());
}

#[test]
fn every_formula_on_two_variables() {
    let clauses: [&[i32]; 8] = [&[1], &[-1], &[2], &[-2], &[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    let is_long = std::env::var_os("BOXOFF_SWEEP").is_some();
    for (design, reducer, share) in designs() {
        for set in (0..256).step_by(if is_long { 1 } else { share.min(7) }) {
            let chosen = (0..8).filter(|i| set >> i & 1 == 1).map(|i| clauses[i]);
            let lits = chosen.map(|clause| clause.iter().map(|&n| Lit::from_dimacs(n).unwrap()));
            check(&design, &reducer, lits.collect());
        }
    }
}

#[test]
fn empty_clauses_tautologies_wide_clauses_and_unused_variables() {
    for (design, reducer, _) in designs() {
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
            check(&design, &reducer, text.parse().unwrap());
        }
    }
}

#[test]
fn random_formulas_of_which_about_half_are_unsatisfiable() {
    let count = std::env::var("BOXOFF_SWEEP").map_or(300, |count| count.parse().unwrap());
    for (design, reducer, share) in designs() {
        let results = (0..count / share as u64).filter_map(|seed| {
            match cross_check_with(&reducer, seed, &Deadline::never()) {
                Err(boxoff::Error::NoColorLeft) => None,
                result => Some(result.unwrap()),
            }
        });
        let answers: Vec<_> = results.map(|it| agrees(&design, &it.0, &it.1)).collect();
        let (yes, all) = (answers.iter().filter(|&&yes| yes).count(), answers.len());
        println!("{design}: {all} agree, {yes} satisfiable");
        let band = if share == 1 { 2 * all / 5..=3 * all / 5 } else { 1..=all - 1 };
        assert!(band.contains(&yes), "{design}: {yes} of {all} are satisfiable");
    }
}
