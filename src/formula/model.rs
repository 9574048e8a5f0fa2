//! A SAT solver's output: `s` and `v` lines, or MiniSat's result file.

use std::io::{self, Read, Write};

use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use super::dimacs::literal;
use super::{Assignment, Formula, Lit, Var};
use crate::text::{self, Line, Lines};
use crate::{Diagnostic, ErrorKind, Result};

/// How many unused variables a model lists, for the sake of tools that expect every one.
const MAX_UNUSED: usize = 100_000;

impl Assignment {
    /// Reads a solver's model, or a bare list of literals. A solver's other chatter is skipped.
    ///
    /// # Errors
    /// If the file holds no model, says that there is none, or gives a variable both values.
    pub fn read(input: impl Read) -> Result<Self> {
        let mut lines = Lines::new(text::decode(input));
        let mut lits = FxHashSet::default();
        let (mut has_values, mut status) = (false, None);
        while let Some(line) = lines.next()? {
            let Some(first) = line.words().next() else { continue };
            let is_tag = |tag: &[u8]| first.eq_ignore_ascii_case(tag);
            if is_tag(b"p") {
                return Err(line.blame_all("this is a formula, not a solver's model").into());
            }
            if !is_tag(b"v") && !is_bare_list(line) {
                if says_satisfiable(line, usize::from(is_tag(b"s")))? {
                    status = Some(line.number);
                }
                continue;
            }
            has_values = true;
            for word in
                line.words().skip(usize::from(is_tag(b"v"))).take_while(|w| !starts_comment(w))
            {
                let Some(lit) = literal(line, word)? else { continue };
                if lits.contains(&!lit) {
                    let cause = format!("variable {} is both true and false", lit.var());
                    return Err(line.blame(word, cause).into());
                }
                lits.insert(lit);
            }
        }
        if !has_values {
            let cause = "the file holds no model: expected \"v\" lines, or the RESULT of `minisat FORMULA RESULT`";
            let at = |line| Diagnostic::at(line, cause);
            return Err(status.map_or(Diagnostic::of_file(cause), at).into());
        }
        Ok(lits.into_iter().collect())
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

fn starts_comment(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"c") || word[0] == b'#'
}

/// Whether the line starts with something meant as a number, and is no sentence.
fn is_bare_list(line: Line<'_>) -> bool {
    let mut words = line.words().take_while(|word| !starts_comment(word)).peekable();
    words.peek().is_some_and(|word| word[0] != b'|' && word.iter().any(u8::is_ascii_digit))
        && words.all(|word| word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < 2)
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
mod tests {
    use super::*;

    fn rewritten(model: &str, formula: &str) -> String {
        let mut out = Vec::new();
        let assignment = Assignment::read(model.as_bytes()).unwrap();
        assignment.write(&formula.parse().unwrap(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn every_solvers_form_is_read() {
        for model in [
            "c 9 seconds\ns SATISFIABLE\nv 1 -2\r\nv 3 0\nc exit 10\n",
            "SAT\n1 -2 3 0\n",
            "Model 2 of 5\n|  5 | 7 |\n3 1",
        ] {
            assert_eq!(rewritten(model, "p cnf 4 1\n1 0"), "v 1 -2 3 -4 0\n");
        }
    }

    #[test]
    fn a_huge_declared_count_is_not_spelled_out() {
        assert_eq!(
            rewritten("v 70000000 0", "p cnf 70000000 1\n5 70000000 0"),
            "v -5 70000000 0\n"
        );
    }

    #[test]
    fn a_file_without_a_model_is_refused() {
        for (text, message) in [
            ("s UNSATISFIABLE\n", "line 1: the solver says unsatisfiable"),
            ("UNSAT\n", "line 1: the solver says unsatisfiable"),
            ("c\ns UNKNOWN\n", "line 2: the solver gave up"),
            ("restarts : 1\nSATISFIABLE\n", "line 2: the file holds no model"),
            ("", "the file holds no model"),
            ("v 1 -1 0", "line 1: variable 1 is both"),
            ("v 1 x2 0", "line 1: \"x2\" is not an integer"),
            ("1,2,0", "line 1: \"1,2,0\" is not an integer"),
            ("p cnf 1 1\n1 0", "line 1: this is a formula"),
        ] {
            let refusal = Assignment::read(text.as_bytes()).unwrap_err().to_string();
            assert!(refusal.starts_with(message), "{text}: {refusal}");
        }
    }
}
