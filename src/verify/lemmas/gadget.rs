//! One checker for every gadget of the four-color construction.
//!
//! The gadget stands alone in its container. At any time it may make an inner move, lose an input
//! to the signal on that lane, or send an output that is first on its lane. In every position that
//! this reaches:
//!
//! - until its signal has come, an input's lane shows the input or nothing, so none runs backward;
//! - no stone of an output's color but the output is first on its lane, and the output only when
//!   the truth table holds;
//! - once an output is sent, its lane holds no stone.
//!
//! And for each order of inputs, some play sends each output when it is due and clears the gadget.

use itertools::Itertools;

use super::Work;
use super::plays::{Game, Set, reach};
use crate::game::Stone;
use crate::reduce::paper::GadgetKind;
use crate::reduce::paper::form::{Form, Port, Side};

pub(super) fn check_kind(kind: GadgetKind) -> Result<Work, String> {
    Form::all().into_iter().filter(|form| form.drawing.kind == kind).map(check).sum()
}

pub(crate) fn check(form: Form) -> Result<Work, String> {
    let bench = Bench::new(form);
    let positions = bench.check_safety().and_then(|count| bench.check_progress().map(|()| count));
    positions.map(Work::case).map_err(|fault| {
        let name = format!("{} {} {}", form.color, form.drawing.kind, form.drawing.variant);
        format!("{}: {fault}", name.trim_end())
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    position: Set,
    /// The inputs that have come and the outputs that were sent.
    signaled: Set,
}

impl State {
    fn signal(self, lane: &Lane) -> Self {
        Self { position: self.position & !lane.bit(), signaled: self.signaled | lane.bit() }
    }
}

/// A port's row or column.
struct Lane {
    name: char,
    stone: usize,
    /// The gadget's stones on it, as they are met from outside.
    stones: Vec<usize>,
}

impl Lane {
    fn new(names: &[char], stones: &[Stone], Port { stone: name, side }: Port) -> Self {
        let stone = names.iter().position(|&other| other == name).expect("a name in the picture");
        let cell = stones[stone].cell;
        let mut in_line: Vec<usize> = match side {
            Side::North | Side::South => {
                stones.iter().positions(|it| it.cell.x == cell.x).collect()
            }
            Side::East | Side::West => stones.iter().positions(|it| it.cell.y == cell.y).collect(),
        };
        if matches!(side, Side::South | Side::East) {
            in_line.reverse();
        }
        Self { name, stone, stones: in_line }
    }

    fn bit(&self) -> Set {
        1 << self.stone
    }

    fn first(&self, state: State) -> Option<usize> {
        self.stones.iter().copied().find(|stone| state.position >> stone & 1 == 1)
    }

    fn is_ready(&self, state: State) -> bool {
        self.first(state) == Some(self.stone)
    }

    fn is_spent(&self, state: State) -> bool {
        state.signaled & self.bit() != 0
    }
}

struct Bench {
    kind: GadgetKind,
    names: Vec<char>,
    stones: Vec<Stone>,
    game: Game,
    inputs: Vec<Lane>,
    outputs: Vec<Lane>,
}

impl Bench {
    fn new(form: Form) -> Self {
        let (names, stones): (Vec<char>, Vec<Stone>) = form.stones().unzip();
        let lanes =
            |ports: &[Port]| ports.iter().map(|&at| Lane::new(&names, &stones, at)).collect();
        let (inputs, outputs) = (lanes(form.drawing.inputs), lanes(form.drawing.outputs));
        Self { kind: form.drawing.kind, game: Game::new(&stones), names, stones, inputs, outputs }
    }

    fn start(&self) -> State {
        State { position: self.game.start, signaled: 0 }
    }

    /// The truth table.
    fn outputs_are_due(&self, state: State) -> bool {
        let mut inputs = self.inputs.iter();
        match self.kind {
            GadgetKind::Or => inputs.any(|lane| lane.is_spent(state)),
            _ => inputs.all(|lane| lane.is_spent(state)),
        }
    }

    /// What the gadget can do without a new input.
    fn own_moves(&self, state: State) -> impl Iterator<Item = State> {
        let without = move |ends: Set| State { position: state.position & !ends, ..state };
        let inner = self.game.moves(state.position).map(move |pair| without(pair.ends));
        let ready = self.outputs.iter().filter(move |lane| lane.is_ready(state));
        inner.chain(ready.map(move |lane| state.signal(lane)))
    }

    /// Returns the number of positions.
    fn check_safety(&self) -> Result<usize, String> {
        let states = reach([self.start()], |state, next| {
            if let Some(fault) = self.fault(state) {
                let left = (0..self.names.len()).filter(|at| state.position >> at & 1 == 1);
                return Err(format!("{fault} (left: {})", left.map(|at| self.names[at]).join(" ")));
            }
            let waiting = self.inputs.iter().filter(|lane| lane.is_ready(state));
            next.extend(waiting.map(|lane| state.signal(lane)).chain(self.own_moves(state)));
            Ok(())
        })?;
        match self.outputs.iter().find(|lane| !states.iter().any(|&state| lane.is_ready(state))) {
            Some(lane) => Err(format!("output {} can never leave", lane.name)),
            None => Ok(states.len()),
        }
    }

    fn fault(&self, state: State) -> Option<String> {
        for lane in self.inputs.iter().filter(|lane| !lane.is_spent(state)) {
            if let Some(first) = lane.first(state).filter(|&first| first != lane.stone) {
                return Some(format!("{} shows on the lane of {}", self.names[first], lane.name));
            }
        }
        self.outputs.iter().find_map(|lane| {
            let (first, output) = (lane.first(state)?, lane.name);
            let shown = self.names[first];
            if lane.is_spent(state) {
                Some(format!("{shown} stays on the spent lane of {output}"))
            } else if first == lane.stone {
                (!self.outputs_are_due(state)).then(|| format!("output {output} is released early"))
            } else {
                let alike = self.stones[first].color == self.stones[lane.stone].color;
                alike.then(|| format!("{shown} can leave in place of {output}"))
            }
        })
    }

    fn check_progress(&self) -> Result<(), String> {
        let on_time = |state: &State| {
            !self.outputs_are_due(*state) || self.outputs.iter().all(|lane| lane.is_spent(*state))
        };
        let settle = |states: Vec<State>| {
            let reached = reach(states, |state, next| {
                next.extend(self.own_moves(state));
                Ok(())
            });
            reached.map(|states| states.into_iter().filter(on_time).collect_vec())
        };
        for order in self.inputs.iter().permutations(self.inputs.len()) {
            let mut states = settle(vec![self.start()])?;
            for lane in &order {
                states.retain(|&state| lane.is_ready(state));
                states = settle(states.into_iter().map(|state| state.signal(lane)).collect())?;
            }
            if !states.iter().any(|state| state.position == 0) {
                let order = order.iter().map(|lane| lane.name).join(", ");
                return Err(format!(
                    "no play fires on time and clears it after the inputs {order}"
                ));
            }
        }
        Ok(())
    }
}
