//! A plan's gadgets and lanes, named for pictures.

use itertools::Itertools;

use super::form::GadgetKind;
use super::plan::{Container, Gadget, Plan, Target};
use super::script::script;
use super::tree::Origin;
use super::walls::PITCH;
use crate::formula::Formula;
use crate::game::{Cell, Rect};
use crate::reduce::labels::{
    Focus, Labels, Part, Scenery, Side, Tag, Term, Tint, Topic, Wire, literal_text,
};

pub(crate) const BARRIER: (&str, &str) = (
    "barrier",
    "Black and white walls. None can move while the key stands, so gadgets meet only through the gaps.",
);
pub(crate) const AUXILIARY: (&str, &str) =
    ("auxiliary", "Once the walls are gone, it sends the signal that its variable did not.");
const CLAUSE: (&str, &str) =
    ("clause", "Its literals come down these columns, and its OR gates fire if one is true.");
const KEY: (&str, &str) =
    ("key", "Only the last gate can take this stone, and no wall can move before it leaves.");
const GADGETS: (&str, &str) =
    ("gadgets", "Red and blue stones. A gadget frees its output only as its name says.");

const ARGUMENT: [(&str, &str); 3] = [
    ("Choose", "A variable's stone leaves north for true or west for false, never both."),
    (
        "Compute",
        "Signals run east, then south into the gates. The last gate fires north at the key.",
    ),
    ("Clear", "Without the key the walls unzip, and the auxiliary stones use up what is left."),
];

pub(super) fn labels(plan: &Plan, formula: &Formula, stones: u64) -> Labels {
    let (columns, rows) = (plan.columns(), plan.rows());
    let area = Rect::spanning(crossing(plan, 0, 0), crossing(plan, columns, rows));
    let clauses = clauses(plan);
    let mut tags = vec![Tag::at("key", plan.key(), Side::Center).shifted(0.0, -2.6).major()];
    tags.extend(plan.gadgets.iter().flat_map(|gadget| gadget_tags(plan, formula, gadget)));
    tags.extend(formula_tags(plan, formula));
    tags.extend(clauses.iter().filter_map(|part| {
        Some(Tag::new(part.topic?.text(formula), part.area, Side::Below).shifted(0.0, 1.6))
    }));
    let gadgets = plan.gadgets.iter().flat_map(|gadget| parts(plan, gadget));
    let down = (0..=columns).map(|column| [0, rows].map(|row| crossing(plan, column, row)));
    let across = (0..=rows).map(|row| [0, columns].map(|column| crossing(plan, column, row)));
    let stand_in = match plan.origin {
        Origin::Given => None,
        Origin::NoClauses => Some("A formula with no clauses is drawn as (x ∨ x)."),
        Origin::EmptyClause(_) => Some("A formula with an empty clause is drawn as (x) ∧ (¬x)."),
    };
    Labels {
        parts: clauses.into_iter().chain(gadgets).chain([Part::new(KEY, [plan.key()])]).collect(),
        scenery: vec![Scenery::new(BARRIER, None)],
        wires: plan.gadgets.iter().flat_map(|gadget| wires(plan, gadget)).collect(),
        guides: down.chain(across).collect(),
        tags,
        goal: Some("Send a signal through the circuit to the ringed key.".into()),
        argument: ARGUMENT.map(Term::from).into(),
        remarks: [GADGETS].into_iter().chain(stand_in.map(|it| ("", it))).map_into().collect(),
        // The walls make the script quadratic in the formula.
        script: if stones <= Labels::MAX_SCRIPTED_STONES { script(plan) } else { Vec::new() },
        focus: Some(Focus::new(area, beyond(plan, area).unwrap_or_default())),
        cell_size: Some(5.3),
        ..Labels::default()
    }
}

/// The top left corner of a container.
fn crossing(plan: &Plan, column: u32, row: u32) -> Cell {
    plan.walls.cell(Container { column, row }, Cell::new(0, 0))
}

/// For each clause, the columns of its literals, from the row of color changes down.
fn clauses(plan: &Plan) -> Vec<Part> {
    let columns = plan.gadgets.iter().filter_map(|gadget| match gadget.topic? {
        Topic::Occurrence(_, clause) | Topic::Clause(clause) => {
            Some((clause, gadget.container.column))
        }
        _ => None,
    });
    let top = 3 * plan.variables.len() as u32;
    let part = |(clause, (first, last)): (usize, (u32, u32))| {
        let (min, max) = (crossing(plan, first, top), crossing(plan, last + 1, plan.rows()));
        let area = Rect::spanning(Cell::new(min.x + 1, min.y + 1), Cell::new(max.x - 1, max.y - 1));
        Part::region(CLAUSE, area).on(Topic::Clause(clause)).tinted(Tint::Clause)
    };
    let spans = columns.into_grouping_map().minmax().into_iter();
    let spans = spans.filter_map(|(clause, span)| Some((clause, span.into_option()?)));
    spans.sorted_unstable().map(part).collect()
}

