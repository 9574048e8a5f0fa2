//! The moves that carry out a plan.
//!
//! The opening leaves only the comb's top row. From then on its *tip*, the rightmost stone, fetches
//! red and blue in turn, and always the first stone that is left in a row of the stock.

use std::collections::VecDeque;
use std::ops::Range;

use super::plan::Turn;
use super::rounds::Site;
use super::slot::{self, Crew, LOAN, WIDTH};
use super::{B, Columns, Dealt};
use crate::game::{Cell, Move};
use crate::reduce::batches::batches;

/// A solution, if each turn finds the reds that it needs.
pub(crate) fn moves(
    dealt: &Dealt,
    turns: impl Iterator<Item = Turn>,
) -> impl Iterator<Item = Move> {
    let Columns { ballast, comb, feed, slots, end, further } = dealt.columns();
    // The bottom tip fetches the feed's bottom row but for its last red. Three moves then take the
    // comb's first stones and the ballast's last column.
    let fetches = comb.clone().rev().zip(feed.start..feed.end - 1);
    let (edge, first) = (ballast.end - 1, comb.start);
    let corner =
        [(top(edge), top(first)), (bottom(first), top(first + 1)), (bottom(edge), top(first + 2))];
    let last_blank = dealt.column(Site { round: 1, place: 0 }) - WIDTH;
    let opening = further
        .map(upright)
        .chain(fetches.map(|(tip, x)| Move::new(bottom(tip), bottom(x))))
        .chain(corner.map(|(a, b)| Move::new(a, b)))
        .chain((0..edge).map(upright))
        .chain((feed.start..last_blank).step_by(2).map(|x| Move::new(top(x), top(x + 1))));

    // The closing goes a slot's width at a time, to keep each batch small.
    let by_slots = |from: u32, to: u32| (from..=to).step_by(WIDTH as usize);
    let last_round = dealt.column(Site { round: dealt.rounds.teams(), place: 0 });
    let jobs = turns
        .map(Job::Turn)
        .chain([Job::PairOff(end.start)])
        .chain(by_slots(last_round, end.start).map(Job::Advance))
        .chain(by_slots(end.start, end.end).map(Job::PairOff))
        .chain(by_slots(end.start, end.end).map(Job::Advance))
        .chain([Job::FetchOver]);
    let mut player = Player {
        dealt,
        slots: slots.clone(),
        tip: comb.end - 1,
        top: last_blank,
        bottom: slots.start,
        over: Some(feed.end - 1),
        gone: VecDeque::new(),
        moves: Vec::new(),
    };
    opening.chain(batches(jobs, move |job, moves| {
        match job {
            Job::Turn(turn) => player.take(turn),
            Job::PairOff(column) => player.pair_off(column),
            Job::Advance(column) => player.advance(column),
            Job::FetchOver => player.fetch_red(),
        }
        moves.append(&mut player.moves);
    }))
}

fn top(x: u32) -> Cell {
    Cell::new(x, 0)
}

fn bottom(x: u32) -> Cell {
    Cell::new(x, 1)
}

fn upright(x: u32) -> Move {
    Move::new(top(x), bottom(x))
}

enum Job {
    Turn(Turn),
    PairOff(u32),
    Advance(u32),
    FetchOver,
}

/// What is left after the opening. All positions are columns.
struct Player<'a> {
    dealt: &'a Dealt,
    slots: Range<u32>,
    tip: u32,
    /// Where the top row of the stock starts.
    top: u32,
    /// Where its bottom row starts, but for one red that may be `over` before that.
    bottom: u32,
    over: Option<u32>,
    /// The bottom reds from there on that were taken from above, in order.
    gone: VecDeque<u32>,
    moves: Vec<Move>,
}

impl Player<'_> {
    fn fetch(&mut self, cell: Cell) {
        self.moves.push(Move::new(top(self.tip), cell));
        self.tip -= 1;
    }

    fn fetch_top(&mut self) {
        self.fetch(top(self.top));
        self.top += 1;
    }

    /// Fetches the bottom red that is over, or else a top red.
    fn fetch_red(&mut self) {
        match self.over.take() {
            Some(x) => self.fetch(bottom(x)),
            None => self.fetch_top(),
        }
    }

    /// Fetches the next red of the store at which the bottom row starts.
    fn draw(&mut self) {
        self.bottom += u32::from(self.skip_gone());
        self.fetch(bottom(self.bottom));
        self.bottom += 1;
    }

    /// Whether the stone at `bottom` was taken from above, which is then forgotten.
    fn skip_gone(&mut self) -> bool {
        let is_gone = self.gone.front() == Some(&self.bottom);
        is_gone && self.gone.pop_front().is_some()
    }

    /// The top red in this column takes the one below it.
    fn take_below(&mut self, x: u32) {
        self.moves.push(upright(x));
        self.gone.push_back(x);
    }

    /// Removes the top reds before `column` two by two. One may stay.
    fn pair_off(&mut self, column: u32) {
        while self.top + 1 < column {
            self.moves.push(Move::new(top(self.top), top(self.top + 1)));
            self.top += 2;
        }
    }

    fn is_blue_below(&self, x: u32) -> bool {
        let (rounds, past) = (&self.dealt.rounds, x - self.slots.start);
        if x >= self.slots.end {
            return past % 2 == 0;
        }
        slot::bottom(rounds.size(rounds.site((past / WIDTH) as usize)), past % WIDTH) == B
    }

    /// Fetches the bottom blues before `column`, each after one red. Other reds take each other.
    fn advance(&mut self, column: u32) {
        while self.bottom < column {
            let x = self.bottom;
            if self.is_blue_below(x) {
                self.fetch_red();
                self.fetch(bottom(x));
            } else if !self.skip_gone() {
                match self.over.take() {
                    Some(other) => self.moves.push(Move::new(bottom(other), bottom(x))),
                    None => self.over = Some(x),
                }
            }
            self.bottom += 1;
        }
    }

    /// Fetches a crew's eight blues, with a red between each two.
    fn take(&mut self, Turn { crew, site, store, borrows }: Turn) {
        self.advance(self.dealt.column(store) + LOAN);
        self.fetch_top();
        let start = self.dealt.column(site);
        self.pair_off(start);
        if self.top < start {
            self.take_below(self.top);
            self.top += 1;
        }
        self.fetch_top();
        for gap in 1..8 {
            match crew {
                Crew::Light if gap == 4 => self.fetch_top(),
                Crew::Double if gap == 4 && borrows => {
                    self.take_below(start + LOAN);
                    self.fetch_top();
                    self.top += 1;
                }
                Crew::Double if gap == 4 => {
                    self.pair_off(self.top + 2);
                    self.draw();
                }
                _ => self.draw(),
            }
            self.fetch_top();
        }
    }
}
