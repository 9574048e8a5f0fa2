//! A *slot*: 34 columns, with a *store* of reds in the bottom row and a *crew* in the top row.
//! Either may be missing. This one has a double crew and a store of six:
//!
//! ```text
//! BBBBRRBBBBRRRRRRRRRRRRRRRRRRRRRRRR
//! BBBBBRRRRRRBBBBBBRBRBRBRBRBRBRBRBR
//! ```
//!
//! The five blues on each side of a store are its *dams*. They keep a crew to one store. The two
//! reds of a double crew and the stones around them are a *latch*: the crew can fetch just one of
//! them only if the other takes the *loan*, which is the first red of the store beneath.

use super::{B, R};
use crate::game::Color;

/// How many columns a slot has.
pub(crate) const WIDTH: u32 = 34;
/// The column of a store's first red.
pub(crate) const LOAN: u32 = 5;
/// The column from which the bottom row alternates.
pub(super) const TAIL: u32 = 17;

/// The top row and the bottom row of a slot.
pub(crate) type Rows = [[Color; WIDTH as usize]; 2];

/// Eight blues, with as many reds in their middle as the variant's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Crew {
    /// It needs seven reds of its store.
    Heavy = 0,
    /// It needs six.
    Light = 1,
    /// It needs seven, or six if it borrows.
    Double = 2,
}

impl Crew {
    pub fn name(self) -> &'static str {
        ["heavy", "light", "double"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub crew: Option<Crew>,
    /// How many reds its store has: 0, 6 or 7.
    pub size: u32,
}

impl Slot {
    pub fn rows(self) -> Rows {
        let mut top = [R; WIDTH as usize];
        if let Some(crew) = self.crew {
            top[..4].fill(B);
            top[4 + crew as usize..][..4].fill(B);
        }
        [top, std::array::from_fn(|at| bottom(self.size, at as u32))]
    }
}

/// The bottom stone in column `at` of a slot with a store of this size.
#[inline]
pub(super) fn bottom(size: u32, at: u32) -> Color {
    if (LOAN..LOAN + size).contains(&at) || at >= TAIL && at % 2 == 1 { R } else { B }
}
