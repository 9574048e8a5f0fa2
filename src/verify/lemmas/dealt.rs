//! The dealt construction's pin, choice and debt lemmas together, by trying every way to give the
//! stores to the crews. It trusts only the store lemma and the draw lemma.

use itertools::Itertools;

use super::{Work, clauses_on_two_variables, has_small_model};
use crate::formula::Formula;
use crate::reduce::dealt::plan::Turn;
use crate::reduce::dealt::rounds::{Rounds, Site};
use crate::reduce::dealt::slot::Crew;

/// The kind of the crew with some number in some team.
pub(crate) type Crews = fn(&Rounds, usize, usize) -> Crew;

/// Each crew can have a store exactly when the formula is satisfiable: for every set of up to four
/// clauses on two variables.
pub(crate) fn check_debts(crews: Crews) -> Result<Work, String> {
    let check = |clauses| {
        let formula = Formula::from_iter(clauses);
        if find_turns(&Rounds::new(&formula), crews).is_some() != has_small_model(&formula) {
            return Err(format!("the stores and the truth table differ on\n{formula}"));
        }
        Ok(Work::case(0))
    };
    (0..=4).flat_map(|count| clauses_on_two_variables().combinations(count)).map(check).sum()
}

/// A store for each crew, in order, that has the reds for it. Earlier stores are tried first.
pub(crate) fn find_turns(rounds: &Rounds, crews: Crews) -> Option<Vec<Turn>> {
    let crew = |(team, number)| (crews(rounds, team, number), Site::of_crew(team, number));
    let stores = rounds.sites().filter(|&site| rounds.size(site) > 0).collect_vec();
    let mut turns = Vec::new();
    extend(rounds, &rounds.crews().map(crew).collect_vec(), &stores, &mut turns).then_some(turns)
}

fn extend(rounds: &Rounds, crews: &[(Crew, Site)], stores: &[Site], turns: &mut Vec<Turn>) -> bool {
    let Some((&(crew, site), later)) = crews.split_first() else { return true };
    for (skipped, &store) in stores[..stores.len() - later.len()].iter().enumerate() {
        let has_lent = turns.iter().any(|turn| turn.borrows && turn.site == store);
        // The draw lemma says nothing of a store that does not come before its crew.
        let is_earlier = rounds.index(store) < rounds.index(site);
        let reds = if is_earlier { rounds.size(store) - u32::from(has_lent) } else { 7 };
        if reds == 7 || reds == 6 && crew != Crew::Heavy {
            turns.push(Turn { crew, site, store, borrows: reds == 6 && crew == Crew::Double });
            if extend(rounds, later, &stores[skipped + 1..], turns) {
                return true;
            }
            turns.pop();
        }
    }
    false
}
