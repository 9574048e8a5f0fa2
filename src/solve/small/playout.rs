//! Games in which every legal move is equally likely.
//!
//! A blocked pair watches one stone in its box, and is looked at again only when that one leaves.

use std::mem;

use rand::RngExt;

use super::field::{Field, Pair};
use crate::game::Board;
use crate::solve::Random;

/// How many of `games` random games clear `board`.
pub fn wins<const W: usize>(board: &Board, games: u32, random: &mut Random) -> u32 {
    let field = Field::<W>::new(board);
    let pairs: Vec<Pair<W>> = field.pairs().collect();
    let mut watchers = vec![Vec::new(); field.len()];
    (0..games).map(|_| u32::from(is_won(&field, &pairs, &mut watchers, random))).sum()
}

fn is_won<'a, const W: usize>(
    field: &Field<W>,
    pairs: &'a [Pair<W>],
    watchers: &mut [Vec<&'a Pair<W>>],
    random: &mut Random,
) -> bool {
    watchers.iter_mut().for_each(Vec::clear);
    let (mut left, mut unblocked) = (field.all, Vec::new());
    let mut woken: Vec<&Pair<W>> = pairs.iter().collect();
    loop {
        for pair in woken.drain(..).filter(|pair| pair.stands(&left)) {
            let blocker = (pair.inside & left).iter().next();
            blocker.map_or(&mut unblocked, |blocker| &mut watchers[blocker]).push(pair);
        }
        if unblocked.is_empty() {
            return left.is_empty();
        }
        // Drawing again after a pair that has lost an end keeps the legal ones equally likely.
        let pair = unblocked.swap_remove(random.random_range(0..unblocked.len()));
        if pair.play(&mut left) {
            mem::swap(&mut woken, &mut watchers[pair.a]);
            woken.append(&mut watchers[pair.b]);
        }
    }
}
