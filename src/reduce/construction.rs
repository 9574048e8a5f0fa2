//! The list of constructions.

use super::compact::Compact;
use super::paper::Paper;
use super::{Layout, Reduction};
use crate::formula::Formula;
use crate::named::named_enum;

named_enum! {
    /// A way to turn formulas into boards. Each name stands for one layout, which never changes.
    #[derive(Default)]
    pub enum Construction {
        #[default]
        Paper = "paper": "Four colors: the published circuit of walled gadgets; quadratic in size",
        Compact = "compact": "Three colors: tokens, counters and a lock; linear in size",
    }
}

impl Construction {
    /// The board for `formula`. No stone is computed until it is asked for.
    pub fn reduce(self, formula: Formula) -> Reduction {
        let layout: Box<dyn Layout> = match self {
            Self::Paper => Box::new(Paper::new(&formula)),
            Self::Compact => Box::new(Compact::new(&formula)),
        };
        Reduction::from_layout(self, formula, layout)
    }
}
