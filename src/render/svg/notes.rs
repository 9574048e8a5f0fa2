//! Legends and explanations: entries with a sign, a bold lead and wrapped text, set in columns.

use std::io;

use svg::node::element::{Circle, TSpan};

use super::grid::shape;
use super::sheet::{Point, Sheet, Type, lettering, rectangle, stroke};
use crate::game::Color;
use crate::reduce::labels::Align;
use crate::render::palette::{INK, Look};

const TEXT: Type = Type { size: 13.0, ..Type::BODY };
const LINE_HEIGHT: f64 = 17.0;
const ENTRY_GAP: f64 = 9.0;
const COLUMN_GAP: f64 = 24.0;
/// The room for an entry's sign.
const INDENT: f64 = 42.0;

/// What stands before an entry.
#[derive(Clone, Debug)]
pub(super) enum Sign {
    None,
    Number(usize),
    Stones(Vec<Color>),
    Subdued(Vec<Color>),
    /// A stroke of this color and width.
    Line(&'static str, f64),
    Swatch(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct Note {
    sign: Sign,
    lead: String,
    text: String,
}

impl Note {
    pub fn new(sign: Sign, lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { sign, lead: lead.into(), text: text.into() }
    }

    fn indent(&self) -> f64 {
        if matches!(self.sign, Sign::None) { 0.0 } else { INDENT }
    }

    /// The text in lines of at most `width`. The first follows the lead.
    fn wrapped(&self, width: f64) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), String::new());
        let mut used = Type { bold: true, ..TEXT }.width(&self.lead);
        for word in self.text.split(' ') {
            let length = TEXT.width(word) + TEXT.width(" ");
            if used + length > width - self.indent() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line = line + " " + word;
            used += length;
        }
        lines.push(line);
        lines
    }

    fn height(&self, width: f64) -> f64 {
        self.wrapped(width).len() as f64 * LINE_HEIGHT + ENTRY_GAP
    }

    fn draw(&self, sheet: &mut Sheet<'_>, corner: Point, width: f64) -> io::Result<()> {
        let mut at = corner.plus(self.indent(), LINE_HEIGHT / 2.0);
        self.sign.draw(sheet, Point::new(corner.x + 17.0, at.y))?;
        for (index, line) in self.wrapped(width).into_iter().enumerate() {
            if index == 0 && !self.lead.is_empty() {
                let lead = TSpan::new(self.lead.as_str()).set("font-weight", "bold");
                // Viewers disagree on a space between spans, so the gap is given as a length.
                let rest = TSpan::new(line.trim_start()).set("dx", 3);
                sheet.add(lettering("", at, TEXT).add(lead).add(rest))?;
            } else {
                sheet.text(line.trim_start(), at, TEXT)?;
            }
            at.y += LINE_HEIGHT;
        }
        Ok(())
    }
}

impl Sign {
    fn draw(&self, sheet: &mut Sheet<'_>, at: Point) -> io::Result<()> {
        let mut stones = |colors: &[Color], look: fn(Color) -> Look, size: f64| {
            let place =
                |index| at.plus((index as f64 - (colors.len() - 1) as f64 / 2.0) * size, 0.0);
            let mut colors = colors.iter().enumerate();
            colors
                .try_for_each(|(index, &color)| sheet.add(shape(&look(color), place(index), size)))
        };
        match self {
            Self::None => Ok(()),
            Self::Stones(colors) => stones(colors, Look::of, 13.0),
            Self::Subdued(colors) => stones(colors, Look::subdued, 12.0),
            Self::Number(number) => {
                let disc = Circle::new().set("cx", at.x).set("cy", at.y).set("r", 9);
                sheet.add(disc.set("fill", INK))?;
                let style = Type { size: 12.0, color: "#fff", ..Type::STRONG };
                sheet.text(&number.to_string(), at, style.aligned(Align::Middle))
            }
            Self::Line(color, width) => {
                sheet.add(stroke(format!("M{}h28", at.plus(-14.0, 0.0)), color, *width))
            }
            Self::Swatch(color) => {
                sheet.add(rectangle(at.plus(-14.0, -7.0), at.plus(14.0, 7.0)).set("fill", *color))
            }
        }
    }
}

/// Notes, shared out to columns of about equal height.
pub(super) struct Columns {
    /// Each note and its top left corner.
    placed: Vec<(Note, Point)>,
    column_width: f64,
    pub height: f64,
}

impl Columns {
    pub fn new(notes: Vec<Note>, width: f64) -> Self {
        let count = (width / 380.0).floor().max(1.0);
        let column_width = (width - (count - 1.0) * COLUMN_GAP) / count;
        let share = notes.iter().map(|note| note.height(column_width)).sum::<f64>() / count;
        let mut columns = Self { placed: Vec::new(), column_width, height: 0.0 };
        let (mut column, mut y) = (0.0, 0.0);
        for note in notes {
            let height = note.height(column_width);
            if y > 0.0 && y + height / 2.0 > share && column + 1.0 < count {
                (column, y) = (column + 1.0, 0.0);
            }
            columns.placed.push((note, Point::new(column * (column_width + COLUMN_GAP), y)));
            y += height;
            columns.height = columns.height.max(y - ENTRY_GAP);
        }
        columns
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>, origin: Point) -> io::Result<()> {
        let mut placed = self.placed.iter();
        placed
            .try_for_each(|(note, at)| note.draw(sheet, origin.plus(at.x, at.y), self.column_width))
    }
}
