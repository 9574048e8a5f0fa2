//! Variations on our constructions are judged by their boards alone.

#[path = "../../examples/bench/solver/variations.rs"]
#[expect(dead_code, reason = "the benchmark's formulas")]
mod benchmarked;

use std::time::Duration;

use boxoff::Deadline;
use boxoff::formula::Formula;
use boxoff::game::{Board, Stone};
use boxoff::reduce::{Layout, Reducer, Reduction};
use boxoff::verify::verify;

use crate::attempts::*;

struct Variation<F>(F);

impl<F: Fn(&Formula) -> Vec<Stone>> Reducer for Variation<F> {
    fn lay_out(&self, formula: &Formula) -> boxoff::Result<Box<dyn Layout>> {
        let stones = self.0(formula);
        let end = |at: fn(&Stone) -> u32| stones.iter().map(at).max().unwrap() + 1;
        Ok(Box::new(Board::new(end(|it| it.cell.x), end(|it| it.cell.y), stones)?))
    }
}

/// Asserts on how many literals the variation first fails, if it is unsound, and that no formula
/// on the way is undecided. A sound one is taken up to 2 literals.
fn judge(name: &str, stones: impl Fn(&Formula) -> Vec<Stone>, fails_on: Option<usize>) {
    let variation = Variation(stones);
    let agrees = |formula| {
        let reduction = Reduction::new(&variation, formula).unwrap();
        // This deadline only keeps a lost method from hanging the test.
        let report = verify(&reduction, &Deadline::after(Duration::from_secs(600))).unwrap();
        report.agrees().unwrap_or_else(|| panic!("{name}: {report}\n{}", reduction.formula()))
    };
    let fails = |&literals: &usize| !Formula::all(literals).unwrap().into_iter().all(agrees);
    assert_eq!((0..=fails_on.unwrap_or(2)).find(fails), fails_on, "{name}");
    let four_clauses = "1 2 0 1 -2 0 -1 2 0 -1 -2 0".parse().unwrap();
    assert!(agrees(four_clauses) || fails_on.is_some(), "{name}");
}

#[test]
fn sound_attempts_agree() {
    judge("staircase", staircase, None);
    judge("low pacer", low_pacer, None);
    judge("green pacer", green_pacer, None);
    judge("mirrored queue", mirrored_queue, None);
    judge("painted walls", painted_walls, None);
    judge("checkered fill", checkered_fill, None);
}

#[test]
fn unsound_attempts_are_caught() {
    judge("no pacer", no_pacer, Some(1));
    judge("one row a literal", one_row_a_literal, Some(4));
    judge("no walls", no_walls, Some(2));
    judge("two-color compact", two_color_compact, Some(1));
    judge("red fill", red_fill, Some(1));
    judge("tight fill", tight_fill, Some(0));
}

#[test]
fn so_it_is_with_the_variations_of_the_benchmark() {
    for (name, stones) in benchmarked::ALL {
        judge(name, |formula| stones(formula).unwrap(), (name == "short words").then_some(2));
    }
}
