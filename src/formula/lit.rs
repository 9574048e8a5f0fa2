//! Variables and literals, numbered as in DIMACS.

use std::fmt;
use std::ops::Not;

/// A variable. It keeps the number that it has in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(u32);

impl Var {
    /// The highest number that a variable can have.
    pub const MAX: u32 = i32::MAX as u32;

    /// The variable with this number, if it is from 1 to [`MAX`](Self::MAX).
    pub const fn from_dimacs(number: u32) -> Option<Self> {
        if number >= 1 && number <= Self::MAX { Some(Self(number)) } else { None }
    }

    /// Its number, from 1.
    pub const fn to_dimacs(self) -> u32 {
        self.0
    }

    /// The variable with this number from 0, which must be below [`MAX`](Self::MAX).
    pub(crate) const fn from_index(index: usize) -> Self {
        assert!(index < Self::MAX as usize);
        Self(index as u32 + 1)
    }

    /// Its number, from 0.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The literal that is true when the variable has this value.
    pub const fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | !value as u32)
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A variable or its negation. Literals are ordered 1, -1, 2, -2, ...
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(u32);

impl Lit {
    /// The literal that DIMACS writes as `number`; `None` for 0 and `i32::MIN`.
    pub fn from_dimacs(number: i32) -> Option<Self> {
        Var::from_dimacs(number.unsigned_abs()).map(|var| var.lit(number > 0))
    }

    /// The number that DIMACS writes for it.
    pub const fn to_dimacs(self) -> i32 {
        if self.is_positive() { self.var().0 as i32 } else { -(self.var().0 as i32) }
    }

    /// Its variable.
    pub const fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether it is the variable itself and not the negation.
    pub const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
