//! A stored solution depends on the layout, so these must never change.

use itertools::Itertools;

use super::{designs, edge_cases, example, reduce};
use crate::formula::{Formula, Var};
use crate::game::Format;
use crate::reduce::{Construction, Reducer, Reduction};

fn grid(reducer: &dyn Reducer, formula: Formula) -> String {
    let mut text = Vec::new();
    Reduction::new(reducer, formula).unwrap().write(Format::Grid, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn small_boards() {
    let five_colors = Construction::Queue.with_colors(5).unwrap();
    insta::assert_snapshot!("paper", grid(&Construction::Paper, Formula::of(&[&[1], &[-1]])));
    insta::assert_snapshot!("compact", grid(&Construction::Compact, example()));
    insta::assert_snapshot!("compact_no_clauses", grid(&Construction::Compact, Formula::default()));
    insta::assert_snapshot!("queue", grid(&Construction::Queue, Formula::of(&[&[1]])));
    insta::assert_snapshot!("queue_five_colors", grid(&five_colors, example()));
    insta::assert_snapshot!(
        "queue_filled",
        grid(&five_colors.with_fill(true), Formula::of(&[&[1]]))
    );
}

/// FNV-1a over the stones, since the standard library's hashes may change.
fn fingerprint(reduction: &Reduction) -> String {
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

/// One file for each construction in the list, so a new one fails here until it is pinned.
#[test]
fn fingerprints() {
    let formulas = edge_cases().into_iter().chain((1..=16).map(seeded)).collect_vec();
    for (construction, designs) in &designs().chunk_by(|design| design.construction()) {
        let mut lines = Vec::new();
        for design in designs {
            lines.push(format!(
                "{} colors{}",
                design.colors(),
                if design.is_filled() { ", filled" } else { "" }
            ));
            for (formula, number) in formulas.iter().zip(1..) {
                let reduction =
                    reduce(design, formula, if design.is_filled() { 50_000 } else { 250_000 });
                lines.extend(
                    reduction.map(|it| format!("  formula {number}: {}", fingerprint(&it))),
                );
            }
        }
        insta::assert_snapshot!(format!("fingerprints_{construction}"), lines.join("\n"));
    }
}
