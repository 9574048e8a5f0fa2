//! Skipping long runs of stones that lie on one side of a box.
//!
//! A binary tree over the stones in reading order holds, for each node, a range of columns that
//! *includes* those of its remaining stones. A search enters only nodes whose range meets the box.
//! Removing a stone keeps that true without any work, and a search shrinks the ranges that it finds
//! too wide.

use std::ops::Range;

use super::view::{Found, View, Walk};
use crate::game::table::Table;

/// How many stones a leaf stands for.
const LEAF: usize = 16;
/// How many nodes a search may enter without shrinking them. It is enough for four paths from the
/// root: to both corners, and to both ends of their rows.
const PATIENCE: usize = 128;

/// The columns from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent {
    low: u32,
    high: u32,
}

impl Extent {
    const NONE: Self = Self { low: u32::MAX, high: 0 };

    fn of(column: u32) -> Self {
        Self { low: column, high: column }
    }

    fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn meets(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

#[derive(Clone, Debug)]
pub(super) struct Extents {
    /// The root is node 1, the children of `n` are `2n` and `2n + 1`, and the second half are leaves.
    nodes: Vec<Extent>,
}

/// One search for a third stone in a box.
struct Search<'a> {
    rows: &'a View<&'a Table>,
    corners: [usize; 2],
    stones: Range<usize>,
    columns: Extent,
    patience: usize,
}

impl Extents {
    pub fn new(rows: &Table) -> Self {
        let leaves = rows.len().div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![Extent::NONE; 2 * leaves];
        for (leaf, columns) in nodes[leaves..].iter_mut().zip(rows.offsets().chunks(LEAF)) {
            *leaf = columns.iter().copied().map(Extent::of).fold(Extent::NONE, Extent::join);
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].join(nodes[2 * node + 1]);
        }
        Self { nodes }
    }

    /// Makes room for a stone that has returned.
    pub fn insert(&mut self, index: usize, column: u32) {
        let mut node = self.nodes.len() / 2 + index / LEAF;
        while node > 0 {
            self.nodes[node] = self.nodes[node].join(Extent::of(column));
            node /= 2;
        }
    }

    /// Looks for a stone between two corners, and gives up if stones lie on both sides in turn.
    pub fn walk(&mut self, rows: &View<&Table>, corners: [Found; 2]) -> Walk {
        let stones = rows.band(corners);
        let corners = corners.map(|corner| corner.index);
        let [a, b] = corners.map(|index| Extent::of(rows.table().offsets()[index]));
        let mut search = Search { rows, corners, stones, columns: a.join(b), patience: PATIENCE };
        self.visit(1, 0..self.nodes.len() / 2 * LEAF, &mut search)
    }

    #[inline]
    fn visit(&mut self, node: usize, stones: Range<usize>, search: &mut Search<'_>) -> Walk {
        let in_band = stones.start < search.stones.end && search.stones.start < stones.end;
        match in_band && self.nodes[node].meets(search.columns) {
            true => self.enter(node, stones, search),
            false => Walk::Empty,
        }
    }

    fn enter(&mut self, node: usize, stones: Range<usize>, search: &mut Search<'_>) -> Walk {
        if search.patience == 0 {
            return Walk::TooLong;
        }
        let (walk, extent) = if stones.len() == LEAF {
            search.scan(stones)
        } else {
            let middle = stones.start.midpoint(stones.end);
            let walk = match self.visit(2 * node, stones.start..middle, search) {
                Walk::Empty => self.visit(2 * node + 1, middle..stones.end, search),
                other => other,
            };
            (walk, self.nodes[2 * node].join(self.nodes[2 * node + 1]))
        };
        // Shrinking is free: each removal can cause it only once a level.
        if std::mem::replace(&mut self.nodes[node], extent) == extent {
            search.patience = search.patience.saturating_sub(1);
        }
        walk
    }
}

impl Search<'_> {
    /// What a leaf's remaining stones mean for the box, and their exact extent.
    fn scan(&self, stones: Range<usize>) -> (Walk, Extent) {
        let table = self.rows.table();
        let (mut walk, mut extent) = (Walk::Empty, Extent::NONE);
        for index in (stones.start..stones.end.min(table.len())).filter(|&i| self.rows.holds(i)) {
            let column = Extent::of(table.offsets()[index]);
            extent = extent.join(column);
            let is_inside = self.columns.meets(column) && self.stones.contains(&index);
            if is_inside && !self.corners.contains(&index) {
                let (y, x) = table.point(table.slot_of(index, 0..table.slots()), index);
                walk = Walk::Blocked(y, x);
            }
        }
        (walk, extent)
    }
}
