//! Stones sorted into rows or columns.

use std::ops::{Range, RangeInclusive};

use super::plane::Id;

/// The stones line by line, each with its offset along its line.
pub(super) struct Axis {
    starts: Vec<u32>,
    pub entries: Vec<Entry>,
    /// Where each stone is in `entries`.
    positions: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub offset: u32,
    pub id: Id,
}

impl Axis {
    /// Takes each stone's line and offset. Within a line, offsets must rise with the stone's rank.
    pub fn new(points: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let lines = points.clone().map(|(line, _)| line as usize + 1).max().unwrap_or(0);
        let mut starts = vec![0; lines + 1];
        points.clone().for_each(|(line, _)| starts[line as usize + 1] += 1);
        (0..lines).for_each(|line| starts[line + 1] += starts[line]);
        let mut entries = vec![Entry::default(); starts[lines] as usize];
        let mut free = starts.clone();
        let mut positions = Vec::with_capacity(entries.len());
        for ((line, offset), id) in points.zip(0..) {
            positions.push(free[line as usize]);
            entries[free[line as usize] as usize] = Entry { offset, id };
            free[line as usize] += 1;
        }
        Self { starts, entries, positions }
    }

    pub fn lines(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn span(&self, line: u32) -> Range<usize> {
        self.starts[line as usize] as usize..self.starts[line as usize + 1] as usize
    }

    /// A line's entries before `offset`, and the others.
    pub fn split(&self, line: u32, offset: u32) -> (&[Entry], &[Entry]) {
        let entries = &self.entries[self.span(line)];
        entries.split_at(entries.partition_point(|entry| entry.offset < offset))
    }

    /// The entries before and after a stone in its line.
    pub fn around(&self, line: u32, id: Id) -> (&[Entry], &[Entry]) {
        let (span, at) = (self.span(line), self.positions[id as usize] as usize);
        (&self.entries[span.start..at], &self.entries[at + 1..span.end])
    }

    pub fn seek(&self, line: u32, offset: u32) -> usize {
        self.span(line).start + self.split(line, offset).0.len()
    }
}

/// The lines in one direction, for passing over those that lie wholly beside a range of offsets.
pub(super) struct Extents {
    /// Each line's first and last offset.
    extents: Vec<(u32, u32)>,
    /// For each line, the next that starts earlier and the next that ends later; `u32::MAX` if none.
    wider: Vec<(u32, u32)>,
}

impl Extents {
    /// Takes the lines in the reverse of the direction.
    pub fn new(axis: &Axis, backward: impl Iterator<Item = u32>) -> Self {
        let extent = |span: Range<usize>| {
            (axis.entries[span.start].offset, axis.entries[span.end - 1].offset)
        };
        let extents: Vec<_> = (0..axis.lines()).map(|line| extent(axis.span(line))).collect();
        let mut extents = Self { wider: vec![(u32::MAX, u32::MAX); extents.len()], extents };
        let mut next = u32::MAX;
        for line in backward {
            let (first, last) = extents.extents[line as usize];
            let earlier = extents.meeting(next, -1..=i64::from(first) - 1);
            let later = extents.meeting(next, i64::from(last) + 1..=i64::MAX);
            extents.wider[line as usize] = (earlier.unwrap_or(u32::MAX), later.unwrap_or(u32::MAX));
            next = line;
        }
        extents
    }

    /// The first line from `line` on whose extent meets `offsets`.
    pub fn meeting(&self, mut line: u32, offsets: RangeInclusive<i64>) -> Option<u32> {
        loop {
            let &(first, last) = self.extents.get(line as usize)?;
            let (earlier, later) = self.wider[line as usize];
            if i64::from(first) > *offsets.end() {
                line = earlier;
            } else if i64::from(last) < *offsets.start() {
                line = later;
            } else {
                return Some(line);
            }
        }
    }
}
