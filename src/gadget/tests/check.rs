//! The checker against a player who tries every sequence of moves, and asks the referee about each.

use std::collections::HashMap;

use rand::SeedableRng;

use super::*;
use crate::game::{Move, Referee};

/// A gadget in play. The referee's board has a margin, in which a neighbor's stone can stand.
#[derive(Clone)]
struct Table<'a> {
    gadget: &'a Gadget,
    stones: Vec<Stone>,
    signaled: Vec<usize>,
}

impl<'a> Table<'a> {
    const SIDE: u32 = 14;

    fn new(gadget: &'a Gadget) -> Self {
        Self { gadget, stones: gadget.board.stones().collect(), signaled: Vec::new() }
    }

    fn shifted(cell: Cell) -> Cell {
        Cell::new(cell.x + 1, cell.y + 1)
    }

    /// Whether the referee allows a move once the stones `outside` are on the board too.
    fn allows(&self, outside: &[Stone], a: Cell, b: Cell) -> bool {
        let own = self.stones.iter().map(|it| Stone::new(Self::shifted(it.cell), it.color));
        let board = Board::new(Self::SIDE, Self::SIDE, own.chain(outside.iter().copied())).unwrap();
        Referee::new(&board).play(Move::new(a, b)).is_ok()
    }

    /// Where the stone of the neighbor at `port` stands.
    fn outside(&self, port: usize) -> Cell {
        let Cell { x, y } = Self::shifted(self.gadget.cells[port]);
        match self.gadget.spec.ports[port].side {
            Side::North => Cell::new(x, 0),
            Side::South => Cell::new(x, Self::SIDE - 1),
            Side::West => Cell::new(0, y),
            Side::East => Cell::new(Self::SIDE - 1, y),
        }
    }

    fn in_line(a: Cell, b: Cell) -> bool {
        a.x == b.x || a.y == b.y
    }

    /// The stone that the neighbor at `port` can take in a straight line, given the right color.
    fn shown(&self, port: usize) -> Option<Stone> {
        let from = self.outside(port);
        self.stones.iter().copied().find(|stone| {
            let to = Self::shifted(stone.cell);
            Self::in_line(from, to) && self.allows(&[Stone::new(from, stone.color)], from, to)
        })
    }

    fn is_input(&self, port: usize) -> bool {
        self.gadget.spec.ports[port].function.is_none()
    }

    fn is_due(&self, port: usize) -> bool {
        let came = self.signaled.iter().filter(|&&it| self.is_input(it)).map(|it| 1 << it).sum();
        self.gadget.spec.ports[port].function.is_some_and(|function| function.holds(came))
    }

    fn ports(&self) -> std::ops::Range<usize> {
        0..self.gadget.cells.len()
    }

    /// Every rule that the position breaks.
    fn faults(&self) -> Vec<Fault> {
        let (Gadget { spec, cells, .. }, mut faults) = (self.gadget, Vec::new());
        let is_spent = |port: usize| self.signaled.contains(&port);
        for (port, shown) in self.ports().filter_map(|port| Some((port, self.shown(port)?))) {
            let (is_own, is_open) = (shown.cell == cells[port], !is_spent(port));
            let output = !self.is_input(port);
            let broken = [
                (Fault::Backward, !output && is_open && !is_own),
                (Fault::Lingering, output && !is_open),
                (Fault::Impostor, output && !is_own && Some(shown.color) == spec.ports[port].color),
                (Fault::Early, output && is_own && !self.is_due(port)),
                (Fault::Both, is_own && self.signaled.iter().any(|&it| are_rivals(spec, it, port))),
            ];
            faults.extend(broken.into_iter().filter(|it| it.1).map(|it| it.0));
        }
        let with_neighbor = self.ports().filter(|&port| !(self.is_input(port) && is_spent(port)));
        for (a, b) in with_neighbor.tuple_combinations() {
            let [from, to] = [a, b].map(|port| self.outside(port));
            let neighbors = [from, to].map(|cell| Stone::new(cell, Color::RED));
            if spec.ports[a].side != spec.ports[b].side
                && Self::in_line(from, to)
                && self.allows(&neighbors, from, to)
            {
                faults.push(Fault::Open);
            }
        }
        faults
    }

    /// Each legal event, and the table after it.
    fn steps(&self) -> Vec<(Event, Self)> {
        let pairs = self.stones.iter().tuple_combinations().filter(|(a, b)| a.color == b.color);
        let moves = pairs.map(|(a, b)| Move::new(a.cell, b.cell));
        let moves = moves.filter(|it| self.allows(&[], Self::shifted(it.a), Self::shifted(it.b)));
        let signals = self.ports().filter_map(|port| {
            let cell = self.shown(port).filter(|it| it.cell == self.gadget.cells[port])?.cell;
            let event = if self.is_input(port) { Event::Input } else { Event::Output };
            Some((event(self.gadget.spec.ports[port].name.clone(), cell), Some(port)))
        });
        let step = |(event, port): (Event, Option<usize>)| {
            let mut next = self.clone();
            next.stones.retain(|stone| !event.takes(stone.cell));
            next.signaled.extend(port);
            (event, next)
        };
        moves.map(|pair| (Event::Move(pair), None)).chain(signals).map(step).collect()
    }

    fn after(self, play: &[Event]) -> Self {
        let step = |table: Self, event: &Event| {
            table.steps().into_iter().find(|(legal, _)| legal == event).expect("a legal event").1
        };
        play.iter().fold(self, step)
    }

