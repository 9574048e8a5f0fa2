//! A plan's gadgets and lanes, named for pictures.

use itertools::Itertools;

use super::form::GadgetKind;
use super::plan::{Container, Gadget, Plan, Target};
use super::tree::Origin;
use super::walls::PITCH;
use crate::game::{Cell, Move, Rect};
use crate::reduce::labels::{
    Align, Containers, Figure, Labels, Part, Shade, Subject, Tag, Term, Tint, Wire, literal_text,
};

pub(crate) const BARRIER: Term = (
    "barrier",
    "Black and white walls. None can move while the key stands, so gadgets meet only through the gaps.",
);
pub(crate) const AUXILIARY: Term =
    ("auxiliary", "Once the walls are gone, it sends the signal that its variable did not.");
const MOVERS: Term =
    ("gadgets", "Red and blue stones. A gadget frees its output only as its name says.");

const ARGUMENT: &[(&str, &str)] = &[
    ("Choose.", "A variable's stone leaves north for true or west for false, never both."),
    (
        "Compute.",
        "Signals run east, then south into the gates. The last gate fires north at the key.",
    ),
    ("Clear.", "Without the key the walls unzip, and the auxiliary stones use up what is left."),
];

pub(super) fn labels(plan: &Plan) -> Labels {
    let area = Rect::spanning(crossing(plan, 0, 0), crossing(plan, plan.columns(), plan.rows()));
    let key = Part {
        kind: "key",
        about: "Only the last gate can take this stone, and no wall can move before it leaves.",
        subject: None,
        area: Rect::spanning(plan.key(), plan.key()),
        stones: vec![plan.key()],
    };
    let clauses = clauses(plan);
    let figure = figure(plan, area, &clauses);
    let gadgets = plan.gadgets.iter().flat_map(|gadget| parts(plan, gadget));
    Labels {
        parts: clauses.into_iter().chain(gadgets).chain([key]).collect(),
        wires: plan.gadgets.iter().flat_map(|gadget| wires(plan, gadget)).collect(),
        containers: Some(Containers { area, pitch: PITCH }),
        script: Vec::new(),
        mirror: None,
        figure,
    }
}

/// The top left corner of a container.
fn crossing(plan: &Plan, column: u32, row: u32) -> Cell {
    plan.walls.cell(Container { column, row }, Cell::new(0, 0))
}

/// For each clause, the columns of its literals, from the row of color changes down.
fn clauses(plan: &Plan) -> Vec<Part> {
    let columns = plan.gadgets.iter().filter_map(|gadget| match gadget.subject? {
        Subject::Occurrence(_, clause) | Subject::Clause(clause) => {
            Some((clause, gadget.container.column))
        }
        _ => None,
    });
    let top = 3 * plan.variables.len() as u32;
    let part = |(clause, (first, last)): (usize, (u32, u32))| {
        let (min, max) = (crossing(plan, first, top), crossing(plan, last + 1, plan.rows()));
        Part {
            kind: "clause",
            about: "Its literals come down these columns, and its OR gates fire if one is true.",
            subject: Some(Subject::Clause(clause)),
            area: Rect::spanning(Cell::new(min.x + 1, min.y + 1), Cell::new(max.x - 1, max.y - 1)),
            stones: Vec::new(),
        }
    };
    let spans = columns.into_grouping_map().minmax().into_iter();
    let spans = spans.filter_map(|(clause, span)| Some((clause, span.into_option()?)));
    spans.sorted_unstable().map(part).collect()
}

fn figure(plan: &Plan, area: Rect, clauses: &[Part]) -> Figure {
    let mut tags = vec![Tag::new("key", plan.key(), [0.0, -2.6], Align::Middle).major()];
    tags.extend(plan.gadgets.iter().flat_map(|gadget| gadget_tags(plan, gadget)));
    tags.extend(formula_tags(plan));
    for part in clauses {
        let Some(Subject::Clause(clause)) = part.subject else { continue };
        let middle = Cell::new(part.area.min.x.midpoint(part.area.max.x), area.max.y);
        tags.push(Tag::new(format!("clause {}", clause + 1), middle, [0.0, 6.4], Align::Middle));
    }
    let middle_wall = plan.walls.horizontal(plan.walls.middle());
    let tail = middle_wall.iter().filter(|stone| !area.contains(stone.cell)).collect_vec();
    let beyond = tail.first().map(|first| {
        let side = if first.cell.x < area.min.x { "west" } else { "east" };
        format!(
            "Not shown: the key's wall has a tail of length {} to the {side}, which puts the key \
             in its middle.",
            tail.len()
        )
    });
    Figure {
        focus: Some(area),
        beyond,
        remark: match plan.origin {
            Origin::Given => None,
            Origin::NoClauses => Some("A formula with no clauses is drawn as (x ∨ x)."),
            Origin::EmptyClause(_) => {
                Some("A formula with an empty clause is drawn as (x) ∧ (¬x).")
            }
        },
        cell: 5.3,
        tags,
        outer_tags: Vec::new(),
        shades: clauses.iter().map(|part| Shade { area: part.area, tint: Tint::Clause }).collect(),
        tints: &[(Tint::Clause, "The columns of one clause.")],
        movers: MOVERS,
        barrier: BARRIER,
        argument: ARGUMENT,
    }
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
fn gadget_tags(plan: &Plan, gadget: &Gadget) -> Vec<Tag> {
    let corner = plan.walls.cell(gadget.container, Cell::new(0, 0));
    let tag = |text: &str, offset| Tag::new(text, corner, offset, Align::Start);
    let mut tags = match gadget.kind() {
        GadgetKind::ColorChange => vec![tag("color", [1.0, 5.9]), tag("change", [1.0, 7.8])],
        GadgetKind::Variable => vec![tag("variable", [1.6, 8.2]), tag("aux", [12.0, 11.6])],
        kind => vec![tag(&caption(kind), [1.0, 1.9])],
    };
    if let Some(Subject::Variable(var)) = gadget.subject {
        tags.push(tag(&literal_text(var.lit(true)), [6.2, 4.2]).major());
        for (next, value, offset) in
            itertools::izip!(gadget.feeds(), [true, false], [[15.0, -7.0], [5.0, 13.0]])
        {
            if plan.gadgets[next].kind() != GadgetKind::Sink {
                tags.push(
                    Tag::new(literal_text(var.lit(value)), corner, offset, Align::Middle).major(),
                );
            }
        }
    }
    tags
}

/// The columns are in the formula's own order, so that it can be written below them.
fn formula_tags(plan: &Plan) -> impl Iterator<Item = Tag> {
    let symbols = plan.gadgets.iter().filter_map(|gadget| {
        let symbol = match (gadget.kind(), gadget.subject) {
            (GadgetKind::Or, _) => "∨".into(),
            (GadgetKind::And, _) => "∧".into(),
            (_, Some(Subject::Occurrence(lit, _))) => literal_text(lit),
            _ => return None,
        };
        Some((gadget.container.column, symbol))
    });
    symbols.unique().map(|(column, symbol)| {
        Tag::new(symbol, crossing(plan, column, plan.rows()), [5.0, 3.0], Align::Middle).major()
    })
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
        kind: AUXILIARY.0,
        about: AUXILIARY.1,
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
