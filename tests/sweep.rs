//! Both constructions through one harness: each board must agree with its formula's truth table.

use boxoff::Deadline;
use boxoff::formula::{Formula, Lit, Var};
use boxoff::reduce::Construction;
use boxoff::verify::{Report, cross_check, verify};

/// Asserts agreement, and returns whether the formula is satisfiable.
fn agrees(formula: &Formula, report: &Report) -> bool {
    let assignment = |bits: u32| {
        (1..=5).map(move |n| Var::from_dimacs(n).unwrap().lit(bits >> (n - 1) & 1 == 1))
    };
    let satisfiable =
        (0..32).any(|bits| formula.falsified_clause(&assignment(bits).collect()).is_none());
    assert_eq!(
        (report.agrees(), report.satisfiable),
        (Some(true), Some(satisfiable)),
        "{formula}{report}"
    );
    satisfiable
}

#[test]
fn every_formula_on_two_variables() {
    let clauses: [&[i32]; 8] = [&[1], &[-1], &[2], &[-2], &[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    for &construction in Construction::ALL.iter() {
        for set in 0..256 {
            let chosen = (0..8).filter(|i| set >> i & 1 == 1).map(|i| clauses[i]);
            let formula: Formula =
                chosen.map(|clause| clause.iter().map(|&n| Lit::from_dimacs(n).unwrap())).collect();
            agrees(
                &formula,
                &verify(&construction.reduce(formula.clone()), &Deadline::never()).unwrap(),
            );
        }
    }
}

#[test]
fn random_formulas_of_which_about_half_are_unsatisfiable() {
    for &construction in Construction::ALL.iter() {
        let results =
            (0..300).map(|seed| cross_check(construction, seed, &Deadline::never()).unwrap());
        let satisfiable = results.filter(|(formula, report)| agrees(formula, report)).count();
        assert!((120..=180).contains(&satisfiable), "{satisfiable} of 300 are satisfiable");
    }
}
