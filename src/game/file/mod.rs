//! Board files in three formats, and moves files. A board's first lines tell its format.

mod grid;
mod json;
mod moves;
mod sparse;

use std::io::{self, Read, Write};
use std::str::FromStr;

pub(crate) use self::grid::BELOW_A_GAP;
pub use self::moves::{MoveReader, write_moves};
use super::{Board, Size, Stone};
use crate::named::named_enum;
use crate::text::{self, Line, Lines, TITLE_LINES};
use crate::{Diagnostic, Error, Limit, Parsed, Result};

/// The version that the sparse and JSON formats write, and the newest that they read.
const VERSION: u64 = 1;
/// Writers hand over their text in pieces of about this many bytes.
const CHUNK: usize = 1 << 16;

named_enum! {
    /// A way to write a board.
    #[derive(Default)]
    pub enum Format {
        #[default]
        Sparse = "sparse": "A header, then a stone a line; it holds any board",
        Grid = "grid": "A row a line and a letter a stone, for people",
        Json = "json": "An object with a list of stones, for other programs",
    }
}

impl Format {
    /// Whether the format can hold a board of this size.
    ///
    /// # Errors
    /// If it is a grid of more than 100 million cells.
    pub fn admits(self, size: Size) -> Result<()> {
        if self == Self::Grid { grid::admits(size) } else { Ok(()) }
    }
}

impl Board {
    /// Reads a board in any format.
    ///
    /// # Errors
    /// If the file is malformed or cannot be read.
    pub fn read(input: impl Read) -> Result<Parsed<Self>> {
        Self::read_at_most(input, Self::MAX_STONES)
    }

    /// Reads a board in any format, unless it has more than `max_stones`.
    ///
    /// # Errors
    /// As [`read`](Self::read), and [`Error::TooLarge`] as soon as the file shows too many stones.
    pub fn read_at_most(input: impl Read, max_stones: u64) -> Result<Parsed<Self>> {
        let mut input = text::decode(input);
        let mut head = Vec::new();
        input.by_ref().take(1 << 20).read_to_end(&mut head)?;
        let format = format_of(&head)?;
        let input = head.chain(input);
        let max_stones = max_stones.min(Self::MAX_STONES);
        match format {
            Format::Sparse => sparse::read(Lines::new(input), max_stones),
            Format::Grid => grid::read(Lines::new(input), max_stones),
            Format::Json => json::read(input, max_stones),
        }
        .map_err(|error| match text::compression_name(&head) {
            Some(name) => {
                Diagnostic::of_file(format!("the file is compressed with {name}; unpack it first"))
                    .into()
            }
            None => error,
        })
    }

    /// Writes the board.
    ///
    /// # Errors
    /// If the format [cannot hold it](Format::admits), or writing fails.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        write_board(self.size(), self.stones(), format, out)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text.as_bytes())?.value)
    }
}

/// Writes a board from its stones in reading order, without holding them.
pub(crate) fn write_board(
    size: Size,
    stones: impl Iterator<Item = Stone>,
    format: Format,
    mut out: impl Write,
) -> Result<()> {
    format.admits(size)?;
    match format {
        Format::Sparse => sparse::write(size, stones, &mut out),
        Format::Grid => grid::write(size, stones, &mut out),
        Format::Json => json::write(size, stones, &mut out),
    }?;
    Ok(out.flush()?)
}

fn format_of(head: &[u8]) -> Result<Format> {
    if head.trim_ascii_start().starts_with(b"{") {
        return Ok(Format::Json);
    }
    let mut lines = Lines::new(head);
    let mut seen = 0;
    while let Some(line) = lines.next()?.filter(|_| seen <= TITLE_LINES) {
        if sparse::is_header(line) {
            return Ok(Format::Sparse);
        }
        if let Some(cause) = other_format(line) {
            return Err(line.blame_all(cause).into());
        }
        seen += usize::from(line.fields().next().is_some());
    }
    Ok(Format::Grid)
}

/// What to say about a line that belongs in another kind of file.
fn other_format(line: Line<'_>) -> Option<&'static str> {
    let is_cell = |word: &[u8]| super::Cell::from_name(word).is_some();
    match line.fields().take(5).collect::<Vec<_>>()[..] {
        [[b'`', b'`', b'`', ..], ..] => {
            Some("this is a Markdown fence; save only what is inside it")
        }
        [[b'{', ..], ..] => Some("JSON allows no title or comment above this line"),
        [[b'[', b'[' | b'{', ..], ..] | [b"[", ..] => {
            Some("a JSON board is an object with version, width, height and stones, not a list")
        }
        [b"p", b"cnf", ..] => Some(
            "this is a DIMACS formula, not a board; `reduce` makes its board, and `render --formula` draws it",
        ),
        [b"UNSAT"]
        | [b"s", b"SOLVABLE" | b"UNSOLVABLE" | b"SATISFIABLE" | b"UNSATISFIABLE" | b"UNKNOWN"] => {
            Some("this is a solver's answer, not a board")
        }
        [a, b] if is_cell(a) && is_cell(b) => Some("this is a list of moves, not a board"),
        [cell, [_]] if is_cell(cell) => {
            Some("a list of stones needs the header \"boxoff 1 width=W height=H stones=N\"")
        }
        _ => None,
    }
}

/// Writes the text that `push` makes of each item, a chunk at a time.
fn write_chunked<T>(
    mut items: impl Iterator<Item = T>,
    out: &mut impl Write,
    mut push: impl FnMut(T, &mut Vec<u8>),
) -> io::Result<()> {
    let mut chunk = Vec::with_capacity(CHUNK + 64);
    items.try_for_each(|item| {
        push(item, &mut chunk);
        if chunk.len() >= CHUNK {
            out.write_all(&chunk)?;
            chunk.clear();
        }
        io::Result::Ok(())
    })?;
    out.write_all(&chunk)
}

/// Adds to a list that is within the caller's limit, but may be past the machine's.
#[inline]
fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    list.try_reserve(1).map_err(io::Error::from)?;
    list.push(item);
    Ok(())
}

fn too_many(max_stones: u64) -> Error {
    Limit::Stones.exceeded(format!("the board has more than the limit of {max_stones}"))
}

fn unknown_version(version: u64) -> String {
    format!("format version {version} is unknown; this release reads version {VERSION}")
}

fn no_board() -> Error {
    Diagnostic::of_file("the file is empty: it holds no board").into()
}

#[cfg(test)]
mod tests;
