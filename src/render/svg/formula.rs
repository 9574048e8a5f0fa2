//! A formula's board, drawn from its labels alone.

use std::io::{self, Write};

use itertools::Itertools;

use super::board::{NUMBERED_CELL, Play};
use super::grid::{Grid, define_stones, overlap};
use super::notes::{Note, Sign};
use super::sheet::{Point, Sheet, stroke};
use super::{PAGE_ADVICE, Plate, admit};
use crate::Result;
use crate::game::{Cell, Color, Rect, Stone};
use crate::reduce::labels::{Containers, Labels, Tag};
use crate::reduce::{Reduction, compact};
use crate::render::meaning::{self, Cast, Trail};
use crate::render::palette::{self, FAINT, INK, SIGNAL, WIRE};
use crate::render::{Band, MAX_SVG_SIDE, MAX_SVG_STONES, Options, words};

const ADVICE: &str = "hide the barriers (--hide-barriers), or write a page (.html)";

pub fn formula(reduction: &Reduction, options: &Options, out: &mut dyn Write) -> Result<()> {
    let (layout, size) = (reduction.layout()?, reduction.size());
    let last = Cell::new(size.width as u32 - 1, size.height as u32 - 1);
    let all = Rect::spanning(Cell::new(0, 0), last);
    // No focus is less than a quarter as long as its board, so a huge one needs no labels.
    if last.x.max(last.y) / 4 > MAX_SVG_SIDE {
        admit(0, all, PAGE_ADVICE)?;
    }
    let labels = layout.labels(reduction.formula()).unwrap_or_default();
    let play = Play::new(options);
    let whole = options.whole || play.is_numbered();
    let cell = match labels.mirror {
        _ if play.is_numbered() => NUMBERED_CELL,
        Some(_) if whole => (labels.figure.cell * 0.6).floor(),
        _ => labels.figure.cell,
    };
    let grid = Grid::new(labels.figure.focus.filter(|_| !whole).unwrap_or(all), cell);
    let mut scene = Scene::new(reduction, &labels, grid, play, options.hide_barriers)?;
    if let Some(model) = &options.model {
        scene.trails = meaning::trails(reduction, &labels, model)?;
    }
    if !options.moves.is_empty() {
        options.check_moves(&reduction.board()?)?;
    }

    let mut notes = scene.legend();
    if options.hide_barriers {
        let text = format!("The {} stones are hidden.", labels.figure.barrier.0);
        notes.push(Note::new(Sign::None, "", text));
    }
    notes.extend(labels.figure.remark.map(|text| Note::new(Sign::None, "", text)));
    if !whole {
        notes.extend(labels.figure.beyond.iter().map(|text| Note::new(Sign::None, "", text)));
    }
    let argument = labels.figure.argument.iter().zip(1..);
    let argument = argument.map(|(&(lead, text), at)| Note::new(Sign::Number(at), lead, text));
    let mut subheading = words::measurements(size) + &scene.play.caption();
    if let Some(model) = &options.model {
        subheading += &format!(" · {}", words::values(reduction.formula(), model));
    }
    let heading = options.title.clone().unwrap_or_else(|| words::formula(reduction.formula()));
    scene.write(heading, subheading, argument.chain(notes).collect(), out)
}

/// One band of the three-color construction, cut out of an example's board.
pub fn band(band: Band, options: &Options, out: &mut dyn Write) -> Result<()> {
    let example = compact::labels::example(band);
    let (labels, still) = (&example.labels, Options::default());
    let grid = Grid::new(example.area, NUMBERED_CELL);
    let scene =
        Scene::new(&example.reduction, labels, grid, Play::new(&still), options.hide_barriers)?;
    let cast = labels.parts.iter().flat_map(|part| {
        let stones = scene.stones.iter().filter(|stone| part.stones.contains(&stone.cell));
        stones.map(|stone| ((part.kind, part.about), stone.color))
    });
    let cast = cast.unique().collect_vec();
    let glossary = cast.iter().map(|&(term, _)| term).unique().map(|term| {
        let colors = cast.iter().filter(|&&(other, _)| other == term).map(|&(_, color)| color);
        Note::new(Sign::Stones(colors.collect()), words::lead(term.0), term.1)
    });
    let notes = glossary.chain(scene.barrier_note()).collect();
    let heading = options.title.clone().unwrap_or_else(|| example.heading.into());
    scene.write(heading, example.about.into(), notes, out)
}

/// What is in view of a formula's board.
struct Scene<'a> {
    labels: &'a Labels,
    cast: Cast,
    key: Cell,
    grid: Grid,
    stones: Vec<Stone>,
    tags: Vec<&'a Tag>,
    trails: Vec<Trail>,
    play: Play<'a>,
}

