//! The grid format: a row a line, a letter a stone.
//!
//! Every letter is a color, so a title looks much like a row, and a spreadsheet writes an empty
//! cell as nothing at all. Rows must therefore be equally long, which exposes a wrong reading.

use std::io::{self, Read, Write};

use itertools::Itertools;

use super::{TITLE_LINES, no_board, too_many, write_chunked};
use crate::game::{Board, Cell, Color, Size, Stone};
use crate::text::{self, Line, Lines};
use crate::{Diagnostic, Error, Limit, Parsed, Result};

const MAX_CELLS: u64 = 100_000_000;
/// What a spreadsheet puts between cells.
const DELIMITERS: &[u8] = b",;\t";

type Row = Vec<Option<Color>>;

pub(super) fn admits(Size { width, height, .. }: Size) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(Error::Invalid("a grid needs at least one cell; use the sparse format".into())),
        1..=MAX_CELLS => Ok(()),
        _ => Err(Limit::Grid.exceeded(format!(
            "the board is {width} x {height}, and a grid holds at most {MAX_CELLS} cells; \
             use the sparse format"
        ))),
    }
}

pub(super) fn write(
    size: Size,
    stones: impl Iterator<Item = Stone>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut stones = stones.peekable();
    let cells = (0..size.height as u32).cartesian_product(0..size.width as u32);
    write_chunked(cells, out, |(y, x), text| {
        let stone = stones.next_if(|stone| stone.cell == Cell::new(x, y));
        text.push(stone.map_or(b'.', |stone| stone.color.letter() as u8));
        if u64::from(x) + 1 == size.width {
            text.push(b'\n');
        }
    })
}

pub(super) fn read(mut lines: Lines<impl Read>, max_stones: u64) -> Result<Parsed<Board>> {
    let (mut text, mut ends) = (Vec::new(), Vec::new());
    while let Some(line) = lines.next()? {
        let content = line.text.split(|&byte| byte == b'#').next().unwrap_or_default();
        if (Line { text: content, ..line }).words().next().is_some() {
            ends.push((line.number, text.len()..text.len() + content.len()));
            text.extend_from_slice(content);
        }
        if text.len() as u64 > 2 * MAX_CELLS {
            let cause = format!("a grid holds at most {MAX_CELLS} cells; use the sparse format");
            return Err(Limit::Grid.exceeded(cause));
        }
    }
    let lines: Vec<_> =
        ends.into_iter().map(|(number, at)| Line { number, text: &text[at] }).collect();
    let (title, lines) = lines.split_at(title_length(&lines)?);
    // A spreadsheet saves the blank line below a title as a row of delimiters.
    let gap = lines.iter().take_while(|line| !title.is_empty() && line.fields().next().is_none());
    let lines = &lines[gap.count()..];
    let rows = spreadsheet_rows(lines).map_or_else(|| typed_rows(lines), Ok)?;
    let width = rows.first().map(Vec::len).filter(|&width| width > 0).ok_or_else(no_board)?;
    if rows.iter().flatten().flatten().count() as u64 > max_stones {
        return Err(too_many(max_stones));
    }
    let stones = rows.iter().zip(0..).flat_map(|(row, y)| {
        row.iter().zip(0..).filter_map(move |(&color, x)| Some(Stone::new(Cell::new(x, y), color?)))
    });
    Ok(Parsed {
        value: Board::from_sorted(width as u32, rows.len() as u32, stones)?,
        warnings: title.iter().map(|line| text::title_warning(line.number)).collect(),
    })
}

