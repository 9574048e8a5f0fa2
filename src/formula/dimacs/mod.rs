//! Reading DIMACS CNF as it occurs in practice.
//!
//! A file is a stream of integers in which 0 ends a clause. What has one sensible reading is read,
//! with a warning if it contradicts the header. What has two is refused, because a misread formula
//! gives a confident wrong answer. The header's counts never size an allocation.

mod words;

use std::io::{BufWriter, Write};

use itertools::Itertools;

use self::words::{is_comment, is_prose, not_a_literal};
pub(super) use self::words::{is_end, knows, literal};
use super::{Formula, Lit, Var};
use crate::text::{self, Line, TITLE_LINES};
use crate::{Diagnostic, Limit, Parsed, Result};

/// The most literals and clauses, taken together, that a file may hold.
const MAX_NUMBERS: u64 = 100_000_000;
/// The most memory for names, in bytes. Further names are only comments.
const NAME_ROOM: usize = 1 << 26;

impl Formula {
    /// Writes DIMACS, with a line `c varname N NAME` above the header for each name.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        for (var, name) in &self.names {
            writeln!(out, "c varname {var} {name}")?;
        }
        write!(out, "{self}")?;
        Ok(out.flush()?)
    }
}

#[derive(Clone, Copy)]
struct Header {
    line: u64,
    variables: u64,
    clauses: u64,
}

/// Takes a file a line at a time.
#[derive(Default)]
pub(super) struct Reader {
    formula: Formula,
    header: Option<Header>,
    /// The clause that has no 0 yet, and the lines of its first and last literal.
    open: Vec<Lit>,
    open_lines: (u64, u64),
    numbers: u64,
    /// The first variable above the header's count, and its line.
    undeclared: Option<(u64, Var)>,
    /// Lines of prose, each with its error. They are a title if a header follows.
    title: Vec<Diagnostic>,
    name_bytes: usize,
}

impl Reader {
    /// Whether it has read the header or a number, so that the file is surely DIMACS.
    pub fn has_begun(&self) -> bool {
        self.header.is_some() || self.numbers > 0
    }

    /// Why a file is refused that ends, perhaps at a `%` line, before it has begun.
    pub fn nothing(&self, end: Option<Line<'_>>) -> Diagnostic {
        let early =
            |line: Line<'_>| Diagnostic::at(line.number, "% ends the formula before it has begun");
        let empty = Diagnostic::of_file("the file is empty: no header and no clauses");
        self.title.first().cloned().or(end.map(early)).unwrap_or(empty)
    }

    pub fn line(&mut self, line: Line<'_>) -> Result<()> {
        let mut words = line.words().take_while(|word| !is_comment(word)).peekable();
        let Some(&first) = words.peek() else {
            self.name(line);
            return Ok(());
        };
        if first.eq_ignore_ascii_case(b"p") {
            // The second word, "cnf", starts no comment.
            let counts = line.words().skip(2).take_while(|word| !is_comment(word)).take(3);
            return Ok(self.header(line, &line.words().take(2).chain(counts).collect::<Vec<_>>())?);
        }
        if !self.has_begun() && self.title.len() < TITLE_LINES && is_prose(line) {
            self.title.push(not_a_literal(line, first));
            return Ok(());
        }
        if let Some(prose) = self.title.first().filter(|_| self.header.is_none()) {
            return Err(prose.clone().into());
        }
        for word in words {
            let lit = literal(line, word)?;
            self.numbers += 1;
            match lit {
                Some(lit) => self.literal(lit, line.number),
                None => self.formula.push(self.open.drain(..)),
            }
            if self.numbers > MAX_NUMBERS {
                let cause = format!("a formula holds at most {MAX_NUMBERS} literals and clauses");
                return Err(Limit::Formula.exceeded(cause));
            }
        }
        Ok(())
    }

    /// Keeps the name that a comment `c varname N NAME` gives, unless the variable has one.
    fn name(&mut self, line: Line<'_>) -> Option<()> {
        let (_, tag, number, first) = line.words().next_tuple()?;
        let number = text::number(number).filter(|_| tag.eq_ignore_ascii_case(b"varname"))?;
        let var = Var::from_dimacs(number.try_into().ok()?)?;
        let name = line.text[line.offset(first)..].trim_ascii_end();
        self.name_bytes = self.name_bytes.saturating_add(name.len() + 32);
        if self.name_bytes <= NAME_ROOM {
            self.formula.names.entry(var).or_insert_with(|| text::printable(name).into());
        }
        Some(())
    }

