//! Reading DIMACS CNF as it occurs in practice.
//!
//! A file is a stream of integers in which 0 ends a clause. What has one sensible reading is read,
//! with a warning if it contradicts the header. What has two is refused, because a misread formula
//! gives a confident wrong answer. The header's counts never size an allocation.

use std::io::{BufWriter, Write};

use itertools::Itertools;

use super::{Formula, Lit, Var, notation};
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
    /// The line of the `%` that ended the formula.
    percent: Option<u64>,
    name_bytes: usize,
}

impl Reader {
    /// Whether it has read the header or a number, so that the file is surely DIMACS.
    pub fn has_begun(&self) -> bool {
        self.header.is_some() || self.numbers > 0
    }

    /// Whether this line ends the formula.
    pub fn ends_at(&mut self, line: Line<'_>) -> bool {
        self.percent = line.text.trim_ascii_start().starts_with(b"%").then_some(line.number);
        self.has_ended()
    }

    pub fn has_ended(&self) -> bool {
        self.percent.is_some()
    }

    /// Why a file is refused that ends before it has begun.
    pub fn nothing(&self) -> Diagnostic {
        let early = |line| Diagnostic::at(line, "% ends the formula before it has begun");
        let empty = Diagnostic::of_file("the file is empty: no header and no clauses");
        self.title.first().cloned().or(self.percent.map(early)).unwrap_or(empty)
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

fn is_comment(word: &[u8]) -> bool {
    matches!(word[0], b'c' | b'C' | b'#')
}

/// Whether the line is words, and no line of this or a neighboring format.
fn is_prose(line: Line<'_>) -> bool {
    let letters = |word: &[u8]| word.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    line.words()
        .take_while(|word| !is_comment(word))
        .any(|word| letters(word) > 1 || text::is_rule(word))
}

/// Whether the line belongs to DIMACS or to a format that this reader refuses by name.
pub(super) fn knows(line: Line<'_>) -> bool {
    let is_number = |word: &[u8]| text::number(word.strip_prefix(b"-").unwrap_or(word)).is_some();
    let is_named = match line.words().next_tuple() {
        Some((b"p" | b"P", kind)) => kind.len() > 1 && kind[0].is_ascii_alphabetic(),
        Some((b"boxoff", version)) => is_number(version),
        _ => false,
    };
    is_named
        || is_smt_lib(line)
        || line.text.contains(&0)
        || line.words().last().is_some_and(|last| last == b"0" || line.words().all(is_number))
}

fn is_smt_lib(line: Line<'_>) -> bool {
    let starts = |start: &str| line.text.trim_ascii_start().starts_with(start.as_bytes());
    ["(set-", "(declare-", "(define-", "(check-sat", ";"].into_iter().any(starts)
}

/// A literal, or `None` for the 0 that ends a clause.
pub(super) fn literal(line: Line<'_>, word: &[u8]) -> Result<Option<Lit>, Diagnostic> {
    let (positive, digits) = match word {
        [b'-', digits @ ..] => (false, digits),
        [b'+', digits @ ..] | digits => (true, digits),
    };
    match text::number(digits).ok_or_else(|| not_a_literal(line, word))? {
        0 if positive => Ok(None),
        0 => Err(line.blame(word, "-0 is neither a literal nor the end of a clause")),
        number => {
            match u32::try_from(number).ok().and_then(Var::from_dimacs) {
                Some(var) => Ok(Some(var.lit(positive))),
                None => Err(line
                    .blame(word, format!("variable number too large; the limit is {}", Var::MAX))),
            }
        }
    }
}

#[cold]
fn not_a_literal(line: Line<'_>, word: &[u8]) -> Diagnostic {
    let shown = text::quoted(word);
    let starts_line = line.words().next().is_some_and(|first| std::ptr::eq(first, word));
    let dash = String::from_utf8_lossy(word).chars().next().filter(|c| "−‐‑‒–—".contains(*c));
    let cause = match word {
        _ if word.contains(&0) => {
            "a NUL byte: this is binary, or UTF-16 without a byte-order mark".into()
        }
        _ if dash.is_some() => {
            format!("U+{:04X} is not the ASCII minus sign \"-\"", dash.map_or(0, u32::from))
        }
        _ if notation::has_operator(line) => {
            "a file holds either DIMACS or textbook notation, whose variables are names".into()
        }
        _ if !starts_line => format!("{shown} is not an integer literal"),
        b"h" => "this is weighted MaxSAT (wcnf, with h for a hard clause), not CNF".into(),
        b"e" | b"a" => {
            "a quantifier line: this is QDIMACS (or an incremental assumption), not CNF".into()
        }
        _ if is_smt_lib(line) => "this is not DIMACS CNF; it looks like SMT-LIB".into(),
        [b'x'] | [b'x', b'-' | b'0'..=b'9', ..] => {
            format!(
                "{shown} is not an integer literal: an XOR clause or a named variable is not CNF"
            )
        }
        _ if word.eq_ignore_ascii_case(b"boxoff") => "this is a board, not a DIMACS formula".into(),
        _ => format!("{shown} is not an integer literal"),
    };
    line.blame(word, cause)
}

#[cfg(test)]
mod tests;
