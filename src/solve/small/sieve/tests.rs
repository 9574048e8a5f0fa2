//! The sieve against brute force, and its evidence against the checker.

use std::fmt::Write;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::*;
use crate::Deadline;
use crate::evidence::{Recheck, recheck_evidence};
use crate::formula::Answer;
use crate::game::{Cell, Color, Deal, Move, Stone};
use crate::solve::finding::Proof;
use crate::solve::testing::{is_solvable, positions, recheck, tiny_board, written};
use crate::solve::{Random, refereed};

const START: &str = "c boxoff evidence 2\nc argument sieve\n";

/// A few rows of stock and a queue, a column to each stone, and at times a stray pair. Such boards
/// give Count and Support far more to strike than shuffled ones do.
fn staircase(seed: u64) -> Board {
    let mut random = Random::seed_from_u64(seed);
    let (half, colors) = (random.random_range(3..=7u32), random.random_range(2..=3));
    let mut color = 0;
    let mut stones = Vec::new();
    let mut columns = (0..half).collect_vec();
    for x in half..2 * half {
        color = (color + random.random_range(1..colors)) % colors;
        let column = columns.swap_remove(random.random_range(0..columns.len()));
        let cells = [Cell::new(x, 4), Cell::new(column, random.random_range(0..4))];
        stones.extend(cells.map(|cell| Stone::new(cell, Color::PALETTE[color])));
    }
    if random.random() {
        let color = Color::PALETTE[random.random_range(0..4)];
        let cells = [5, 6].map(|y| Cell::new(random.random_range(0..2 * half), y));
        stones.extend(cells.map(|cell| Stone::new(cell, color)));
    }
    Board::new(2 * half, 7, stones).unwrap()
}

fn boards(count: u64) -> impl Iterator<Item = Board> {
    (0..count / 2).flat_map(|seed| [tiny_board(seed), staircase(seed)])
}

/// The pairs of all solutions, by brute force.
fn used_pairs(board: &Board) -> FxHashSet<[usize; 2]> {
    let stones = board.stones().collect_vec();
    let pairs =
        (0..stones.len()).tuple_combinations().filter(|&(a, b)| stones[a].color == stones[b].color);
    let in_box = |a: usize, b: usize| -> u64 {
        let rect = Move::new(stones[a].cell, stones[b].cell).rect();
        stones.iter().positions(|stone| rect.contains(stone.cell)).map(|it| 1 << it).sum()
    };
    let pairs = pairs.map(|(a, b)| ([a, b], 1 << a | 1 << b, in_box(a, b))).collect_vec();
    let (mut won, mut used) = (FxHashSet::from_iter([0]), FxHashSet::default());
    for position in positions(board).into_iter().sorted_unstable() {
        for &(pair, ends, in_box) in &pairs {
            if position & in_box == ends && won.contains(&(position ^ ends)) {
                won.insert(position);
                used.insert(pair);
            }
        }
    }
    used
}

/// What the sieve proves, however little its rules strike. Without `rules` it only searches.
fn finding(board: &Board, rules: bool) -> Finding {
    let (bits, always) = (Bitboard::<1>::new(board), &mut || true);
    let (mut sieve, meter) = (Sieve::new(&bits), &mut Meter::new(always));
    if rules {
        sieve.sift(meter).unwrap();
    }
    search_parts(&sieve, meter).unwrap()
}

fn evidence(board: &Board, finding: Finding) -> Option<String> {
    let Proof::Unsolvable(refutation) = finding.proof? else { return None };
    Some(written(&refutation.evidence(board, &Deadline::never()).unwrap()))
}

/// The start of a file that keeps these pairs.
fn keeping(board: &Board, pairs: impl IntoIterator<Item = [usize; 2]>) -> String {
    let (cells, mut file) =
        (board.stones().map(|stone| stone.cell).collect_vec(), START.to_string());
    pairs
        .into_iter()
        .for_each(|[a, b]| writeln!(file, "c kept {} {}", cells[a], cells[b]).unwrap());
    file
}

