//! The names of variables: how they are spelled, and which may be meant as something else.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::token::{is_reserved, span, split_command};
use crate::text;

/// LaTeX's commands for Greek letters, each with its letter.
const GREEK: &[(&str, &str)] = &[
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
    ("delta", "δ"),
    ("epsilon", "ϵ"),
    ("varepsilon", "ε"),
    ("zeta", "ζ"),
    ("eta", "η"),
    ("theta", "θ"),
    ("vartheta", "ϑ"),
    ("iota", "ι"),
    ("kappa", "κ"),
    ("lambda", "λ"),
    ("mu", "μ"),
    ("nu", "ν"),
    ("xi", "ξ"),
    ("pi", "π"),
    ("rho", "ρ"),
    ("sigma", "σ"),
    ("tau", "τ"),
    ("upsilon", "υ"),
    ("phi", "ϕ"),
    ("varphi", "φ"),
    ("chi", "χ"),
    ("psi", "ψ"),
    ("omega", "ω"),
    ("Gamma", "Γ"),
    ("Delta", "Δ"),
    ("Theta", "Θ"),
    ("Lambda", "Λ"),
    ("Xi", "Ξ"),
    ("Pi", "Π"),
    ("Sigma", "Σ"),
    ("Upsilon", "Υ"),
    ("Phi", "Φ"),
    ("Psi", "Ψ"),
    ("Omega", "Ω"),
];

/// Letters that stand for a sign: by their shape, or in a copy of the fonts Symbol and Wingdings.
pub(super) const SIGN_LETTERS: [char; 9] = ['Λ', 'Ʌ', 'ㄱ', 'Ø', 'Ù', 'Ú', 'Þ', 'Û', 'à'];

/// The length of the name that `text` starts with.
pub(super) fn length(text: &str) -> Option<usize> {
    let rest = match greek(text) {
        Some((_, rest)) if !rest.starts_with('_') => return Some(text.len() - rest.len()),
        Some((_, rest)) => rest,
        None => Some(text).filter(|text| text.starts_with(|c| is_letter(c) || c == '_'))?,
    };
    Some(text.len() - rest.len() + tail_length(rest))
}

/// Unicode counts a bar that stands by itself among the letters.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && c != 'ˉ'
}

/// The length of the letters, digits, underscores and braced subscript that `text` starts with.
fn tail_length(text: &str) -> usize {
    // Some scripts spell with marks. The general ones, such as a bar, lie outside this range.
    let is_spelling = |c| ('\u{370}'..'\u{1ab0}').contains(&c) && is_combining_mark(c);
    let length = span(text, |c| is_letter(c) || c.is_numeric() || c == '_' || is_spelling(c));
    let braced = text[length..].strip_prefix('{').filter(|_| text[..length].ends_with('_'));
    let inside = |rest: &str| {
        let inside = span(rest, |c| c.is_alphanumeric() || "_,+- ".contains(c));
        rest[inside..].starts_with('}').then_some(inside + 2)
    };
    length + braced.and_then(inside).unwrap_or(0)
}

/// The Greek letter whose command `text` starts with, and what follows the command.
fn greek(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = split_command(text)?;
    GREEK.iter().find(|&&(known, _)| known == word).map(|&(_, letter)| (letter, rest))
}

/// The `x` and the `_1` of `\bar{x}_1`, and its length.
pub(super) fn barred(text: &str) -> Option<(&str, &str, usize)> {
    let rest = text.strip_prefix("\\bar{").or_else(|| text.strip_prefix("\\overline{"))?;
    let (stem, rest) = greek(rest).unwrap_or_else(|| rest.split_at(span(rest, is_letter)));
    let rest = rest.strip_prefix('}').filter(|rest| !stem.is_empty() && rest.starts_with('_'))?;
    let length = tail_length(rest);
    Some((stem, &rest[..length], text.len() - rest.len() + length))
}

/// Whether the name is like `ȳ1`, in which a letter and its bar are one character.
pub(super) fn is_barred_letter(name: &str) -> bool {
    let letters = name.chars().take_while(|&c| is_letter(c));
    !name.is_ascii() && letters.exactly_one().is_ok_and(|letter| letter.nfd().contains(&'\u{304}'))
}

/// The name that a token spells, without any bar.
pub(super) fn spelled(token: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(token);
    let parts =
        barred(&text).map(|(stem, subscript, _)| (stem, subscript)).or_else(|| greek(&text));
    parts.map(|(stem, subscript)| [stem, subscript].concat().into()).unwrap_or(text)
}

