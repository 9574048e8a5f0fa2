//! The checker against the referee, the search against enumeration, and the files.

mod check;
mod file;
mod search;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Deadline;
use crate::game::{Color, Stone};

/// A file from its lines below the header, which are parted by slashes.
fn file(lines: &str) -> String {
    format!("boxoff gadget 1\n{}\n", lines.split('/').map(str::trim).join("\n"))
}

fn gadget(lines: &str) -> Gadget {
    file(lines).parse().unwrap()
}

fn check(gadget: &Gadget) -> Check {
    gadget.check(&Deadline::never())
}

const OR: &str = "RB. / BR. / R.B / ..R / in w a2 west / in e c3 east / out o b1 south = w | e";

/// Gadgets that hold.
fn sound_gadgets() -> Vec<Gadget> {
    let drawn = [
        OR,
        "R / out t a1 north / out f a1 west / choice t f",
        "R / B / in i a2 west / out o a1 south = i",
        "..B / B.R / RB. / in w a2 west / in e b3 east / out o c1 south = w & e",
        "..B / .BR / BR. / in w b2 west / out e a3 east = w / out s c1 south = w",
        "RBR / .RB / .B. / in n b1 north / out o c1 south = n",
        "BB / in a a1 west / in b b1 north",
    ];
    let examples = [
        include_str!("../../../examples/or3.gadget"),
        include_str!("../../../examples/switch.gadget"),
    ];
    drawn.map(gadget).into_iter().chain(examples.map(|text| text.parse().unwrap())).collect()
}

/// The gadget, unless a port has no stone or two share a lane, which no file may say.
fn assemble(spec: &Spec, stones: &[Stone], cells: &[Cell]) -> Option<Gadget> {
    let mut lanes = spec.ports.iter().zip(cells).map(|(it, &cell)| (it.side, it.side.lane(cell)));
    let board = Board::new(12, 12, stones.iter().copied()).ok()?;
    (lanes.all_unique() && cells.iter().all(|&cell| board.get(cell).is_some()))
        .then(|| Gadget::new(spec.clone(), board, cells.to_vec()))
}

/// The gadget with one thing changed, if that leaves a gadget.
fn mutate(rng: &mut ChaCha8Rng, gadget: &Gadget) -> Option<Gadget> {
    let (mut spec, mut cells) = (gadget.spec.clone(), gadget.cells.clone());
    let mut stones = gadget.board.stones().collect_vec();
    let (stone, port) = (rng.random_range(0..stones.len()), rng.random_range(0..cells.len()));
    let near = |rng: &mut ChaCha8Rng, at: u32| (at + rng.random_range(0..4)).saturating_sub(1);
    let old = stones[stone].cell;
    let [cell, second] = [(); 2].map(|()| Cell::new(near(rng, old.x), near(rng, old.y)));
    let color = *Color::PALETTE[..3].choose(rng)?;
    match rng.random_range(0..9) {
        0 | 1 => {
            stones[stone].cell = cell;
            cells.iter_mut().filter(|it| **it == old).for_each(|it| *it = cell);
        }
        2 => stones[stone].color = color,
        3 => drop(stones.remove(stone)),
        4 if stones.len() < 8 => stones.extend([cell, second].map(|it| Stone::new(it, color))),
        5 => spec.ports[port].side = *Side::ALL.choose(rng)?,
        6 => cells[port] = old,
        7 if spec.outputs().len() == 2 && spec.choices.pop().is_none() => {
            spec.choices.push(3 << spec.inputs().len());
        }
        _ => {
            let inputs = spec.inputs().len();
            let needs = [(); 2].map(|()| rng.random_range(0..1 << inputs));
            let test = |came: spec::Ports| needs.iter().any(|need| need & !came == 0);
            *spec.ports[port].function.as_mut()? = Function::new(inputs, test);
        }
    }
    assemble(&spec, &stones, &cells)
}

/// Gadgets near the sound ones, of which many hold and many just fail.
fn mutants(rng: &mut ChaCha8Rng) -> impl Iterator<Item = Gadget> {
    let mut sound = sound_gadgets();
    let next = move || {
        let parent = sound.choose(rng)?.clone();
        let mut mutant = mutate(rng, &parent)?;
        if rng.random_bool(0.3) {
            mutant = mutate(rng, &mutant)?;
        }
        if matches!(check(&mutant), Check::Holds(_)) && !sound.contains(&mutant) {
            sound.push(mutant.clone());
        }
        Some(mutant)
    };
    std::iter::repeat_with(next).flatten()
}