#[test]
fn each_rule_alone_and_all_together_keep_every_pair_of_every_solution() {
    // On how many solvable boards each strikes something, and Count does so after Order.
    let mut strikes = [0; 5];
    for board in boards(4000) {
        let (used, bits, always) = (used_pairs(&board), Bitboard::<1>::new(&board), &mut || true);
        let meter = &mut Meter::new(always);
        for (rule, strikes) in strikes.iter_mut().enumerate() {
            let mut sieve = Sieve::new(&bits);
            if rule == 4 {
                sieve.order(meter).unwrap();
            }
            let before = sieve.pairs.len();
            [Sieve::order, Sieve::count, Sieve::support, Sieve::sift, Sieve::count][rule](
                &mut sieve, meter,
            )
            .unwrap();
            let kept: FxHashSet<_> = sieve.pairs.iter().map(|pair| pair.ends()).collect();
            assert!(used.is_subset(&kept), "rule {rule} on {board:?}");
            *strikes += usize::from(!used.is_empty() && kept.len() < before);
        }
    }
    // While all pairs of one color stand, there is nothing to count.
    let [order, count, support, all, later] = strikes;
    assert!(count == 0 && [order, support, all, later].iter().all(|&it| it > 300), "{strikes:?}");
}

#[test]
fn the_verdicts_equal_brute_force_and_their_evidence_holds() {
    let (mut cleared, mut outright, mut searched) = (0, 0, 0);
    for board in boards(4000) {
        let solvable = is_solvable(&board);
        for finding in [true, false].map(|rules| finding(&board, rules)) {
            assert_eq!(finding.proof == Some(Proof::Optimal), solvable, "{board:?}");
            assert_eq!(refereed(&board, &finding.play) == 0, solvable, "{board:?}");
            let Some(file) = evidence(&board, finding) else {
                cleared += 1;
                continue;
            };
            assert_eq!(recheck(&board, &file), Ok(Answer::Unsatisfiable), "{board:?}\n{file}");
            *(if file.contains("c position") { &mut searched } else { &mut outright }) += 1;
        }
    }
    assert!(cleared.min(outright).min(searched) > 1000, "{cleared} {outright} {searched}");
}

#[test]
fn the_checker_strikes_what_the_sieve_does_and_nothing_else() {
    let mut refused = 0;
    for board in boards(1000) {
        let (bits, always) = (Bitboard::<1>::new(&board), &mut || true);
        let mut sieve = Sieve::new(&bits);
        sieve.sift(&mut Meter::new(always)).unwrap();
        let kept = sieve.pairs.iter().map(|pair| pair.ends()).collect_vec();
        assert_eq!(
            recheck(&board, &keeping(&board, kept.clone())),
            Ok(Answer::Satisfiable(Default::default()))
        );
        // Without its only pair, a stone would just be left out of the part.
        for &pair in kept.iter().filter(|[a, _]| sieve.partners[*a].len() > 1) {
            let file = keeping(&board, kept.iter().copied().filter(|&other| other != pair));
            assert!(recheck(&board, &file).unwrap_err().contains("no rule strikes"), "{file}");
            refused += 1;
        }
        assert_eq!(recheck(&board, START).is_ok(), kept.is_empty(), "{board:?}");
    }
    assert!(refused > 3000, "{refused}");
}

