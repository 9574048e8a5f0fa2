//! Reading DIMACS CNF as it occurs in practice.
//!
//! A file is a stream of integers in which 0 ends a clause. What has one sensible reading is read,
//! with a warning if it contradicts the header. What has two is refused, because a misread formula
//! gives a confident wrong answer. The header's counts never size an allocation.

use std::io::Read;
use std::str::FromStr;

use super::{Formula, Lit, Var};
use crate::text::{self, Line, Lines};
use crate::{Diagnostic, Error, Limit, Parsed, Result};

/// The most literals and clauses, taken together, that a file may hold.
const MAX_NUMBERS: u64 = 100_000_000;
/// How many lines of a title may stand above the header.
const TITLE_LINES: usize = 10;

impl Formula {
    /// Reads DIMACS CNF, plain or compressed with gzip, xz, lzma or bzip2.
    ///
    /// # Errors
    /// If the file is malformed, ambiguous, in a neighboring format, or cannot be read, and if it
    /// holds more than 100 million literals and clauses.
    pub fn read(input: impl Read) -> Result<Parsed<Self>> {
        let mut input = text::Unpacked::new(input)?;
        let mut lines = Lines::new(text::decode(&mut input));
        let mut reader = Reader::default();
        while let Some(line) = lines.next()? {
            if line.text.trim_ascii_start().starts_with(b"%") {
                reader.percent = Some(line.number);
                break;
            }
            reader.line(line)?;
        }
        input.finish()?;
        Ok(reader.finish()?)
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text.as_bytes())?.value)
    }
}

#[derive(Clone, Copy)]
struct Header {
    line: u64,
    variables: u64,
    clauses: u64,
}

#[derive(Default)]
struct Reader {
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
}

impl Reader {
    fn line(&mut self, line: Line<'_>) -> Result<()> {
        let at_top = self.header.is_none() && self.numbers == 0;
        let mut words = line.words().take_while(|word| !is_comment(word)).peekable();
        let Some(&first) = words.peek() else { return Ok(()) };
        if first.eq_ignore_ascii_case(b"p") {
            // The second word, "cnf", starts no comment.
            let counts = line.words().skip(2).take_while(|word| !is_comment(word)).take(3);
            return Ok(self.header(line, &line.words().take(2).chain(counts).collect::<Vec<_>>())?);
        }
        if at_top && self.title.len() < TITLE_LINES && is_prose(line) {
            self.title.push(not_a_literal(line, first));
            return Ok(());
        }
        if let Some(prose) = self.title.first().filter(|_| self.header.is_none()) {
            return Err(prose.clone().into());
        }
        for word in words {
            self.numbers += 1;
            match literal(line, word)? {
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

    fn finish(mut self) -> Result<Parsed<Formula>, Diagnostic> {
        let mut warnings = Vec::new();
        if !self.open.is_empty() {
            self.may_close()?;
            self.formula.push(self.open.drain(..));
            warnings
                .push(Diagnostic::at(self.open_lines.1, "the last clause has no terminating 0"));
        }
        let found = self.formula.clauses().len() as u64;
        let Some(Header { line, variables, clauses }) = self.header else {
            if found == 0 {
                let empty = Diagnostic::of_file("the file is empty: no header and no clauses");
                let early = |line| Diagnostic::at(line, "% ends the formula before it has begun");
                return Err(self
                    .title
                    .into_iter()
                    .next()
                    .or(self.percent.map(early))
                    .unwrap_or(empty));
            }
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
        self.formula.max_var = self.formula.max_var.max(variables as u32);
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
    let is_rule = |word: &[u8]| word.len() > 2 && word.iter().all(|byte| b"-=*_".contains(byte));
    line.words().take_while(|word| !is_comment(word)).any(|word| letters(word) > 1 || is_rule(word))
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
        _ if String::from_utf8_lossy(line.text).contains(['|', '&', '~', '∨', '∧', '¬']) => {
            "this is infix notation; DIMACS writes (x | ~y) & (y) as \"1 -2 0\" and \"2 0\"".into()
        }
        _ if !starts_line => format!("{shown} is not an integer literal"),
        b"h" => "this is weighted MaxSAT (wcnf, with h for a hard clause), not CNF".into(),
        b"e" | b"a" => {
            "a quantifier line: this is QDIMACS (or an incremental assumption), not CNF".into()
        }
        [b'(' | b';', ..] => "this is not DIMACS CNF; it looks like SMT-LIB".into(),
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
