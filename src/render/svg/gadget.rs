//! One gadget of the four-color construction in its container: first with its stones' names, then
//! once for each order of its inputs with the moves numbered.

use std::io::{self, Write};

use itertools::Itertools;

use super::Plate;
use super::grid::{Grid, define_stones};
use super::notes::{Note, Sign};
use super::sheet::{Point, Sheet, Type, arrow, stroke};
use crate::game::{Cell, Color, Rect, Stone};
use crate::reduce::labels::Align;
use crate::reduce::paper::form::{Form, Port, Side};
use crate::reduce::paper::walls::{FIRST_LANE, PITCH};
use crate::reduce::paper::{GadgetKind, labels};
use crate::render::palette::{INK, SIGNAL, WIRE};
use crate::render::{Options, words};
use crate::{Error, Result};

const CELL: f64 = 22.0;
/// The container is drawn from its top left crossing to just past its bottom right one.
const VIEW: Rect = Rect { min: Cell::new(0, 0), max: Cell::new(PITCH, PITCH) };
/// The room around a container for arrows and their names.
const RIM: Point = Point::new(23.0, 24.0);
const CAPTION: f64 = 22.0;

/// One step of a gadget's intended play.
#[derive(Clone, Copy)]
enum Event {
    Signal(Port),
    Pair([char; 2]),
}

/// One way to play a gadget.
struct Run {
    caption: String,
    events: Vec<Event>,
}

pub fn gadget(kind: GadgetKind, options: &Options, out: &mut dyn Write) -> Result<()> {
    let mut form = Form::of_kind(kind);
    form.color = options.gadget_color.unwrap_or(form.color);
    if !Form::all().contains(&form) {
        return Err(Error::Invalid(format!("there is no {kind} gadget of color {}", form.color)));
    }
    let runs = runs(form);
    let grid = Grid::new(VIEW, CELL).moved(RIM.plus(0.0, CAPTION));
    let panel = grid.corner().plus(RIM.x, RIM.y);
    let numbered = "Two stones with one number leave together. A stone whose number is unique \
                    leaves along an arrow, with a stone of another gadget.";
    let mut notes = vec![Note::new(Sign::Line(SIGNAL, 4.0), "Moves.", numbered)];
    if !options.hide_barriers {
        let (walls, (name, about)) = (vec![Color::BLACK, Color::WHITE], labels::BARRIER);
        notes.push(Note::new(Sign::Subdued(walls), words::lead(name), about));
    }
    if form.auxiliary().is_some() {
        let (name, about) = labels::AUXILIARY;
        notes.push(Note::new(Sign::Stones(vec![form.color]), words::lead(name), about));
    }
    let name = words::capitalized(&labels::caption(kind));
    let plate = Plate {
        heading: options.title.clone().unwrap_or_else(|| format!("{name} gadget")),
        subheading: labels::about(kind).into(),
        size: Point::new(panel.x * (runs.len() + 1) as f64, panel.y),
        notes,
    };
    plate.write(out, |sheet, origin| {
        define_stones(sheet, [Color::BLACK, Color::WHITE], CELL)?;
        for (index, run) in [None].into_iter().chain(runs.iter().map(Some)).enumerate() {
            let corner = origin.plus(index as f64 * panel.x, 0.0);
            let caption = run.map_or("Stones and ports", |run| &run.caption);
            let style = Type::STRONG.aligned(Align::Middle);
            sheet.text(caption, corner.plus(panel.x / 2.0, 6.0), style)?;
            let panel = Panel { form, grid: grid.moved(corner) };
            panel.grid.ruling(sheet)?;
            if !options.hide_barriers {
                panel.walls().try_for_each(|stone| panel.grid.subdued_stone(sheet, stone))?;
            }
            panel.draw(sheet, run)?;
        }
        Ok(())
    })
}

/// A run for each value of a variable, and otherwise for each order of the inputs that matters.
fn runs(form: Form) -> Vec<Run> {
    let drawing = form.drawing;
    if drawing.inputs.is_empty() {
        let run = |(&port, value): (&Port, &str)| Run {
            caption: value.into(),
            events: vec![Event::Signal(port)],
        };
        return drawing.outputs.iter().zip(["True", "False"]).map(run).collect();
    }
    let orders = drawing.inputs.iter().permutations(drawing.inputs.len());
    let acts_early = drawing.rules.iter().any(|rule| rule.after.len() < drawing.inputs.len());
    let run = |order: Vec<&Port>| {
        let (mut events, mut arrived) = (Vec::new(), String::new());
        for &port in &order {
            events.push(Event::Signal(*port));
            arrived.push(port.stone);
            for rule in drawing.rules.iter().filter(|rule| rule.after == arrived) {
                events.extend(rule.pairs.iter().copied().map(Event::Pair));
                let sent = drawing.outputs.iter().filter(|port| rule.sends.contains(port.stone));
                events.extend(sent.copied().map(Event::Signal));
            }
        }
        let first = format!("Moves if {} comes first", order[0].stone);
        Run { caption: if acts_early { first } else { "Moves".into() }, events }
    };
    orders.take(if acts_early { usize::MAX } else { 1 }).map(run).collect()
}