/// The checker accepts more as a clause names more moves. So the strongest forgery says of a won
/// position that one of its losing moves must win.
#[test]
fn no_clause_passes_that_a_solution_breaks() {
    let mut refused = 0;
    for board in boards(400).filter(|board| board.len() <= 14 && is_solvable(board)) {
        let (bits, cells) =
            (Bitboard::<1>::new(&board), board.stones().map(|it| it.cell).collect_vec());
        let pairs = bits.pairs_over(bits.all, &Deadline::never()).unwrap();
        let mut file = keeping(&board, pairs.iter().map(|pair| [pair.a, pair.b]));
        let (mut left, mut from, mut last) = (bits.all, 1, 1);
        while !left.is_empty() {
            let (mut clause, mut winner) = (format!("-{from} "), None);
            for pair in pairs.iter().filter(|pair| pair.stands(&left)) {
                last += 1;
                writeln!(file, "c position {last} {from} {} {}", cells[pair.a], cells[pair.b])
                    .unwrap();
                let next = left - Set::from_iter([pair.a, pair.b]);
                if !is_solvable(&board.filtered(|stone, _| next.has(stone))) {
                    write!(clause, "{last} ").unwrap();
                } else if !pair.inside.meets(&left) {
                    winner = Some((next, last));
                }
            }
            let forged = recheck(&board, &format!("{file}{clause}0\n"));
            assert_eq!(forged, Err("clause 1 is not justified".into()), "{file}{clause}");
            (left, from) = winner.unwrap();
            refused += 1;
        }
        assert!(recheck(&board, &format!("{file}-{from} 0\n")).is_err(), "no stones are no loss");
    }
    assert!(refused > 300, "{refused}");
}

#[test]
fn claims_that_do_not_fit_the_board_are_refused() {
    let board = "RRB\nBGG".parse().unwrap();
    for (claims, flaw) in [
        ("c kept a1 c1", "no pair of one color"),
        ("c kept a1 a1", "no pair of one color"),
        ("c kept y9 z9", "no pair of one color"),
        ("c kept a1 b1\nc position 2 1 a1 z9", "no pair of one color"),
        ("c kept a1 b1\nc pair 1 a1 b1", "no variables for pairs"),
        ("c kept a1 b1\n0", "not justified"),
        ("c kept a1 b1\nc position 2 1 a1 b1\n2 0", "not justified"),
        ("c kept a1 b1\nc position 2 1 a1 b1\n-1 -2 0", "not justified"),
        ("1 0\n-1 0", "no rule strikes the pair a1 b1"),
    ] {
        let found = recheck(&board, &format!("{START}{claims}\n")).unwrap_err();
        assert!(found.contains(flaw), "{claims}: {found}");
    }
    let large = "40x40".parse::<Deal>().unwrap().board(0);
    assert!(recheck(&large, START).unwrap_err().contains("at most 1024"));
}

#[test]
fn the_sieve_and_its_checker_stop_when_told() {
    let board = "15x12c7".parse::<Deal>().unwrap().board(0);
    let mut turns = 0;
    let finding = decide::<3>(&board, &mut || {
        turns += 1;
        turns < 2
    });
    assert!(finding.is_none() && turns == 2);
    let check = |deadline: &Deadline| recheck_evidence(&board, START.as_bytes(), deadline).unwrap();
    for limit in [10, 5000] {
        assert_eq!(Deadline::counting(limit, check), (Recheck::Unknown, limit + 1));
    }
}

#[test]
fn a_stored_file_still_holds() {
    let board = "RRB\nRBR".parse().unwrap();
    let searched = "c kept a1 b1\nc kept a1 a2\nc kept a2 c2\nc kept b1 a2\nc kept b1 c2\n\
                    c kept c1 b2\nc kept a1 c2\nc position 2 1 a1 b1\nc position 3 1 a1 a2\n\
                    p cnf 3 4\n1 0\n-2 0\n-3 0\n-1 2 3 0\n";
    for (rules, body) in [(false, searched), (true, "p cnf 1 2\n1 0\n-1 0\n")] {
        let stored = format!("{START}{body}");
        assert_eq!(recheck(&board, &stored), Ok(Answer::Unsatisfiable));
        let file = evidence(&board, finding(&board, rules)).unwrap();
        assert!(file.lines().filter(|line| !line.starts_with("c board")).eq(stored.lines()));
    }
}
