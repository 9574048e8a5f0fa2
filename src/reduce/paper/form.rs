//! What a gadget is made of, and the list of all the forms in which gadgets occur.

use itertools::iproduct;

use super::drawings::*;
use crate::gadget::{self, Function, Gadget, Side, Spec};
use crate::game::{Board, Cell, Color, Stone};
use crate::named::named_enum;

named_enum! {
    /// A kind of gadget in the four-color construction.
    pub enum GadgetKind {
        Variable = "variable": "Sends a signal north for true or west for false, never both",
        Fanout = "fanout": "Copies a signal",
        Turn = "turn": "Bends a signal's path and changes its color",
        ColorChange = "color-change": "Changes a signal's color",
        Or = "or": "Sends a signal once either input has come",
        And = "and": "Sends a signal once both inputs have come",
        Sink = "sink": "Absorbs the signal of a literal that never occurs",
    }
}

impl GadgetKind {
    /// Rows of text that show it to a user, with its stones' colors and names. The layout may change.
    pub fn picture(self) -> &'static [&'static str] {
        Form::of_kind(self).drawing.picture
    }

    /// The gadget in its picture, with its ports and functions. It displays as a gadget file.
    pub fn gadget(self) -> Gadget {
        Form::of_kind(self).gadget()
    }
}

/// The container row or the container column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Row,
    Column,
}

/// A stone that pairs with another gadget's, through the gap in one side of the container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Port {
    pub stone: char,
    pub side: Side,
}

/// What to do once exactly the inputs `after` have left, in that order: play the inner moves
/// `pairs`, then send the outputs `sends`. Stones are given by name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    pub after: &'static str,
    pub pairs: &'static [[char; 2]],
    pub sends: &'static str,
}

/// A gadget's shape and intended play.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drawing {
    pub kind: GadgetKind,
    /// What tells it from the other drawings of its kind; empty for the plain one.
    pub variant: &'static str,
    pub corner: Cell,
    pub picture: &'static [&'static str],
    /// A gate's western input is listed first.
    pub inputs: &'static [Port],
    pub outputs: &'static [Port],
    /// The direction, if any, in which the gaps on its two sides are not in line.
    pub step: Option<Axis>,
    pub rules: &'static [Rule],
}

impl Drawing {
    /// The blue gadget's stones with their names, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (char, Stone)> {
        (self.corner.y..).zip(self.picture).flat_map(|(y, row)| {
            let (colors, names) = row.split_at(row.len() / 2);
            let [colors, names] = [colors, names].map(|half| half.trim().chars().step_by(2));
            (self.corner.x..).zip(colors.zip(names)).filter_map(move |(x, (color, name))| {
                Some((name, Stone::new(Cell::new(x, y), Color::from_letter(color)?)))
            })
        })
    }
}

/// Blue for red, and red for blue.
pub(crate) fn opposite(color: Color) -> Color {
    if color == Color::RED { Color::BLUE } else { Color::RED }
}

/// A drawing in one color and position. Its cells are offsets in the container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub drawing: &'static Drawing,
    /// The color of its inputs, or of a variable's stone.
    pub color: Color,
    /// How far the drawing is moved: a turn moves one cell east or south to reach lane 6.
    pub shift: Cell,
}

impl Form {
    pub const fn new(drawing: &'static Drawing, color: Color) -> Self {
        Self { drawing, color, shift: Cell::new(0, 0) }
    }

