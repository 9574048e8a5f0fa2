//! A stored solution depends on the layout, so these must never change.

use itertools::Itertools;

use super::{edge_cases, example};
use crate::formula::{Formula, Var};
use crate::game::Format;
use crate::reduce::Construction;

fn grid(construction: Construction, formula: Formula) -> String {
    let mut text = Vec::new();
    construction.reduce(formula).write(Format::Grid, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn small_boards() {
    insta::assert_snapshot!("paper", grid(Construction::Paper, Formula::of(&[&[1], &[-1]])));
    insta::assert_snapshot!("compact", grid(Construction::Compact, example()));
    insta::assert_snapshot!("compact_no_clauses", grid(Construction::Compact, Formula::default()));
}

/// FNV-1a over the stones, since the standard library's hashes may change.
fn fingerprint(construction: Construction, formula: &Formula) -> String {
    let reduction = construction.reduce(formula.clone());
    let stones = reduction.stones().unwrap();
    let numbers = stones.flat_map(|it| [it.cell.x, it.cell.y, it.color.letter().into()]);
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = numbers.flat_map(u32::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, mix);
    let size = reduction.size();
    format!("{}x{} {} {hash:016x}", size.width, size.height, size.stones)
}

/// A formula with `seed` clauses, from a generator that nothing outside this file can change.
fn seeded(seed: u64) -> Formula {
    let mut state = seed;
    let mut below = |end: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % end) as usize
    };
    let clause =
        |_| (0..=below(5)).map(|_| Var::from_index(below(9)).lit(below(2) == 0)).collect_vec();
    (0..seed).map(clause).collect()
}

#[test]
fn fingerprints() {
    let line = |formula: Formula| {
        let clauses = formula.clauses().map(|clause| format!("({})", clause.iter().join(" ")));
        let [paper, compact] =
            [Construction::Paper, Construction::Compact].map(|it| fingerprint(it, &formula));
        format!("paper {paper}  compact {compact}  {}", clauses.format("")).trim_end().to_owned()
    };
    insta::assert_snapshot!(
        edge_cases().into_iter().chain((1..=16).map(seeded)).map(line).join("\n")
    );
}
