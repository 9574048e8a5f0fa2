//! Phrases for headings and legends.

use itertools::Itertools;

use crate::formula::{Assignment, Formula};
use crate::game::Size;
use crate::reduce::labels::{clause_text, literal_text};

/// A number with its noun: "1 move", "3,134 stones".
pub(super) fn counted(count: u64, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{groups} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn measurements(Size { stones, width, height, colors }: Size) -> String {
    let (stones, colors) = (counted(stones, "stone"), counted(colors as u64, "color"));
    format!("{stones} in {colors} on {width} × {height} cells")
}

/// The formula as it was typed, or else its clauses if they are few, or else its size.
pub(super) fn formula(formula: &Formula) -> String {
    if let Some(text) = formula.text() {
        return text.into();
    }
    let clauses = formula.clauses();
    if (1..=18).contains(&clauses.clone().map(|clause| clause.len() + 1).sum::<usize>()) {
        return clauses
            .map(|clause| format!("({})", clause_text(formula, clause.iter().copied())))
            .join(" ∧ ");
    }
    let variables = counted(formula.variables().len() as u64, "variable");
    format!("A formula with {variables} and {}", counted(clauses.len() as u64, "clause"))
}

/// What the extra variables are, if the formula has any.
pub(super) fn extras(formula: &Formula) -> Option<&'static str> {
    let text = "It was converted to clauses: each extra variable stands for a part of the formula as \
                written, and its value follows from the others.";
    formula.variables().last().is_some_and(|&var| formula.is_extra(var)).then_some(text)
}

/// The first few literals that `model` makes true.
pub(super) fn values(formula: &Formula, model: &Assignment) -> String {
    let mut literals = model.literals(formula);
    let shown = literals.by_ref().take(12).map(|lit| literal_text(formula, lit)).join(", ");
    format!("true: {shown}{}", if literals.next().is_some() { ", …" } else { "" })
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name as the bold start of a note.
pub(super) fn lead(name: &str) -> String {
    capitalized(name) + "."
}
