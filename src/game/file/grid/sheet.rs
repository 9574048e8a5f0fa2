//! Grids as a spreadsheet saves them: a field a cell, and nothing at all for an empty one.

use itertools::Itertools;

use super::{cells, is_blank, letters};
use crate::Diagnostic;
use crate::game::Color;
use crate::text::{self, Line};

/// Words that are surely meant as one stone each, even with only spaces between them.
const COLOR_NAMES: [&str; 10] =
    ["red", "blue", "green", "yellow", "orange", "purple", "pink", "brown", "black", "white"];

/// How a file's fields become cells.
pub(super) struct Sheet {
    /// Whether tabs divide the fields, as they do in a file without commas or semicolons.
    tabs: bool,
    /// For each field of a line, whether it is a column of the board.
    columns: Vec<bool>,
}

impl Sheet {
    /// The layout of `lines`, or `None` if they are typed, so that separators mean nothing.
    pub fn of<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut lines = lines.filter(|&line| !is_blank(line));
        let has = |a, b| lines.clone().any(|line| memchr::memchr2(a, b, line.text).is_some());
        let mut sheet = Self { tabs: !has(b',', b';'), columns: Vec::new() };
        // Whoever writes empty cells out may use tabs to indent and align.
        let is_aligned = sheet.tabs && has(b'.', b'_');

        if lines
            .clone()
            .flat_map(|line| sheet.fields(line))
            .any(|field| cells(field).nth(1).is_some())
        {
            return lines.try_for_each(|line| sheet.refuse_words(line)).map(|()| None);
        }
        let count = |line| sheet.fields(line).count();
        let width = lines.clone().next().map_or(0, count);
        if let Some(odd) = lines.clone().find(|&line| count(line) != width) {
            let has_gap =
                |line| sheet.fields(line).tuple_windows().any(|(a, b)| is_empty(a) && !is_empty(b));
            if is_aligned || !lines.any(|line| has_gap(line) || is_empty(line.text)) {
                return Ok(None);
            }
            return Err(odd.blame_all(format!(
                "this row has {} fields, but the first has {width}; write . for an empty cell",
                count(odd)
            )));
        }
        // A delimiter at the end of every line starts no column.
        let mut columns = (1..=width).map(|x| !is_aligned && x < width).collect_vec();
        for line in lines {
            columns
                .iter_mut()
                .zip(sheet.fields(line))
                .for_each(|(used, field)| *used |= !is_empty(field));
        }
        sheet.columns = columns;
        Ok(Some(sheet))
    }

    /// What is doubtful about this reading.
    pub fn warning(&self) -> Option<Diagnostic> {
        let cause = "a column that holds only tabs is skipped; write . for an empty cell";
        self.columns.iter().rev().skip(1).contains(&false).then(|| Diagnostic::of_file(cause))
    }

    /// The cells of `line`, if it is a row. Tabs alone are one if there are as many as in the others.
    pub fn row(&self, line: Line<'_>) -> Option<impl Iterator<Item = Option<Color>>> {
        let width = self.columns.len();
        let is_row =
            !is_blank(line) || (self.tabs && width > 1 && self.fields(line).count() == width);
        let fields = self.fields(line).zip(&self.columns).filter(|&(_, &used)| used);
        is_row.then(|| fields.map(|(field, _)| letters(field).next()))
    }

    fn fields<'a>(&self, line: Line<'a>) -> impl Iterator<Item = &'a [u8]> + Clone + use<'a> {
        let delimiters = if self.tabs { [b'\t'; 2] } else { [b',', b';'] };
        line.text.split(move |byte| delimiters.contains(byte))
    }

    /// Refuses a line of several words, of which each letter would become a stone.
    fn refuse_words(&self, line: Line<'_>) -> Result<(), Diagnostic> {
        let is_word = |field: &&[u8]| field.windows(2).any(|pair| letters(pair).count() == 2);
        let is_name = |word: &&[u8]| {
            COLOR_NAMES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        let fields = self.fields(line).skip_while(|field| self.tabs && is_empty(field));
        let word = if fields.clone().skip(1).all(is_empty) {
            line.words().nth(1).and_then(|_| line.words().find(is_name))
        } else {
            fields.map(<[u8]>::trim_ascii).find(is_word)
        };
        word.map_or(Ok(()), |word| {
            let cause =
                format!("{} has several letters; a stone is one letter", text::quoted(word));
            Err(line.blame(word, cause))
        })
    }
}

fn is_empty(field: &[u8]) -> bool {
    cells(field).next().is_none()
}
