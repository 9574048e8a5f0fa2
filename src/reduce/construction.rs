//! The list of constructions.

use std::fmt;

use clap::ValueEnum;

use super::compact::Compact;
use super::paper::Paper;
use super::{Layout, Reduction};
use crate::formula::Formula;

/// A way to turn formulas into boards. Each name stands for one layout, which never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
#[non_exhaustive]
pub enum Construction {
    /// Four colors: the published circuit of gadgets in walled containers; quadratic in size
    #[default]
    Paper,
    /// Three colors: tokens, counters and a lock; linear in size
    Compact,
}

impl Construction {
    /// Every construction.
    pub const ALL: &'static [Self] = &[Self::Paper, Self::Compact];

    /// The board for `formula`. No stone is computed until it is asked for.
    pub fn reduce(self, formula: Formula) -> Reduction {
        let layout: Box<dyn Layout> = match self {
            Self::Paper => Box::new(Paper::new(&formula)),
            Self::Compact => Box::new(Compact::new(&formula)),
        };
        Reduction::from_layout(self, formula, layout)
    }
}

impl fmt::Display for Construction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