/// What the spellings of one variable share. As in LaTeX, `x_1` is `x_{1}`.
pub(super) fn identity(name: &str) -> String {
    name.replace(['{', '}', ' '], "")
}

/// Whether it has two letters, which `x` and `x12` do not.
pub(super) fn is_word(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
}

/// The first name of each kind that may not be meant as a variable of its own, and why.
pub(super) fn doubts<'a>(names: &[&'a str]) -> impl Iterator<Item = (&'a str, String)> {
    let all: FxHashSet<&str> = names.iter().copied().collect();
    let first = |test: &dyn Fn(&str) -> bool, cause: &str| {
        names.iter().find(|name| test(name)).map(|&name| (name, cause.to_string()))
    };
    let is_letter = |name: &str, letter| name.nfkc().eq([letter]);
    let in_other_case = |name: &str| {
        let is_capitalized = name.contains(char::is_uppercase) && is_word(name.as_bytes());
        is_capitalized && all.get(&*name.to_lowercase()).is_some_and(|&lower| lower != name)
    };
    let is_styled = |name: &str| !name.is_ascii() && is_reserved(&name.nfkc().collect::<String>());
    let doubts = [
        first(&|name| is_letter(name, 'T'), "is read as a variable; the constant is true"),
        first(&|name| is_letter(name, 'F'), "is read as a variable; the constant is false"),
        first(&|name| hides_or(name, &all), "is read as one variable; write | for \"or\""),
        first(&|name| hides_and(name, &all), "is read as one variable; write & for \"and\""),
        first(&|name| hides_sign(name, &all), "is read as one variable; write signs as !, & or |"),
        first(&is_styled, "is read as a variable; write it in plain letters"),
        first(&|name| name.contains(['ʹ', 'ʼ']), "is read as a variable; write ! for a negation"),
        first(&in_other_case, "is read as another variable than its lower case"),
        look_alike(names),
    ];
    doubts.into_iter().flatten()
}

/// Whether the name is like `AvB`.
fn hides_or(name: &str, all: &FxHashSet<&str>) -> bool {
    let is_common =
        ["ava", "avg", "eva", "eve", "ivy"].iter().any(|it| it.eq_ignore_ascii_case(name));
    let is_operand = |part: &str| all.contains(part) || (is_short(part) && !is_common);
    ['v', 'V'].iter().any(|&or| name.contains(or) && name.split(or).all(is_operand))
}

/// Whether the name is like `pΛq` or `Øp`.
fn hides_sign(name: &str, all: &FxHashSet<&str>) -> bool {
    let is_operand = |part: &str| part.is_empty() || is_short(part) || all.contains(part);
    name.contains(SIGN_LETTERS)
        && is_word(name.as_bytes())
        && !name.ends_with(SIGN_LETTERS)
        && name.split(SIGN_LETTERS).all(is_operand)
}

/// Whether the name is like `x` or `x12`.
fn is_short(name: &str) -> bool {
    name.starts_with(is_letter) && !is_word(name.as_bytes())
}

/// Whether the name is others run together, as Boolean algebra writes their "and".
fn hides_and(name: &str, all: &FxHashSet<&str>) -> bool {
    let mut parts = name.char_indices().take(8).map(|(index, _)| name.split_at(index));
    let is_known = |letter: char| all.contains(&*letter.encode_utf8(&mut [0; 4]));
    parts.any(|(a, b)| all.contains(a) && all.contains(b) && !is_word(a.as_bytes()))
        || (is_word(name.as_bytes()) && name.chars().all(is_known))
}

/// The first name that looks like an earlier one, and differs in more than ASCII's own characters.
fn look_alike<'a>(names: &[&'a str]) -> Option<(&'a str, String)> {
    names.iter().find(|name| !name.is_ascii())?;
    let mut seen = FxHashMap::default();
    names.iter().find_map(|&name| {
        let plain: String = identity(name).nfkc().filter(|&c| c != '_').collect();
        let other = *seen.entry(unicode_security::skeleton(&plain).join("")).or_insert(name);
        let odd = [(name, other), (other, name)]
            .iter()
            .find_map(|(one, two)| one.chars().find(|&c| !c.is_ascii() && !two.contains(c)))?;
        let (other, odd) = (text::quoted(other.as_bytes()), text::code_point(odd));
        Some((name, format!("is read as another variable than {other}: only one has {odd}")))
    })
}
