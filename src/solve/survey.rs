//! Browne and Maire's study: how many deals can be cleared, and how often random play does it.
//!
//! Deal `i` of a survey is the deal with seed `seed + i`, so any of them can be looked at alone.
//! Each is solved on one thread and only counts are added up, so threads do not change the result.

use std::ops::Add;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rand::SeedableRng;
use serde::Serialize;

use super::finding::in_parallel;
use super::{Options, Outcome, Random, small, solve};
use crate::game::{Board, Deal};
use crate::{Limit, Result};

/// The quantile of the normal distribution for 95% confidence.
const Z: f64 = 1.959_964;

/// How often `games` games clear `board` when every legal move is equally likely: a measure of how
/// easy it is. It runs on one thread. If the deadline passes, the share is of the games so far.
///
/// ```
/// use boxoff::solve::{Options, won_by_random_play};
///
/// let share = won_by_random_play(&"RBBR".parse()?, 100, &Options::default())?;
/// assert_eq!((share.count, share.total), (100, 100));
/// # Ok::<(), boxoff::Error>(())
/// ```
///
/// # Errors
/// If the board has more stones than [`Survey::MAX_CELLS`].
pub fn won_by_random_play(board: &Board, games: u32, options: &Options) -> Result<Share> {
    let (stones, limit) = (board.len(), Survey::MAX_CELLS);
    if stones > limit {
        let cause = format!("the board has {stones} stones, and random play takes at most {limit}");
        return Err(Limit::Survey.exceeded(cause));
    }
    let random = &mut Random::seed_from_u64(options.seed);
    let (wins, played) = small::random_wins(board, games, random, &options.deadline);
    Ok(Share::new(wins.into(), played.into(), played.into()))
}

/// A survey of one kind of deal.
///
/// ```
/// use boxoff::solve::{Options, Survey};
///
/// let mut survey = Survey::new("4x4c2".parse()?)?;
/// survey.deals = 200;
/// let tally = survey.run(&Options::default(), || ());
/// assert!(tally.solvable().value > tally.won_by_random_play().high);
/// # Ok::<(), boxoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    deal: Deal,
    /// How many deals to look at; 1,000 at first.
    pub deals: u64,
    /// How many random games to play on each; 20 at first.
    pub games: u32,
    /// How long the solver may take for each before it counts as undecided; a second at first.
    pub time_per_deal: Duration,
}

impl Survey {
    /// The most cells that a surveyed deal can have.
    pub const MAX_CELLS: usize = small::MAX_STONES;

    /// A survey of `deal`.
    ///
    /// # Errors
    /// If it has more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(deal: Deal) -> Result<Self> {
        let (cells, limit) = (deal.cells(), Self::MAX_CELLS);
        if cells > limit {
            let cause =
                format!("these deals have {cells} cells, and a survey takes at most {limit}");
            return Err(Limit::Survey.exceeded(cause));
        }
        Ok(Self { deal, deals: 1000, games: 20, time_per_deal: Duration::from_secs(1) })
    }

    /// Runs it, and calls `progress` after each deal. If the deadline passes first, the tally is of
    /// the deals that were finished.
    pub fn run(&self, options: &Options, progress: impl Fn() + Sync) -> Tally {
        let next = AtomicU64::new(0);
        let work = |_| {
            let mut counts = Counts::default();
            while !options.deadline.passed() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= self.deals {
                    break;
                }
                counts = counts + self.examine(options.seed.wrapping_add(index), options);
                progress();
            }
            counts
        };
        let counts =
            in_parallel(options.workers(), work).into_iter().fold(Counts::default(), Add::add);
        Tally { deal: self.deal, games: self.games, counts }
    }

    fn examine(&self, seed: u64, options: &Options) -> Counts {
        let board = self.deal.board(seed);
        let random = &mut Random::seed_from_u64(seed);
        let (wins, played) = small::random_wins(&board, self.games, random, &options.deadline);
        if played < self.games {
            return Counts::default();
        }
        let wins = u64::from(wins);
        let counts =
            Counts { deals: 1, wins, squared_wins: wins.pow(2).into(), ..Counts::default() };
        let deadline = options.deadline.within(self.time_per_deal);
        match solve(&board, &options.clone().with_threads(1).with_deadline(deadline)) {
            Outcome::Solvable(_) => Counts { solvable: 1, ..counts },
            Outcome::Unsolvable(_) => Counts { unsolvable: 1, ..counts },
            Outcome::Unknown if options.deadline.passed() => Counts::default(),
            Outcome::Unknown => counts,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Counts {
    deals: u64,
    solvable: u64,
    unsolvable: u64,
    wins: u64,
    /// The sum over the deals of the square of their wins.
    squared_wins: u128,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            deals: self.deals + other.deals,
            solvable: self.solvable + other.solvable,
            unsolvable: self.unsolvable + other.unsolvable,
            wins: self.wins + other.wins,
            squared_wins: self.squared_wins + other.squared_wins,
        }
    }
}

