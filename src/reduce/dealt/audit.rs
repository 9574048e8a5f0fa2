//! The conditions of the dealt construction's lemmas, checked on a given board.
//!
//! The comb is read from the stones, and then each slot. The later lemmas are checked on what was
//! read, and only the last compares the board with the formula's clauses.

use itertools::Itertools;

use super::rounds::{Rounds, Site};
use super::slot::{Crew, Slot, TAIL, WIDTH};
use super::{B, Dealt, R};
use crate::Deadline;
use crate::game::{Board, Cell, Color};
use crate::reduce::Audit;

const ALL: &str = "each lemma of the comb";

/// The top stone and the bottom stone of a column.
type Column = [Color; 2];

pub(super) fn audit(layout: &Dealt, board: &Board, deadline: &Deadline) -> Audit {
    if deadline.passed() {
        return Audit::Unknown(ALL);
    }
    check(layout, board).err().unwrap_or(Audit::Holds(ALL))
}

fn check(layout: &Dealt, board: &Board) -> Result<(), Audit> {
    let fails = |lemma| move |cause| Audit::Fails(lemma, cause);
    let columns = red_and_blue(board).map_err(fails("the comb lemma"))?;
    let stock = find_stock(&columns).map_err(fails("the comb lemma"))?;
    let slots = read_slots(layout, &columns, stock).map_err(fails("the store lemma"))?;
    let read = Read { rounds: &layout.rounds, slots };
    read.pins().map_err(fails("the pin lemma"))?;
    read.choices().map_err(fails("the choice lemma"))?;
    read.debts().map_err(fails("the debt lemma"))
}

/// The columns before the further colors, if they hold all reds and blues and no empty cell.
fn red_and_blue(board: &Board) -> Result<Vec<Column>, String> {
    let mut rows = [Vec::new(), Vec::new()];
    for stone in board.stones().filter(|stone| [R, B].contains(&stone.color)) {
        let Cell { x, y } = stone.cell;
        let row = rows.get_mut(y as usize).filter(|row| row.len() == x as usize);
        row.ok_or_else(|| format!("the stone on {} is apart from the two rows", stone.cell))?
            .push(stone.color);
    }
    let [top, bottom] = rows;
    if top.len() != bottom.len() {
        return Err("the two rows differ in length".into());
    }
    Ok(top.into_iter().zip(bottom).map_into().collect())
}

/// The stock's first column, if the comb needs all of its blues.
fn find_stock(columns: &[Column]) -> Result<usize, String> {
    let ballast = columns.iter().take_while(|&&column| column == [B, B]).count();
    let pairs = columns[ballast..].chunks(2).take_while(|&pair| pair == [[B, R], [R, B]]);
    let comb = 2 * pairs.count();
    let blues = columns[ballast + comb..].as_flattened().iter().filter(|&&it| it == B).count();
    if blues + 2 > comb {
        return Err(format!(
            "the comb has {comb} blues, which is not two more than the stock's {blues}"
        ));
    }
    Ok(ballast + comb)
}

/// The slots, if the stock has no top blue but in a crew, and no two adjacent bottom reds but in a
/// store between dams.
fn read_slots(layout: &Dealt, columns: &[Column], stock: usize) -> Result<Vec<Slot>, String> {
    let range = layout.columns().slots;
    let (start, end) = (range.start as usize, range.end as usize);
    if stock > start || columns.len() < end {
        return Err("the slots do not lie in the stock".into());
    }
    let mut slots = Vec::new();
    let mut skipped = 0..0;
    for x in stock..columns.len() {
        let stray = |y, what| format!("the stone on {} is {what}", Cell::new(x as u32, y));
        if (start..end).contains(&x) && (x - start) % WIDTH as usize == 0 {
            let slot = read_slot(&columns[x..][..TAIL as usize]);
            slots.push(slot.ok_or_else(|| stray(0, "the first of a slot that is out of shape"))?);
            skipped = x..x + TAIL as usize;
        } else if !skipped.contains(&x) && columns[x][0] == B {
            return Err(stray(0, "a blue in no crew"));
        } else if !skipped.contains(&x) && x > stock && [columns[x - 1][1], columns[x][1]] == [R, R]
        {
            return Err(stray(1, "a second red in no store"));
        }
    }
    Ok(slots)
}

