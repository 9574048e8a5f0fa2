//! The stretches, crews and stores, named for pictures.

use std::ops::{Range, RangeInclusive};

use super::chart::{chart, enlarged};
use super::rounds::Site;
use super::slot::{Crew, LOAN, WIDTH};
use super::{Columns, Dealt};
use crate::formula::Formula;
use crate::game::{Cell, Move, Rect};
use crate::reduce::labels::{Labels, Part, Side, Tag, Term, Tint, Topic};

const BALLAST: (&str, &str) = ("ballast", "It makes the blues as many as the reds.");
const COMB: (&str, &str) = ("comb", "It must fetch every blue to its right, with reds between.");
const FEED: (&str, &str) = ("feed", "It uses up the comb's bottom row.");
const SLOTS: (&str, &str) = ("slots", "Each has 34 columns, for a crew above and a store below.");
const END: (&str, &str) = ("end", "It has the reds for the last blues.");
const FURTHER: (&str, &str) = ("further colors", "They leave column by column.");
const VARIABLE: (&str, &str) = (
    "variable",
    "Each of its two rounds has one store more than there are crews for. Its value says which stores \
     are skipped.",
);
const DEBT: (&str, &str) = ("clause", "This store is one red short, which starts its debt.");
const LITERAL: (&str, &str) =
    ("literal", "If it is true, its clause's debt comes to this light crew, and ends.");
const BORROW: (&str, &str) = (
    "Borrowing",
    "This move leaves the crew one red of its own to fetch, and the store one red short.",
);
const ARGUMENT: [(&str, &str); 4] = [
    (
        "The comb needs every blue",
        "It fetches them from the left, and each of its rows needs a red between two blues.",
    ),
    (
        "Crews draw on stores",
        "A crew is eight blues in the top row. The reds between them must come from one store in \
         the round before.",
    ),
    (
        "Each variable is a choice",
        "Each round skips one store. The short stores near the ends leave a variable's two rounds \
         just two ways to do so.",
    ),
    (
        "Each clause starts a debt",
        "Double crews pass it on, and only a true literal ends it. Any other debt comes to a heavy \
         crew, and the game is lost.",
    ),
];

pub(super) fn crew_term(crew: Crew) -> Term {
    let about = match crew {
        Crew::Heavy => "It needs seven reds of a store.",
        Crew::Light => "It needs only six, as it has one of its own.",
        Crew::Double => "It needs seven, or six if it borrows from the store beneath it.",
    };
    (format!("{} crew", crew.name()), about).into()
}

pub(super) fn store_term(size: u32) -> Term {
    match size {
        6 => ("short store", "It has six reds.").into(),
        _ => ("store", "It has seven reds, or six once it has lent one.").into(),
    }
}

/// The cells in these columns and rows.
pub(super) fn span(columns: Range<u32>, rows: RangeInclusive<u32>) -> Rect {
    Rect::spanning(Cell::new(columns.start, *rows.start()), Cell::new(columns.end - 1, *rows.end()))
}

pub(super) fn labels(dealt: &Dealt, formula: &Formula) -> Labels {
    let (rounds, mut labels) = (&dealt.rounds, Labels::default());
    let Columns { ballast, comb, feed, slots, end, further } = dealt.columns();
    let stretches = [
        (BALLAST, ballast),
        (COMB, comb),
        (FEED, feed),
        (SLOTS, slots),
        (END, end),
        (FURTHER, further),
    ];
    for (term, columns) in stretches.into_iter().filter(|(_, columns)| !columns.is_empty()) {
        let area = span(columns, 0..=1);
        labels.parts.push(Part { is_section: true, ..Part::region(term, area) });
        if term != SLOTS {
            labels
                .tags
                .push(Tag { has_bracket: true, ..Tag::new(term.0, area, Side::Above).major() });
        }
    }
    let start = |round| dealt.column(Site { round, place: 0 });
    for (&var, rank) in rounds.vars.iter().zip(0..) {
        let area = span(start(2 * rank)..start(2 * rank + 2), 0..=1);
        labels.parts.push(Part::region(VARIABLE, area).on(Topic::Variable(var)));
    }
    rounds.sites().for_each(|site| label_slot(dealt, site, formula, &mut labels));

    let loan = dealt.column(enlarged(rounds)) + LOAN;
    Labels {
        goal: Some("Set the variables to see where each clause's debt goes.".into()),
        argument: ARGUMENT.map(Term::from).into(),
        showcase: Some((Move::new(Cell::new(loan, 0), Cell::new(loan, 1)), BORROW.into())),
        cell_size: Some(14.0),
        chart: Some(chart(dealt, formula)),
        ..labels
    }
}

/// Adds a slot's crew and store. Those that stand for a piece of the formula are tinted.
fn label_slot(dealt: &Dealt, site: Site, formula: &Formula, labels: &mut Labels) {
    let (rounds, start) = (&dealt.rounds, dealt.column(site));
    let slot = rounds.slot(site);
    let mut add = |part: Part, text: String, side| {
        let text = part.topic.map_or(text, |topic| topic.text(formula));
        let tag = Tag::new(text, part.area, side);
        labels.tags.push(Tag { is_major: part.topic.is_some(), ..tag });
        labels.parts.push(part);
    };
    if let Some(crew) = slot.crew {
        let area = span(start..start + 8 + crew as u32, 0..=0);
        let part = match rounds.literal_at(site) {
            Some((lit, clause)) => {
                Part::region(LITERAL, area).on(Topic::Occurrence(lit, clause)).tinted(Tint::Literal)
            }
            None => Part::region(crew_term(crew), area),
        };
        add(part, crew.name().into(), Side::Above);
    }
    if slot.size > 0 {
        let area = span(start + LOAN..start + LOAN + slot.size, 1..=1);
        let part = match rounds.debtor_at(site) {
            Some(clause) => Part::region(DEBT, area).on(Topic::Clause(clause)).tinted(Tint::Clause),
            None => Part::region(store_term(slot.size), area),
        };
        add(part, format!("store of {}", slot.size), Side::Below);
    }
    if site.place == 0 {
        let area = span(start + WIDTH / 2..start + WIDTH, 1..=1);
        labels.tags.push(Tag::new(format!("round {}", site.round), area, Side::Below).major());
    }
}
