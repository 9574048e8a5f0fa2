//! What a gadget should do, apart from the stones that do it.

use std::ops::Range;

use itertools::Itertools;

use super::Function;
use crate::game::{Cell, Color};

/// A set of ports, a bit for each index.
pub(crate) type Ports = u16;

/// Whether `set` holds the port with this index.
pub(super) fn has(set: Ports, port: usize) -> bool {
    set >> port & 1 == 1
}

/// The side of a gadget to which a lane is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Whether its lanes are columns.
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// Whether one who looks in from this side meets the highest coordinate first.
    pub fn is_far(self) -> bool {
        matches!(self, Self::South | Self::East)
    }

    /// The column or row of the lane that leads from `cell` to this side.
    pub fn lane(self, cell: Cell) -> u32 {
        if self.is_vertical() { cell.x } else { cell.y }
    }
}

/// An input or an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    pub name: String,
    pub side: Side,
    /// The color of its stone, unless a search may choose it.
    pub color: Option<Color>,
    /// An output's function. An input has none.
    pub function: Option<Function>,
}

/// A gadget's ports with their sides and colors, its outputs' functions, and its choices.
///
/// It parses from a gadget file, which need not have a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The inputs come first.
    pub(crate) ports: Vec<Port>,
    /// Sets of outputs of which only one may leave.
    pub(crate) choices: Vec<Ports>,
}

impl Spec {
    /// The most inputs, and the most outputs.
    pub const MAX_PORTS: usize = 6;

    pub(crate) fn inputs(&self) -> Range<usize> {
        0..self.ports.partition_point(|port| port.function.is_none())
    }

    pub(crate) fn outputs(&self) -> Range<usize> {
        self.inputs().end..self.ports.len()
    }

    /// The names of a set of ports.
    pub(crate) fn names(&self, set: Ports) -> impl Iterator<Item = &str> {
        let ports = self.ports.iter().enumerate().filter(move |&(index, _)| has(set, index));
        ports.map(|(_, port)| port.name.as_str())
    }

    /// Whether an output's function holds once the ports `signaled` have had their signals.
    pub(super) fn is_due(&self, output: usize, signaled: Ports) -> bool {
        let came = signaled & ((1 << self.inputs().end) - 1);
        self.ports[output].function.is_some_and(|function| function.holds(came))
    }

    /// The other outputs that are in a choice with this one.
    pub(super) fn rivals(&self, output: usize) -> Ports {
        let choices = self.choices.iter().filter(|&&choice| has(choice, output));
        choices.fold(0, |all, choice| all | choice) & !(1 << output)
    }

    /// Each way to decide the choices: a set of outputs with no two rivals, to which none can be
    /// added. Without a choice, that is the set of all outputs.
    pub(super) fn selections(&self) -> Vec<Ports> {
        let sets = self.outputs().powerset().map(|set| set.iter().map(|port| 1 << port).sum());
        let is_selection = |&set: &Ports| {
            self.outputs().all(|output| has(set, output) == (self.rivals(output) & set == 0))
        };
        sets.filter(is_selection).collect()
    }

    /// The pairs of ports on opposite sides, unless one of the two is an input that has come. If
    /// such a pair is in line, only the gadget's stones keep its two neighbors apart.
    pub(super) fn facing(&self, signaled: Ports) -> impl Iterator<Item = (usize, usize)> {
        let inputs = self.inputs();
        let open = move |port: &usize| !(inputs.contains(port) && has(signaled, *port));
        let pairs = (0..self.ports.len()).filter(open).tuple_combinations();
        pairs.filter(|&(a, b)| self.ports[a].side == self.ports[b].side.opposite())
    }
}
