//! Which store each crew uses under an assignment, and which crews borrow.

use super::rounds::{Rounds, Site};
use super::slot::Crew;
use crate::formula::Assignment;

/// What one crew does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub crew: Crew,
    /// Where it lies.
    pub site: Site,
    /// The store that it uses.
    pub store: Site,
    pub borrows: bool,
}

/// The crews' turns, from the left. A double crew borrows if its store is *poor*, that is, has six
/// reds left, and also if it `is_eager`.
pub(super) fn turns<'a, F: FnMut(Site) -> bool>(
    rounds: &'a Rounds,
    assignment: &Assignment,
    mut is_eager: F,
) -> impl Iterator<Item = Turn> + use<'a, F> {
    let values: Vec<bool> = rounds.vars.iter().map(|&var| assignment.value(var)).collect();
    // For the even rounds and the odd ones, whether each place of the latest has lent.
    let mut has_lent = [0, 1].map(|round| vec![false; rounds.len(round)]);
    rounds.crews().map(move |(team, number)| {
        let store = rounds.store(team, number, values.get(team / 2) == Some(&true));
        let (crew, site) = (rounds.crew(team, number), Site::of_crew(team, number));
        let is_poor = rounds.size(store) == 6 || has_lent[team % 2][store.place];
        let borrows = crew == Crew::Double && (is_poor || is_eager(site));
        has_lent[site.round % 2][site.place] = borrows;
        Turn { crew, site, store, borrows }
    })
}
