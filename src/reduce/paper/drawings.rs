//! The gadgets, as pictures.
//!
//! Each picture shows the blue gadget on the left and its stones' names on the right; the red one
//! has the colors exchanged. `corner` is the offset of the picture's top left in the container,
//! whose cells run from 1 to 9. An output starts with a *blocker* of the other color in front of
//! it, and the gadget's inner moves are what takes the blocker away.
//!
//! The stones that are no port are numbered in reading order, as an SVG numbers them.

use super::form::{Axis, Drawing, GadgetKind, Port, Rule};
use crate::gadget::Side::{self, East, North, South, West};
use crate::game::Cell;

const fn port(stone: char, side: Side) -> Port {
    Port { stone, side }
}

const fn rule(after: &'static str, pairs: &'static [[char; 2]], sends: &'static str) -> Rule {
    Rule { after, pairs, sends }
}

/// One stone that leaves north for true or west for false. It is always red.
pub(crate) const VARIABLE: Drawing = Drawing {
    kind: GadgetKind::Variable,
    variant: "",
    corner: Cell::new(5, 5),
    picture: &["B    v"],
    inputs: &[],
    outputs: &[port('v', North), port('v', West)],
    step: None,
    rules: &[],
};

/// The offset of a variable's red auxiliary stone: just inside the container to the southeast, off
/// every lane. Once the walls are gone, it serves the side that the variable did not.
pub(crate) const AUXILIARY: Cell = Cell::new(11, 11);

/// A turn without an output, for a literal that never occurs.
pub(crate) const SINK_FROM_SOUTH: Drawing = Drawing {
    kind: GadgetKind::Sink,
    variant: "from south",
    corner: Cell::new(5, 5),
    picture: &["B    i"],
    inputs: &[port('i', South)],
    outputs: &[],
    step: None,
    rules: &[],
};

pub(crate) const SINK_FROM_EAST: Drawing =
    Drawing { variant: "from east", inputs: &[port('i', East)], ..SINK_FROM_SOUTH };

/// The input stands where the two lanes cross, and is itself the output's blocker.
#[rustfmt::skip]
pub(crate) const TURN_WEST_TO_SOUTH: Drawing = Drawing {
    kind: GadgetKind::Turn,
    variant: "west to south",
    corner: Cell::new(5, 4),
    picture: &[
        "R    o",
        "B    i",
    ],
    inputs: &[port('i', West)],
    outputs: &[port('o', South)],
    step: None,
    rules: &[rule("i", &[], "o")],
};

pub(crate) const TURN_EAST_TO_SOUTH: Drawing =
    Drawing { variant: "east to south", inputs: &[port('i', East)], ..TURN_WEST_TO_SOUTH };

pub(crate) const TURN_NORTH_TO_EAST: Drawing = Drawing {
    variant: "north to east",
    corner: Cell::new(4, 5),
    picture: &["R B    o i"],
    inputs: &[port('i', North)],
    outputs: &[port('o', East)],
    ..TURN_WEST_TO_SOUTH
};

pub(crate) const TURN_SOUTH_TO_EAST: Drawing =
    Drawing { variant: "south to east", inputs: &[port('i', South)], ..TURN_NORTH_TO_EAST };

pub(crate) const TURN_NORTH_TO_WEST: Drawing = Drawing {
    variant: "north to west",
    corner: Cell::new(5, 5),
    picture: &["B R    i o"],
    outputs: &[port('o', West)],
    ..TURN_NORTH_TO_EAST
};

/// The input parts the two blockers, which then take each other.
#[rustfmt::skip]
pub(crate) const FANOUT_DOWN: Drawing = Drawing {
    kind: GadgetKind::Fanout,
    variant: "lane 5 to 6",
    corner: Cell::new(3, 4),
    picture: &[
        ". . B    . . s",
        ". B R    . w 1",
        "B R .    e 2 .",
    ],
    inputs: &[port('w', West)],
    outputs: &[port('e', East), port('s', South)],
    step: Some(Axis::Row),
    rules: &[rule("w", &[['1', '2']], "es")],
};

#[rustfmt::skip]
pub(crate) const FANOUT_UP: Drawing = Drawing {
    variant: "lane 6 to 5",
    picture: &[
        ". . B    . . s",
        "B R .    e 2 .",
        ". B R    . w 1",
    ],
    ..FANOUT_DOWN
};

/// It stays off rows 5 and 6, since all color changes share one container row and so its lane.
#[rustfmt::skip]
pub(crate) const COLOR_CHANGE: Drawing = Drawing {
    kind: GadgetKind::ColorChange,
    variant: "",
    corner: Cell::new(4, 2),
    picture: &[
        "R B R    1 n o",
        ". R B    . 2 3",
        ". B .    . 4 .",
    ],
    inputs: &[port('n', North)],
    outputs: &[port('o', South)],
    step: Some(Axis::Column),
    rules: &[rule("n", &[['1', '2'], ['3', '4']], "o")],
};

/// Either input frees a partner for the blocker `2`. The other partner waits for the second input.
#[rustfmt::skip]
pub(crate) const OR: Drawing = Drawing {
    kind: GadgetKind::Or,
    variant: "",
    corner: Cell::new(4, 4),
    picture: &[
        "R B .    1 o .",
        "B R .    w 2 .",
        "R . B    3 . e",
        ". . R    . . 4",
    ],
    inputs: &[port('w', West), port('e', East)],
    outputs: &[port('o', South)],
    step: Some(Axis::Row),
    rules: &[
        rule("w", &[['2', '3']], "o"),
        rule("e", &[['2', '4']], "o"),
        rule("we", &[['1', '4']], ""),
        rule("ew", &[['1', '3']], ""),
    ],
};

/// Both inputs stand in the box of the blocker `1` and its only partner.
#[rustfmt::skip]
pub(crate) const AND: Drawing = Drawing {
    kind: GadgetKind::And,
    variant: "",
    corner: Cell::new(3, 4),
    picture: &[
        ". . B    . . o",
        "B . R    w . 1",
        "R B .    2 e .",
    ],
    rules: &[rule("we", &[['1', '2']], "o"), rule("ew", &[['1', '2']], "o")],
    ..OR
};

/// The last gate is turned half around, to fire north at the key. It is always red.
#[rustfmt::skip]
pub(crate) const ROOT_OR: Drawing = Drawing {
    variant: "root",
    corner: Cell::new(5, 4),
    picture: &[
        "R . .    4 . .",
        "B . R    e . 3",
        ". R B    . 2 w",
        ". B R    . o 1",
    ],
    inputs: &[port('e', West), port('w', East)],
    outputs: &[port('o', North)],
    ..OR
};

#[rustfmt::skip]
pub(crate) const ROOT_AND: Drawing = Drawing {
    kind: GadgetKind::And,
    corner: Cell::new(6, 5),
    picture: &[
        ". B R    . e 2",
        "R . B    1 . w",
        "B . .    o . .",
    ],
    rules: AND.rules,
    ..ROOT_OR
};
