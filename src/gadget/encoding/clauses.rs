//! Gates and orders, as clauses.

use itertools::{Itertools, iproduct};

use crate::formula::{Formula, Lit, Var};

/// A literal for each two items.
pub(super) type Relation = Vec<Vec<Lit>>;

/// The literal that is always true.
pub(super) const TRUE: Lit = Var::from_index(0).lit(true);

/// A formula under construction.
pub(super) struct Clauses {
    pub formula: Formula,
    variables: usize,
}

impl Clauses {
    pub fn new() -> Self {
        Self { formula: Formula::from_iter([[TRUE]]), variables: 1 }
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Var::from_index(self.variables - 1).lit(true)
    }

    /// Demands one of `then` if all of `given` hold.
    pub fn imply(
        &mut self,
        given: impl IntoIterator<Item = Lit>,
        then: impl IntoIterator<Item = Lit>,
    ) {
        self.formula.push(given.into_iter().map(|lit| !lit).chain(then));
    }

    /// A literal that holds exactly if both do.
    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let both = self.fresh();
        self.imply([a, b], [both]);
        self.imply([both], [a]);
        self.imply([both], [b]);
        both
    }

    /// Demands that exactly one of `lits` holds.
    pub fn one_of(&mut self, lits: &[Lit]) {
        self.imply([], lits.iter().copied());
        lits.iter().tuple_combinations().for_each(|(&a, &b)| self.imply([a, b], []));
    }

    /// A relation that holds of each item and itself, and is the same both ways.
    pub fn symmetric(
        &mut self,
        count: usize,
        mut lit: impl FnMut(&mut Self, usize, usize) -> Lit,
    ) -> Relation {
        let mut relation = vec![vec![TRUE; count]; count];
        for (a, b) in (0..count).tuple_combinations() {
            relation[a][b] = lit(self, a, b);
            relation[b][a] = relation[a][b];
        }
        relation
    }

    /// "Is lower than", for items that each stand on one of at most `levels` levels.
    pub fn ranking(&mut self, count: usize, levels: usize) -> Relation {
        let mut lower = vec![vec![!TRUE; count]; count];
        for (a, b) in (0..count).tuple_combinations() {
            (lower[a][b], lower[b][a]) = (self.fresh(), self.fresh());
            self.imply([lower[a][b], lower[b][a]], []);
        }
        for (a, b, c) in triples(count) {
            self.imply([lower[a][c]], [lower[a][b], lower[b][c]]);
        }
        if levels < count {
            // For each item and level, whether it stands at least that high.
            let mut heights = vec![vec![TRUE]; count];
            for height in &mut heights {
                height.extend((1..levels).map(|_| self.fresh()).chain([!TRUE]));
            }
            for (a, b, level) in iproduct!(0..count, 0..count, 0..levels) {
                self.imply([lower[a][b], heights[a][level]], [heights[b][level + 1]]);
            }
        }
        lower
    }

    /// "Comes before", for items in a row.
    pub fn sequence(&mut self, count: usize) -> Relation {
        let mut before = vec![vec![!TRUE; count]; count];
        for (a, b) in (0..count).tuple_combinations() {
            before[a][b] = self.fresh();
            before[b][a] = !before[a][b];
        }
        for (a, b, c) in triples(count).filter(|(a, b, c)| a < b && a < c) {
            self.imply([before[a][b], before[b][c], before[c][a]], []);
        }
        before
    }
}

/// Every three different items, in every order.
fn triples(count: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    iproduct!(0..count, 0..count, 0..count).filter(|(a, b, c)| a != b && b != c && a != c)
}
