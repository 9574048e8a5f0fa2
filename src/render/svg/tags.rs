//! A construction's tags, set in type around the cells that they name.

use std::io;

use itertools::Itertools;

use super::canvas::{Align, Canvas, Point, Type, rectangle, stroke};
use super::grid::{Grid, overlap};
use crate::reduce::labels::{Side, Tag};
use crate::render::meaning::anchor;
use crate::render::palette::MUTED;

/// The length of a bracket's two ends.
const HOOK: f64 = 4.0;

/// How far estimated widths may overlap before the texts themselves do.
const SLACK: f64 = 1.5;

/// A tag in its place.
pub(super) struct Inscription<'a> {
    tag: &'a Tag,
    style: Type,
    /// The point of the text that is nearest to its cells.
    at: Point,
    /// Half the width of the cells in view.
    reach: f64,
    is_upright: bool,
}

/// The tags that have a cell in view. Where two above or below their cells would collide, that
/// whole line of tags is turned upright.
pub(super) fn inscribe<'a>(
    tags: impl Iterator<Item = &'a Tag>,
    grid: &Grid,
) -> Vec<Inscription<'a>> {
    let mut inscriptions = tags.filter_map(|tag| Inscription::new(tag, grid)).collect_vec();
    let stacked = inscriptions.iter_mut().filter(|it| it.outward() != 0.0);
    for mut line in stacked.into_group_map_by(|it| (it.tag.side, it.at.y.to_bits())).into_values() {
        line.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        if line.iter().tuple_windows().any(|(a, b)| a.bounds()[1].x > b.bounds()[0].x + SLACK) {
            // A single sign needs no turning, and ∨ would become another.
            line.into_iter().for_each(|it| it.is_upright = it.tag.text.chars().count() > 1);
        }
    }
    inscriptions
}

impl<'a> Inscription<'a> {
    fn new(tag: &'a Tag, grid: &Grid) -> Option<Self> {
        let area = overlap(tag.area, grid.view)?;
        let [x, y] = anchor(tag, area);
        let minor = Type { size: (8.8 + grid.cell / 6.0).min(14.0), ..Type::SMALL };
        let major = Type { size: (minor.size + 3.0).clamp(14.0, 16.0), ..Type::STRONG };
        let style = Type { rim: true, ..if tag.is_major { major } else { minor } };
        let reach = f64::from(area.max.x - area.min.x + 1) * grid.cell / 2.0;
        Some(Self { tag, style, at: grid.point(x, y), reach, is_upright: false })
    }

    /// -1 above its cells, 1 below, and otherwise 0.
    fn outward(&self) -> f64 {
        f64::from(i8::from(self.tag.side == Side::Below) - i8::from(self.tag.side == Side::Above))
    }

    /// The top left and the bottom right corner of the text, in any font.
    pub fn extent(&self) -> [Point; 2] {
        self.corners(self.style.widest(&self.tag.text))
    }

    /// The same in the intended font.
    fn bounds(&self) -> [Point; 2] {
        self.corners(self.style.width(&self.tag.text))
    }

    fn corners(&self, length: f64) -> [Point; 2] {
        let size = self.style.size;
        let (width, height) = if self.is_upright { (size, length) } else { (length, size) };
        let gap = if self.tag.has_bracket { HOOK + 4.0 } else { 1.0 };
        let center = match self.tag.side {
            Side::Left => self.at.plus(-1.0 - width / 2.0, 0.0),
            Side::Right => self.at.plus(1.0 + width / 2.0, 0.0),
            _ => self.at.plus(0.0, self.outward() * (gap + height / 2.0)),
        };
        [-0.5, 0.5].map(|half| center.plus(half * width, half * height))
    }

    /// Draws it, moved by `by`. Over stones, it needs a backing.
    pub fn draw(&self, canvas: &mut Canvas<'_>, by: Point, is_backed: bool) -> io::Result<()> {
        let [min, max] = self.bounds().map(|corner| corner.plus(by.x, by.y));
        if is_backed {
            let backing = rectangle(min.plus(-2.0, -1.0), max.plus(2.0, 2.0)).set("rx", 3);
            canvas.add(backing.set("fill", "#fff").set("fill-opacity", 0.9))?;
        }
        if self.tag.has_bracket && self.outward() != 0.0 {
            let (start, hook) =
                (self.at.plus(by.x + 2.0 - self.reach, by.y), self.outward() * HOOK);
            let course = format!("M{start}v{hook}h{:.1}v{}", 2.0 * self.reach - 4.0, -hook);
            canvas.add(stroke(course, MUTED, 1.0))?;
        }
        // Widths are only estimated, so the text is held at the end that is nearest to its cells.
        let (x, y) = (min.x.midpoint(max.x), min.y.midpoint(max.y));
        let (at, align) = match (self.tag.side, self.is_upright) {
            (Side::Left, _) => (Point::new(max.x, y), Align::End),
            (Side::Right, _) => (Point::new(min.x, y), Align::Start),
            (Side::Above, true) => (Point::new(x, max.y), Align::Start),
            (Side::Below, true) => (Point::new(x, min.y), Align::End),
            _ => (Point::new(x, y), Align::Middle),
        };
        canvas.text(&self.tag.text, at, Type { align, upright: self.is_upright, ..self.style })
    }
}
