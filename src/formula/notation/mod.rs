//! Formulas as textbooks write them, such as `(x | y) & (x -> !y)`.
//!
//! Any word can be a variable, so a title or a file of another kind could pass for a formula. What
//! could be read in two ways is refused.

mod circuit;
mod parser;
mod token;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::parser::Parser;
use self::token::{Token, tokens};
use super::Formula;
use crate::text::{self, Line};
use crate::{Diagnostic, Parsed};

/// The longest text. Its CNF stays below the limit on any formula.
pub(super) const MAX_BYTES: usize = 1 << 24;

/// Reads a whole file, whose lines end in LF.
pub(super) fn read(text: &[u8]) -> Result<Parsed<Formula>, Diagnostic> {
    let lines = text::lines_of(text).filter(|line| tokens(line.text).next().is_some());
    let mut title =
        lines.clone().take(text::TITLE_LINES).take_while(|&line| is_title(line)).collect_vec();
    // Prose with nothing below it is a mistyped formula.
    if lines.clone().nth(title.len()).is_none() {
        title.clear();
    }
    let body = lines.skip(title.len());
    let mut parser = Parser::default();
    body.clone().try_for_each(|line| parser.read(line, line.text))?;
    let value = parser.finish()?.ok_or_else(|| Diagnostic::of_file("the file holds no formula"))?;

    title.iter().try_for_each(|&line| refuse_premise(line, &value))?;
    let mut warnings = title.iter().map(|line| text::title_warning(line.number)).collect_vec();
    let mut rest = body.clone().skip(1).flat_map(|line| tokens(line.text)).peekable();
    if let Some(first) = body.clone().next()
        && let Ok((Token::Name, word)) = tokens(first.text).exactly_one()
    {
        match rest.peek().copied() {
            None => warnings.push(first.blame(word, "the whole formula is this one variable")),
            Some((Token::Binary(_), _)) => {}
            Some(_)
                if (is_word(word) || !title.is_empty()) && rest.all(|(_, other)| other != word) =>
            {
                let cause = "this could be a title or a variable; start a title with #, or put the variable in parentheses";
                return Err(first.blame(word, cause));
            }
            Some(_) => {}
        }
    }
    Ok(Parsed { value, warnings })
}

/// Refuses a title that speaks of the formula's variables, as `if rain then wet` does. A single
/// letter may be chance.
fn refuse_premise(title: Line<'_>, formula: &Formula) -> Result<(), Diagnostic> {
    let variables = formula.variables();
    let names: FxHashSet<_> =
        variables.iter().filter_map(|&var| formula.name(var)).map(str::as_bytes).collect();
    let words = tokens(title.text).map(|(_, word)| word).filter(|_| !is_comment(title));
    let mut shared = words.filter(|word| names.contains(word)).enumerate();
    shared.find(|&(before, word)| before > 0 || is_word(word)).map_or(Ok(()), |(_, word)| {
        let cause = "this line could be a title or a formula; start a title with #, or write a formula with signs such as ->";
        Err(title.blame(word, cause))
    })
}

/// Reads `part`, a slice of `line` in a file of another kind, as one formula.
pub(crate) fn read_part(line: Line<'_>, part: &[u8]) -> Result<Formula, Diagnostic> {
    let mut parser = Parser::default();
    parser.read(line, part)?;
    parser.finish()?.ok_or_else(|| line.blame(part, "expected a formula"))
}

/// Whether the line has a binary operator or starts like `c ^ d`, and is no comment in the manner of DIMACS.
pub(super) fn has_operator(line: Line<'_>) -> bool {
    let kinds = || tokens(line.text).map(|(token, _)| token);
    let starts_ambiguously = matches!(
        kinds().next_tuple(),
        Some((Token::Name, Token::Ambiguous(_), Token::Name | Token::Not | Token::Open(_)))
    );
    !is_comment(line) && (starts_ambiguously || kinds().any(|it| matches!(it, Token::Binary(_))))
}

/// Whether the line is `c` and then a word, with which no formula begins.
fn is_comment(line: Line<'_>) -> bool {
    matches!(tokens(line.text).next_tuple(), Some(((_, b"c" | b"C"), (Token::Name, word))) if is_word(word))
}

/// Whether the line is a comment, a rule, or prose that is too unlike a formula to be a mistyped one.
fn is_title(line: Line<'_>) -> bool {
    let is_prose = |(token, text): (Token, &[u8])| match token {
        Token::Name => !matches!(text, b"v" | b"V" | b"nand" | b"nor"),
        Token::Unknown => {
            text[0].is_ascii_digit()
                || matches!(text, b":" | b"." | b"?" | b"\"" | b"/")
                || text == "—".as_bytes()
                || text == "–".as_bytes()
        }
        _ => {
            matches!(text.trim_ascii(), b"," | b"'" | b"-" | b"!" | b"(" | b")")
                || text == "’".as_bytes()
        }
    };
    let starts_as_prose = matches!(
        tokens(line.text).next_tuple(),
        Some(((Token::Name | Token::Unknown, _), (second, _))) if !matches!(second, Token::Open(_) | Token::Not)
    );
    is_comment(line)
        || text::is_rule(line.text.trim_ascii())
        || (starts_as_prose && tokens(line.text).all(is_prose) && line.words().any(is_word))
}

/// Whether it has two letters, which `x` and `x12` do not.
fn is_word(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
}

#[cfg(test)]
mod tests;
