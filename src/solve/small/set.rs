//! Sets of stones as a few machine words.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of stones, each named by its rank in reading order, below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn has(&self, stone: usize) -> bool {
        self.0[stone / 64] >> (stone % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, stone: usize) {
        self.0[stone / 64] |= 1 << (stone % 64);
    }

    #[inline]
    pub fn remove(&mut self, stone: usize) {
        self.0[stone / 64] &= !(1 << (stone % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The stones in rising order.
    #[inline]
    pub fn iter(self) -> Stones<W> {
        Stones { word: self.0[0], index: 0, set: self }
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(stones: I) -> Self {
        let mut set = Self::EMPTY;
        stones.into_iter().for_each(|stone| set.insert(stone));
        set
    }
}

/// The stones of a [`Set`].
#[derive(Clone)]
pub struct Stones<const W: usize> {
    set: Set<W>,
    index: usize,
    /// What is left of the word at `index`.
    word: u64,
}

impl<const W: usize> Iterator for Stones<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.set.0.get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.index * 64 + bit)
    }
}
