//! A board that is too long for a page: an overview, then each section enlarged and broken into
//! lines, like a piece of music.

use std::io;

use itertools::Itertools;

use super::TEXT_WIDTH;
use super::canvas::{Align, Canvas, Point, Type};
use super::grid::{Grid, overlap};
use super::notes::{Columns, Note};
use super::scene::{Panel, Scene};
use crate::game::{Cell, Color, Rect};
use crate::reduce::labels::Part;
use crate::render::palette::{FAINT, Look, SIGNAL};

/// The room to the left of a line, for the name of its first cell.
const GUTTER: f64 = 44.0;
const GAP: f64 = 12.0;
/// The smallest cell, in pixels, in which an overview shows anything.
const OVERVIEW_CELL: f64 = 0.8;
const OVERVIEW_HEIGHT: f64 = 160.0;

/// The blocks of the picture, each with its top left corner.
pub(super) struct Ribbon<'a> {
    blocks: Vec<(Block<'a>, Point)>,
    pub size: Point,
}

enum Block<'a> {
    Overview(Panel<'a>),
    Title(Columns),
    Line(Panel<'a>),
}

impl<'a> Ribbon<'a> {
    /// The ribbon, unless the scene fits a page at this cell size or has no sections.
    pub fn new(scene: &Scene<'a>, cell: f64) -> Option<Self> {
        let (meaning, view) = (scene.meaning, scene.view);
        let columns = f64::from(view.max.x - view.min.x + 1);
        let sections = meaning.labels.parts.iter().filter(|part| part.is_section).collect_vec();
        if sections.is_empty() || columns * cell <= TEXT_WIDTH {
            return None;
        }
        let mut ribbon = Self { blocks: Vec::new(), size: Point::new(TEXT_WIDTH, -GAP) };
        let rows = f64::from(view.max.y - view.min.y + 1);
        let small = (TEXT_WIDTH / columns).min(OVERVIEW_HEIGHT / rows);
        if small >= OVERVIEW_CELL {
            let panel = Panel::new(Grid::new(view, small), meaning.tags(true));
            ribbon.push(panel.size, 0.0, Block::Overview(panel));
        }
        let (parts, longest) = (&meaning.labels.parts, ((TEXT_WIDTH - GUTTER) / cell) as u32);
        for section in sections {
            let title = Columns::stacked(vec![Note::of(&section.term)], TEXT_WIDTH);
            ribbon.size.y += GAP / 2.0;
            ribbon.push(Point::new(TEXT_WIDTH, title.height - GAP / 2.0), 0.0, Block::Title(title));
            for line in overlap(section.area, view).iter().flat_map(|&it| lines(parts, it, longest))
            {
                let panel = Panel::new(Grid::new(line, cell), meaning.tags(false));
                ribbon.push(panel.size, (GUTTER - panel.inset.x).max(0.0), Block::Line(panel));
            }
        }
        Some(ribbon)
    }

    fn push(&mut self, size: Point, indent: f64, block: Block<'a>) {
        let corner = Point::new(indent, (self.size.y + GAP).ceil());
        self.size = Point::new(self.size.x.max(indent + size.x), corner.y + size.y);
        self.blocks.push((block, corner));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>, at: Point) -> io::Result<()> {
        for (block, corner) in &self.blocks {
            let corner = corner.plus(at.x, at.y);
            match block {
                Block::Overview(panel) => overview(canvas, scene, panel, corner)?,
                Block::Title(title) => title.draw(canvas, corner)?,
                Block::Line(panel) => {
                    let grid = panel.grid_at(corner);
                    let first = Point::new(grid.origin.x - 6.0, grid.center(grid.view.min).y);
                    let style = Type { size: 10.0, ..Type::SMALL.aligned(Align::End) };
                    canvas.text(&grid.view.min.to_string(), first, style)?;
                    scene.draw(canvas, panel, corner)?;
                }
            }
        }
        Ok(())
    }
}

/// Breaks `area` into lines of about equal length and at most `longest` columns. A line ends where
/// it splits the fewest parts, and has only the rows in which parts have stones.
fn lines(parts: &[Part], area: Rect, longest: u32) -> Vec<Rect> {
    // For each column, how many parts go on past it and the rows of their stones in it.
    let mut columns = vec![(0, None); (area.max.x - area.min.x + 1) as usize];
    let index = |x: u32| (x - area.min.x) as usize;
    for part in parts {
        let Some(Rect { min, max }) = overlap(part.area, area) else { continue };
        columns[index(min.x)..index(max.x)].iter_mut().for_each(|column| column.0 += 1);
        for &Cell { x, y } in part.stones.iter().filter(|&&cell| area.contains(cell)) {
            let rows = columns[index(x)].1.get_or_insert([y, y]);
            *rows = [rows[0].min(y), rows[1].max(y)];
        }
    }
    let (mut lines, mut start, longest) = (Vec::new(), 0, longest as usize);
    while start < columns.len() {
        let rest = columns.len() - start;
        let even = rest.div_ceil(rest.div_ceil(longest));
        let lengths = even.div_ceil(2)..=longest.min(rest);
        let cost = |&length: &usize| (columns[start + length - 1].0, length.abs_diff(even));
        let end = start + lengths.min_by_key(cost).unwrap_or(rest);
        let rows = columns[start..end].iter().filter_map(|column| column.1).flatten().minmax();
        let (top, bottom) = rows.into_option().unwrap_or((area.min.y, area.max.y));
        let x = |index: usize| area.min.x + index as u32;
        lines.push(Rect::spanning(Cell::new(x(start), top), Cell::new(x(end - 1), bottom)));
        start = end;
    }
    lines
}

/// The whole scene, with a dot for each stone.
fn overview(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    panel: &Panel<'_>,
    at: Point,
) -> io::Result<()> {
    let grid = panel.grid_at(at);
    canvas.add(grid.around(grid.view, 0.5).set("fill", FAINT).set("fill-opacity", 0.3))?;
    let signals = scene.signals.iter().map(|signal| grid.course(signal.attempt, 0.0));
    Grid::lines(canvas, signals, SIGNAL, 0.5)?;
    let kinds = scene
        .stones
        .iter()
        .into_group_map_by(|&&it| (scene.meaning.scenery(it).is_none(), it.color));
    for ((is_bright, color), stones) in kinds.into_iter().sorted_by_key(|&(kind, _)| kind) {
        let look = if is_bright { Look::of(color) } else { Look::subdued(color) };
        let dots = stones.into_iter().map(|stone| format!("M{}h0", grid.center(stone.cell)));
        // A dot has no edge, so a white stone gets its edge's color.
        Grid::lines(
            canvas,
            dots,
            if color == Color::WHITE { &look.edge } else { &look.fill },
            grid.cell,
        )?;
    }
    panel.draw_tags(canvas, at, scene.is_crowded())
}
