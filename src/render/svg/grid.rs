//! A rectangle of cells at some place and scale on a canvas, and all that is drawn in cell units.

use std::io;

use itertools::Itertools;
use svg::Node;
use svg::node::element::{Definitions, Element, Group, Path, Rectangle};

use super::canvas::{Align, Canvas, Point, Type, lettering, rectangle, short, stroke};
use crate::game::{Cell, Color, Move, Rect, Size, Stone};
use crate::reduce::labels::Tint;
use crate::render::palette::{self, FAINT, INK, Look};

/// The smallest cell, in pixels, in which a stone's letter can be read.
pub(super) const LETTERED_CELL: f64 = 19.0;

/// Defines each color's stone for cells of this size: under its capital letter, and subdued under
/// its small one. [`Grid::stone`] places them.
pub(super) fn define_stones(
    canvas: &mut Canvas<'_>,
    colors: impl IntoIterator<Item = Color>,
    cell: f64,
) -> io::Result<()> {
    let mut definitions = Definitions::new();
    let origin = Point::new(0.0, 0.0);
    for color in colors {
        let (look, letter) = (Look::of(color), color.letter().to_string());
        // Tiny stones may touch, so that their shapes stay visible.
        let size = if cell < 8.0 { cell * 1.15 } else { cell };
        let mut stone = Group::new().set("id", letter.as_str()).add(shape(&look, origin, size));
        if cell >= LETTERED_CELL {
            stone.append(lettering(&letter, origin, inscription(&look, cell, 1)));
        }
        definitions.append(stone);
        let subdued = shape(&Look::subdued(color), origin, (cell * 0.72).min(16.0));
        definitions.append(subdued.set("id", letter.to_lowercase()));
    }
    canvas.add(definitions)
}

/// A stone with nothing written on it.
pub(super) fn shape(look: &Look, at: Point, cell: f64) -> Path {
    Path::new()
        .set("d", look.outline)
        .set("fill", look.fill.as_str())
        .set("stroke", look.edge.as_str())
        .set("stroke-width", if cell < 8.0 { 2 } else { 1 })
        .set("transform", format!("translate({at}) scale({:.3})", cell / 20.0))
}

/// How to write so many characters on a stone.
fn inscription(look: &Look, cell: f64, characters: usize) -> Type {
    let size = cell * (1.15 / characters as f64).min(if cell < 30.0 { 0.54 } else { 0.44 });
    Type { size, color: look.ink, ..Type::STRONG.aligned(Align::Middle) }
}

/// The cells `view`, with their top left corner on `origin`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub origin: Point,
    /// Pixels per cell.
    pub cell: f64,
    pub view: Rect,
}

impl Grid {
    pub fn new(view: Rect, cell: f64) -> Self {
        Self { origin: Point::new(0.0, 0.0), cell, view }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { origin: self.origin.plus(by.x, by.y), ..self }
    }

    /// The point for cell coordinates, which are whole at a cell's center.
    pub fn point(&self, x: f64, y: f64) -> Point {
        let pixels = |at: f64, first: u32| (at - f64::from(first) + 0.5) * self.cell;
        self.origin.plus(pixels(x, self.view.min.x), pixels(y, self.view.min.y))
    }

    pub fn center(&self, cell: Cell) -> Point {
        self.point(cell.x.into(), cell.y.into())
    }

    /// The bottom right corner.
    pub fn corner(&self) -> Point {
        self.center(self.view.max).plus(self.cell / 2.0, self.cell / 2.0)
    }

    /// A rectangle around `area`, `reach` cells from the centers of its outer cells.
    pub fn around(&self, area: Rect, reach: f64) -> Rectangle {
        let reach = reach * self.cell;
        let (min, max) = (self.center(area.min), self.center(area.max));
        rectangle(min.plus(-reach, -reach), max.plus(reach, reach))
    }

    /// Draws the lines between cells, as one pattern.
    pub fn ruling(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let id = format!("cells-{}-{}", self.origin.x.round(), self.origin.y.round());
        let mut pattern = Element::new("pattern");
        pattern.assign("id", id.as_str());
        pattern.assign("patternUnits", "userSpaceOnUse");
        for (name, length) in [("x", self.origin.x), ("y", self.origin.y)] {
            pattern.assign(name, short(length));
        }
        for name in ["width", "height"] {
            pattern.assign(name, self.cell);
        }
        pattern.append(stroke(format!("M0 {0}V0H{0}", self.cell), FAINT, 1.4));
        canvas.add(pattern)?;
        let all = self.around(self.view, 0.5);
        canvas.add(all.set("fill", format!("url(#{id})")).set("stroke", FAINT))
    }

