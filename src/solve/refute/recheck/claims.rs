//! Reading a saved query: DIMACS, with comments that say what the variables mean.

use std::io::Read;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::formula::Formula;
use crate::game::{Cell, Move};
use crate::text::{self, Lines};
use crate::{Diagnostic, Result};

pub(super) struct Claims {
    /// The pair of each variable, from 0, with its cells in reading order.
    pub pairs: Vec<Move>,
    pub crowd: FxHashSet<Cell>,
    pub formula: Formula,
}

impl Claims {
    pub fn read(input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        text::decode(input).read_to_end(&mut bytes)?;
        require_plain(&bytes)?;
        let formula = Formula::read(&bytes[..])?.value;
        let mut claims = Self { pairs: Vec::new(), crowd: FxHashSet::default(), formula };
        let mut is_marked = false;
        let mut lines = Lines::new(&bytes[..]);
        while let Some(line) = lines.next()? {
            if !line.words().next().is_some_and(|word| word.eq_ignore_ascii_case(b"c")) {
                continue;
            }
            let words = line.words().skip(1).take(5).map(<[u8]>::to_ascii_lowercase).collect_vec();
            let cell =
                |name| Cell::from_name(name).ok_or_else(|| line.blame_all(Cell::not_a_name(name)));
            match words.iter().map(Vec::as_slice).collect_vec()[..] {
                [b"boxoff", b"query", b"1"] => is_marked = true,
                [b"boxoff", b"query", _] => {
                    return Err(line.blame_all("this release reads query version 1").into());
                }
                [b"crowd", name] => claims.crowd.extend([cell(name)?]),
                [b"pair", var, a, b] => {
                    let expected = claims.pairs.len() as u64 + 1;
                    if text::number(var) != Some(expected) {
                        return Err(line
                            .blame_all(format!("expected the pair of variable {expected}"))
                            .into());
                    }
                    let (a, b) = (cell(a)?, cell(b)?);
                    claims.pairs.push(Move::new(a.min(b), a.max(b)));
                }
                _ => {}
            }
        }
        if !is_marked {
            return Err(Diagnostic::of_file(
                "this is no saved query: it lacks the line \"c boxoff query 1\"",
            )
            .into());
        }
        match claims.formula.variables().last() {
            Some(var) if var.index() >= claims.pairs.len() => Err(Diagnostic::of_file(format!(
                "no \"c pair\" line gives variable {var} a meaning"
            ))
            .into()),
            _ => Ok(claims),
        }
    }
}

/// An outside solver must read the very clauses that were checked. So a query may use none of the
/// forms on which readers differ, such as a lone CR, a `%` line, or a comment after a clause.
fn require_plain(bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_space = |byte: &u8| b" \t".contains(byte);
    for (line, number) in bytes.split(|&byte| byte == b'\n').zip(1..) {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let is_plain = match line {
            [b'c', comment @ ..] => {
                comment.iter().all(|byte| byte.is_ascii_graphic() || is_space(byte))
            }
            _ => (line.strip_prefix(b"p cnf").unwrap_or(line).iter())
                .all(|byte| byte.is_ascii_digit() || *byte == b'-' || is_space(byte)),
        };
        if !is_plain {
            let cause = "a query may hold only ASCII comment lines, its header and integers, \
                         so that every SAT solver reads the same clauses";
            return Err(Diagnostic::at(number, cause));
        }
    }
    Ok(())
}