struct Panel {
    form: Form,
    grid: Grid,
}

impl Panel {
    fn ports(&self) -> impl Iterator<Item = &Port> {
        self.form.drawing.inputs.iter().chain(self.form.drawing.outputs)
    }

    /// The offset of the gap in one side. A side without a port lines up with the opposite one.
    fn gap(&self, side: Side, opposite: Side) -> u32 {
        let port = |side| self.ports().find(|port| port.side == side);
        port(side).or(port(opposite)).map_or(FIRST_LANE, |port| {
            let cell = self.form.stone(port.stone).cell;
            if matches!(side, Side::West | Side::East) { cell.y } else { cell.x }
        })
    }

    /// The walls of a board's first container.
    fn walls(&self) -> impl Iterator<Item = Stone> {
        use Side::{East, North, South, West};
        let sides = [(North, South, 0), (South, North, 1), (West, East, 0), (East, West, 1)];
        let stones = sides.into_iter().flat_map(|(side, opposite, wall)| {
            let gap = self.gap(side, opposite);
            (0..=PITCH).filter(move |&at| at != gap).map(move |at| {
                let color =
                    [Color::BLACK, Color::WHITE][(wall + at - u32::from(at > gap)) as usize % 2];
                let (x, y) = (at, wall * PITCH);
                Stone::new(
                    if matches!(side, North | South) { Cell::new(x, y) } else { Cell::new(y, x) },
                    color,
                )
            })
        });
        stones.unique()
    }

    /// Draws the stones with their names or, for a run, with their moves' numbers.
    fn draw(&self, sheet: &mut Sheet<'_>, run: Option<&Run>) -> io::Result<()> {
        let events = run.map_or(&[][..], |run| &run.events);
        for &port in self.ports() {
            let live = events.iter().any(|event| matches!(event, Event::Signal(it) if *it == port));
            self.port(sheet, port, live, run.is_none())?;
        }

        for (name, stone) in self.form.stones() {
            let takes = |event: &Event| match event {
                Event::Signal(port) => port.stone == name,
                Event::Pair(pair) => pair.contains(&name),
            };
            let number = events.iter().position(takes).map(|index| (index + 1).to_string());
            self.grid.inscribed(sheet, stone, &number.unwrap_or_else(|| name.into()))?;
        }
        self.form.auxiliary().map_or(Ok(()), |stone| self.grid.inscribed(sheet, stone, ""))
    }

    /// Draws an arrow along a port's lane, between its stone and the outside of the container.
    fn port(&self, sheet: &mut Sheet<'_>, port: Port, live: bool, named: bool) -> io::Result<()> {
        let cell = self.form.stone(port.stone).cell;
        let (x, y, far) = (f64::from(cell.x), f64::from(cell.y), f64::from(PITCH) + 1.2);
        let (outside, dx, dy) = match port.side {
            Side::North => (self.grid.point(x, -1.2), 0.0, -1.0),
            Side::South => (self.grid.point(x, far), 0.0, 1.0),
            Side::West => (self.grid.point(-1.2, y), -1.0, 0.0),
            Side::East => (self.grid.point(far, y), 1.0, 0.0),
        };
        let inside = self.grid.center(cell).plus(dx * CELL * 0.6, dy * CELL * 0.6);
        let is_input = self.form.drawing.inputs.contains(&port);
        let (from, to) = if is_input { (outside, inside) } else { (inside, outside) };
        let (color, width) = match (live, named) {
            (true, _) => (SIGNAL, 4.0),
            (_, true) => (INK, 1.5),
            _ => (WIRE, 1.2),
        };
        sheet.add(stroke(arrow(from, to, 8.0), color, width))?;
        if !named {
            return Ok(());
        }
        let name = match (self.form.drawing.inputs.is_empty(), port.side) {
            (true, Side::North) => "true".into(),
            (true, _) => "false".into(),
            _ if is_input => format!("in: {}", port.stone),
            _ => format!("out: {}", port.stone),
        };
        // The name stands just inside the wall, beside the lane.
        let at = outside.plus(-dx * CELL * 2.6, -dy * CELL * 2.2);
        let at = if dx == 0.0 { at.plus(-24.0, 0.0) } else { at.plus(0.0, -13.0) };
        let style = Type { rim: true, size: 13.0, ..Type::BODY.aligned(Align::Middle) };
        sheet.text(&name, at, style)
    }
}
