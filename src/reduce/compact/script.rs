//! The intended play under any assignment.

use super::Compact;
use crate::game::Move;
use crate::reduce::labels::{Phase, Step};

pub(super) fn script(board: &Compact) -> Vec<Phase> {
    let half = &board.half;
    // Each move of the opening is followed by its mirror image.
    let in_both = |attempt: Move, when| {
        [board.in_main(attempt), board.in_mirror(attempt)].map(|attempt| Step { attempt, when })
    };
    let cancel = |literal: usize| {
        half.cancel(literal).flat_map(move |attempt| in_both(attempt, Some(!half.lit(literal))))
    };
    let serve = |clause: usize| {
        let take = move |literal| in_both(half.serve(clause, literal), Some(half.lit(literal)));
        half.literals_of(clause).flat_map(take)
    };
    let unlock = half.unlock().flat_map(|attempt| in_both(attempt, None));
    let outside_the_lock = half.actors().filter(|actor| actor.cell.x > 0);
    vec![
        Phase::new(
            (
                "Cancel the false literals",
                "One gate of each variable must pass its counter, and a counter leaves only by \
                  taking every token of its column. The other gate takes the spare.",
            ),
            (0..half.literals()).flat_map(cancel),
        ),
        Phase::new(
            (
                "Serve the clauses",
                "Each need takes a token of its row. Only true literals have tokens left.",
            ),
            (0..half.clauses()).flat_map(serve),
        ),
        Phase::new(
            (
                "Open the lock",
                "The links take the tail from the inside out, and the key goes last. Any need or \
                  gate that is left stands in the way.",
            ),
            unlock.chain([board.key_move().into()]),
        ),
        Phase::new(
            (
                "Sweep up",
                "With the key gone, each stone takes its twin in the mirror half, from the center \
                  outward.",
            ),
            outside_the_lock.map(|actor| board.with_twin(actor.cell)),
        )
        .routine(),
    ]
}
