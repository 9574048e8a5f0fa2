//! What the checker says of a gadget.

use std::fmt;

use itertools::Itertools;

use crate::game::{Cell, Move};

/// The answer of [`Gadget::check`](super::Gadget::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// No play breaks a rule, and each order of inputs can be served.
    Holds(Pass),
    /// It does not do what its file says.
    Fails(Flaw),
    /// The deadline passed, or [`Gadget::MAX_POSITIONS`](super::Gadget::MAX_POSITIONS) were
    /// visited, before a flaw was found.
    Undecided,
}

/// What the checker saw of a gadget that holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// How many positions its plays reach.
    pub positions: usize,
    /// For each way to decide the choices and each order of the inputs, a play that sends the
    /// outputs on time and clears the gadget.
    pub plays: Vec<Vec<Event>>,
}

/// Why a gadget fails. It displays as the cause, and the play on a second line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The rule that is broken.
    pub fault: Fault,
    /// The same in words, with the ports and stones at fault. The wording may change.
    pub cause: String,
    /// The shortest play that breaks a rule on lanes. For the last three faults, which say that a
    /// play is missing, it has the fewest inputs that cannot be served, and comes closest.
    pub play: Vec<Event>,
}

/// A rule that a gadget can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// An output can leave although its function does not hold.
    Early,
    /// Two outputs of one choice can both leave.
    Both,
    /// Another stone of an output's color is first on its lane.
    Impostor,
    /// A stone stays on the lane of an output that has left.
    Lingering,
    /// Another stone is first on the lane of an input that has not come.
    Backward,
    /// The neighbors at two ports can see each other through the gadget.
    Open,
    /// No play sends an output that is due without waiting for another input.
    Late,
    /// Every play that is on time has used up the stone of an input that is still to come.
    Lost,
    /// No play that is on time clears the gadget.
    Uncleared,
}

/// One step of a gadget's play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The input with this name comes, and takes the stone on this cell.
    Input(String, Cell),
    /// The output with this name leaves from this cell.
    Output(String, Cell),
    /// Two of the gadget's stones take each other.
    Move(Move),
}

impl Event {
    /// The name of the input, if it is one's signal.
    pub(crate) fn input(&self) -> Option<&str> {
        if let Self::Input(name, _) = self { Some(name) } else { None }
    }

    /// The name of the output, if it is one's signal.
    pub(crate) fn output(&self) -> Option<&str> {
        if let Self::Output(name, _) = self { Some(name) } else { None }
    }

    /// Whether it removes the stone on `cell`.
    pub(crate) fn takes(&self, cell: Cell) -> bool {
        match *self {
            Self::Input(_, own) | Self::Output(_, own) => own == cell,
            Self::Move(pair) => pair.partner_of(cell).is_some(),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(name, _) => write!(f, "{name} comes"),
            Self::Output(name, _) => write!(f, "{name} leaves"),
            Self::Move(pair) => pair.fmt(f),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.play[..] {
            [] => write!(f, "{}\nbefore any move", self.cause),
            play => write!(f, "{}\nafter: {}", self.cause, play.iter().format(", ")),
        }
    }
}
