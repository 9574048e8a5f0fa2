//! A construction's chart: lines of tiles, and the links between them.

use std::io;

use itertools::Itertools;

use super::TEXT_WIDTH;
use super::canvas::{Align, Canvas, Point, Type, arrow, rectangle, short, stroke};
use super::grid::Grid;
use crate::formula::{Assignment, Formula};
use crate::reduce::labels::chart::{Chart, Face, Link, Paint};
use crate::reduce::labels::literal_text;
use crate::render::palette::{INK, Look, MUTED, SIGNAL, WIRE};

/// The room to the left of the tiles for the lines' names, and above them for the sources'.
const GUTTER: Point = Point::new(58.0, 24.0);
/// The least and the most distance between two tiles of a line.
const PITCH: (f64, f64) = (60.0, 76.0);
const LINE_PITCH: f64 = 76.0;
const CORNER: Point = Point::new(0.0, 0.0);
const FACE_HEIGHT: f64 = 20.0;
/// The room between two tiles of a line.
const GAP: f64 = 14.0;

/// The color and width of each layer of links, from the bottom: all open ones, the glow around
/// those on which something travels, and their arrows.
pub const LAYERS: [(&str, f64); 3] = [(WIRE, 1.0), (SIGNAL, 8.0), (INK, 1.8)];

/// A chart in its place.
pub struct Tiling<'a> {
    chart: &'a Chart,
    values: Option<&'a Assignment>,
    /// What stands beside each span.
    captions: Vec<String>,
    pitch: f64,
    /// The right edge of the longest line.
    edge: f64,
    /// The point between each tile's faces.
    centers: Vec<Point>,
    pub(super) size: Point,
}

impl<'a> Tiling<'a> {
    pub fn new(chart: &'a Chart, formula: &Formula, values: Option<&'a Assignment>) -> Self {
        let captions = chart.spans.iter().map(|&(var, _)| {
            let name = literal_text(formula, var.lit(true));
            values.map_or(name.clone(), |it| format!("{name} {}", it.value(var)))
        });
        let captions = captions.collect_vec();
        let margin = captions.iter().map(|it| Type::STRONG.widest(it) + GAP).fold(0.0, f64::max);
        let longest = chart.lines.iter().map(|(_, tiles)| tiles.len()).max().unwrap_or(0) as f64;
        let pitch = ((TEXT_WIDTH - GUTTER.x - margin) / longest).floor().clamp(PITCH.0, PITCH.1);
        let centers = chart.lines.iter().enumerate().flat_map(|(line, (_, tiles))| {
            let indent = (longest - tiles.len() as f64 + 1.0) / 2.0;
            let x = move |place| GUTTER.x + (indent + place as f64) * pitch;
            (0..tiles.len()).map(move |place| Point::new(x(place), level(line)))
        });
        let edge = GUTTER.x + longest * pitch;
        let size = Point::new(edge + margin, level(chart.lines.len() - 1) + GAP / 2.0);
        Self { chart, values, captions, pitch, edge, centers: centers.collect(), size }
    }

    /// The corners of a tile's upper face, 0, or its lower one, 1.
    fn face(&self, tile: usize, half: usize, at: Point) -> [Point; 2] {
        let (center, reach) = (self.centers[tile].plus(at.x, at.y), (self.pitch - GAP) / 2.0);
        let top = (half as f64 - 1.0) * FACE_HEIGHT;
        [center.plus(-reach, top), center.plus(reach, top + FACE_HEIGHT)]
    }

    /// Its width and height, rounded up.
    pub fn pixels(&self) -> [f64; 2] {
        [self.size.x.ceil(), self.size.y.ceil()]
    }

    /// An SVG with no links and no background.
    pub fn tiles_alone(&self) -> io::Result<Vec<u8>> {
        let mut picture = Vec::new();
        Canvas::write_clear(&mut picture, self.size, &self.chart.term.name, |canvas| {
            self.draw_tiles(canvas, CORNER)
        })?;
        Ok(picture)
    }