impl<'a> Scene<'a> {
    fn new(
        reduction: &Reduction,
        labels: &'a Labels,
        grid: Grid,
        play: Play<'a>,
        hide_barriers: bool,
    ) -> Result<Self> {
        admit(0, grid.view, PAGE_ADVICE)?;
        let cast = Cast::new(labels);
        let shown = |&Stone { cell, .. }: &Stone| {
            grid.view.contains(cell) && play.shows(cell) && (!hide_barriers || cast.has(cell))
        };
        let mut in_view = reduction.stones()?.filter(shown);
        let stones = in_view.by_ref().take(MAX_SVG_STONES as usize).collect_vec();
        admit((stones.len() + in_view.count()) as u64, grid.view, ADVICE)?;
        let fits = |tag: &&Tag| tag.major || grid.cell >= labels.figure.cell;
        let mut tags = labels.figure.tags.iter().filter(fits).collect_vec();
        if grid.view.min == Cell::new(0, 0) {
            tags.extend(&labels.figure.outer_tags);
        }
        let key = reduction.key()?;
        Ok(Self { labels, cast, key, grid, stones, tags, trails: Vec::new(), play })
    }

    /// The colors of the barriers in view, or of the other stones.
    fn colors(&self, barriers: bool) -> Vec<Color> {
        let stones = self.stones.iter().filter(|stone| self.cast.has(stone.cell) != barriers);
        stones.map(|stone| stone.color).unique().sorted().rev().collect()
    }

    fn barrier_note(&self) -> Option<Note> {
        let ((name, about), colors) = (self.labels.figure.barrier, self.colors(true));
        (!colors.is_empty()).then(|| Note::new(Sign::Subdued(colors), words::lead(name), about))
    }

    fn legend(&self) -> Vec<Note> {
        let figure = &self.labels.figure;
        let (name, about) = figure.movers;
        let mut notes = vec![Note::new(Sign::Stones(self.colors(false)), words::lead(name), about)];
        notes.extend(self.barrier_note());
        if !self.labels.wires.is_empty() {
            let about = "The move that carries a signal, along a lane.";
            notes.push(Note::new(Sign::Line(WIRE, 1.2), "Wire.", about));
        }
        if !self.trails.is_empty() {
            let about = "The moves that this assignment makes, up to the key.";
            notes.push(Note::new(Sign::Line(SIGNAL, 4.0), "Signal.", about));
        }
        let tints = figure.tints.iter();
        notes.extend(
            tints.map(|&(tint, name)| Note::new(Sign::Swatch(palette::tint(tint)), "", name)),
        );
        notes
    }

    fn write(
        &self,
        heading: String,
        subheading: String,
        notes: Vec<Note>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (min, max) = self.grid.extent(self.tags.iter().copied());
        let inset = Point::new(-min.x.floor(), -min.y.floor());
        let plate = Plate { heading, subheading, size: max.plus(inset.x, inset.y), notes };
        plate.write(out, |sheet, origin| self.draw(sheet, &self.grid.moved(origin).moved(inset)))
    }

    fn draw(&self, sheet: &mut Sheet<'_>, grid: &Grid) -> io::Result<()> {
        define_stones(sheet, self.stones.iter().map(|stone| stone.color).unique(), grid.cell)?;
        self.labels.shades().try_for_each(|shade| grid.shade(sheet, &shade))?;
        match self.labels.containers {
            Some(containers) => draw_containers(sheet, grid, containers)?,
            None if grid.cell >= NUMBERED_CELL => grid.ruling(sheet)?,
            None => {}
        }
        let wires = self.labels.wires.iter().map(|wire| grid.course(wire.as_move(), 0.0));
        Grid::lines(sheet, wires, WIRE, 1.2)?;
        let trails = self.trails.iter().filter(|trail| {
            let area = trail.attempt.rect();
            overlap(area, grid.view) == Some(area)
        });
        let width = if self.labels.wires.is_empty() { 2.4 } else { 4.0 };
        Grid::lines(
            sheet,
            trails.map(|trail| grid.course(trail.attempt, trail.bow)),
            SIGNAL,
            width,
        )?;
        self.play.underlay(sheet, grid)?;
        for &stone in &self.stones {
            self.play.stone(sheet, grid, stone, !self.cast.has(stone.cell))?;
        }
        if grid.view.contains(self.key) {
            let reach = 0.5 + 2.5 / grid.cell;
            let ring = grid.around(Rect::spanning(self.key, self.key), reach).set("rx", grid.cell);
            sheet.add(ring.set("fill", "none").set("stroke", INK).set("stroke-width", 1.5))?;
        }
        self.tags.iter().try_for_each(|tag| grid.tag(sheet, tag))
    }
}

fn draw_containers(sheet: &mut Sheet<'_>, grid: &Grid, containers: Containers) -> io::Result<()> {
    let Containers { area: Rect { min, max }, pitch } = containers;
    let line = |from, to| format!("M{}L{}", grid.center(from), grid.center(to));
    let down = |x| line(Cell::new(x, min.y), Cell::new(x, max.y));
    let across = |y| line(Cell::new(min.x, y), Cell::new(max.x, y));
    let every = |from: u32, to: u32| (from..=to).step_by(pitch as usize);
    let lines = every(min.x, max.x).map(down).chain(every(min.y, max.y).map(across));
    sheet.add(stroke(lines.collect(), FAINT, 1.0))
}
