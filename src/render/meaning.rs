//! What follows from a construction's labels, for the SVG and the page alike.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::vet::vet;
use crate::Result;
use crate::game::{Cell, Move, Rect, Stone};
use crate::reduce::Reduction;
use crate::reduce::labels::{Labels, Side, Tag, Tint};

/// Labels that fit their board and formula. The default is that of a board with no formula.
#[derive(Debug, Default)]
pub(super) struct Meaning {
    pub labels: Labels,
    pub key: Option<Cell>,
    /// The stones of the parts, and their twins.
    in_parts: FxHashSet<Cell>,
}

impl Meaning {
    /// What the construction says of its board, which may be nothing.
    pub fn of(reduction: &Reduction) -> Result<Self> {
        Self::new(reduction, unvetted_labels(reduction)?)
    }

    pub fn new(reduction: &Reduction, labels: Labels) -> Result<Self> {
        let key = reduction.layout()?.key();
        vet(&labels, key, reduction)?;
        let mut meaning = Self { labels, key, in_parts: FxHashSet::default() };
        let cells = meaning.labels.parts.iter().flat_map(|part| part.stones.iter().copied());
        meaning.in_parts = cells.flat_map(|it| [Some(it), meaning.twin(it)]).flatten().collect();
        Ok(meaning)
    }

    /// The cell opposite `cell`, if the board has a mirror.
    pub fn twin(&self, cell: Cell) -> Option<Cell> {
        let across = |center: u32, at: u32| center.checked_mul(2)?.checked_sub(at);
        let center = self.labels.mirror?;
        Some(Cell::new(across(center.x, cell.x)?, across(center.y, cell.y)?))
    }

    /// Which of the labels' kinds of scenery `stone` is, if any.
    pub fn scenery(&self, stone: Stone) -> Option<usize> {
        let mut kinds = self.labels.scenery.iter();
        let kind = kinds.position(|kind| kind.color.is_none_or(|color| color == stone.color));
        kind.filter(|_| !self.in_parts.contains(&stone.cell))
    }

    /// The areas of the tinted parts, each followed by its mirror image if it has one.
    pub fn shades(&self) -> impl Iterator<Item = (Rect, Tint)> {
        let shades = self.labels.parts.iter().filter_map(|part| Some((part.area, part.tint?)));
        shades.flat_map(|(area @ Rect { min, max }, tint)| {
            // An area may reach farther from the center than its image has room to.
            let image = self.twin(min).map(|far| {
                let near = |far: u32, length: u32| far.saturating_sub(length);
                Rect::spanning(
                    far,
                    Cell::new(near(far.x, max.x - min.x), near(far.y, max.y - min.y)),
                )
            });
            [area].into_iter().chain(image).map(move |area| (area, tint))
        })
    }

    /// Marks the moves of a solution that decide the game: those up to the key's that the script
    /// does not leave to a routine phase.
    pub fn deciding(
        &self,
        moves: impl Iterator<Item = Move>,
    ) -> impl Iterator<Item = (Move, bool)> {
        let phases = self.labels.script.iter().filter(|phase| !phase.is_routine);
        let steps = phases.flat_map(|phase| &phase.steps);
        let stones: FxHashSet<Cell> = steps.flat_map(|it| [it.attempt.a, it.attempt.b]).collect();
        moves.scan(false, move |is_over, attempt @ Move { a, b }| {
            let is_scripted = stones.is_empty() || (stones.contains(&a) && stones.contains(&b));
            let decides = is_scripted && !*is_over;
            *is_over |= self.key.is_some_and(|key| attempt.partner_of(key).is_some());
            Some((attempt, decides))
        })
    }

    /// The tags that name a section, or else the others.
    pub fn tags(&self, of_sections: bool) -> impl Iterator<Item = &Tag> + Clone {
        let sections = self.labels.parts.iter().filter(|part| part.is_section);
        let areas = sections.map(|part| part.area).collect_vec();
        self.labels.tags.iter().filter(move |tag| areas.contains(&tag.area) == of_sections)
    }
}

pub(super) fn unvetted_labels(reduction: &Reduction) -> Result<Labels> {
    Ok(reduction.layout()?.labels(reduction.formula()).unwrap_or_default())
}

/// The point of a tag's text that is nearest to `area`, the part of its own that is shown. The
/// coordinates are whole at a cell's center.
pub(super) fn anchor(tag: &Tag, Rect { min, max }: Rect) -> [f64; 2] {
    const REACH: f64 = 0.7;
    let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(f64::from);
    let (x, y) = (left.midpoint(right), top.midpoint(bottom));
    let [x, y] = match tag.side {
        Side::Above => [x, top - REACH],
        Side::Below => [x, bottom + REACH],
        Side::Left => [left - REACH, y],
        Side::Right => [right + REACH, y],
        Side::Center => [x, y],
    };
    [x + tag.shift[0], y + tag.shift[1]]
}