/// What a survey found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    deal: Deal,
    games: u32,
    counts: Counts,
}

impl Tally {
    /// The kind of deal.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// How many deals were looked at.
    pub fn deals(&self) -> u64 {
        self.counts.deals
    }

    /// The deals that were cleared.
    pub fn solvable(&self) -> Share {
        self.of_deals(self.counts.solvable)
    }

    /// The deals that were proved unsolvable.
    pub fn unsolvable(&self) -> Share {
        self.of_deals(self.counts.unsolvable)
    }

    /// The deals on which the solver ran out of time.
    pub fn undecided(&self) -> Share {
        self.of_deals(self.counts.deals - self.counts.solvable - self.counts.unsolvable)
    }

    /// The games won when every legal move is equally likely.
    ///
    /// Games on one deal are not independent, so the interval is that of as many independent games
    /// as would vary as much as these deals do.
    pub fn won_by_random_play(&self) -> Share {
        let (deals, games) = (self.counts.deals as f64, f64::from(self.games));
        let mean = self.counts.wins as f64 / (deals * games);
        let variance = self.counts.squared_wins as f64 / (deals * games * games) - mean * mean;
        let worth = if variance > 0.0 { mean * (1.0 - mean) / variance } else { 1.0 };
        let total = self.counts.deals.saturating_mul(self.games.into());
        Share::new(self.counts.wins, total, deals * worth.min(games))
    }

    fn of_deals(&self, count: u64) -> Share {
        Share::new(count, self.counts.deals, self.counts.deals as f64)
    }
}

/// A proportion, with Wilson's 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// How many there were.
    pub count: u64,
    /// Out of how many.
    pub total: u64,
    /// Their ratio, from 0 to 1; 0 if there were no trials.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Share {
    /// `trials` is the number of independent trials that the `total` is worth.
    fn new(count: u64, total: u64, trials: f64) -> Self {
        if total == 0 {
            return Self { count, total, value: 0.0, low: 0.0, high: 1.0 };
        }
        let (value, prior) = (count as f64 / total as f64, Z * Z);
        let center = (value * trials + prior / 2.0) / (trials + prior);
        let radius = Z * (value * (1.0 - value) * trials + prior / 4.0).sqrt() / (trials + prior);
        let low = if count == 0 { 0.0 } else { center - radius };
        Self { count, total, value, low, high: if count == total { 1.0 } else { center + radius } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deadline;
    use crate::solve::testing::is_solvable;

    fn tally(name: &str, deals: u64, threads: usize) -> Tally {
        let survey = Survey::new(name.parse().unwrap()).unwrap();
        let survey = Survey { deals, time_per_deal: Duration::MAX, ..survey };
        survey.run(&Options::default().with_threads(threads).with_seed(5), || ())
    }

    #[test]
    fn counts_match_brute_force_on_any_number_of_threads() {
        let found = tally("4x4c4", 300, 1);
        let solvable =
            (5..305).filter(|&seed| is_solvable(&found.deal().board(seed))).count() as u64;
        assert_eq!((found.solvable().count, found.unsolvable().count), (solvable, 300 - solvable));
        assert_eq!(found, tally("4x4c4", 300, 3));
    }

    #[test]
    fn a_deadline_stops_the_games_and_drops_their_deal() {
        let survey = Survey { games: 5000, ..Survey::new("4x4".parse().unwrap()).unwrap() };
        let options = |deadline: &Deadline| {
            Options::default().with_threads(1).with_deadline(deadline.clone())
        };
        let (tally, _) = Deadline::counting(4000, |deadline| survey.run(&options(deadline), || ()));
        assert_eq!(tally.deals(), 0);
        let play = |deadline: &Deadline| {
            won_by_random_play(&survey.deal.board(0), 5000, &options(deadline))
        };
        assert_eq!(Deadline::counting(7, play).0.unwrap().total, 7);
    }

    #[test]
    fn intervals_are_wilsons() {
        let share = Share::new(10, 100, 100.0);
        assert!((share.low - 0.0552).abs() < 1e-4 && (share.high - 0.1744).abs() < 1e-4);
    }

    #[test]
    fn games_that_all_end_alike_count_as_one() {
        // In one row, every game on a deal has the same result.
        let found = tally("6x1c2", 200, 1);
        assert!((found.won_by_random_play().low - found.solvable().low).abs() < 1e-9);
    }
}
