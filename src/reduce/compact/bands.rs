//! The main half's stones, drawn band by band.
//!
//! Each row below shows colors on the left and roles on the right. Its columns are the lock, the
//! wall, `~` for those left out, and the four around a literal's own, which is the third of them.

use super::half::{HEAD, Half};
use crate::game::{Cell, Color};

/// The colors that the pictures call 0, 1 and 2.
pub(crate) const COLORS: [Color; 3] = [Color::RED, Color::BLUE, Color::GREEN];

/// Every band opens with these rows. The spacers are those of the clause just above, if any.
#[rustfmt::skip]
const BAND_HEAD: [&str; HEAD as usize] = [
    ". 1 ~ . . . .    . # ~ . . . .",
    ". 2 ~ . . 1 .    . # ~ . . s .",
];

/// A literal's band goes on with a counter of two stones for each occurrence.
#[rustfmt::skip]
const LITERAL: [&str; 8] = [
    ". . ~ . . 0 .    . . ~ . . p .",
    "0 . ~ . . 1 .    g . ~ . . c .",
    ". . ~ . . 0 .    . . ~ . . c .",
    ". . ~ . . 1 .    . . ~ . . c .", // These two rows come once for
    ". . ~ . . 0 .    . . ~ . . c .", // each occurrence after the first.
    ". . ~ 1 2 . .    . . ~ # # . .",
    ". . ~ 2 0 . 2    . . ~ # # . #",
    ". . ~ . 2 . .    . . ~ . # . .",
];

/// In place of the counter's rows, if the literal never occurs.
const LONE_GATE: &str = "0 . ~ . . . .    g . ~ . . . .";

/// The last row of a clause's band, with a token in the column of each of its literals.
const CLAUSE: &str = "0 . ~ . . 0 .    n . ~ . . t .";

/// The last row of the closing band.
const CLOSING: &str = ". 0 ~ . . . .    . # ~ . . . .";

/// What a stone is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Role {
    /// `#`: it cannot move while the key stands.
    Guard,
    /// In the lock, at the start of a group. The first link is the key.
    Link,
    /// In the lock, below all bands: a link's partner.
    Tail,
    /// In the lock, between a variable's gates: the partner of the true literal's.
    Spare,
    /// `g`: in the lock. A false literal's gate takes its prize.
    Gate,
    /// `n`: in the lock. It takes a token of its clause.
    Need,
    /// `p`: its gate can reach it only when the counter is gone.
    Prize,
    /// `c`: it takes a token or a spacer of its column.
    Counter,
    /// `t`: an occurrence.
    Token,
    /// `s`: it keeps the colors of a column's tokens alternating.
    Spacer,
}

/// A stone of the main half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub cell: Cell,
    pub color: Color,
    pub role: Role,
}

/// A run of rows of the main half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Band {
    Literal(usize),
    Clause(usize),
    /// With the tail below it.
    Closing,
}

impl Half {
    /// The bands, from the top down.
    pub fn bands(&self) -> impl DoubleEndedIterator<Item = Band> + use<> {
        let literals = (0..self.literals()).map(Band::Literal);
        literals.chain((0..self.clauses()).map(Band::Clause)).chain([Band::Closing])
    }

    /// The main half in reading order.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece> {
        self.bands().flat_map(|band| self.draw(band))
    }

    /// The stones in a band's rows, in reading order.
    pub fn draw(&self, band: Band) -> Vec<Piece> {
        match band {
            Band::Literal(literal) => self.draw_literal(literal),
            Band::Clause(clause) => {
                let mut sheet = self.short_head(clause);
                sheet.row(CLAUSE, self.literals_of(clause));
                sheet.pieces
            }
            Band::Closing => {
                let mut sheet = self.short_head(self.clauses());
                sheet.row(CLOSING, []);
                let tail = |group| lock_stone(self.tail(group), group, Role::Tail);
                sheet.pieces.extend((0..self.groups()).rev().map(tail));
                sheet.pieces
            }
        }
    }

    fn draw_literal(&self, literal: usize) -> Vec<Piece> {
        let opener = match literal % 2 {
            0 => lock_stone(self.link(literal / 2), literal / 2, Role::Link),
            _ => Piece { cell: self.spare(literal), color: COLORS[0], role: Role::Spare },
        };
        let mut sheet = Sheet::head(self.literal_top(literal), Some(opener), std::iter::empty());
        let mut rows = |rows: &[&str]| rows.iter().for_each(|row| sheet.row(row, [literal]));
        match self.clauses_of(literal).len() {
            0 => rows(&[LITERAL[0], LONE_GATE]),
            occurrences => {
                rows(&LITERAL[..3]);
                (1..occurrences).for_each(|_| rows(&LITERAL[3..5]));
            }
        }
        rows(&LITERAL[5..]);
        sheet.pieces
    }

    /// The head of a clause's band or, for the number after the last, of the closing band.
    fn short_head(&self, clause: usize) -> Sheet {
        let group = self.variables() + clause;
        let link = (group < self.groups()).then(|| lock_stone(self.link(group), group, Role::Link));
        let spacers = clause.checked_sub(1).into_iter().flat_map(|above| self.literals_of(above));
        Sheet::head(self.clause_top(clause), link, spacers)
    }
}

/// A group's link or tail stone. Their colors alternate, and a link's differs from the wall's.
fn lock_stone(cell: Cell, group: usize, role: Role) -> Piece {
    Piece { cell, color: COLORS[2 - group % 2], role }
}

/// A band as far as it is drawn.
struct Sheet {
    pieces: Vec<Piece>,
    /// The next row.
    y: u32,
}

impl Sheet {
    /// A band's first two rows, with the link or spare that stands in one of them.
    fn head(y: u32, opener: Option<Piece>, spacers: impl Iterator<Item = usize> + Clone) -> Self {
        let mut sheet = Self { pieces: Vec::with_capacity(16), y };
        for row in BAND_HEAD {
            sheet.pieces.extend(opener.filter(|piece| piece.cell.y == sheet.y));
            sheet.row(row, spacers.clone());
        }
        sheet
    }

    /// Draws a row of a picture, and what follows its `~` once for each literal.
    #[inline]
    fn row(&mut self, picture: &str, literals: impl IntoIterator<Item = usize>) {
        const ROLES_AT: usize = ". . ~ . . . .    ".len();
        let mut stamp = |slot: usize, x: u32| {
            let role = match picture.as_bytes()[ROLES_AT + 2 * slot] {
                b'#' => Role::Guard,
                b'g' => Role::Gate,
                b'n' => Role::Need,
                b'p' => Role::Prize,
                b'c' => Role::Counter,
                b't' => Role::Token,
                b's' => Role::Spacer,
                _ => return,
            };
            let color = COLORS[usize::from(picture.as_bytes()[2 * slot] - b'0')];
            self.pieces.push(Piece { cell: Cell::new(x, self.y), color, role });
        };
        stamp(0, 0);
        stamp(1, 1);
        for literal in literals {
            (3..7).zip(Half::column(literal) - 2..).for_each(|(slot, x)| stamp(slot, x));
        }
        self.y += 1;
    }
}
