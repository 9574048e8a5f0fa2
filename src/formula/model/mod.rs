//! A SAT solver's output: `s` and `v` lines, or MiniSat's result file.

mod named;

use std::io::{self, Read, Write};

use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use self::named::Named;
use super::dimacs::literal;
use super::{Assignment, Formula, Lit, Var};
use crate::text::{self, Line, Lines};
use crate::{Diagnostic, ErrorKind, Limit, Parsed, Result};

/// How many unused variables a model lists, for the sake of tools that expect every one.
const MAX_UNUSED: usize = 100_000;
/// The most variables that a model may give values.
const MAX_VALUES: usize = 50_000_000;

impl Assignment {
    /// Reads a solver's model, or a list of literals. A solver's other chatter is skipped, and so
    /// is any model after the first.
    ///
    /// # Errors
    /// If the file holds no model, says that there is none, gives a variable both values, or gives
    /// values to more than 50 million.
    pub fn read(input: impl Read) -> Result<Self> {
        Ok(Self::read_for(input, None)?.value)
    }

    /// As [`read`](Self::read), with warnings. Given its formula, the model is compared with the
    /// formula's variables, and is [completed](Formula::complete). It may then give values by name,
    /// as in `rain = true`.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if the model is a bit for each of the formula's variables.
    pub fn read_for(input: impl Read, formula: Option<&Formula>) -> Result<Parsed<Self>> {
        let mut lines = Lines::new(text::decode(input));
        let mut reader = Reader {
            formula,
            named: formula.map(Named::of).unwrap_or_default(),
            ..Reader::default()
        };
        while reader.second.is_none()
            && let Some(line) = lines.next()?
        {
            reader.line(line)?;
        }
        Ok(reader.finish()?)
    }

    /// The true literal of each variable of `formula` but the [extra](Formula::is_extra) ones: all
    /// that it declares, or only those that it uses if more than 100,000 are unused.
    pub fn literals(&self, formula: &Formula) -> impl Iterator<Item = Lit> {
        let (used, declared) = (formula.variables(), formula.max_var as usize);
        let vars = if declared - used.len() <= MAX_UNUSED {
            Either::Left((0..declared).map(Var::from_index))
        } else {
            Either::Right(used.into_iter())
        };
        vars.filter(|&var| !formula.is_extra(var)).map(|var| var.lit(self.value(var)))
    }

    /// Writes its [`literals`](Self::literals) as `v` lines.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, formula: &Formula, out: impl Write) -> Result<()> {
        let mut out = io::BufWriter::new(out);
        for line in &self.literals(formula).map(Lit::to_dimacs).chain([0]).chunks(20) {
            writeln!(out, "v {}", line.format(" "))?;
        }
        Ok(out.flush()?)
    }
}

/// Some files end every line with 0, and others every model. So the values come in *parts*, and a
/// part belongs to a second model if it follows a new verdict or comes back to a variable.
#[derive(Default)]
struct Reader<'a> {
    formula: Option<&'a Formula>,
    earlier: FxHashSet<Lit>,
    part: FxHashSet<Lit>,
    has_values: bool,
    /// They count only in a file without literals.
    named: Named<'a>,
    /// The line that said "satisfiable".
    verdict: Option<u64>,
    /// The line on which a second model showed.
    second: Option<u64>,
    /// The warning about the first variable that the formula lacks.
    stranger: Option<Diagnostic>,
}

