//! A plan's gadgets and lanes, named for pictures.

use super::form::GadgetKind;
use super::plan::{Container, Gadget, Plan, Target};
use super::walls::PITCH;
use crate::game::{Cell, Move, Rect};
use crate::reduce::labels::{Containers, Labels, Part, Wire};

pub(super) fn labels(plan: &Plan) -> Labels {
    let crossing = |column, row| plan.walls.cell(Container { column, row }, Cell::new(0, 0));
    let area = Rect::spanning(crossing(0, 0), crossing(plan.columns(), plan.rows()));
    let key = Part {
        kind: "key",
        about: "Only the last gate can take this stone, and no wall can move before it leaves.",
        subject: None,
        area: Rect::spanning(plan.key(), plan.key()),
        stones: vec![plan.key()],
    };
    Labels {
        parts: plan.gadgets.iter().flat_map(|gadget| parts(plan, gadget)).chain([key]).collect(),
        wires: plan.gadgets.iter().flat_map(|gadget| wires(plan, gadget)).collect(),
        containers: Some(Containers { area, pitch: PITCH }),
        mirror: None,
    }
}

/// The gadget, and after a variable its auxiliary stone.
fn parts(plan: &Plan, gadget: &Gadget) -> impl Iterator<Item = Part> {
    let cell = |offset| plan.walls.cell(gadget.container, offset);
    let inside = |corner: u32| {
        let [first, last] = [corner + 1, corner + PITCH - 1].map(|at| cell(Cell::new(at, at)));
        Rect::spanning(first, last)
    };
    let main = Part {
        kind: gadget.kind().name(),
        about: about(gadget.kind()),
        subject: gadget.subject,
        area: inside(0),
        stones: gadget.form.stones().map(|(_, stone)| cell(stone.cell)).collect(),
    };
    let auxiliary = gadget.form.auxiliary().map(|stone| Part {
        kind: "auxiliary",
        about: "Once the walls are gone, it sends the signal that its variable did not.",
        subject: gadget.subject,
        area: inside(PITCH),
        stones: vec![cell(stone.cell)],
    });
    [main].into_iter().chain(auxiliary)
}

/// One sentence on what a kind of gadget does.
pub(crate) fn about(kind: GadgetKind) -> &'static str {
    match kind {
        GadgetKind::Variable => "Its one stone leaves north for true or west for false.",
        GadgetKind::Fanout => "When its input leaves, two blockers pair off and free two outputs.",
        GadgetKind::Turn => "Its input hides an output of the other color from the crossing lane.",
        GadgetKind::ColorChange => "Two inner moves free an output of the other color.",
        GadgetKind::Or => "Either input frees a partner for the stone that blocks the output.",
        GadgetKind::And => "The stone that blocks the output can leave only after both inputs.",
        GadgetKind::Sink => "It absorbs the signal of a literal that is in no clause.",
    }
}

fn wires(plan: &Plan, gadget: &Gadget) -> impl Iterator<Item = Wire> {
    gadget.targets.iter().enumerate().map(move |(output, &target)| {
        let Move { a: from, b: to } = plan.signal(gadget, output);
        // A wire carries what its target passes on, unless the target combines it with another.
        let subject = match target {
            Target::Input { gadget: next, .. }
                if plan.gadgets[next].form.drawing.inputs.len() == 1 =>
            {
                plan.gadgets[next].subject
            }
            _ => gadget.subject,
        };
        Wire { from, to, subject }
    })
}
