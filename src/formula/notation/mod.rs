//! Formulas as textbooks write them, such as `(x | y) & (x -> !y)`.
//!
//! Any word can be a variable, so a title, a label or a file of another kind could pass for a
//! formula. The clauses of a text that has once been read are a stored format. So a text that may be
//! meant otherwise keeps its reading and gets a warning, and only one with no fair reading is refused.

mod advice;
mod circuit;
mod doubts;
mod name;
mod parser;
mod place;
mod title;
mod token;

use itertools::Itertools;

use self::parser::Parser;
use self::place::Dialect;
use self::token::{Token, tokens};
use super::Formula;
use crate::text::{self, Line};
use crate::{Diagnostic, Parsed};

/// The longest text. Its CNF stays below the limit on any formula.
pub(super) const MAX_BYTES: usize = 1 << 24;

/// Reads a whole file, whose lines end in LF.
pub(super) fn read(text: &[u8]) -> Result<Parsed<Formula>, Diagnostic> {
    let text = &place::tidy(text);
    let lines = text::lines_of(text).filter(|line| tokens(line.text).next().is_some());
    let title = title::lines(lines.clone());
    let rule = lines.clone().skip(title.len()).find(|&line| title::is_rule(line));
    let body = lines.skip(title.len()).filter(|&line| !title::is_rule(line));
    let dialect = Dialect::of(text);
    let places = || body.clone().flat_map(|line| dialect.places(line, line.text));
    let Parsed { value, mut warnings } = Parser::read(places(), dialect)?
        .ok_or_else(|| Diagnostic::of_file("the file holds no formula"))?;

    for &line in &title {
        warnings.push(title::skip(line, &value)?);
    }
    warnings.extend(title::lone_name(body.clone(), !title.is_empty())?);
    let skipped = "skipped as a rule: the lines below it must hold, like those above";
    warnings.extend(rule.map(|line| line.blame_all(skipped)));
    for (name, cause) in name::doubts(&value.names.values().map(AsRef::as_ref).collect_vec()) {
        let first = places().find(|place| name::spelled(place.text) == name);
        warnings.extend(first.map(|place| place.blame(&cause)));
    }
    warnings.sort_by_key(|it| (it.line, it.columns.as_ref().map(|columns| columns.start)));
    Ok(Parsed { value, warnings })
}

/// Reads `part`, a slice of `line` in a file of another kind, as one formula.
pub(crate) fn read_part(line: Line<'_>, part: &[u8]) -> Result<Parsed<Formula>, Diagnostic> {
    let dialect = Dialect::of(part);
    let parsed = Parser::read(dialect.places(line, part), dialect)?;
    parsed.ok_or_else(|| line.blame(part, "expected a formula"))
}

/// Whether the line has a binary operator or starts like `c ^ d`, and is no comment in the manner of DIMACS.
pub(super) fn has_operator(line: Line<'_>) -> bool {
    let kinds = || tokens(line.text).map(|(token, _)| token);
    let starts_ambiguously = matches!(
        kinds().next_tuple(),
        Some((Token::Name, Token::Ambiguous(_), Token::Name | Token::Not | Token::Open(_)))
    );
    !title::is_comment(line)
        && (starts_ambiguously || kinds().any(|it| matches!(it, Token::Binary(_))))
}

/// Whether `word` holds an operator or a constant.
pub(super) fn has_logic(word: &[u8]) -> bool {
    tokens(word).any(|it| matches!(it.0, Token::Binary(_) | Token::Not | Token::Constant(_)))
}

#[cfg(test)]
mod tests;