    /// Every form that the planner uses. The first of each kind is the one to show.
    pub fn all() -> Vec<Self> {
        const BOTH: &[Color] = &[Color::BLUE, Color::RED];
        const RED: &[Color] = &[Color::RED];
        type Shifts = &'static [u32];
        // Drawing, colors, shifts east, shifts south.
        let table: [(&Drawing, &[Color], Shifts, Shifts); 15] = [
            (&VARIABLE, RED, &[0], &[0]),
            (&FANOUT_DOWN, BOTH, &[0], &[0]),
            (&FANOUT_UP, BOTH, &[0], &[0]),
            (&TURN_WEST_TO_SOUTH, BOTH, &[0], &[0, 1]),
            (&TURN_EAST_TO_SOUTH, RED, &[0], &[0]),
            (&TURN_SOUTH_TO_EAST, RED, &[0], &[0]),
            (&TURN_NORTH_TO_EAST, BOTH, &[0, 1], &[0]),
            (&TURN_NORTH_TO_WEST, BOTH, &[0, 1], &[1]),
            (&COLOR_CHANGE, BOTH, &[0], &[0]),
            (&OR, BOTH, &[0], &[0]),
            (&ROOT_OR, RED, &[0], &[0]),
            (&AND, BOTH, &[0], &[0]),
            (&ROOT_AND, RED, &[0], &[0]),
            (&SINK_FROM_SOUTH, RED, &[0], &[0]),
            (&SINK_FROM_EAST, RED, &[0], &[0]),
        ];
        let forms = table.into_iter().flat_map(|(drawing, colors, east, south)| {
            let form = move |(&color, &x, &y)| Self { drawing, color, shift: Cell::new(x, y) };
            iproduct!(colors, east, south).map(form)
        });
        forms.collect()
    }

    /// The form that stands for its kind in a picture.
    pub fn of_kind(kind: GadgetKind) -> Self {
        let first = Self::all().into_iter().find(|form| form.drawing.kind == kind);
        first.expect("every kind has a form")
    }

    /// Its stones with their names, in reading order, without a variable's auxiliary stone.
    pub fn stones(self) -> impl Iterator<Item = (char, Stone)> {
        self.drawing.stones().map(move |(name, Stone { cell, color })| {
            let cell = Cell::new(cell.x + self.shift.x, cell.y + self.shift.y);
            let color = if self.color == Color::BLUE { color } else { opposite(color) };
            (name, Stone::new(cell, color))
        })
    }

    /// The stone with this name, which must be in the picture.
    pub fn stone(self, name: char) -> Stone {
        self.stones().find(|&(other, _)| other == name).expect("a name in the picture").1
    }

    /// The offset of its picture's top left.
    pub fn corner(self) -> Cell {
        Cell::new(self.drawing.corner.x + self.shift.x, self.drawing.corner.y + self.shift.y)
    }

    /// Its picture and what its kind claims of it, without a variable's auxiliary stone.
    pub fn gadget(self) -> Gadget {
        let Drawing { kind, inputs, outputs, picture, .. } = *self.drawing;
        let needed = if kind == GadgetKind::Or { 1 } else { inputs.len() };
        let function = Function::new(inputs.len(), |came| came.count_ones() as usize >= needed);
        let port = |&Port { stone, side }: &Port, function| {
            let name = match (kind, side) {
                (GadgetKind::Variable, Side::North) => "true".into(),
                (GadgetKind::Variable, _) => "false".into(),
                _ => stone.into(),
            };
            gadget::Port { name, side, color: None, function }
        };
        let ports = inputs.iter().map(|input| port(input, None));
        let ports = ports.chain(outputs.iter().map(|output| port(output, Some(function))));
        let choices = if kind == GadgetKind::Variable { vec![0b11] } else { Vec::new() };

        let corner = self.corner();
        let own = |cell: Cell| Cell::new(cell.x - corner.x, cell.y - corner.y);
        let cells = inputs.iter().chain(outputs).map(|port| own(self.stone(port.stone).cell));
        let stones = self.stones().map(|(_, stone)| Stone::new(own(stone.cell), stone.color));
        let width = picture[0].split_whitespace().count() / 2;
        let board = Board::new(width as u32, picture.len() as u32, stones).expect("a picture");
        Gadget::new(Spec { ports: ports.collect(), choices }, board, cells.collect())
    }

    /// A variable's auxiliary stone, which lies outside its container.
    pub fn auxiliary(self) -> Option<Stone> {
        (self.drawing.kind == GadgetKind::Variable).then_some(Stone::new(AUXILIARY, self.color))
    }
}
