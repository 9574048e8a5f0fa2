//! A gadget in its container, as a picture shows it.

use itertools::Itertools;

use super::form::{Form, GadgetKind};
use super::labels::{self, AUXILIARY, BARRIER};
use super::walls::{FIRST_LANE, PITCH};
use crate::gadget::{Exhibit, Side};
use crate::game::{Cell, Color, Stone};
use crate::{Error, Result};

impl GadgetKind {
    /// Its exhibit with inputs of this color, or in its usual one.
    pub(crate) fn exhibit(self, color: Option<Color>) -> Result<Exhibit> {
        let usual = Form::of_kind(self);
        let form = Form { color: color.unwrap_or(usual.color), ..usual };
        if !Form::all().contains(&form) {
            let color = form.color;
            return Err(Error::Invalid(format!("there is no {self} gadget of color {color}")));
        }
        Ok(Exhibit {
            gadget: form.gadget(),
            name: format!("{} gadget", labels::caption(self)),
            about: labels::about(self).into(),
            corner: form.corner(),
            far_corner: Cell::new(PITCH, PITCH),
            walls: Some((BARRIER, walls(form))),
            companion: form.auxiliary().map(|stone| (AUXILIARY, stone)),
        })
    }
}

/// The walls of a board's first container.
fn walls(form: Form) -> Vec<Stone> {
    let lane = |side: Side| {
        let mut ports = form.drawing.inputs.iter().chain(form.drawing.outputs);
        ports.find(|port| port.side == side).map(|port| side.lane(form.stone(port.stone).cell))
    };
    let wall = |side: Side| {
        // A side without a port lines up with the opposite one.
        let gap = lane(side).or(lane(side.opposite())).unwrap_or(FIRST_LANE);
        let far = u32::from(side.is_far());
        (0..=PITCH).filter(move |&at| at != gap).map(move |at| {
            let color = [Color::BLACK, Color::WHITE][(far + at - u32::from(at > gap)) as usize % 2];
            let (x, y) = if side.is_vertical() { (at, far * PITCH) } else { (far * PITCH, at) };
            Stone::new(Cell::new(x, y), color)
        })
    };
    Side::ALL.into_iter().flat_map(wall).unique().collect()
}