    fn literal(&mut self, lit: Lit, line: u64) {
        if self.open.is_empty() {
            self.open_lines.0 = line;
        }
        self.open_lines.1 = line;
        self.open.push(lit);
        if self.header.is_some_and(|header| u64::from(lit.var().to_dimacs()) > header.variables) {
            self.undeclared.get_or_insert((line, lit.var()));
        }
    }

    fn header(&mut self, line: Line<'_>, words: &[&[u8]]) -> Result<(), Diagnostic> {
        let malformed = || line.blame_all("expected the header \"p cnf VARIABLES CLAUSES\"");
        let &kind = words.get(1).ok_or_else(malformed)?;
        let other = match &kind.to_ascii_lowercase()[..] {
            b"cnf" => None,
            b"wcnf" => Some("weighted MaxSAT (wcnf)"),
            b"inccnf" => Some("incremental CNF (inccnf)"),
            b"xnf" | b"xor" => Some("a formula with XOR clauses"),
            b"edge" | b"edges" | b"col" | b"sp" => Some("a DIMACS graph"),
            _ => return Err(malformed()),
        };
        if let Some(other) = other {
            return Err(line.blame(kind, format!("this is {other}, not CNF")));
        }
        if let Some(first) = self.header {
            return Err(
                line.blame_all(format!("a second header; the first is on line {}", first.line))
            );
        }
        if self.numbers > 0 {
            return Err(line.blame_all("the header comes after the first clause"));
        }
        let &[_, _, variables, clauses] = words else { return Err(malformed()) };
        let count = |word: &[u8], max: u64| match text::number(word) {
            Some(count) if count <= max => Ok(count),
            Some(_) => Err(line.blame(word, format!("the count is too large; the limit is {max}"))),
            None => Err(line.blame(word, format!("{} is not a count", text::quoted(word)))),
        };
        self.header = Some(Header {
            line: line.number,
            variables: count(variables, Var::MAX.into())?,
            clauses: count(clauses, i64::MAX as u64)?,
        });
        Ok(())
    }

    /// The formula, which must [have begun](Self::has_begun).
    pub fn finish(mut self) -> Result<Parsed<Formula>, Diagnostic> {
        let mut warnings = Vec::new();
        if !self.open.is_empty() {
            self.may_close()?;
            self.formula.push(self.open.drain(..));
            warnings
                .push(Diagnostic::at(self.open_lines.1, "the last clause has no terminating 0"));
        }
        let declared = self.header.map_or(0, |header| header.variables as u32);
        let max_var = self.formula.max_var.max(declared);
        self.formula.max_var = max_var;
        self.formula.names.retain(|var, _| var.to_dimacs() <= max_var);
        if self.name_bytes > NAME_ROOM {
            let cause = format!("names past the first {} MiB are ignored", NAME_ROOM >> 20);
            warnings.push(Diagnostic::of_file(cause));
        }
        let found = self.formula.clauses().len() as u64;
        let Some(Header { line, variables, clauses }) = self.header else {
            warnings.push(Diagnostic::of_file("there is no \"p cnf\" header"));
            return Ok(Parsed { value: self.formula, warnings });
        };
        if found == 0 && clauses > 0 {
            let cause = format!(
                "the header declares {clauses} clauses, but none follows: the file looks cut off"
            );
            return Err(Diagnostic::at(line, cause));
        }
        warnings.extend(self.title.iter().filter_map(|prose| prose.line.map(text::title_warning)));
        if found != clauses {
            warnings.push(Diagnostic::at(
                line,
                format!("the header declares {clauses} clauses, found {found}"),
            ));
        }
        if let Some((line, var)) = self.undeclared {
            let cause =
                format!("the header declares {variables} variables, but this line uses {var}");
            warnings.push(Diagnostic::at(line, cause));
        }
        Ok(Parsed { value: self.formula, warnings })
    }

    /// A last clause without its 0 is whole only if the header's count says so.
    fn may_close(&self) -> Result<(), Diagnostic> {
        let (first, last) = self.open_lines;
        let seen = self.formula.clauses().len() as u64 + 1;
        let (line, cause) = match self.header.map(|header| header.clauses) {
            Some(declared) if declared == seen => return Ok(()),
            Some(declared) if seen == 1 && first < last => (
                first,
                format!(
                    "no clause ends in 0: the header declares {declared} clauses, but the body reads as 1"
                ),
            ),
            Some(declared) if seen < declared => (
                last,
                format!(
                    "the file ends inside a clause, and only {seen} of {declared} clauses were seen: it looks cut off"
                ),
            ),
            None if seen == 1 => (first, "no clause ends in 0".into()),
            _ => (
                last,
                "the file ends inside a clause that no header accounts for: it looks cut off"
                    .into(),
            ),
        };
        Err(Diagnostic::at(line, cause))
    }
}

#[cfg(test)]
mod tests;
