//! Where a solution's clean-up begins, on a board that comes with no script to say so.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::game::{Board, Cell, Move};

/// A set of the last stones to leave, with a bit for each.
type Stones = u64;

/// The most positions that are looked at. A longer clean-up is reported as shorter than it is.
const MAX_POSITIONS: usize = 100_000;

/// How many of a solution's last moves cannot go wrong: from there, every way to play wins.
pub(super) fn safe_moves(board: &Board, solution: &[Move]) -> usize {
    let last = solution.iter().rev().take(Stones::BITS as usize / 2);
    let cells = last.flat_map(|&Move { a, b }| [a, b]).collect_vec();
    let mut search = Search { pairs: pairs(board, &cells), safe: FxHashSet::from_iter([0]) };
    let position = |moves: usize| Stones::MAX >> (Stones::BITS as usize - 2 * moves);
    (1..=cells.len() / 2).take_while(|&moves| search.is_safe(position(moves))).count()
}

/// Each pair of one color, and all the stones in its box.
fn pairs(board: &Board, cells: &[Cell]) -> Vec<(Stones, Stones)> {
    let bits = || cells.iter().copied().enumerate().map(|(index, cell)| (1 << index, cell));
    let pairs = bits().tuple_combinations().filter(|(a, b)| board.get(a.1) == board.get(b.1));
    let inside =
        |a, b| bits().filter(|it| Move::new(a, b).rect().contains(it.1)).map(|it| it.0).sum();
    pairs.map(|(a, b)| (a.0 | b.0, inside(a.1, b.1))).collect()
}

struct Search {
    pairs: Vec<(Stones, Stones)>,
    safe: FxHashSet<Stones>,
}

impl Search {
    /// Whether every play from here is known to clear the board.
    fn is_safe(&mut self, stones: Stones) -> bool {
        if self.safe.contains(&stones) {
            return true;
        }
        let legal = self.pairs.iter().filter(|&&(pair, inside)| stones & inside == pair);
        let next = legal.map(|&(pair, _)| stones & !pair).collect_vec();
        let can_go_on = !next.is_empty() && self.safe.len() < MAX_POSITIONS;
        can_go_on && next.into_iter().all(|it| self.is_safe(it)) && self.safe.insert(stones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Deal, Referee};
    use crate::solve::{Options, Outcome, solve};

    fn always_wins(board: &Board) -> bool {
        let moves = Referee::new(board).legal_moves().collect_vec();
        let after = |attempt| Referee::after(board, [attempt]).unwrap().position();
        board.is_empty() || !moves.is_empty() && moves.into_iter().all(|it| always_wins(&after(it)))
    }

    #[test]
    fn the_clean_up_starts_at_the_first_position_that_cannot_be_lost() {
        let mut lengths = Vec::new();
        for seed in 0..60 {
            let board = Deal::new(4, 3).unwrap().with_colors(3).unwrap().board(seed);
            let options = Options::default().with_threads(1);
            let Outcome::Solvable(moves) = solve(&board, &options) else { continue };
            let after = |count: usize| Referee::after(&board, moves[..count].iter().copied());
            let first = (0..).find(|&count| always_wins(&after(count).unwrap().position()));
            assert_eq!(Some(moves.len() - safe_moves(&board, &moves)), first, "seed {seed}");
            lengths.push(first);
        }
        assert!(lengths.into_iter().unique().count() > 2);
    }
}
