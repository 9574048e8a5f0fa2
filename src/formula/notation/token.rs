//! The words and signs of textbook notation.

use std::borrow::Cow;

use crate::text;

/// A binary operator. A later one binds more tightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Connective {
    /// The "and" between two lines that are each a whole formula.
    Break,
    Iff,
    Implies,
    Or,
    And,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Name,
    /// `\bar{x}_1`, whose bar covers only a part of the name.
    BarredName,
    Constant(bool),
    Not,
    Binary(Connective),
    /// A bracket, and the one that closes it.
    Open(u8),
    Close(u8),
    /// LaTeX that changes only how a formula looks.
    Layout,
    /// A sign that books use in more than one way, and what to write instead.
    Ambiguous(&'static str),
    Unknown,
}

use Connective::{And, Iff, Implies, Or};
use Token::{Ambiguous, Binary, Close, Constant, Layout, Not, Open};

const XOR: &str = "write a <-> !b for an exclusive or";

/// No sign is the start of one that stands behind it.
const SIGNS: &[(Token, &[&str])] = &[
    (Open(b')'), &["("]),
    (Close(b')'), &[")"]),
    (Binary(Or), &["||", "|", "∨", "⋁", "\\/"]),
    (Binary(And), &["&&", "&", "∧", "⋀", "/\\"]),
    (Binary(Implies), &["->", "-->", "=>", "==>", "→", "⇒", "⟶", "⟹"]),
    (Binary(Iff), &["<->", "<-->", "<=>", "<==>", "↔", "⇔", "⟷", "⟺", "≡"]),
    (Ambiguous("write ! next to what it negates"), &["- ", "-\t", "-\u{a0}"]),
    (Not, &["!", "~", "¬", "-", "−", "∼"]),
    (Constant(true), &["⊤"]),
    (Constant(false), &["⊥"]),
    (Open(b']'), &["["]),
    (Close(b']'), &["]"]),
    (Open(b'}'), &["{"]),
    (Close(b'}'), &["}"]),
    (Layout, &["$", "\\(", "\\)", "\\[", "\\]", "\\,", "\\;", "\\:", "\\!", "\\ "]),
    (Ambiguous("write & for \"and\", or a <-> !b for an exclusive or"), &["^"]),
    (Ambiguous(XOR), &["⊕", "⊻"]),
    (Ambiguous("write | for \"or\""), &["+"]),
    (Ambiguous("write & for \"and\""), &["*", "·", "⋅"]),
    (Ambiguous("write | for \"or\" and & for \"and\""), &[",", ";"]),
    (Ambiguous("write <-> for an equivalence, and leave out a label such as F ="), &["=", ":="]),
    (Ambiguous("write !x for a negation, and x2 for another variable"), &["'", "′", "’"]),
];

/// Words in any letter case, and LaTeX's commands.
const WORDS: &[(Token, &[&str])] = &[
    (Binary(And), &["and", "\\land", "\\wedge"]),
    (Binary(Or), &["or", "\\lor", "\\vee"]),
    (Not, &["not", "\\neg", "\\lnot", "\\sim", "\\bar", "\\overline"]),
    (Binary(Implies), &["implies", "\\implies", "\\to", "\\rightarrow", "\\longrightarrow"]),
    (Binary(Iff), &["iff", "\\iff", "\\equiv", "\\leftrightarrow", "\\longleftrightarrow"]),
    (Constant(true), &["true", "\\top"]),
    (Constant(false), &["false", "\\bot"]),
    (Ambiguous(XOR), &["xor", "\\oplus"]),
    // A letter with a bar is one character in Unicode, and would pass for a new variable.
    (Ambiguous("write ! for a negation"), &["ā", "ē", "ḡ", "ī", "ō", "ū", "ȳ"]),
    (Layout, &["\\left", "\\right", "\\big", "\\bigl", "\\bigr", "\\quad", "\\qquad"]),
    (Layout, &["\\mathit", "\\mathrm", "\\text"]),
];

