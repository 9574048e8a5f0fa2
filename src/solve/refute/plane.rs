//! Which stones see each other, and which lie in a box.
//!
//! Empty rows and columns change no box, so stones are placed by the rank of their row and column.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::axis::{Axis, Entry, Extents};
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
    upward: Extents,
    downward: Extents,
}

/// The columns that a stone can still see, between two that it cannot.
#[derive(Clone, Copy)]
struct Window {
    west: i64,
    east: i64,
}

impl Window {
    /// The columns in view other than `x`, if any. The range may still pass over `x`.
    fn beside(self, x: u32) -> Option<RangeInclusive<i64>> {
        let (first, last) = (self.west + 1, self.east - 1);
        let is_own = |column: i64| i64::from(column == i64::from(x));
        (first < last).then(|| first + is_own(first)..=last - is_own(last))
    }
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
        let rows = Axis::new(places.iter().map(|place| (place.y, place.x)));
        Self {
            upward: Extents::new(&rows, 0..rows.lines()),
            downward: Extents::new(&rows, (0..rows.lines()).rev()),
            rows,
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
        for (extents, step, rows) in
            [(&self.upward, -1, north..y), (&self.downward, 1, y + 1..south)]
        {
            let (mut row, mut window) = (y, level);
            while let Some(next) = window
                .beside(x)
                .and_then(|open| extents.meeting(row.wrapping_add_signed(step), open))
                .filter(|next| rows.contains(next))
            {
                (row, window) = (next, narrow(next, window));
            }
        }
        work
    }
}
