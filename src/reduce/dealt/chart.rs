//! The slots as a chart, a round to a line, down which the clauses' debts travel.

use std::ops::Range;

use itertools::Itertools;

use super::labels::{crew_term, span, store_term};
use super::rounds::{Rounds, Site};
use super::slot::{Crew, LOAN, Slot, TAIL, WIDTH};
use super::{B, Dealt, R};
use crate::formula::Formula;
use crate::reduce::labels::chart::{Chart, Detail, Face, Link, Paint, Tile};
use crate::reduce::labels::{Side, Tag, Topic, literal_text};

const CHART: (&str, &str) = (
    "The slots, a round to a line",
    "A tile is one slot: its crew above, and the size of its store below. Each variable sends all \
     debts to the left and back if it is true, and to the right and back if it is false.",
);
const DRAW: (&str, &str) =
    ("draw", "The crew takes its reds from that store, if the variable's value lets it.");
const DEBT: (&str, &str) =
    ("debt", "A store that is one red short, and the crew that draws on it.");
const LITERAL: (&str, &str) =
    ("literal", "A light crew for a literal of the clause. If that is true, the debt ends here.");
const DETAIL: (&str, &str) = ("The framed slot, stone by stone", "");

pub(super) fn chart(dealt: &Dealt, formula: &Formula) -> Chart {
    let rounds = &dealt.rounds;
    let line = |round| {
        let first = rounds.index(Site { round, place: 0 });
        (format!("round {round}"), first..first + rounds.len(round))
    };
    let crews = [Crew::Heavy, Crew::Double, Crew::Light].map(|it| (crew_face(it), crew_term(it)));
    let literal = (literal_face("¬x".into()), LITERAL.into());
    let stores = [7, 6].map(|size| (store_face(size), store_term(size)));
    let legend = crews.into_iter().chain([literal]).chain(stores);
    Chart {
        term: CHART.into(),
        tiles: rounds.sites().map(|site| tile(rounds, site, formula)).collect(),
        lines: (0..=rounds.teams()).map(line).collect(),
        spans: rounds
            .vars
            .iter()
            .zip(0..)
            .map(|(&var, rank)| (var, 2 * rank..2 * rank + 2))
            .collect(),
        links: links(rounds).collect(),
        link_terms: [DRAW.into(), DEBT.into()],
        legend: legend.collect(),
        detail: detail(dealt),
    }
}

fn crew_face(crew: Crew) -> Face {
    let paint = match crew {
        Crew::Heavy => Paint::Dark(B),
        Crew::Double => Paint::Medium(B),
        Crew::Light => Paint::Pale(B),
    };
    Face { text: crew.name().into(), paint }
}

/// A long name is cut off, as it stands in full beside its rounds.
fn literal_face(text: String) -> Face {
    let is_long = text.chars().count() > 7;
    let text = if is_long { text.chars().take(5).chain(['…']).collect() } else { text };
    Face { text, paint: Paint::Outline(B) }
}

fn store_face(size: u32) -> Face {
    Face { text: size.to_string(), paint: if size == 6 { Paint::Dark(R) } else { Paint::Pale(R) } }
}

fn tile(rounds: &Rounds, site: Site, formula: &Formula) -> Tile {
    let Slot { crew, size } = rounds.slot(site);
    let literal = rounds.literal_at(site).map(|(lit, _)| literal_face(literal_text(formula, lit)));
    Tile {
        faces: [literal.or(crew.map(crew_face)), (size > 0).then(|| store_face(size))],
        source: rounds.debtor_at(site).map(|clause| Topic::Clause(clause).text(formula)),
    }
}

/// From each store to each crew that uses it under some value.
fn links(rounds: &Rounds) -> impl Iterator<Item = Link> {
    rounds.crews().flat_map(move |(team, number)| {
        let link = |value| Link {
            from: rounds.index(rounds.store(team, number, value)),
            to: rounds.index(Site::of_crew(team, number)),
            when: rounds.vars.get(team / 2).map(|var| var.lit(value)),
            is_relayed: rounds.crew(team, number) == Crew::Double,
        };
        let [one, other] = [true, false].map(link);
        if one.from == other.from { vec![Link { when: None, ..one }] } else { vec![one, other] }
    })
}

/// A double crew of round 1: on a debt's way if there is one, and then to the left if there is one.
pub(super) fn enlarged(rounds: &Rounds) -> Site {
    let places = (1..=2 * rounds.clauses).sorted_by_key(|place| place % 2 == 0);
    let mut doubles = places.filter(|&place| rounds.crew(0, place) == Crew::Double);
    Site::of_crew(0, doubles.next().unwrap_or(0))
}

fn detail(dealt: &Dealt) -> Detail {
    let site = enlarged(&dealt.rounds);
    let (start, size) = (dealt.column(site), dealt.rounds.size(site));
    let tags = [
        ("double crew", 0, 0..10),
        ("spare reds", 0, 10..WIDTH),
        ("dam", 1, 0..LOAN),
        ("store", 1, LOAN..LOAN + size),
        ("dam", 1, LOAN + size..TAIL),
        ("blues that bring their own reds", 1, TAIL..WIDTH),
    ];
    let tag = |(text, row, columns): (_, u32, Range<u32>)| {
        let area = span(start + columns.start..start + columns.end, row..=row);
        Tag { has_bracket: true, ..Tag::new(text, area, [Side::Above, Side::Below][row as usize]) }
    };
    Detail {
        term: DETAIL.into(),
        tile: dealt.rounds.index(site),
        area: span(start..start + WIDTH, 0..=1),
        tags: tags.map(tag).into(),
    }
}
