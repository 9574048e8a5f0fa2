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
    pub fn read(mut input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let formula = Formula::read(&bytes[..])?.value;
        let mut claims = Self { pairs: Vec::new(), crowd: FxHashSet::default(), formula };
        let mut is_marked = false;
        let mut lines = Lines::new(text::decode(&bytes[..]));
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
