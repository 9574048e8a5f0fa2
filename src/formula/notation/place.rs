//! From a text to its tokens, each in its place.
//!
//! A *row* is a line, or a part of one that LaTeX's `\\` ends.

use std::borrow::Cow;
use std::iter;

use unicode_normalization::UnicodeNormalization;

use super::token::{self, Token};
use crate::Diagnostic;
use crate::text::{self, Line};

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    /// A `$`, which ends or begins a formula within a sentence.
    Dollar,
    #[default]
    Row,
}

/// A token in its line. The default stands before the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<'a> {
    pub token: Token,
    pub text: &'a [u8],
    pub line: Line<'a>,
    pub gap: Gap,
}

impl<'a> Place<'a> {
    /// A message that points at the token, and starts by quoting it.
    pub fn blame(self, cause: &str) -> Diagnostic {
        self.line.blame(self.text, format!("{} {cause}", text::quoted(self.text)))
    }

    /// The line up to the token.
    pub fn front(self) -> &'a [u8] {
        &self.line.text[..self.line.offset(self.text)]
    }

    /// The line from the token's end on.
    pub fn rest(self) -> &'a [u8] {
        &self.line.text[self.line.offset(self.text) + self.text.len()..]
    }
}

/// What a whole text tells about the meaning of its signs.
#[derive(Clone, Copy, Default)]
pub(super) struct Dialect {
    /// Whether it has any LaTeX, in which `~` would be a space.
    pub is_latex: bool,
    /// Whether it has LaTeX's rows, in which `&` only aligns.
    pub is_aligned: bool,
}

impl Dialect {
    pub fn of(text: &[u8]) -> Self {
        let lines =
            text::lines_of(text).filter(|it| memchr::memchr2(b'\\', b'$', it.text).is_some());
        let mut dialect = Self::default();
        for (token, text) in lines.flat_map(|line| token::all_tokens(line.text)) {
            dialect.is_latex |= matches!(text, [b'$' | b'\\', ..]) && text != b"\\/";
            dialect.is_aligned |= token == Token::RowEnd || text.starts_with(b"\\begin");
        }
        dialect
    }

    /// The tokens of `part`, a slice of `line`, without layout and without a row's full stop.
    pub fn places<'a>(self, line: Line<'a>, part: &'a [u8]) -> impl Iterator<Item = Place<'a>> {
        let (mut gap, mut end) = (Gap::Row, 0);
        let all = token::all_tokens(part).filter_map(move |(token, text)| {
            let start = line.offset(text);
            gap = gap.max(if start > end { Gap::Space } else { Gap::None });
            end = start + text.len();
            let skipped = match (token, text) {
                (Token::RowEnd, _) => Gap::Row,
                (Token::Layout, b"$") => Gap::Dollar,
                (Token::Layout, b"\\left" | b"\\right") => Gap::None,
                (Token::Layout, _) => Gap::Space,
                (_, b"&" | b"&&") if self.is_aligned => Gap::Space,
                _ => {
                    return Some(Place {
                        token,
                        text,
                        line,
                        gap: std::mem::replace(&mut gap, Gap::None),
                    });
                }
            };
            gap = gap.max(skipped);
            None
        });
        let mut all = all.peekable();
        iter::from_fn(move || {
            let place = all.next()?;
            let is_stop = place.text == b"." && all.peek().is_none_or(|next| next.gap == Gap::Row);
            if is_stop { all.next() } else { Some(place) }
        })
    }
}

/// The text with one encoding for each accented letter, and with the lines joined that SymPy has
/// wrapped, perhaps inside a name. Every other line keeps its number.
pub(super) fn tidy(text: &[u8]) -> Cow<'_, [u8]> {
    const WRAP: &[u8] = "↪".as_bytes();
    if text.is_ascii() {
        return text.into();
    }
    let (mut tidy, mut owed, mut is_wrapped) = (Vec::new(), 0, false);
    for Line { text: mut line, .. } in text::lines_of(text) {
        owed += 1;
        if is_wrapped && line.trim_ascii().is_empty() {
            continue;
        }
        if let Some(rest) = line.trim_ascii_start().strip_prefix(WRAP).filter(|_| is_wrapped) {
            tidy.truncate(tidy.trim_ascii_end().len() - WRAP.len());
            tidy.pop_if(|byte| *byte == b' ');
            line = rest.strip_prefix(b" ").unwrap_or(rest);
        } else {
            tidy.extend(iter::repeat_n(b'\n', std::mem::replace(&mut owed, 1) - 1));
        }
        for chunk in line.utf8_chunks() {
            tidy.extend(chunk.valid().nfc().collect::<String>().bytes());
            tidy.extend(chunk.invalid());
        }
        is_wrapped = line.trim_ascii_end().ends_with(WRAP);
    }
    tidy.into()
}