    /// Writes column letters above and row numbers to the left, as densely as they fit.
    pub fn coordinates(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let Rect { min, max } = self.view;
        let every = |room: f64| (room / self.cell).ceil() as usize;
        for x in (min.x..=max.x).step_by(every(Type::SMALL.width(&column_name(max.x)) + 8.0)) {
            let at = Point::new(self.center(Cell::new(x, 0)).x, self.origin.y - 10.0);
            canvas.text(&column_name(x), at, Type::SMALL.aligned(Align::Middle))?;
        }
        for y in (min.y..=max.y).step_by(every(16.0)) {
            let at = Point::new(self.origin.x - 6.0, self.center(Cell::new(0, y)).y);
            canvas.text(&(y + 1).to_string(), at, Type::SMALL.aligned(Align::End))?;
        }
        Ok(())
    }

    pub fn stone(&self, canvas: &mut Canvas<'_>, stone: Stone) -> io::Result<()> {
        canvas.place(stone.color.letter(), self.center(stone.cell))
    }

    pub fn subdued_stone(&self, canvas: &mut Canvas<'_>, stone: Stone) -> io::Result<()> {
        canvas.place(stone.color.letter().to_ascii_lowercase(), self.center(stone.cell))
    }

    /// Draws a stone that shows `text` instead of its letter.
    pub fn inscribed(&self, canvas: &mut Canvas<'_>, stone: Stone, text: &str) -> io::Result<()> {
        self.styled(canvas, stone.cell, &Look::of(stone.color), text)
    }

    /// Draws a stone of any look, with `text` on it.
    pub fn styled(
        &self,
        canvas: &mut Canvas<'_>,
        cell: Cell,
        look: &Look,
        text: &str,
    ) -> io::Result<()> {
        canvas.add(shape(look, self.center(cell), self.cell))?;
        canvas.text(text, self.center(cell), inscription(look, self.cell, text.len()))
    }

    /// Outlines a move's box.
    pub fn move_box(&self, canvas: &mut Canvas<'_>, attempt: Move) -> io::Result<()> {
        let frame = self.around(attempt.rect(), 0.5).set("rx", short(self.cell / 6.0));
        let frame = frame.set("fill", palette::SIGNAL).set("fill-opacity", 0.25);
        canvas.add(frame.set("stroke", INK).set("stroke-width", 1.5))
    }

    /// The path between a move's stones, bent by `bow` cells: to the west in a column, else south.
    pub fn course(&self, Move { a, b }: Move, bow: f64) -> String {
        let (from, to) = (self.center(a), self.center(b));
        if bow == 0.0 {
            return format!("M{from}L{to}");
        }
        // A cubic curve gets three quarters of the way to its control points.
        let pull = bow * self.cell / 0.75;
        let (x, y) = if a.x == b.x { (-pull, 0.0) } else { (0.0, pull) };
        format!("M{from}C{} {} {to}", from.plus(x, y), to.plus(x, y))
    }

    /// Draws lines along many courses, in paths of a length that any viewer accepts.
    pub fn lines(
        canvas: &mut Canvas<'_>,
        courses: impl Iterator<Item = String>,
        color: &str,
        width: f64,
    ) -> io::Result<()> {
        let chunks = courses.chunks(500);
        chunks.into_iter().try_for_each(|chunk| canvas.add(stroke(chunk.collect(), color, width)))
    }

    pub fn shade(&self, canvas: &mut Canvas<'_>, area: Rect, tint: Tint) -> io::Result<()> {
        canvas.add(tinted(self.around(area, 0.5), tint))
    }
}

/// A column's letters.
pub(super) fn column_name(x: u32) -> String {
    Cell::new(x, 0).to_string().trim_end_matches('1').to_owned()
}

/// A shape in a tint, with an edge that also shows in gray print.
pub(super) fn tinted(shape: Rectangle, tint: Tint) -> Rectangle {
    let shape = shape.set("rx", 3).set("fill", palette::tint(tint));
    shape.set("stroke", palette::tint_edge(tint)).set("stroke-width", 0.8)
}

/// A shape as the box of a move that is only pointed out.
pub(super) fn dashed(shape: Rectangle) -> Rectangle {
    let shape = shape.set("rx", 3).set("fill", palette::SIGNAL).set("fill-opacity", 0.12);
    shape.set("stroke", INK).set("stroke-dasharray", "4 4")
}

/// The cells of a board that is small enough to exist. An empty one counts as one cell.
pub(super) fn all_cells(size: Size) -> Rect {
    let [x, y] = [size.width, size.height].map(|side| side.saturating_sub(1) as u32);
    Rect::spanning(Cell::new(0, 0), Cell::new(x, y))
}

/// The cells that two rectangles share.
pub(super) fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let min = Cell::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Cell::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
}