    /// The length of the shortest play that breaks a rule.
    fn shortest_fault(&self) -> Option<usize> {
        if !self.faults().is_empty() {
            return Some(0);
        }
        self.steps().iter().filter_map(|(_, next)| next.shortest_fault()).min().map(|it| it + 1)
    }

    /// Whether some play takes the inputs in `order`, sends `selected` on time, and clears it.
    fn serves(&self, order: &[usize], selected: &[usize]) -> bool {
        let owes = selected.iter().any(|&it| self.is_due(it) && !self.signaled.contains(&it));
        let goes_on = |next: &Self| match next.signaled.get(self.signaled.len()) {
            Some(port) if self.is_input(*port) => {
                !owes && order[0] == *port && next.serves(&order[1..], selected)
            }
            Some(port) if !selected.contains(port) => false,
            _ => next.serves(order, selected),
        };
        (self.stones.is_empty() && order.is_empty() && !owes)
            || self.steps().iter().any(|(_, next)| goes_on(next))
    }

    /// For each selection and order of inputs, whether it can be served.
    fn services(&self) -> Vec<bool> {
        let spec = &self.gadget.spec;
        let (inputs, outputs): (Vec<_>, Vec<_>) = self.ports().partition(|&it| self.is_input(it));
        let is_peaceful = |set: &Vec<usize>| {
            !set.iter().tuple_combinations().any(|(&a, &b)| are_rivals(spec, a, b))
        };
        let sets = outputs.into_iter().powerset().filter(is_peaceful).collect_vec();
        let is_full = |set: &&Vec<usize>| {
            !sets
                .iter()
                .any(|more| more.len() > set.len() && set.iter().all(|it| more.contains(it)))
        };
        let orders = inputs.iter().copied().permutations(inputs.len());
        let cases = orders.cartesian_product(sets.iter().filter(is_full));
        cases.map(|(order, selected)| self.serves(&order, selected)).collect()
    }
}

fn are_rivals(spec: &Spec, a: usize, b: usize) -> bool {
    a != b && spec.choices.iter().any(|choice| choice >> a & choice >> b & 1 == 1)
}

#[test]
fn the_checker_agrees_with_the_referee_on_every_play() {
    let mut seen = HashMap::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for gadget in sound_gadgets().into_iter().chain(mutants(rng).take(2000)) {
        let table = Table::new(&gadget);
        let fault = match (check(&gadget), table.shortest_fault()) {
            (Check::Holds(pass), None) => {
                assert_eq!(table.services(), vec![true; pass.plays.len()], "{gadget}");
                assert!(pass.plays.iter().all(|play| table.clone().after(play).stones.is_empty()));
                None
            }
            (Check::Fails(flaw), None) => {
                assert!([Fault::Late, Fault::Lost, Fault::Uncleared].contains(&flaw.fault));
                assert!(table.services().contains(&false), "{gadget}{flaw}");
                table.after(&flaw.play);
                Some(flaw.fault)
            }
            (Check::Fails(flaw), Some(length)) => {
                assert_eq!(flaw.play.len(), length, "{gadget}{flaw}");
                assert!(table.after(&flaw.play).faults().contains(&flaw.fault), "{gadget}{flaw}");
                Some(flaw.fault)
            }
            disagreement => panic!("{gadget}{disagreement:?}"),
        };
        *seen.entry(fault).or_insert(0) += 1;
    }
    assert!(seen.len() == 10 && seen[&None] > 200, "each fault must occur: {seen:?}");
}

#[test]
fn each_fault_is_told_with_its_play() {
    for (lines, told) in [
        (&*OR.replace('|', "&"), "output o can leave before it is due\nafter: w comes, b2 a3"),
        (
            "RB / out t a1 west / out f b1 east / choice t f",
            "b1 stays on the spent lane of output t\nafter: t leaves",
        ),
        (
            "R. / .B / out t a1 west / out f b2 east / choice t f",
            "output f can leave as well as t\nafter: t leaves",
        ),
        ("RR / out o a1 east", "b1 can leave in place of output o\nbefore any move"),
        (
            "BR / .B / in a a1 west",
            "no play on time clears it; the best leaves b1 b2\nafter: a comes",
        ),
        (
            "BR / B. / in a a1 west",
            "b1 shows on the lane of input a, which has not come\nafter: a1 a2",
        ),
        (
            "R. / BR / in a b2 east / out o a1 south = a",
            "output o is due, but cannot leave\nafter: a comes",
        ),
        (
            "B / in a a1 west / in b a1 north",
            "input b cannot come: each play on time has used its stone\nafter: a comes",
        ),
        (
            "R / out t a1 west / out f a1 east / choice t f",
            "the lanes of t and f are in line, with no stone left\nafter: t leaves",
        ),
    ] {
        let Check::Fails(flaw) = check(&gadget(lines)) else { panic!("{lines} holds") };
        assert_eq!(flaw.to_string(), told);
    }
}

#[test]
fn a_check_that_is_cut_short_is_undecided() {
    // Only its last rule fails, so a checker that stopped early would have seen no fault.
    let broken = gadget(&OR.replace("..R", "..R / G.."));
    for gadget in [gadget(OR), broken] {
        let checks = (0..200).map(|limit| gadget.check_within(limit, &Deadline::never()));
        assert_eq!(checks.dedup().collect_vec(), [Check::Undecided, check(&gadget)]);
        assert_eq!(gadget.check(&Deadline::when(|| true)), Check::Undecided);
    }
}
