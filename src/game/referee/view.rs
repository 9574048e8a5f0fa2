//! The remaining stones, by rows or by columns.

use std::borrow::Borrow;
use std::ops::Range;

use super::bits::Bits;
use crate::game::table::Table;

/// Where a stone is in a [`Table`].
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub slot: usize,
    pub index: usize,
}

impl Found {
    /// The slots from one stone's to the other's.
    pub fn slots([a, b]: [Self; 2]) -> Range<usize> {
        a.slot.min(b.slot)..a.slot.max(b.slot) + 1
    }
}

/// A table of stones, and which of them remain.
#[derive(Clone, Debug)]
pub(super) struct View<T> {
    table: T,
    remaining: Bits,
    /// The slots of the last move's two stones, and the rank of the last stone found in each slot.
    /// Play tends to go on nearby, and a search from afar misses the cache at every step.
    last_slots: [usize; 2],
    last_ranks: Vec<u32>,
}

impl<T: Borrow<Table>> View<T> {
    pub fn new(table: T) -> Self {
        let (points, slots) = (table.borrow().len(), table.borrow().slots());
        Self {
            table,
            remaining: Bits::new(points, |_| true),
            last_slots: [0; 2],
            last_ranks: vec![0; slots],
        }
    }

    pub fn table(&self) -> &Table {
        self.table.borrow()
    }

    /// Finds the stone at one end of a move: 0 or 1.
    #[inline]
    pub fn find(&mut self, end: usize, line: u32, offset: u32) -> Option<Found> {
        let slot = &mut self.last_slots[end];
        let index = self.table.borrow().find_near(line, offset, slot, &mut self.last_ranks)?;
        Some(Found { slot: *slot, index })
    }

    #[inline]
    pub fn holds(&self, index: usize) -> bool {
        self.remaining.contains(index)
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.remaining.remove(index);
    }

    /// The numbers of all stones in the lines from one corner's to the other's.
    pub fn band(&self, corners: [Found; 2]) -> Range<usize> {
        let slots = Found::slots(corners);
        self.table().span(slots.start).start..self.table().span(slots.end - 1).end
    }

    /// The first remaining point between two corners, if any, or `None` if `steps` did not suffice.
    #[inline]
    pub fn walk(&self, corners: [Found; 2], steps: usize) -> Option<Option<(u32, u32)>> {
        let table = self.table();
        let [first, last] =
            if corners[0].index < corners[1].index { corners } else { [corners[1], corners[0]] };
        let [from, to] = [first, last].map(|corner| table.point(corner.slot, corner.index).1);
        let (low, high) = (from.min(to), from.max(to));
        let (mut index, end) = if from <= to {
            (first.index + 1, last.index)
        } else {
            (table.seek(first.slot, low), table.seek(last.slot, high + 1))
        };
        for _ in 0..steps {
            let Some(next) = self.remaining.next(index).filter(|&next| next < end) else {
                return Some(None);
            };
            let slot = table.slot_of(next);
            index = match table.point(slot, next) {
                (_, offset) if offset < low => table.seek(slot, low),
                (_, offset) if offset > high => table.span(slot).end,
                _ if next == first.index || next == last.index => next + 1,
                point => return Some(Some(point)),
            };
        }
        None
    }
}
