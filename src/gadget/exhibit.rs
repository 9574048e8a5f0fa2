//! A gadget and its surroundings, for a picture.

use itertools::Itertools;

use super::{Function, Gadget};
use crate::game::{Cell, Stone};

/// The cells between a gadget and a plain wall.
const MARGIN: u32 = 2;

/// A name, and a sentence on what it means.
type Term = (&'static str, &'static str);

/// A gadget inside its walls. Cells are counted from the walls' top left corner.
pub(crate) struct Exhibit {
    pub gadget: Gadget,
    pub name: String,
    /// A sentence on what it does.
    pub about: String,
    /// Where the gadget's own top left cell lies.
    pub corner: Cell,
    /// The walls' bottom right corner.
    pub far_corner: Cell,
    /// The stones of the walls, if a construction says what they are made of.
    pub walls: Option<(Term, Vec<Stone>)>,
    /// A stone outside the walls that belongs with it.
    pub companion: Option<(Term, Stone)>,
}

impl Exhibit {
    /// A gadget that belongs to no construction.
    pub fn plain(gadget: &Gadget) -> Self {
        let Gadget { spec, board, .. } = gadget;
        let functions = spec.ports.iter().filter_map(|port| {
            let function = port.function.filter(|&it| it != Function::ALWAYS)?;
            Some(format!("{} = {}", port.name, function.spelled(spec, [" ∧ ", " ∨ "])))
        });
        let choices =
            spec.choices.iter().map(|&set| format!("one of {}", spec.names(set).join(", ")));
        Self {
            gadget: gadget.clone(),
            name: "gadget".into(),
            about: functions.chain(choices).join("; "),
            corner: Cell::new(MARGIN, MARGIN),
            far_corner: Cell::new(board.width() + 2 * MARGIN - 1, board.height() + 2 * MARGIN - 1),
            walls: None,
            companion: None,
        }
    }

    /// Where one of the gadget's cells lies.
    pub fn place(&self, cell: Cell) -> Cell {
        Cell::new(self.corner.x + cell.x, self.corner.y + cell.y)
    }
}
