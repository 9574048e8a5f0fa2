//! One gadget inside its walls: first with its stones' names, then with the moves numbered for each
//! play that the checker finds.

use std::io::{self, Write};

use itertools::Itertools;

use super::Plate;
use super::canvas::{Align, Canvas, Point, Type, arrow, lettering, stroke};
use super::grid::{Grid, define_stones};
use super::notes::{Note, Sign};
use crate::gadget::{Check, Event, Exhibit, Gadget, Port, Side};
use crate::game::{Cell, Rect, Stone};
use crate::render::palette::{FAINT, INK, SIGNAL, WIRE};
use crate::render::{Options, words};
use crate::{Deadline, Result};

const CELL: f64 = 22.0;
/// How far an arrow reaches beyond the walls, and the room for that.
const REACH: f64 = 0.7 * CELL;
const RIM: f64 = REACH + 4.0;
const CAPTION: f64 = 22.0;
const ROW_GAP: f64 = 16.0;
const PANELS_IN_A_ROW: usize = 3;
const MAX_PLAYS: usize = 5;
const CAPTIONS: Type = Type::STRONG.aligned(Align::Middle);
const NAMES: Type = Type { size: 13.0, ..Type::BODY };

/// One drawing of the gadget.
struct Panel {
    caption: String,
    /// The play to number. Without one, the stones and ports show their names.
    play: Option<Vec<Event>>,
}

pub fn gadget(exhibit: &Exhibit, options: &Options, out: &mut dyn Write) -> Result<()> {
    let (plays, mut notes) = plays(&exhibit.gadget);
    let first = Panel { caption: "Stones and ports".into(), play: None };
    let panels = [first].into_iter().chain(plays).collect_vec();
    let shows_walls = !options.hide_barriers;
    if shows_walls {
        notes.push(match &exhibit.walls {
            Some(((name, about), stones)) => {
                let colors = stones.iter().map(|stone| stone.color).unique().collect();
                Note::new(Sign::Subdued(colors), words::lead(name), *about)
            }
            None => {
                Note::new(Sign::Swatch(FAINT), "Wall.", "It never moves, and blocks every box.")
            }
        });
    }
    notes.extend(exhibit.companion.map(|((name, about), stone)| {
        Note::new(Sign::Stones(vec![stone.color]), words::lead(name), about)
    }));

    // Only the first panel has names beyond its arrows, so the rows' other panels stand closer.
    let [north, east, south, west] = Side::ALL.map(|side| room_for_names(&exhibit.gadget, side));
    let view = Rect::spanning(Cell::new(0, 0), exhibit.far_corner);
    let grid = Grid::new(view, CELL);
    let captions = panels.iter().map(|panel| CAPTIONS.width(&panel.caption));
    let width = captions.fold(grid.corner().x, f64::max) + 2.0 * RIM;
    let height = CAPTION + north + grid.corner().y + south + 2.0 * RIM + ROW_GAP;
    let (columns, rows) =
        (panels.len().min(PANELS_IN_A_ROW), panels.len().div_ceil(PANELS_IN_A_ROW));
    let plate = Plate {
        heading: words::capitalized(&exhibit.name),
        subheading: exhibit.about.clone(),
        size: Point::new(west + east + width * columns as f64, height * rows as f64 - ROW_GAP),
        notes,
    };
    plate.write(options, out, |canvas, origin| {
        let walls = exhibit.walls.iter().flat_map(|(_, stones)| stones);
        define_stones(canvas, walls.map(|stone| stone.color).unique(), CELL)?;
        for (index, panel) in panels.iter().enumerate() {
            let (column, row) = (index % PANELS_IN_A_ROW, index / PANELS_IN_A_ROW);
            let left = if column == 0 { west } else { west + east };
            let top = origin.plus(left + (column as f64 + 0.5) * width, row as f64 * height);
            canvas.text(&panel.caption, top.plus(0.0, 6.0), CAPTIONS)?;
            let grid = grid.moved(top.plus(-grid.corner().x / 2.0, CAPTION + north + RIM));
            let drawing = Drawing { exhibit, grid, play: panel.play.as_deref() };
            grid.ruling(canvas)?;
            if shows_walls {
                drawing.walls(canvas)?;
            }
            drawing.draw(canvas)?;
            if shows_walls && exhibit.walls.is_none() && panel.play.is_none() {
                drawing.coordinates(canvas)?;
            }
        }
        Ok(())
    })
}

