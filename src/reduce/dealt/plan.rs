//! Which store each crew uses under an assignment, and which crews borrow.

use super::rounds::{Rounds, Site};
use super::slot::Crew;
use crate::formula::Assignment;

/// What one crew does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub crew: Crew,
    /// Where it lies.
    pub site: Site,
    /// The store that it uses.
    pub store: Site,
    pub borrows: bool,
}

/// The crews' turns, from the left. A double crew borrows if its store is *poor*, that is, has six
/// reds left, and also if it `is_eager`.
///
/// A true variable skips the head of its first round and the foot of its second, and a false one
/// does the opposite.
pub(super) fn turns<'a, F: FnMut(Site) -> bool>(
    rounds: &'a Rounds,
    assignment: &Assignment,
    mut is_eager: F,
) -> impl Iterator<Item = Turn> + use<'a, F> {
    let values: Vec<bool> = rounds.vars.iter().map(|&var| assignment.value(var)).collect();
    // For the even rounds and the odd ones, whether each place of the latest has lent.
    let mut has_lent = [0, 1].map(|round| vec![false; rounds.len(round)]);
    let crews =
        (0..rounds.teams()).flat_map(|team| (0..=rounds.foot(team)).map(move |it| (team, it)));
    crews.map(move |(team, number)| {
        let skips_head = (values.get(team / 2) == Some(&true)) == (team % 2 == 0);
        let is_shifted = skips_head || number == rounds.foot(team);
        let store = Site { round: team, place: number + usize::from(is_shifted) };
        let (crew, site) = (rounds.crew(team, number), Site::of_crew(team, number));
        let is_poor = rounds.size(store) == 6 || has_lent[team % 2][store.place];
        let borrows = crew == Crew::Double && (is_poor || is_eager(site));
        has_lent[site.round % 2][site.place] = borrows;
        Turn { crew, site, store, borrows }
    })
}