/// The tokens of one line, before any `#`, each with its text.
pub(super) fn tokens(line: &[u8]) -> impl Iterator<Item = (Token, &[u8])> {
    let chunk = line.utf8_chunks().next();
    let (mut rest, mut invalid) =
        chunk.map_or(("", &[][..]), |chunk| (chunk.valid(), chunk.invalid()));
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        if rest.is_empty() {
            return (!invalid.is_empty()).then(|| (Token::Unknown, std::mem::take(&mut invalid)));
        }
        let (token, length) = first_token(rest);
        let text;
        (text, rest) = rest.split_at(length);
        Some((token, text.as_bytes()))
    })
    .take_while(|&(_, text)| text != b"#")
    .filter(|&(token, _)| token != Layout)
}

/// The token that `text` starts with, and its length.
fn first_token(text: &str) -> (Token, usize) {
    let known = |word: &str| {
        let is_it = |entry: &&(Token, &[&str])| {
            entry.1.iter().any(|known| known.eq_ignore_ascii_case(word))
        };
        WORDS.iter().find(is_it).map(|entry| entry.0)
    };
    if text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        let length = name_length(text);
        let letters = &text[..span(text, char::is_alphabetic)];
        let barred =
            known(letters).filter(|token| !letters.is_ascii() && matches!(token, Ambiguous(_)));
        return (known(&text[..length]).or(barred).unwrap_or(Token::Name), length);
    }
    if let Some((_, _, length)) = barred_name(text) {
        return (Token::BarredName, length);
    }
    if let Some(length @ 1..) =
        text.strip_prefix('\\').map(|rest| span(rest, |c| c.is_ascii_alphabetic()))
    {
        return (known(&text[..=length]).unwrap_or(Token::Unknown), 1 + length);
    }
    let mut signs =
        SIGNS.iter().flat_map(|&(token, signs)| signs.iter().map(move |&sign| (token, sign)));
    match signs.find(|(_, sign)| text.starts_with(sign)) {
        Some((token, sign)) => (token, sign.len()),
        None => (
            Token::Unknown,
            span(text, char::is_alphanumeric).max(text.chars().next().map_or(0, char::len_utf8)),
        ),
    }
}

/// The length of the start of `text` whose characters all pass `test`.
fn span(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// The length of the letters, digits, underscores and braced subscript that `text` starts with.
fn name_length(text: &str) -> usize {
    let length = span(text, |c| c.is_alphanumeric() || c == '_');
    let braced = text[length..].strip_prefix('{').filter(|_| text[..length].ends_with('_'));
    let inside = |rest: &str| {
        let inside = span(rest, |c| c.is_alphanumeric() || "_,+- ".contains(c));
        rest[inside..].starts_with('}').then_some(inside + 2)
    };
    length + braced.and_then(inside).unwrap_or(0)
}

/// The `x` and the `_1` of `\bar{x}_1`, and its length.
fn barred_name(text: &str) -> Option<(&str, &str, usize)> {
    let rest = text.strip_prefix("\\bar{").or_else(|| text.strip_prefix("\\overline{"))?;
    let (stem, rest) = rest.split_at(span(rest, char::is_alphabetic));
    let rest = rest.strip_prefix('}').filter(|rest| !stem.is_empty() && rest.starts_with('_'))?;
    let length = name_length(rest);
    Some((stem, &rest[..length], text.len() - rest.len() + length))
}

/// The name that a [`Token::Name`] or a [`Token::BarredName`] spells.
pub(super) fn name(text: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(text);
    barred_name(&text).map(|(stem, subscript, _)| [stem, subscript].concat().into()).unwrap_or(text)
}

/// Why `text` cannot stand in any formula, if it cannot.
pub(super) fn refusal(token: Token, text: &[u8]) -> Option<String> {
    let shown = || text::quoted(text.trim_ascii());
    Some(match token {
        Ambiguous(advice) => format!("{} is ambiguous: {advice}", shown()),
        Token::Unknown if str::from_utf8(text).is_err() => "this is not UTF-8 text".into(),
        Token::Unknown if text[0].is_ascii_digit() => format!(
            "{} is no variable: a name starts with a letter, and the constants are true and false",
            shown()
        ),
        Token::Unknown => {
            format!("{} is no part of a formula; a title or comment starts with #", shown())
        }
        _ => return None,
    })
}
