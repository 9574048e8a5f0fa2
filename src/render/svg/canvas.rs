//! An SVG file that is written one element at a time, so memory does not grow with the picture.

use std::io::{self, Write};

use svg::Node;
use svg::node::element::{Element, Path, Rectangle, Text, Title};

use crate::render::palette::{INK, MUTED};

/// A place on the canvas, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn plus(self, x: f64, y: f64) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", short(self.x), short(self.y))
    }
}

/// A length with no more digits than can be seen.
pub(super) fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

/// Which point of a text stands at its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Type {
    pub size: f64,
    pub color: &'static str,
    pub bold: bool,
    pub align: Align,
    /// Whether a white rim parts the text from the lines behind it.
    pub rim: bool,
    /// Whether it is turned to read upward.
    pub upright: bool,
}

impl Type {
    pub const BODY: Self = Self {
        size: 14.0,
        color: INK,
        bold: false,
        align: Align::Start,
        rim: false,
        upright: false,
    };
    pub const HEADING: Self = Self { size: 19.0, bold: true, ..Self::BODY };
    pub const STRONG: Self = Self { bold: true, ..Self::BODY };
    pub const SUBHEADING: Self = Self { color: MUTED, ..Self::BODY };
    pub const SMALL: Self = Self { size: 12.0, color: MUTED, ..Self::BODY };

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The width of `text` where DejaVu Sans stands in for Helvetica, as on many Linux machines.
    pub fn widest(self, text: &str) -> f64 {
        self.width(text) * if self.bold { 1.12 } else { 1.06 }
    }

    /// The width of `text`, a little above what Helvetica and its look-alikes need.
    pub fn width(self, text: &str) -> f64 {
        let ems = |letter| match letter {
            ' ' | '\u{a0}' | 'i' | 'j' | 'l' | 'f' | 't' | '.' | ',' | ':' | ';' | '\'' => 0.3,
            'r' | '(' | ')' | '-' => 0.36,
            '₀'..='₉' => 0.44,
            'm' | 'w' | 'A'..='Z' | '∧' | '∨' => 0.8,
            '\u{2e80}'.. => 1.0,
            _ => 0.57,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }
    }
}

/// An open SVG file.
pub(super) struct Canvas<'a> {
    out: &'a mut dyn Write,
}

impl Canvas<'_> {
    /// Writes a white canvas that reaches to `corner`, with what `draw` puts on it.
    pub fn write(
        out: &mut dyn Write,
        corner: Point,
        title: &str,
        draw: impl FnOnce(&mut Canvas<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let paper = rectangle(Point::new(0.0, 0.0), Point::new(corner.x.ceil(), corner.y.ceil()));
        Self::write_clear(out, corner, title, |canvas| {
            canvas.add(paper.set("fill", "#fff"))?;
            draw(canvas)
        })
    }

    /// The same with no background.
    pub fn write_clear(
        out: &mut dyn Write,
        corner: Point,
        title: &str,
        draw: impl FnOnce(&mut Canvas<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (width, height) = (corner.x.ceil(), corner.y.ceil());
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        let mut canvas = Canvas { out };
        canvas.add(Title::new(printable(title)))?;
        draw(&mut canvas)?;
        writeln!(canvas.out, "</svg>")
    }

    pub fn add(&mut self, element: impl Node) -> io::Result<()> {
        writeln!(self.out, "{element}")
    }

    /// Places the definition with this `id`.
    pub fn place(&mut self, id: char, at: Point) -> io::Result<()> {
        let mut element = Element::new("use");
        element.assign("xlink:href", format!("#{id}"));
        element.assign("x", short(at.x));
        element.assign("y", short(at.y));
        self.add(element)
    }

    /// Writes one line, centered vertically on `at`.
    pub fn text(&mut self, text: &str, at: Point, style: Type) -> io::Result<()> {
        let mut element = lettering(text, at, style);
        if style.rim {
            element = element.set("stroke", "#fff").set("stroke-width", short(style.size * 0.28));
            element = element.set("paint-order", "stroke");
        }
        self.add(element)
    }
}

/// One line of text, centered vertically on `at`.
pub(super) fn lettering(text: &str, at: Point, style: Type) -> Text {
    let mut element = Text::new(printable(text))
        .set("x", short(at.x))
        .set("y", short(at.y + style.size * 0.35))
        .set("font-size", short(style.size))
        .set("fill", style.color);
    if style.bold {
        element = element.set("font-weight", "bold");
    }
    if style.upright {
        element = element.set("transform", format!("rotate(-90 {at})"));
    }
    match style.align {
        Align::Start => element,
        Align::Middle => element.set("text-anchor", "middle"),
        Align::End => element.set("text-anchor", "end"),
    }
}

pub(super) fn rectangle(min: Point, max: Point) -> Rectangle {
    Rectangle::new()
        .set("x", short(min.x))
        .set("y", short(min.y))
        .set("width", short(max.x - min.x))
        .set("height", short(max.y - min.y))
}

/// A line along the SVG path `course`.
pub(super) fn stroke(course: String, color: &str, width: f64) -> Path {
    let path = Path::new().set("d", course).set("fill", "none");
    path.set("stroke", color).set("stroke-width", short(width))
}

/// The path of a straight arrow.
pub(super) fn arrow(from: Point, to: Point, head: f64) -> String {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let scale = head / (dx * dx + dy * dy).sqrt();
    let (back, side) = (to.plus(-dx * scale, -dy * scale), scale * 0.6);
    let (left, right) = (back.plus(dy * side, -dx * side), back.plus(-dy * side, dx * side));
    format!("M{from}L{to}M{left}L{to}L{right}")
}

/// `text` without the characters that XML forbids.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
