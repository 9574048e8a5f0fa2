//! Noticing a `#` that marks a hole, as other puzzles write it, and is not meant to start a comment.

use super::{cells, check_symbols};
use crate::Diagnostic;
use crate::text::Line;

/// Is told each line of a file, with its comment.
#[derive(Default)]
pub(super) struct Holes {
    /// The last line that could be a row if `#` were a cell, and the warning if it has one.
    last: Option<(Row, Option<Diagnostic>)>,
    pub warning: Option<Diagnostic>,
}

#[derive(Clone, Copy)]
struct Row {
    width: usize,
    is_lowercase: bool,
    is_all_comment: bool,
}

impl Holes {
    /// A `#` is in doubt if it touches the cell before it in a line without spaces, or if it makes
    /// its line as wide as a neighbor.
    pub fn line(&mut self, line: Line<'_>) {
        let Some(row) = Row::of(line).filter(|_| self.warning.is_none()) else { return };
        let cause = "# starts a comment here; write . for an empty cell";
        let doubt =
            memchr::memchr(b'#', line.text).map(|at| line.blame(&line.text[at..=at], cause));
        let touches = line.words().nth(1).is_none()
            && line.text.split(|&byte| byte == b'#').rev().skip(1).any(|it| cells(it).count() > 0);
        match self.last.replace((row, doubt.clone())) {
            Some((last, earlier)) if row.fits(last) => self.warning = earlier.or(doubt),
            _ if touches => self.warning = doubt,
            _ => {}
        }
    }
}

impl Row {
    fn of(line: Line<'_>) -> Option<Self> {
        let parts = line.text.split(|&byte| byte == b'#');
        let is_lowercase = line.text.iter().any(u8::is_ascii_lowercase);
        let is_prose = is_lowercase && line.text.iter().any(u8::is_ascii_uppercase);
        let width = parts.clone().map(|part| cells(part).count() + 1).sum::<usize>() - 1;
        let is_row = parts.clone().all(|text| check_symbols(Line { text, ..line }).is_ok());
        let is_all_comment = line.text.trim_ascii_start().starts_with(b"#");
        (is_row && !is_prose && width > 0).then_some(Self { width, is_lowercase, is_all_comment })
    }

    fn fits(self, other: Self) -> bool {
        (self.width, self.is_lowercase) == (other.width, other.is_lowercase)
            && !(self.is_all_comment && other.is_all_comment)
    }
}
