//! What to tell the writer of a text that is no formula.

use super::name::{SIGN_LETTERS, is_word};
use super::place::{Dialect, Gap, Place};
use super::token::{Token, tokens};
use crate::{Diagnostic, text};

/// Why the token cannot stand in any formula, if it cannot.
pub(super) fn refusal(place: Place<'_>) -> Option<Diagnostic> {
    let Place { token, text, line, gap } = place;
    let is_bullet = || str::from_utf8(text).is_ok_and(|text| "*•◦▪●–".contains(text));
    let cause = match (token, text) {
        _ if gap == Gap::Row && is_bullet() => {
            "is no part of a formula; leave out a list's bullets".into()
        }
        (Token::Ambiguous(advice), _) => format!("is ambiguous: {advice}"),
        (Token::Unknown, _) if str::from_utf8(text).is_err() => {
            return Some(line.blame(text, "this is not UTF-8 text"));
        }
        (Token::Unknown, _) => unknown(place).into(),
        _ => return None,
    };
    Some(line.blame(text, format!("{} {cause}", shown(text.trim_ascii()))))
}

fn unknown(place: Place<'_>) -> &'static str {
    let Place { text, line, gap, .. } = place;
    let is_in_front = gap == Gap::Row || place.front().trim_ascii() == b"(";
    let is_formula = tokens(line.text).any(|(token, _)| matches!(token, Token::Binary(_)));
    match &*String::from_utf8_lossy(text) {
        _ if text[0].is_ascii_digit() => match place.rest() {
            [b'.' | b')' | b':', ..] if is_in_front => "is no variable; leave out a line's number",
            _ => {
                "is no variable: a name starts with a letter, and the constants are true and false"
            }
        },
        word if word.starts_with(is_unseen) => "does not show as a character; delete it",
        "∀" | "∃" | "\\forall" | "\\exists" => {
            "is no part of a formula: quantifiers are not read"
        }
        "⊼" | "↑" => "is no part of a formula; write !(a & b)",
        "⊽" | "↓" => "is no part of a formula; write !(a | b)",
        ">" if !is_in_front => "is no part of a formula; write -> for \"implies\"",
        "\\not" => "strikes only an arrow; write \\neg",
        "↪" => "marks a wrapped line, whose other part is missing",
        "." | ":" if is_formula => {
            "is no part of a formula; leave out a label, and write & for \"and\""
        }
        word if is_formula || word.starts_with('\\') => "is no part of a formula",
        _ => "is no part of a formula; a title or comment starts with #",
    }
}

/// The token in quotes, and its code point unless it is ASCII or several characters.
fn shown(token: &[u8]) -> String {
    match String::from_utf8_lossy(token).parse() {
        Ok(c) if is_unseen(c) => text::code_point(c),
        Ok(c) if !c.is_ascii() => format!("{} ({})", text::quoted(token), text::code_point(c)),
        _ => text::quoted(token),
    }
}

/// Whether the character is invisible, or a mark on the one before it.
fn is_unseen(c: char) -> bool {
    c.escape_debug().nth(1) == Some('u') || c.is_control()
}

/// Why `next` cannot follow `last`, which is a whole operand.
pub(super) fn no_operator(last: Place<'_>, next: Place<'_>, dialect: Dialect) -> Diagnostic {
    let touches = last.token == Token::Name && next.gap == Gap::None;
    let is_or = |place: Place<'_>| place.text.eq_ignore_ascii_case(b"v");
    let ends_in_or = last.text.strip_suffix(b"v").is_some_and(|name| !is_word(name));
    // The `v` of `(a)v(b)` follows an operand, and that of `v(1,2)` does not.
    let is_indexed = touches
        && is_or(last)
        && matches!(next.token, Token::Open(_))
        && !matches!(last.front().trim_ascii_end(), [.., b')' | b']']);
    match next.text {
        _ if dialect.is_aligned && last.rest().trim_ascii_start().starts_with(b"&") => {
            next.blame("needs an operator before it; & only aligns in this text, so write \\land")
        }
        _ if is_or(next) => next.blame("is a name; write | for \"or\""),
        _ if (is_or(last) || ends_in_or) && !is_indexed => {
            last.blame("is a name; write | for \"or\"")
        }
        b"~" if dialect.is_latex => tilde(next),
        b"[" if touches => next.blame("is no part of a name; write x_0 for x[0]"),
        b"-" if touches => {
            next.blame("is no part of a name; write _ in a name, or & before a negation")
        }
        b"(" if touches => {
            next.blame("needs an operator before it; calls such as f(x) are not read")
        }
        word if word.eq_ignore_ascii_case(b"nand") => next.blame("is a name; write !(a & b)"),
        word if word.eq_ignore_ascii_case(b"nor") => next.blame("is a name; write !(a | b)"),
        word if String::from_utf8_lossy(word).parse().is_ok_and(|c| SIGN_LETTERS.contains(&c)) => {
            next.blame("is a letter; write signs as !, & or |")
        }
        _ if last.text.eq_ignore_ascii_case(b"if") => {
            last.blame("is a name; write a -> b for \"if a then b\"")
        }
        _ => next.blame("needs an operator before it, such as & or |"),
    }
}

/// Why `next`, a binary operator or a closing bracket, cannot follow `last`.
pub(super) fn no_operand(last: Place<'_>, next: Place<'_>, dialect: Dialect) -> Diagnostic {
    match next.rest() {
        _ if last.text == b"~" && dialect.is_latex => tilde(last),
        [b'(' | b'[', ..] if next.text[0].is_ascii_alphabetic() => {
            next.blame("goes between its operands: calls such as And(…) are not read")
        }
        _ => next.blame("needs a variable or a formula before it"),
    }
}

/// Why `last` cannot end a formula.
pub(super) fn no_end(last: Place<'_>, dialect: Dialect) -> Diagnostic {
    match last.text {
        b"~" if dialect.is_latex => tilde(last),
        _ => last.blame("needs a variable or a formula after it"),
    }
}

/// What to say of a `~` among LaTeX, whether or not it can be read.
pub(super) fn tilde(place: Place<'_>) -> Diagnostic {
    place.blame("is read as \"not\", though LaTeX makes it a space; write \\neg or \\,")
}
