//! Stones and their colors.

use std::fmt::{self, Write};

use super::Cell;

/// A stone's color: one of the 26 letters.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(u8);

impl Color {
    /// `R`.
    pub const RED: Self = Self(b'R');
    /// `B`.
    pub const BLUE: Self = Self(b'B');
    /// `G`.
    pub const GREEN: Self = Self(b'G');
    /// `K`.
    pub const BLACK: Self = Self(b'K');
    /// `W`.
    pub const WHITE: Self = Self(b'W');

    /// How many colors there are.
    pub(crate) const COUNT: usize = 26;
    /// Every color, in the order in which deals and constructions use them.
    pub const PALETTE: [Self; 26] = {
        let (mut colors, mut at) = ([Self::RED; Self::COUNT], 0);
        while at < Self::COUNT {
            colors[at] = Self(b"RBGYPOCMWKADEFHIJLNQSTUVXZ"[at]);
            at += 1;
        }
        colors
    };

    /// The color with this letter, in either case.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        if letter.is_ascii_alphabetic() {
            Some(Self(letter.to_ascii_uppercase() as u8))
        } else {
            None
        }
    }

    /// The color's capital letter.
    #[inline]
    pub const fn letter(self) -> char {
        self.0 as char
    }

    /// The letter's place in the alphabet, from 0.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 - b'A') as usize
    }

    #[inline]
    pub(crate) fn from_word(word: &[u8]) -> Option<Self> {
        match word {
            &[letter] => Self::from_letter(letter.into()),
            _ => None,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A stone in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stone {
    /// Where it stands.
    pub cell: Cell,
    /// Its color.
    pub color: Color,
}

impl Stone {
    /// A stone of `color` on `cell`.
    pub const fn new(cell: Cell, color: Color) -> Self {
        Self { cell, color }
    }
}
