//! Telling a title from the first rows.

use itertools::Itertools;

use super::{cells, check_symbols, is_blank, letters};
use crate::Diagnostic;
use crate::game::Color;
use crate::text::{self, Line, TITLE_LINES};

/// The numbers of the title's lines. Such a line cannot be a row like the last, and is no mistyped
/// row either: it looks different, and has several letters that the rows lack.
pub(super) fn lines(text: &[u8]) -> Result<Vec<u64>, Diagnostic> {
    let width = |line: Line<'_>| check_symbols(line).ok().map(|()| cells(line.text).count());
    let mut from_end = text.rsplit(|&byte| byte == b'\n').map(|text| Line { number: 0, text });
    let last = from_end.find(|&line| !is_blank(line));
    let Some(last_width) = last.and_then(width) else { return Ok(Vec::new()) };
    let first =
        text::lines_of(text).filter(|&line| !is_blank(line)).take(2 * TITLE_LINES).collect_vec();
    let look_from = |line: Line<'_>| Look::of(&text[Line { number: 0, text }.offset(line.text)..]);

    let misfits = first.iter().take_while(|&&line| width(line) != Some(last_width));
    let top = &first[..misfits.take(first.len() / 2).count()];
    let body = top.first().map(|_| look_from(first[top.len()]));
    let is_prose = |line: &&Line<'_>| {
        let look = Look::of(line.text);
        body.is_some_and(|body| {
            (width(**line).is_none() || look.has_new_case(body)) && look.new_letters(body) >= 2
        }) && line.fields().any(|word| word.len() > 1)
    };
    let title = top.iter().take_while(is_prose).map(|line| line.number).collect_vec();

    // A word, or a spreadsheet's A, B, C, ..., that happens to be as long as a row could be either.
    if let [row, next, ..] = first[title.len()..] {
        let (look, rest) = (Look::of(row.text), look_from(next));
        if (look.has_new_case(rest) || letters(row.text).map(Color::index).eq(0..last_width))
            && look.new_letters(rest) >= 3
        {
            return Err(row.blame_all("this could be a title or a row; start a title with #"));
        }
    }
    Ok(title)
}

/// The letters that a text uses in each case, as bits.
#[derive(Clone, Copy, Default)]
struct Look {
    lower: u32,
    upper: u32,
}

impl Look {
    fn of(text: &[u8]) -> Self {
        let mut look = Self::default();
        for byte in text {
            match byte {
                b'a'..=b'z' => look.lower |= 1 << (byte - b'a'),
                b'A'..=b'Z' => look.upper |= 1 << (byte - b'A'),
                _ => {}
            }
        }
        look
    }

    /// How many different letters it has that `other` lacks.
    fn new_letters(self, other: Self) -> u32 {
        ((self.lower | self.upper) & !(other.lower | other.upper)).count_ones()
    }

    /// Whether it uses a letter case that `other` does not.
    fn has_new_case(self, other: Self) -> bool {
        (self.lower != 0 && other.lower == 0) || (self.upper != 0 && other.upper == 0)
    }
}