/// The crew and the store in the columns of a slot before its tail.
fn read_slot(columns: &[Column]) -> Option<Slot> {
    let runs = |y: usize| columns.iter().map(|column| column[y]).dedup_with_count().collect_vec();
    let crew = match runs(0)[..] {
        [(_, R)] => None,
        [(8, B), (_, R)] => Some(Crew::Heavy),
        [(4, B), (1, R), (4, B), (_, R)] => Some(Crew::Light),
        [(4, B), (2, R), (4, B), (_, R)] => Some(Crew::Double),
        _ => return None,
    };
    let size = match runs(1)[..] {
        // A double crew has a latch only over a store.
        [(_, B)] if crew != Some(Crew::Double) => 0,
        [(5, B), (size @ (6 | 7), R), (5.., B)] => size as u32,
        _ => return None,
    };
    Some(Slot { crew, size })
}

/// The slots that the board has.
struct Read<'a> {
    rounds: &'a Rounds,
    slots: Vec<Slot>,
}

impl Read<'_> {
    fn require(&self, site: Site, what: &str, holds: impl Fn(Slot) -> bool) -> Result<(), String> {
        let fault = || format!("place {} of round {} needs {what}", site.place, site.round);
        holds(self.slots[self.rounds.index(site)]).then_some(()).ok_or_else(fault)
    }

    fn require_six(&self, round: usize, place: usize) -> Result<(), String> {
        self.require(Site { round, place }, "a store of six", |slot| slot.size == 6)
    }

    fn require_crew(&self, team: usize, number: usize, crew: Crew) -> Result<(), String> {
        let what = format!("a {} crew", crew.name());
        self.require(Site::of_crew(team, number), &what, |slot| slot.crew == Some(crew))
    }

    /// Each team has one crew fewer than its round has stores, and ends in a heavy one, which can
    /// use neither a foot nor a head.
    fn pins(&self) -> Result<(), String> {
        let rounds = self.rounds;
        for site @ Site { round, place } in rounds.sites() {
            let is_blank =
                round == 0 || round % 2 == 0 && (place == 0 || place > rounds.foot(round));
            let what = if is_blank { "no crew" } else { "a crew" };
            self.require(site, what, |slot| slot.crew.is_none() == is_blank)?;
            let is_last = round == rounds.teams();
            let what = if is_last { "no store" } else { "a store" };
            self.require(site, what, |slot| (slot.size == 0) == is_last)?;
        }
        (0..rounds.teams()).try_for_each(|team| {
            self.require_six(team, 0)?;
            self.require_six(team, rounds.foot(team))?;
            self.require_crew(team, rounds.foot(team), Crew::Heavy)
        })
    }

    /// A double crew lies over the head and over the foot of each odd round.
    fn choices(&self) -> Result<(), String> {
        let teams = (0..self.rounds.teams()).step_by(2);
        let mut crews = teams.cartesian_product([0, self.rounds.foot(1)]);
        crews.try_for_each(|(team, number)| self.require_crew(team, number, Crew::Double))
    }

    /// Each clause starts a debt, and only its own literals have a light crew on that debt's way.
    fn debts(&self) -> Result<(), String> {
        let rounds = self.rounds;
        (1..=rounds.clauses).try_for_each(|clause| self.require_six(0, 2 * clause))?;
        for (team, number) in (0..rounds.teams()).cartesian_product(1..=2 * rounds.clauses) {
            let is_on_the_way = match team % 2 {
                0 => rounds.occurrence(team, number).is_none(),
                _ => number % 2 == 1,
            };
            if is_on_the_way {
                let crew = if team + 1 < rounds.teams() { Crew::Double } else { Crew::Heavy };
                self.require_crew(team, number, crew)?;
            }
        }
        Ok(())
    }
}