/// A panel for each play worth showing, and the notes on them.
fn plays(gadget: &Gadget) -> (Vec<Panel>, Vec<Note>) {
    let numbered = "Two stones with one number leave together. A stone whose number is unique \
                    leaves along an arrow, with a stone of another gadget.";
    let mut notes = vec![Note::new(Sign::Line(SIGNAL, 4.0), "Moves.", numbered)];
    let plays = match gadget.check(&Deadline::never()) {
        Check::Holds(pass) => pass.plays,
        Check::Fails(flaw) => {
            notes.insert(0, Note::new(Sign::None, "It fails:", flaw.cause + "."));
            let panel = Panel { caption: "The play that fails".into(), play: Some(flaw.play) };
            return (vec![panel], notes);
        }
        Check::Undecided => {
            let note = Note::new(Sign::None, "Undecided.", "It has too many positions to check.");
            return (Vec::new(), vec![note]);
        }
    };
    // Plays are alike if they differ only in the order of inputs that come with no move between.
    let outline = |play: &Vec<Event>| {
        let spells = play.chunk_by(|a, b| a.input().is_some() && b.input().is_some());
        spells.map(|spell| spell.iter().map(Event::to_string).sorted().collect_vec()).collect_vec()
    };
    let plays = plays.into_iter().unique_by(outline).collect_vec();
    if plays.len() > MAX_PLAYS {
        let count = format!("Only {MAX_PLAYS} of its {} plays are shown.", plays.len());
        notes.push(Note::new(Sign::None, "", count));
    }
    let order = |play: &Vec<Event>| play.iter().filter_map(Event::input).join(", ");
    let sent = |play: &Vec<Event>| play.iter().filter_map(Event::output).sorted().join(", ");
    let (orders_differ, chooses) =
        (!plays.iter().map(order).all_equal(), !plays.iter().map(sent).all_equal());
    let panel = |play: Vec<Event>| {
        let caption = match (orders_differ, chooses) {
            (false, false) => "Moves".into(),
            (true, false) => format!("Moves for the order {}", order(&play)),
            (false, true) => format!("Moves that send {}", sent(&play)),
            (true, true) => format!("Order {}, sending {}", order(&play), sent(&play)),
        };
        Panel { caption, play: Some(play) }
    };
    (plays.into_iter().take(MAX_PLAYS).map(panel).collect(), notes)
}

/// Whether the names at `side` are turned upright, so that those of two lanes cannot collide.
fn names_stand(gadget: &Gadget, side: Side) -> bool {
    let ports = gadget.ports().map(|(port, _)| port).filter(|port| port.side == side);
    side.is_vertical()
        && ports.clone().count() > 1
        && ports.into_iter().any(|port| NAMES.width(&port.name) > CELL - 2.0)
}

/// How far the names at `side` reach beyond their arrows.
fn room_for_names(gadget: &Gadget, side: Side) -> f64 {
    let lie_across = side.is_vertical() && !names_stand(gadget, side);
    let length = |port: &Port| if lie_across { NAMES.size } else { NAMES.width(&port.name) };
    let ports = gadget.ports().filter(|(port, _)| port.side == side);
    ports.map(|(port, _)| length(port)).fold(0.0, f64::max)
}

/// A panel in its place.
struct Drawing<'a> {
    exhibit: &'a Exhibit,
    grid: Grid,
    play: Option<&'a [Event]>,
}

