//! The finite claims on which the constructions' proofs rest, each checked by exhaustion.
//!
//! ```
//! use boxoff::verify::lemmas::Lemma;
//!
//! let and = Lemma::all().into_iter().find(|lemma| lemma.name() == "and").unwrap();
//! assert_eq!(and.check().map(|work| work.cases), Ok(3));
//! ```

pub(super) mod cases;
pub(super) mod gadget;
pub(super) mod lock;
mod plays;
pub(super) mod walls;

use std::iter::Sum;

use crate::reduce::Construction;
use crate::reduce::paper::GadgetKind;

/// A claim about a construction that a machine can check in full.
#[derive(Clone, Copy, Debug)]
pub struct Lemma(Claim);

#[derive(Clone, Copy, Debug)]
enum Claim {
    Gadget(GadgetKind),
    Walls,
    Sight,
    Counter,
    Lock,
    Half,
}

/// How much a successful check looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// How many forms, sizes or arrangements were checked.
    pub cases: usize,
    /// How many positions their plays reach; 0 if the claim is not about plays.
    pub positions: usize,
}

impl Work {
    fn case(positions: usize) -> Self {
        Self { cases: 1, positions }
    }
}

impl Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            cases: sum.cases + part.cases,
            positions: sum.positions + part.positions,
        })
    }
}

impl Lemma {
    /// The lemmas of all constructions.
    pub fn all() -> Vec<Self> {
        let gadgets = GadgetKind::ALL.iter().map(|&kind| Claim::Gadget(kind));
        let others = [Claim::Walls, Claim::Sight, Claim::Counter, Claim::Lock, Claim::Half];
        gadgets.chain(others).map(Self).collect()
    }

    /// The construction that it is about.
    pub fn construction(self) -> Construction {
        match self.0 {
            Claim::Gadget(_) | Claim::Walls => Construction::Paper,
            Claim::Sight | Claim::Counter | Claim::Lock | Claim::Half => Construction::Compact,
        }
    }

    /// A gadget's name, or one word for the lemma.
    pub fn name(self) -> &'static str {
        match self.0 {
            Claim::Gadget(kind) => kind.name(),
            Claim::Walls => "walls",
            Claim::Sight => "sight",
            Claim::Counter => "counter",
            Claim::Lock => "lock",
            Claim::Half => "half",
        }
    }

    /// What it says, in a line.
    pub fn claim(self) -> &'static str {
        match self.0 {
            Claim::Gadget(GadgetKind::Variable) => "it can leave by either lane",
            Claim::Gadget(GadgetKind::Sink) => "it takes its input and sends nothing",
            Claim::Gadget(GadgetKind::Or) => "it fires only after an input, and can clear",
            Claim::Gadget(GadgetKind::And) => "it fires only after both inputs, and can clear",
            Claim::Gadget(_) => "it fires only after its input, and can clear",
            Claim::Walls => "no wall stone moves before the key",
            Claim::Sight => "guards block all but the listed pairs",
            Claim::Counter => "a gate passes only a counter that took every token",
            Claim::Lock => "the key waits for each need and a gate of each variable",
            Claim::Half => "a tiny formula's key leaves only by satisfying it",
        }
    }

    /// Checks it in every case.
    ///
    /// # Errors
    /// A description of a case in which it fails.
    pub fn check(self) -> Result<Work, String> {
        match self.0 {
            Claim::Gadget(kind) => gadget::check_kind(kind),
            Claim::Walls => walls::check_all_steps(),
            Claim::Sight => cases::check(&cases::marks()),
            Claim::Counter => lock::check_counters(),
            Claim::Lock => lock::check_locks(),
            Claim::Half => lock::check_halves(),
        }
    }
}

#[cfg(test)]
mod tests;
