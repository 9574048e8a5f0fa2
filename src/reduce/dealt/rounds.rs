//! A formula as a row of slots, before there are any stones.
//!
//! The slots form *rounds*: two for each variable, and a last one with no stores. Each round but
//! that has a *team* of crews, which lies in the next round and has one crew fewer than the round
//! has stores. So the team skips one store: the round's first, its *head*, or its last but one, its
//! *foot*. That is the variable's value. The team's last crew, its *pin*, takes the last store.

use itertools::Itertools;

use super::slot::{Crew, Slot};
use crate::formula::{Formula, Lit, Var};

/// Where a slot is. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub round: usize,
    pub place: usize,
}

impl Site {
    /// Where the crew with this number in a team lies.
    pub fn of_crew(team: usize, number: usize) -> Self {
        Self { round: team + 1, place: number + team % 2 }
    }
}

#[derive(Debug)]
pub(crate) struct Rounds {
    /// The variables that occur.
    pub vars: Vec<Var>,
    pub clauses: usize,
    /// Each literal with each clause that has it, in order.
    occurrences: Vec<(Lit, usize)>,
}

impl Rounds {
    pub fn new(formula: &Formula) -> Self {
        let clauses = formula.clauses().zip(0..);
        let occurrences =
            clauses.flat_map(|(lits, clause)| lits.iter().map(move |&it| (it, clause)));
        Self {
            vars: formula.variables(),
            clauses: formula.clauses().len(),
            occurrences: occurrences.sorted_unstable().collect(),
        }
    }

    /// How many variables have rounds. A formula without any gets one that is in no clause.
    pub fn variables(&self) -> usize {
        self.vars.len().max(1)
    }

    /// How many teams there are, which is also the number of the last round.
    pub fn teams(&self) -> usize {
        2 * self.variables()
    }

    /// How many slots a round has.
    pub fn len(&self, round: usize) -> usize {
        2 * self.clauses + 4 - round % 2
    }

    /// The place of a round's foot, which is also the number of its team's pin.
    pub fn foot(&self, round: usize) -> usize {
        self.len(round) - 2
    }

    /// Every slot's site, from the left.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        let round = |round| (0..self.len(round)).map(move |place| Site { round, place });
        (0..=self.teams()).flat_map(round)
    }

    /// How many slots come before this one.
    pub fn index(&self, Site { round, place }: Site) -> usize {
        round / 2 * (self.len(0) + self.len(1)) + round % 2 * self.len(0) + place
    }

    /// The site of the slot that has this many before it.
    pub fn site(&self, index: usize) -> Site {
        let both = self.len(0) + self.len(1);
        let (round, place) = (index / both * 2, index % both);
        match place.checked_sub(self.len(0)) {
            Some(place) => Site { round: round + 1, place },
            None => Site { round, place },
        }
    }

    pub fn slot(&self, site: Site) -> Slot {
        let crew = site.round.checked_sub(1).and_then(|team| {
            let number = site.place.checked_sub(team % 2).filter(|&it| it <= self.foot(team))?;
            Some(self.crew(team, number))
        });
        Slot { crew, size: self.size(site) }
    }

    /// The size of a store. In round 0 each clause has a short one, which starts its debt.
    pub fn size(&self, Site { round, place }: Site) -> u32 {
        if round == self.teams() {
            0
        } else if place == 0 || place == self.foot(round) || round == 0 && place % 2 == 0 {
            6
        } else {
            7
        }
    }

    /// Every crew's team and number, from the left.
    pub fn crews(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.teams()).flat_map(|team| (0..=self.foot(team)).map(move |number| (team, number)))
    }

    /// The store that a crew uses if its variable has this value. A true variable skips the head of
    /// its first round and the foot of its second, and a false one does the opposite.
    pub fn store(&self, team: usize, number: usize, value: bool) -> Site {
        let is_shifted = value == team.is_multiple_of(2) || number == self.foot(team);
        Site { round: team, place: number + usize::from(is_shifted) }
    }

    /// The crew with this number in a team.
    pub fn crew(&self, team: usize, number: usize) -> Crew {
        let is_choosing = team.is_multiple_of(2);
        if number == self.foot(team) {
            Crew::Heavy
        } else if is_choosing {
            if self.occurrence(team, number).is_some() { Crew::Light } else { Crew::Double }
        } else if number.is_multiple_of(2) {
            Crew::Light
        } else if team + 1 < self.teams() {
            Crew::Double
        } else {
            Crew::Heavy
        }
    }

    /// The clause whose debt starts in a slot.
    pub fn debtor_at(&self, Site { round, place }: Site) -> Option<usize> {
        let clause = (place / 2).checked_sub(1)?;
        (round == 0 && place % 2 == 0 && clause < self.clauses).then_some(clause)
    }

    /// The literal and the clause for which the crew in a slot stands.
    pub fn literal_at(&self, Site { round, place }: Site) -> Option<(Lit, usize)> {
        if round % 2 == 1 { self.occurrence(round - 1, place) } else { None }
    }

    /// The literal and the clause for which a crew of an even team stands, if the clause has it.
    /// From crew 1 on each clause has two crews: the variable's, and then its negation's.
    pub fn occurrence(&self, team: usize, number: usize) -> Option<(Lit, usize)> {
        let lit = self.vars.get(team / 2)?.lit(number % 2 == 1);
        let occurrence = (lit, number.checked_sub(1)? / 2);
        self.occurrences.binary_search(&occurrence).is_ok().then_some(occurrence)
    }
}
