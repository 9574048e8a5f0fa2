//! Checks that labels fit their board and formula, since anyone's construction may supply them.

use itertools::{Itertools, chain};

use crate::formula::Var;
use crate::game::{Cell, Move, Rect};
use crate::reduce::Reduction;
use crate::reduce::labels::{Labels, Topic};
use crate::{Error, Result};

/// The farthest that a tag can be moved from its cells.
const MAX_SHIFT: f64 = 1000.0;

pub(super) fn vet(labels: &Labels, key: Option<Cell>, reduction: &Reduction) -> Result<()> {
    let fault = bad_number(labels)
        .or_else(|| bad_area(labels, reduction))
        .or_else(|| bad_topic(labels, reduction));
    let stones = reduction.stones()?.map(|stone| stone.cell);
    match fault.or_else(|| missing_stone(labels, key, stones)) {
        Some(fault) => {
            Err(Error::Invalid(format!("the construction's labels are broken: {fault}")))
        }
        None => Ok(()),
    }
}

fn bad_number(labels: &Labels) -> Option<String> {
    if let Some(size) = labels.cell_size.filter(|size| !(1.0..=100.0).contains(size)) {
        return Some(format!("the cell size {size} is not from 1 to 100"));
    }
    let is_near = |shift: &f64| shift.abs() <= MAX_SHIFT;
    let tag = labels.tags.iter().find(|tag| !tag.shift.iter().all(is_near))?;
    Some(format!("the tag {:?} is not within {MAX_SHIFT} cells of its area", tag.text))
}

fn bad_area(labels: &Labels, reduction: &Reduction) -> Option<String> {
    let size = reduction.size();
    let points = labels.guides.iter().flatten().chain(&labels.mirror);
    let mut areas = chain!(
        labels.parts.iter().map(|part| part.area),
        labels.tags.iter().map(|tag| tag.area),
        labels.blunders.iter().flat_map(|blunder| blunder.between),
        labels.focus.iter().map(|focus| focus.area),
        points.map(|&cell| Rect::spanning(cell, cell)),
    );
    let Rect { min, max } = areas.find(|&Rect { min, max }| {
        let is_inside = u64::from(max.x) < size.width && u64::from(max.y) < size.height;
        !is_inside || min.x > max.x || min.y > max.y
    })?;
    Some(format!("({}, {}) to ({}, {}) is no area of the board", min.x, min.y, max.x, max.y))
}

fn bad_topic(labels: &Labels, reduction: &Reduction) -> Option<String> {
    let formula = reduction.formula();
    let (variables, clauses) = (formula.variables(), formula.clauses().len());
    let occurs = |var: Var| variables.binary_search(&var).is_ok();
    let steps = labels.script.iter().flat_map(|phase| &phase.steps);
    let mut topics = chain!(
        labels.parts.iter().filter_map(|part| part.topic),
        labels.wires.iter().filter_map(|wire| wire.topic),
        steps.filter_map(|step| step.when.map(Topic::Literal)),
    );
    let topic = topics.find(|&topic| match topic {
        Topic::Variable(var) => !occurs(var),
        Topic::Literal(lit) => !occurs(lit.var()),
        Topic::Clause(clause) => clause >= clauses,
        Topic::Occurrence(lit, clause) => !occurs(lit.var()) || clause >= clauses,
    })?;
    Some(format!("the formula has no {}", topic.text(formula)))
}

/// `stones` are in reading order.
fn missing_stone(
    labels: &Labels,
    key: Option<Cell>,
    stones: impl Iterator<Item = Cell>,
) -> Option<String> {
    let steps = labels.script.iter().flat_map(|phase| &phase.steps).map(|step| step.attempt);
    let moves = steps.chain(labels.wires.iter().map(|wire| wire.ends));
    let moves = moves.chain(labels.showcase.iter().map(|&(attempt, _)| attempt));
    let in_parts = labels.parts.iter().flat_map(|part| part.stones.iter().copied());
    let named = chain!(key, in_parts, moves.flat_map(|Move { a, b }| [a, b]));
    let mut stones = stones.peekable();
    let Cell { x, y } = named.sorted_unstable().find(|cell| {
        while stones.next_if(|stone| stone < cell).is_some() {}
        stones.peek() != Some(cell)
    })?;
    Some(format!("there is no stone at ({x}, {y})"))
}