/// How many of the first lines are a title. Such a line cannot be a row like the last, and is no
/// mistyped row either: it looks different, and has several letters that the rows lack.
fn title_length(lines: &[Line<'_>]) -> Result<usize, Diagnostic> {
    let width = |line: Line<'_>| typed_row(line).map(|row| row.len()).ok();
    let Some(last_width) = lines.last().and_then(|&last| width(last)) else { return Ok(0) };
    let misfits = lines.iter().take_while(|&&line| width(line) != Some(last_width));
    let (top, body) = lines.split_at(misfits.take(TITLE_LINES.min(lines.len() / 2)).count());
    let is_prose = |&&line: &&Line<'_>| {
        (width(line).is_none() || differs_in_case(line, body))
            && new_letters(line, body) >= 2
            && line.fields().any(|word| word.len() > 1)
    };
    let title = top.iter().take_while(is_prose).count();

    // A word, or a spreadsheet's A, B, C, ..., that happens to be as long as a row could be either.
    if let [first, rest @ ..] = &lines[title..]
        && !rest.is_empty()
        && (differs_in_case(*first, rest) || letters(*first).map(Color::index).eq(0..last_width))
        && new_letters(*first, rest) >= 3
    {
        return Err(first.blame_all("this could be a title or a row; start a title with #"));
    }
    Ok(title)
}

fn letters(line: Line<'_>) -> impl Iterator<Item = Color> {
    line.text.iter().filter_map(|&byte| Color::from_letter(byte.into()))
}

/// How many different letters `line` has that `others` lack.
fn new_letters(line: Line<'_>, others: &[Line<'_>]) -> u32 {
    let set = |line: Line<'_>| letters(line).fold(0_u32, |set, color| set | 1 << color.index());
    (set(line) & !others.iter().fold(0, |all, &other| all | set(other))).count_ones()
}

/// Whether `line` uses a letter case that none of `others` does.
fn differs_in_case(line: Line<'_>, others: &[Line<'_>]) -> bool {
    [u8::is_ascii_lowercase, u8::is_ascii_uppercase].into_iter().any(|case| {
        let has_case = |line: &Line<'_>| line.text.iter().any(case);
        has_case(&line) && !others.iter().any(has_case)
    })
}

/// The rows, if delimiters cut every line into equally many fields of at most one cell.
fn spreadsheet_rows(lines: &[Line<'_>]) -> Option<Vec<Row>> {
    let field = |text: &[u8]| match typed_row(Line { number: 0, text }).ok()?[..] {
        [] => Some(None),
        [cell] => Some(Some(cell)),
        _ => None,
    };
    let fields =
        |line: &Line<'_>| line.text.split(|byte| DELIMITERS.contains(byte)).map(field).collect();
    let rows: Vec<Vec<_>> = lines.iter().map(fields).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
    // Tabs also indent and align, so a column that they leave wholly blank is no column.
    let tabs = lines.iter().all(|line| !line.text.iter().any(|byte| b",;".contains(byte)));
    let is_blank = |x: usize| rows.iter().all(|row| row[x].is_none());
    let columns: Vec<_> =
        (0..width).filter(|&x| !((tabs || x + 1 == width) && is_blank(x))).collect();
    Some(rows.iter().map(|row| columns.iter().map(|&x| row[x].flatten()).collect()).collect())
}

/// The rows, with separators ignored.
fn typed_rows(lines: &[Line<'_>]) -> Result<Vec<Row>, Diagnostic> {
    let mut rows: Vec<Row> = Vec::new();
    for &line in lines {
        let row = typed_row(line)?;
        match rows.first().map(Vec::len) {
            _ if row.is_empty() => {}
            Some(width) if width != row.len() => {
                return Err(line.blame_all(format!(
                    "this row is {} wide, but the first is {width} wide; \
                     write . for an empty cell, and start a title with #",
                    row.len()
                )));
            }
            _ => rows.push(row),
        }
    }
    Ok(rows)
}

fn typed_row(line: Line<'_>) -> Result<Row, Diagnostic> {
    let mut row = Row::new();
    for word in line.words() {
        for (at, &byte) in word.iter().enumerate() {
            match byte {
                b'.' | b'_' => row.push(None),
                b',' | b';' | b'"' => {}
                _ if byte.is_ascii_alphabetic() => row.push(Color::from_letter(byte.into())),
                _ => {
                    let length = 1 + word[at + 1..].iter().take_while(|&&b| b >> 6 == 2).count();
                    let symbol = &word[at..at + length];
                    let cause = format!(
                        "{} is neither a stone (a letter) nor an empty cell (. or _); \
                         a title or comment starts with #",
                        text::quoted(symbol)
                    );
                    return Err(line.blame(symbol, cause));
                }
            }
        }
    }
    Ok(row)
}