/// A sentence on the tail of the middle wall, if it has one.
fn beyond(plan: &Plan, area: Rect) -> Option<String> {
    let middle_wall = plan.walls.horizontal(plan.walls.middle());
    let tail = middle_wall.iter().filter(|stone| !area.contains(stone.cell)).collect_vec();
    let side = if tail.first()?.cell.x < area.min.x { "west" } else { "east" };
    Some(format!(
        "Not shown: the key's wall has a tail of length {} to the {side}, which puts the key in \
         its middle.",
        tail.len()
    ))
}

/// A kind of gadget as it is printed.
pub(crate) fn caption(kind: GadgetKind) -> String {
    match kind {
        GadgetKind::Or | GadgetKind::And => kind.name().to_uppercase(),
        _ => kind.name().replace('-', " "),
    }
}

/// A gadget's name, in a corner that its stones and lanes leave free. A variable also names itself,
/// its auxiliary stone and its buses.
fn gadget_tags(plan: &Plan, formula: &Formula, gadget: &Gadget) -> Vec<Tag> {
    let corner = plan.walls.cell(gadget.container, Cell::new(0, 0));
    let tag = |text: &str, east, south| Tag::at(text, corner, Side::Right).shifted(east, south);
    let mut tags = match gadget.kind() {
        GadgetKind::ColorChange => vec![tag("color", 0.3, 5.9), tag("change", 0.3, 7.8)],
        GadgetKind::Variable => vec![tag("variable", 0.9, 8.2), tag("aux", 11.3, 11.6)],
        kind => vec![tag(&caption(kind), 0.3, 1.9)],
    };
    if let Some(Topic::Variable(var)) = gadget.topic {
        let name = |value| literal_text(formula, var.lit(value));
        tags.push(tag(&name(true), 5.5, 4.2).major());
        let buses = [tag(&name(true), 12.5, -7.0), tag(&name(false), 1.5, 13.0)];
        let used = gadget.feeds().map(|next| plan.gadgets[next].kind() != GadgetKind::Sink);
        tags.extend(buses.into_iter().zip(used).filter(|bus| bus.1).map(|bus| bus.0.major()));
    }
    tags
}

/// The columns are in the formula's own order, so that it can be written below them.
fn formula_tags(plan: &Plan, formula: &Formula) -> impl Iterator<Item = Tag> {
    let symbols = plan.gadgets.iter().filter_map(|gadget| {
        let symbol = match (gadget.kind(), gadget.topic) {
            (GadgetKind::Or, _) => "∨".into(),
            (GadgetKind::And, _) => "∧".into(),
            (_, Some(Topic::Occurrence(lit, _))) => literal_text(formula, lit),
            _ => return None,
        };
        Some((gadget.container.column, symbol))
    });
    symbols.unique().map(|(column, symbol)| {
        Tag::at(symbol, crossing(plan, column, plan.rows()), Side::Below).shifted(5.0, 3.6).major()
    })
}

/// The gadget, and after a variable its auxiliary stone.
fn parts(plan: &Plan, gadget: &Gadget) -> impl Iterator<Item = Part> {
    let cell = |offset| plan.walls.cell(gadget.container, offset);
    let inside = |corner: u32| {
        let [first, last] = [corner + 1, corner + PITCH - 1].map(|at| cell(Cell::new(at, at)));
        Rect::spanning(first, last)
    };
    let stones = gadget.form.stones().map(|(_, stone)| cell(stone.cell));
    let term = (gadget.kind().name().replace('-', " "), about(gadget.kind()));
    let main = Part { area: inside(0), ..Part::new(term, stones).on(gadget.topic) };
    let auxiliary = gadget.form.auxiliary().map(|stone| Part {
        area: inside(PITCH),
        ..Part::new(AUXILIARY, [cell(stone.cell)]).on(gadget.topic)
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
        // A wire carries what its target passes on, unless the target combines it with another.
        let topic = match target {
            Target::Input { gadget: next, .. }
                if plan.gadgets[next].form.drawing.inputs.len() == 1 =>
            {
                plan.gadgets[next].topic
            }
            _ => gadget.topic,
        };
        Wire::new(plan.signal(gadget, output), topic)
    })
}