    /// A link's path in each of the [`LAYERS`], on that picture.
    pub fn courses(&self, link: Link) -> [String; 3] {
        self.courses_at(link, CORNER)
    }

    fn courses_at(&self, link: Link, at: Point) -> [String; 3] {
        let [from, to] = [link.from, link.to].map(|tile| self.centers[tile].plus(at.x, at.y));
        let lean = (to.x - from.x) / 6.0;
        let (from, to) = (from.plus(lean, FACE_HEIGHT), to.plus(-lean, -FACE_HEIGHT - 1.0));
        let rim = |[min, max]: [Point; 2]| {
            format!("M{min}H{}V{}H{}z", short(max.x), short(max.y), short(min.x))
        };
        let line = format!("M{from}L{to}");
        let glow =
            line.clone() + &rim(self.face(link.from, 1, at)) + &rim(self.face(link.to, 0, at));
        [line, glow, arrow(from, to, 7.0)]
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, at: Point) -> io::Result<()> {
        let ways = self.chart.travel(self.values);
        let ways = ways.map(|(link, is_used)| (self.courses_at(link, at), is_used)).collect_vec();
        for (layer, (color, width)) in LAYERS.into_iter().enumerate() {
            let shown = ways.iter().filter(|&&(_, is_used)| is_used || layer == 0);
            Grid::lines(canvas, shown.map(|(courses, _)| courses[layer].clone()), color, width)?;
        }
        self.draw_tiles(canvas, at)?;
        let [[min, _], [_, max]] = [0, 1].map(|half| self.face(self.chart.detail.tile, half, at));
        let frame = rectangle(min.plus(-6.0, -6.0), max.plus(6.0, 6.0)).set("fill", "none");
        canvas.add(frame.set("stroke", INK).set("stroke-width", 1.4))
    }

    /// Draws all but the links.
    fn draw_tiles(&self, canvas: &mut Canvas<'_>, at: Point) -> io::Result<()> {
        for (name, tiles) in &self.chart.lines {
            canvas.text(name, at.plus(0.0, self.centers[tiles.start].y), Type::SMALL)?;
        }
        for ((_, lines), caption) in self.chart.spans.iter().zip(&self.captions) {
            let (top, bottom) = (level(lines.start) + 3.0, level(lines.end) - 3.0);
            let bracket = format!("M{}h5v{}h-5", at.plus(self.edge, top), bottom - top);
            canvas.add(stroke(bracket, MUTED, 1.0))?;
            canvas.text(caption, at.plus(self.edge + GAP, top.midpoint(bottom)), Type::STRONG)?;
        }
        for (index, tile) in self.chart.tiles.iter().enumerate() {
            for (half, face) in tile.faces.iter().enumerate() {
                face.iter().try_for_each(|it| draw_face(canvas, it, self.face(index, half, at)))?;
            }
            if let Some(name) = &tile.source {
                let above = self.centers[index].plus(at.x, at.y - 14.0);
                canvas.text(name, above, Type::STRONG.aligned(Align::Middle))?;
            }
        }
        Ok(())
    }
}

/// How far down a line lies.
fn level(line: usize) -> f64 {
    GUTTER.y + line as f64 * LINE_PITCH
}

/// Draws a face between two corners. A long text is set smaller.
pub(super) fn draw_face(
    canvas: &mut Canvas<'_>,
    face: &Face,
    [min, max]: [Point; 2],
) -> io::Result<()> {
    let (look, bold) = (Look::painted(face.paint), matches!(face.paint, Paint::Outline(_)));
    let shape = rectangle(min, max).set("rx", 2).set("fill", look.fill).set("stroke", look.edge);
    canvas.add(shape.set("stroke-width", if bold { 2.0 } else { 0.8 }))?;
    let color = look.ink;
    let style = Type { size: if bold { 14.0 } else { 12.5 }, bold, color, ..Type::BODY };
    let size = style.size * ((max.x - min.x - 2.0) / style.widest(&face.text)).min(1.0);
    let center = Point::new(min.x.midpoint(max.x), min.y.midpoint(max.y));
    canvas.text(&face.text, center, Type { size, ..style.aligned(Align::Middle) })
}
