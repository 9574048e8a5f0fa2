//! The lines that are no part of the formula: a title on top, and rules.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::name::is_word;
use super::token::{Token, tokens};
use crate::Diagnostic;
use crate::formula::Formula;
use crate::text::{self, Line};

/// Words that make a line a statement of logic, whatever else it holds.
const LOGIC: &[&str] =
    &["if", "then", "unless", "only", "when", "whenever", "either", "neither", "but", "therefore"];

/// The first of `lines`, as far as they are a title.
pub(super) fn lines<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Vec<Line<'a>> {
    let title =
        lines.clone().take(text::TITLE_LINES).take_while(|&line| is_title(line)).collect_vec();
    // Prose with nothing below it is a mistyped formula.
    if lines.skip(title.len()).all(is_rule) { Vec::new() } else { title }
}

/// Whether the line is `c` and then a word, with which no formula begins.
pub(super) fn is_comment(line: Line<'_>) -> bool {
    matches!(tokens(line.text).next_tuple(), Some(((_, b"c" | b"C"), (Token::Name, word))) if is_word(word))
}

/// Whether the line is drawn across the page, as below a title or above a conclusion.
pub(super) fn is_rule(line: Line<'_>) -> bool {
    let mut strokes = 0;
    let is_stroke = |c: char| "-=*_~−–—─━═".contains(c);
    tokens(line.text).all(|(_, text)| {
        let text = String::from_utf8_lossy(text.trim_ascii());
        strokes += text.chars().count();
        text.chars().all(is_stroke)
    }) && strokes > 2
}

/// Whether the line is a comment, a rule, or prose that is too unlike a formula to be a mistyped one.
fn is_title(line: Line<'_>) -> bool {
    let is_prose = |(token, text): (Token, &[u8])| match token {
        Token::Name => !matches!(text, b"v" | b"V" | b"nand" | b"nor" | [b'\\', ..]),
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
        || is_rule(line)
        || (starts_as_prose && tokens(line.text).all(is_prose) && line.words().any(is_word))
}

/// The warning that a line of the title is skipped. It fails if the line speaks of the formula's
/// variables, as `if rain then wet` does.
pub(super) fn skip(line: Line<'_>, formula: &Formula) -> Result<Diagnostic, Diagnostic> {
    let names: FxHashSet<_> = formula.names.values().map(|name| name.as_bytes()).collect();
    let words = tokens(line.text).map(|(_, word)| word).filter(|_| !is_comment(line)).collect_vec();
    // A single letter may be chance, as in `Part b`, unless the line is like `if p then q` or `p ro q`.
    let is_logic = |word: &&[u8]| LOGIC.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    let is_letter = |word: &[u8]| word[0].is_ascii_alphabetic() && !is_word(word);
    let is_no_english = |word: &&[u8]| is_letter(word) && !matches!(*word, b"a" | b"A" | b"I");
    let is_statement = (words.iter().any(is_logic) && words.iter().any(is_no_english))
        || matches!(words[..], [a, _, b] if is_letter(a) && is_letter(b));
    let mut shared = words.iter().filter(|&word| names.contains(word)).enumerate();
    match shared.find(|&(before, word)| before > 0 || is_statement || is_word(word)) {
        Some((_, word)) => Err(line.blame(
            word,
            "this line could be a title or a formula; start a title with #, or write a formula with signs such as ->",
        )),
        None => Ok(line.blame_all(text::SKIPPED_TITLE)),
    }
}

/// The warning about a body that is one name. It fails if the body's first line is one name that
/// could as well end the title.
pub(super) fn lone_name<'a>(
    mut body: impl Iterator<Item = Line<'a>>,
    has_title: bool,
) -> Result<Option<Diagnostic>, Diagnostic> {
    let Some(first) = body.next() else { return Ok(None) };
    let Ok((Token::Name, word)) = tokens(first.text).exactly_one() else { return Ok(None) };
    let mut rest = body.flat_map(|line| tokens(line.text)).peekable();
    match rest.peek().copied() {
        None => Ok(Some(first.blame(word, "the whole formula is this one variable"))),
        Some((Token::Binary(_), _)) => Ok(None),
        Some(_) if (is_word(word) || has_title) && rest.all(|(_, other)| other != word) => {
            let cause = "this could be a title or a variable; start a title with #, or put the variable in parentheses";
            Err(first.blame(word, cause))
        }
        Some(_) => Ok(None),
    }
}
