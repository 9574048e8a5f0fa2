//! Which stones see each other, and which lie in a box.
//!
//! Empty rows and columns change no box, so stones are placed by the rank of their row and column.

use std::ops::Range;

use itertools::Itertools;

use crate::game::{Cell, Color, Move, Rect, Stone};

/// A stone's rank in reading order.
pub(super) type Id = u32;

/// Two stones of one color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair(pub [Id; 2]);

/// Stones that can be walked by rows and by columns.
pub(super) struct Plane {
    stones: Vec<Stone>,
    /// Each stone's column and row, counting only those that hold a stone.
    places: Vec<Cell>,
    rows: Axis,
    columns: Axis,
}

/// The stones line by line, each with its offset along its line.
struct Axis {
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Where each stone is in `entries`.
    positions: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    offset: u32,
    id: Id,
}

impl Axis {
    /// Takes each stone's line and offset. Within a line, offsets must rise with the stone's rank.
    fn new(points: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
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

    fn lines(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    fn span(&self, line: u32) -> Range<usize> {
        self.starts[line as usize] as usize..self.starts[line as usize + 1] as usize
    }

    /// A line's entries before `offset`, and the others.
    fn split(&self, line: u32, offset: u32) -> (&[Entry], &[Entry]) {
        let entries = &self.entries[self.span(line)];
        entries.split_at(entries.partition_point(|entry| entry.offset < offset))
    }

    /// The entries before and after a stone in its line.
    fn around(&self, line: u32, id: Id) -> (&[Entry], &[Entry]) {
        let (span, at) = (self.span(line), self.positions[id as usize] as usize);
        (&self.entries[span.start..at], &self.entries[at + 1..span.end])
    }

    fn seek(&self, line: u32, offset: u32) -> usize {
        self.span(line).start + self.split(line, offset).0.len()
    }
}

/// The columns that a stone can still see, between two that it cannot.
#[derive(Clone, Copy)]
struct Window {
    west: i64,
    east: i64,
}

impl Plane {
    /// Takes stones in reading order.
    pub fn new(stones: Vec<Stone>) -> Self {
        let xs: Vec<u32> =
            stones.iter().map(|stone| stone.cell.x).sorted_unstable().dedup().collect();
        let places: Vec<Cell> = (stones.chunk_by(|a, b| a.cell.y == b.cell.y).zip(0..))
            .flat_map(|(row, y)| row.iter().map(move |stone| (stone.cell.x, y)))
            .map(|(x, y)| Cell::new(xs.partition_point(|&other| other < x) as u32, y))
            .collect();
        Self {
            rows: Axis::new(places.iter().map(|place| (place.y, place.x))),
            columns: Axis::new(places.iter().map(|place| (place.x, place.y))),
            places,
            stones,
        }
    }

    pub fn len(&self) -> usize {
        self.stones.len()
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.len() as Id
    }

    pub fn stone(&self, id: Id) -> Stone {
        self.stones[id as usize]
    }

    pub fn color(&self, id: Id) -> Color {
        self.stone(id).color
    }

    pub fn find(&self, cell: Cell) -> Option<Id> {
        self.stones.binary_search_by_key(&cell, |stone| stone.cell).ok().map(|id| id as Id)
    }

    pub fn to_move(&self, Pair([a, b]): Pair) -> Move {
        Move::new(self.stone(a).cell, self.stone(b).cell)
    }

    fn place(&self, id: Id) -> Cell {
        self.places[id as usize]
    }

    fn rect(&self, Pair([a, b]): Pair) -> Rect {
        Rect::spanning(self.place(a), self.place(b))
    }

    /// Whether the pair shares neither a row nor a column.
    pub fn is_diagonal(&self, pair: Pair) -> bool {
        let Rect { min, max } = self.rect(pair);
        min.x != max.x && min.y != max.y
    }

    /// Whether `first` can be played while both stones of `later` are on the board.
    pub fn avoids(&self, first: Pair, later: Pair) -> bool {
        let rect = self.rect(first);
        !later.0.iter().any(|&end| rect.contains(self.place(end)))
    }

    /// The stones in a pair's box, other than its own.
    pub fn inside(&self, pair: Pair) -> impl Iterator<Item = Id> {
        self.inside_from(pair, 0).map(|(_, id)| id)
    }

    /// The same, each with a mark from which the list can be taken up again. The first mark is 0.
    pub fn inside_from(&self, pair: Pair, mark: u32) -> impl Iterator<Item = (u32, Id)> {
        let Rect { min, max } = self.rect(pair);
        let by_rows = max.y - min.y <= max.x - min.x;
        let (axis, lines, offsets) = match by_rows {
            true => (&self.rows, min.y..=max.y, min.x..=max.x),
            false => (&self.columns, min.x..=max.x, min.y..=max.y),
        };
        let end = axis.span(*lines.end()).end;
        let mut at =
            if mark == 0 { axis.seek(*lines.start(), *offsets.start()) } else { mark as usize };
        std::iter::from_fn(move || {
            while at < end {
                let Entry { offset, id } = axis.entries[at];
                if offsets.contains(&offset) {
                    at += 1;
                    if !pair.0.contains(&id) {
                        return Some((at as u32 - 1, id));
                    }
                } else {
                    let line = if by_rows { self.place(id).y } else { self.place(id).x };
                    at = if offset > *offsets.end() {
                        axis.span(line).end
                    } else {
                        axis.seek(line, *offsets.start())
                    };
                }
            }
            None
        })
    }

    /// Calls `see` with every stone whose box with `from` holds no opaque third stone. Returns a
    /// measure of the work that this took.
    pub fn look(&self, from: Id, is_opaque: impl Fn(Id) -> bool, mut see: impl FnMut(Id)) -> u64 {
        let Cell { x, y } = self.place(from);
        let mut work = 0;
        // Sees the stones along a ray, and returns the offset of the opaque one that ends it.
        let mut ray = |entries: &mut dyn Iterator<Item = &Entry>| {
            work += 1;
            for entry in entries {
                work += 1;
                see(entry.id);
                if is_opaque(entry.id) {
                    return Some(entry.offset);
                }
            }
            None
        };
        let (above, below) = self.columns.around(x, from);
        let north = ray(&mut above.iter().rev()).map_or(0, |stop| stop + 1);
        let south = ray(&mut below.iter()).unwrap_or(self.rows.lines());

        // Each row's first opaque stone on either side narrows the view of the rows beyond it.
        let mut narrow = |row: u32, Window { west, east }: Window| {
            let (left, right) =
                if row == y { self.rows.around(y, from) } else { self.rows.split(row, x) };
            let left = &mut left.iter().rev().take_while(|entry| i64::from(entry.offset) > west);
            let right = right.iter().skip_while(|entry| entry.offset == x);
            let right = &mut right.take_while(|entry| i64::from(entry.offset) < east);
            Window {
                west: ray(left).map_or(west, i64::from),
                east: ray(right).map_or(east, i64::from),
            }
        };
        let level = narrow(y, Window { west: -1, east: self.columns.lines().into() });
        let mut sweep = |rows: &mut dyn Iterator<Item = u32>| {
            let mut window = level;
            while let Some(row) = rows.next().filter(|_| window.east - window.west > 2) {
                window = narrow(row, window);
            }
        };
        sweep(&mut (north..y).rev());
        sweep(&mut (y + 1..south));
        work
    }
}
