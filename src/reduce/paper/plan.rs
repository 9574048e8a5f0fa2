//! The second stage, gadgets in containers, and the third, their stones merged with the walls.

use itertools::Itertools;

use super::form::{Form, GadgetKind};
use super::tree::Origin;
use super::walls::{PITCH, Walls};
use super::{Circuit, planner};
use crate::formula::Var;
use crate::game::{Cell, Color, Move, Stone};
use crate::reduce::batches::batches;
use crate::reduce::labels::Topic;

/// One of the walled squares, nine cells wide, that the board is cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Container {
    /// Its column, from 0, growing east.
    pub column: u32,
    /// Its row, from 0, growing south.
    pub row: u32,
}

/// A gadget in its container.
#[derive(Clone, Debug)]
pub struct Gadget {
    pub(crate) form: Form,
    pub(crate) container: Container,
    pub(crate) topic: Option<Topic>,
    /// Where each of the drawing's outputs goes.
    pub(crate) targets: Vec<Target>,
}

impl Gadget {
    /// What it does.
    pub fn kind(&self) -> GadgetKind {
        self.form.drawing.kind
    }

    /// The color of its inputs, red or blue. A variable is red.
    pub fn color(&self) -> Color {
        self.form.color
    }

    /// Where it stands.
    pub fn container(&self) -> Container {
        self.container
    }

    /// The indices in [`Plan::gadgets`] of the gadgets that it sends signals to.
    pub fn feeds(&self) -> impl Iterator<Item = usize> {
        self.targets.iter().filter_map(|target| match *target {
            Target::Input { gadget, .. } => Some(gadget),
            Target::Key => None,
        })
    }
}

/// The far end of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// An input, by the gadget's index and the port's index in its drawing.
    Input {
        gadget: usize,
        port: usize,
    },
    Key,
}

/// A circuit laid out as gadgets on a grid of containers.
///
/// From the top come three rows for each variable (its true bus, itself, its false bus), one row of
/// color changes, and one row for the gates of each height. Each node of the circuit's tree has a
/// column of its own. Lanes cross only in empty containers.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Each gadget comes after those that feed it.
    pub(crate) gadgets: Vec<Gadget>,
    pub(crate) walls: Walls,
    /// Each variable, and the index of its gadget.
    pub(crate) variables: Vec<(Var, usize)>,
    pub(super) origin: Origin,
}

impl Plan {
    /// Lays out `circuit`.
    ///
    /// # Panics
    /// If the board's coordinates do not fit a [`Cell`], which takes over 50 million literals.
    pub fn new(circuit: &Circuit) -> Self {
        planner::plan(circuit)
    }

    /// How many columns of containers there are.
    pub fn columns(&self) -> u32 {
        self.walls.columns
    }

    /// How many rows of containers there are.
    pub fn rows(&self) -> u32 {
        self.walls.rows
    }

    /// The gadgets. Each comes after those that feed it, and the last one takes the key.
    pub fn gadgets(&self) -> &[Gadget] {
        &self.gadgets
    }

    /// The cell of the key.
    pub fn key(&self) -> Cell {
        self.walls.key()
    }

    /// The board's stones in reading order. The walls are computed a row at a time.
    pub fn stones(&self) -> impl Iterator<Item = Stone> {
        let in_gadgets = self.gadgets.iter().flat_map(|gadget| self.stones_of(gadget));
        let mut in_gadgets = in_gadgets.sorted_unstable().peekable();
        batches(0..=PITCH * self.rows(), move |y, row| {
            self.walls.push_row(y, row);
            if in_gadgets.peek().is_some_and(|stone| stone.cell.y == y) {
                row.extend(in_gadgets.peeking_take_while(|stone| stone.cell.y == y));
                // The stable sort merges two sorted runs in linear time.
                row.sort();
            }
        })
    }

    /// A gadget's stones on the board, a variable's auxiliary stone last.
    pub(crate) fn stones_of(&self, gadget: &Gadget) -> impl Iterator<Item = Stone> {
        let stones = gadget.form.stones().map(|(_, stone)| stone).chain(gadget.form.auxiliary());
        stones.map(|stone| Stone::new(self.walls.cell(gadget.container, stone.cell), stone.color))
    }

    /// The cell of a gadget's named stone.
    pub(crate) fn cell(&self, gadget: &Gadget, name: char) -> Cell {
        self.walls.cell(gadget.container, gadget.form.stone(name).cell)
    }

    /// The cell of the stone that a signal pairs with.
    pub(crate) fn target_cell(&self, target: Target) -> Cell {
        let Target::Input { gadget, port } = target else { return self.key() };
        let gadget = &self.gadgets[gadget];
        self.cell(gadget, gadget.form.drawing.inputs[port].stone)
    }

    /// The move that sends one of a gadget's outputs, from that output to its target.
    pub(crate) fn signal(&self, gadget: &Gadget, output: usize) -> Move {
        let from = self.cell(gadget, gadget.form.drawing.outputs[output].stone);
        Move::new(from, self.target_cell(gadget.targets[output]))
    }
}
