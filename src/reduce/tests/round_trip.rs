//! Formula to board, assignment to solution and back.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{designs, edge_cases, example, models, reduce};
use crate::formula::{Formula, Lit, Var};
use crate::game::{Cell, Color};
use crate::reduce::Construction;

fn formulas() -> impl Strategy<Value = Formula> {
    let lit = (0..5usize, any::<bool>()).prop_map(|(at, sign)| Var::from_index(2 * at).lit(sign));
    let width = prop_oneof![1 => Just(0), 60 => 1..=3usize, 20 => 4..=6usize];
    let clause = width.prop_flat_map(move |width| prop::collection::vec(lit.clone(), width));
    prop::collection::vec(clause, 0..10).prop_map(Formula::from_iter)
}

fn round_trip(formula: &Formula) {
    for design in designs() {
        let Some(reduction) = reduce(design, formula, 10_000) else { continue };
        let (board, context) = (reduction.board().unwrap(), format!("{design}\n{formula}"));
        let size = reduction.size();
        assert_eq!(size, board.size(), "{context}");
        assert!(size.colors <= design.colors() + usize::from(design.is_filled()), "{context}");
        let is_covered = size.stones == size.width * size.height;
        assert_eq!(is_covered, design.with_fill(true) == design, "{context}");
        let has_key = reduction.key().is_ok_and(|key| board.get(key).is_some());
        assert_eq!(has_key, design.construction() != Construction::Dealt, "{context}");
        assert!(board.stones().any(|stone| stone.cell.x == board.width() - 1));
        assert!(board.stones().any(|stone| stone.cell.y == board.height() - 1));
        for model in models(formula).take(3) {
            let decoded = reduction.decode_on(&board, reduction.witness(&model).unwrap());
            let decoded = decoded.unwrap_or_else(|error| panic!("{error}: {context}")).unwrap();
            assert_eq!(formula.falsified_clause(&decoded), None);
            // A compact board forgets the value of a variable that no clause needs.
            assert!(
                design.construction() == Construction::Compact || decoded == model,
                "{context}"
            );
        }
    }

    let distinct = |clause: &[Lit]| clause.iter().unique().count();
    let (n, m) = (formula.variables().len(), formula.clauses().len());
    let occurrences: usize = formula.clauses().map(distinct).sum();
    let stones = if m == 0 { 8 } else { 46 * n + 10 * m + 8 * occurrences + 4 };
    let size = Construction::Compact.reduce(formula.clone()).size();
    assert_eq!((size.stones, size.colors), (stones as u64, 3));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_formulas_make_the_round_trip(formula in formulas()) {
        round_trip(&formula);
    }
}

#[test]
fn edge_cases_make_the_round_trip() {
    edge_cases().iter().for_each(round_trip);
}

#[test]
fn the_example_has_its_known_measurements() {
    let paper = Construction::Paper.reduce(example());
    let board = paper.board().unwrap();
    assert_eq!((board.len(), board.width(), board.height()), (3134, 243, 101));
    assert_eq!(paper.key().unwrap(), Cell::new(126, 50));
    let counts = [(Color::BLUE, 48), (Color::BLACK, 1518), (Color::RED, 50), (Color::WHITE, 1518)];
    assert_eq!(board.color_counts(), counts);

    let compact = Construction::Compact.reduce(example());
    let (board, key) = (compact.board().unwrap(), compact.key().unwrap());
    assert_eq!((board.len(), board.width(), board.height()), (174, 35, 104));
    let lock = board.stones().filter(|stone| stone.cell.x == key.x && stone.cell.y >= key.y);
    assert_eq!(lock.map(|stone| stone.color).join(""), "GRRRBRRRGRBRGRGBGBG");
}

#[test]
fn lopsided_formulas_make_the_round_trip() {
    let lit = |index: usize| Var::from_index(index).lit(true);
    let one_wide_clause = [(0..3000).map(lit)].into_iter().collect();
    let one_frequent_literal = std::iter::repeat_n([lit(0)], 3000).collect();
    let model = [lit(0)].into_iter().collect();
    for (construction, formula) in [
        (Construction::Queue, Formula::clone(&one_wide_clause)),
        (Construction::Queue, Formula::clone(&one_frequent_literal)),
        (Construction::Compact, one_wide_clause),
        (Construction::Compact, Formula::clone(&one_frequent_literal)),
        (Construction::Paper, one_frequent_literal),
    ] {
        let reduction = construction.reduce(formula);
        assert_eq!(reduction.decode(reduction.witness(&model).unwrap()).unwrap(), model);
    }
}

#[test]
fn a_board_too_large_to_exist_is_measured_and_refused() {
    let units = (0..100_000).map(|index| [Var::from_index(index).lit(true)]).collect();
    let reduction = Construction::Paper.reduce(units);
    // 400,000 by 300,018 containers, at 17 stones each, and the borders, tail and gadgets.
    assert_eq!(reduction.size().stones / 1_000_000_000, 2040);
    assert_eq!(reduction.size().height, 3_000_181);
    assert!(matches!(reduction.key(), Err(crate::Error::TooLarge(_))));
}