impl Reader<'_> {
    fn line(&mut self, line: Line<'_>) -> Result<()> {
        let Some(first) = line.words().next() else { return Ok(()) };
        let is_tag = |tag: &[u8]| first.eq_ignore_ascii_case(tag);
        if self.formula.is_some() && self.named.line(line) {
            return Ok(());
        }
        if is_tag(b"p") {
            return Err(line.blame_all("this is a formula, not a solver's model").into());
        }
        if !is_tag(b"v") && !is_bare_list(line) {
            if !starts_comment(first) {
                self.end_part();
            }
            return Ok(self.status(line, usize::from(is_tag(b"s")))?);
        }
        let words = items(line).skip(usize::from(is_tag(b"v")));
        if !self.has_values && self.formula.is_some_and(|formula| is_bits(words.clone(), formula)) {
            let cause = "this is a bit for each variable; a model lists literals, such as 1 -2 3";
            return Err(line.blame_all(cause).into());
        }
        self.has_values = true;
        for word in words {
            match literal(line, word)? {
                Some(lit) if self.earlier.contains(&lit) || self.earlier.contains(&!lit) => {
                    self.part.clear();
                    self.second = Some(line.number);
                    break;
                }
                Some(lit) => self.value(lit, line, word)?,
                None => self.end_part(),
            }
        }
        if matches!(line.text.trim_ascii_end(), [.., b']' | b')' | b'}']) {
            self.end_part();
        }
        Ok(())
    }

    fn status(&mut self, line: Line<'_>, skip: usize) -> Result<(), Diagnostic> {
        let has_model = self.has_values && self.verdict.is_some();
        match says_satisfiable(line, skip) {
            Ok(true) if has_model => self.second = Some(line.number),
            Ok(true) => self.verdict = Some(line.number),
            // A solver that lists every model ends by finding no more.
            Err(refusal) if !has_model => return Err(refusal),
            _ => {}
        }
        Ok(())
    }

    fn value(&mut self, lit: Lit, line: Line<'_>, word: &[u8]) -> Result<()> {
        let var = lit.var();
        if self.formula.is_some_and(|formula| var.to_dimacs() > formula.max_var) {
            self.stranger.get_or_insert_with(|| {
                line.blame(word, format!("the formula has no variable {var}"))
            });
        } else if self.part.contains(&!lit) {
            return Err(line.blame(word, format!("variable {var} is both true and false")).into());
        } else if self.part.insert(lit) && self.earlier.len() + self.part.len() > MAX_VALUES {
            return Err(
                Limit::Formula.exceeded(format!("a model holds at most {MAX_VALUES} values"))
            );
        }
        Ok(())
    }

    fn end_part(&mut self) {
        self.earlier.extend(std::mem::take(&mut self.part));
    }

    fn finish(self) -> Result<Parsed<Assignment>, Diagnostic> {
        let (mut value, warning) = if self.has_values {
            let value: Assignment = self.earlier.into_iter().chain(self.part).collect();
            let cause = "has the other value among the literals, and only those are read";
            let warning = self.named.first(|lit| !value.satisfies(lit), cause);
            (value, warning)
        } else if let Some(value) = self.named.assignment()? {
            (value, self.named.doubt)
        } else {
            let cause = "the file holds no model: expected \"v\" lines, or the RESULT of `minisat FORMULA RESULT`";
            let verdict = self.verdict.map(|line| Diagnostic::at(line, cause));
            return Err(self.named.doubt.or(verdict).unwrap_or(Diagnostic::of_file(cause)));
        };
        if let Some(formula) = self.formula {
            value = formula.complete(&value);
        }
        let second = self
            .second
            .map(|line| Diagnostic::at(line, "there is a second model; only the first is read"));
        Ok(Parsed {
            value,
            warnings: self.stranger.into_iter().chain(warning).chain(second).collect(),
        })
    }
}

fn starts_comment(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"c") || word[0] == b'#'
}

/// The words before any comment, without the punctuation with which programs print a list.
fn items(line: Line<'_>) -> impl Iterator<Item = &[u8]> + Clone {
    let items = line.words().flat_map(|word| word.split(|byte| b",;\"[](){}".contains(byte)));
    items.filter(|item| !item.is_empty()).take_while(|item| !starts_comment(item))
}

/// Whether the line starts with something meant as a number, and is no sentence.
fn is_bare_list(line: Line<'_>) -> bool {
    items(line).next().is_some_and(|word| word[0] != b'|' && word.iter().any(u8::is_ascii_digit))
        && items(line).all(|word| word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < 2)
}

/// Whether the words are one bit for each variable. Both readings of `1` and of `1 0` agree.
fn is_bits<'a>(words: impl Iterator<Item = &'a [u8]> + Clone, formula: &Formula) -> bool {
    let mut bits = words.clone().flatten();
    let count = bits.try_fold(0, |count, bit| b"01".contains(bit).then_some(count + 1));
    count == Some(formula.max_var as usize) && count > Some(1) && !words.eq([b"1", b"0"])
}

fn says_satisfiable(line: Line<'_>, skip: usize) -> Result<bool, Diagnostic> {
    let Ok(word) = line.words().skip(skip).exactly_one() else { return Ok(false) };
    match &word.to_ascii_uppercase()[..] {
        b"UNSAT" | b"UNSATISFIABLE" => Err(line
            .blame(word, "the solver says unsatisfiable, so there is no model")
            .of_kind(ErrorKind::SolverSaysUnsatisfiable)),
        b"UNKNOWN" | b"INDET" | b"INDETERMINATE" => Err(line
            .blame(word, "the solver gave up, so there is no model")
            .of_kind(ErrorKind::SolverGaveUp)),
        other => Ok(matches!(other, b"SAT" | b"SATISFIABLE")),
    }
}

#[cfg(test)]
mod tests;