impl Drawing<'_> {
    /// The cell of the walls in which a lane has its gap.
    fn gap(&self, side: Side, cell: Cell) -> Cell {
        let (cell, Rect { min, max }) = (self.exhibit.place(cell), self.grid.view);
        let wall = if side.is_far() { max } else { min };
        if side.is_vertical() { Cell::new(cell.x, wall.y) } else { Cell::new(wall.x, cell.y) }
    }

    fn walls(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let grid = self.grid;
        if let Some((_, stones)) = &self.exhibit.walls {
            return stones.iter().try_for_each(|&stone| grid.subdued_stone(canvas, stone));
        }
        let wall = grid.around(grid.view, 0.0).set("fill", "none").set("stroke", FAINT);
        canvas.add(wall.set("stroke-width", CELL).set("stroke-linejoin", "miter"))?;
        self.exhibit.gadget.ports().try_for_each(|(port, cell)| {
            let gap = self.gap(port.side, cell);
            canvas.add(grid.around(Rect::spanning(gap, gap), 0.48).set("fill", "#fff"))
        })
    }

    /// Writes the gadget's own column letters and row numbers on a plain wall.
    fn coordinates(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let board = self.exhibit.gadget.board();
        let columns = (0..board.width()).map(|x| {
            let cell = Cell::new(x, 0);
            (cell.to_string().replace('1', ""), self.gap(Side::North, cell))
        });
        let rows = (0..board.height())
            .map(|y| ((y + 1).to_string(), self.gap(Side::West, Cell::new(0, y))));
        let style = Type { rim: true, ..Type::SMALL.aligned(Align::Middle) };
        columns
            .chain(rows)
            .try_for_each(|(name, at)| canvas.text(&name, self.grid.center(at), style))
    }

    /// Draws the arrows, and the stones with their names or with their moves' numbers.
    fn draw(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let Exhibit { gadget, companion, .. } = self.exhibit;
        gadget.ports().try_for_each(|(port, cell)| self.port(canvas, port, cell))?;
        let mut unnamed = 0;
        for Stone { cell, color } in gadget.board().stones() {
            let ports = gadget.ports().filter(|&(_, at)| at == cell).collect_vec();
            let text = match (self.play, &ports[..]) {
                (Some(play), _) => {
                    play.iter().position(|event| event.takes(cell)).map(|at| (at + 1).to_string())
                }
                (None, []) => {
                    unnamed += 1;
                    Some(unnamed.to_string())
                }
                (None, [(port, _)]) if port.name.len() <= 2 => Some(port.name.clone()),
                (None, _) => None,
            };
            let stone = Stone::new(self.exhibit.place(cell), color);
            self.grid.inscribed(canvas, stone, &text.unwrap_or_default())?;
        }
        companion.map_or(Ok(()), |(_, stone)| self.grid.inscribed(canvas, stone, ""))
    }

    /// Draws an arrow along a port's lane, between its stone and the outside.
    fn port(&self, canvas: &mut Canvas<'_>, port: &Port, cell: Cell) -> io::Result<()> {
        let side = port.side;
        let outward = |from: Point, by: f64| {
            let by = if side.is_far() { by } else { -by };
            if side.is_vertical() { from.plus(0.0, by) } else { from.plus(by, 0.0) }
        };
        let inside = outward(self.grid.center(self.exhibit.place(cell)), 0.6 * CELL);
        let outside = outward(self.grid.center(self.gap(side, cell)), CELL / 2.0 + REACH);
        let (from, to) =
            if port.function.is_none() { (outside, inside) } else { (inside, outside) };
        let signals = |event: &Event| event.input().or(event.output()) == Some(&port.name);
        let (color, width) = match self.play {
            None => (INK, 1.5),
            Some(play) if play.iter().any(signals) => (SIGNAL, 4.0),
            Some(_) => (WIRE, 1.2),
        };
        canvas.add(stroke(arrow(from, to, 8.0), color, width))?;
        if self.play.is_some() {
            return Ok(());
        }
        let stands = names_stand(&self.exhibit.gadget, side);
        if side.is_vertical() && !stands {
            return canvas.text(&port.name, outward(outside, 10.0), NAMES.aligned(Align::Middle));
        }
        let at = outward(outside, 4.0);
        let align = if side.is_far() { Align::Start } else { Align::End };
        let name = lettering(&port.name, at, NAMES.aligned(align));
        canvas.add(if stands { name.set("transform", format!("rotate(90 {at})")) } else { name })
    }
}
