//! Where everything is in the main half, whose top left cell is the key.
//!
//! Column 0 is the lock and column 1 the wall. Literals are numbered from 0 in the order +v, -v by
//! rising v, and literal `i` has column `4 + 4i`. From the top come a band of rows for each
//! literal, one for each clause, the closing band, and the tail. A *group* is a variable, with its
//! two bands, or a clause; each group has one link in the lock and one stone in the tail.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::formula::{Formula, Lit, Var};
use crate::game::Cell;

/// The columns from one literal to the next, and before the first.
const SPACING: u32 = 4;
/// The rows of a clause's band, and of the closing band.
const SHORT_BAND: u32 = 3;
/// The rows at the top of every band, in which the wall has its two stones.
pub(super) const HEAD: u32 = 2;

/// Lists of numbers, stored end to end.
struct Lists {
    items: Vec<u32>,
    /// Where each list starts, and then where the last ends.
    starts: Vec<usize>,
}

impl Lists {
    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index]..self.starts[index + 1]]
    }

    /// For each number below `count`, the lists that hold it, in rising order.
    fn transposed(&self, count: usize) -> Self {
        let mut starts = vec![0; count + 1];
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (0..count).for_each(|item| starts[item + 1] += starts[item]);
        let mut items = vec![0; self.items.len()];
        for index in (0..self.len()).rev() {
            for &item in self.get(index) {
                starts[item as usize] -= 1;
                items[starts[item as usize]] = index as u32;
            }
        }
        Self { items, starts }
    }
}

/// A formula without its unused variables and repeated literals, and the rows that it needs.
pub(crate) struct Half {
    vars: Vec<Var>,
    /// The literals of each clause, in rising order.
    clauses: Lists,
    /// The clauses of each literal, in rising order.
    occurrences: Lists,
    /// The first row of each literal's band, and then of the first clause's.
    tops: Vec<u64>,
}

impl Half {
    pub fn new(formula: &Formula) -> Self {
        let vars = formula.variables();
        let positive: FxHashMap<Var, u32> = vars.iter().copied().zip((0..).step_by(2)).collect();
        let number = |lit: &Lit| positive[&lit.var()] + u32::from(!lit.is_positive());
        let mut clauses = Lists { items: Vec::new(), starts: vec![0] };
        let mut numbers: Vec<u32> = formula.clauses().flatten().map(number).collect();
        let mut rest = &mut numbers[..];
        for length in formula.clauses().map(<[Lit]>::len) {
            let clause;
            (clause, rest) = rest.split_at_mut(length);
            clause.sort_unstable();
            clauses.items.extend(clause.iter().dedup());
            clauses.starts.push(clauses.items.len());
        }
        let occurrences = clauses.transposed(2 * vars.len());
        let mut tops = vec![0];
        for literal in 0..occurrences.len() {
            // The head, the prize, the counter or a lone gate, and three rows of guards.
            let counter = 2 * occurrences.get(literal).len() as u64;
            tops.push(tops[literal] + u64::from(HEAD) + 1 + counter.max(1) + 3);
        }
        Self { vars, clauses, occurrences, tops }
    }

    pub fn variables(&self) -> usize {
        self.vars.len()
    }

    pub fn literals(&self) -> usize {
        2 * self.vars.len()
    }

    pub fn clauses(&self) -> usize {
        self.clauses.len()
    }

    /// How many links there are. With no clauses, the closing band counts as a group.
    pub fn groups(&self) -> usize {
        (self.variables() + self.clauses()).max(1)
    }

    pub fn lit(&self, literal: usize) -> Lit {
        self.vars[literal / 2].lit(literal.is_multiple_of(2))
    }

    /// The numbers of a clause's literals, from left to right.
    pub fn literals_of(&self, clause: usize) -> impl Iterator<Item = usize> + Clone {
        self.clauses.get(clause).iter().map(|&literal| literal as usize)
    }

    /// The clauses in which a literal occurs, from the top down.
    pub fn clauses_of(&self, literal: usize) -> impl ExactSizeIterator<Item = usize> {
        self.occurrences.get(literal).iter().map(|&clause| clause as usize)
    }

    pub fn stones(&self) -> u64 {
        let [literals, clauses, occurrences, groups] =
            [self.literals(), self.clauses(), self.clauses.items.len(), self.groups()]
                .map(|count| count as u64);
        let spares = literals / 2;
        10 * literals + spares + 3 * clauses + 4 * occurrences + 2 * groups + 3
    }

    #[inline]
    pub fn width(&self) -> u64 {
        u64::from(SPACING) * self.literals() as u64 + 2
    }

    #[inline]
    pub fn height(&self) -> u64 {
        let short_bands = u64::from(SHORT_BAND) * (self.clauses() as u64 + 1);
        self.tops[self.literals()] + short_bands + self.groups() as u64
    }

    pub fn column(literal: usize) -> u32 {
        SPACING * (literal as u32 + 1)
    }

    /// The literal whose column is `x`.
    pub fn literal_at(x: u32) -> Option<usize> {
        ((x / SPACING) as usize).checked_sub(1).filter(|_| x.is_multiple_of(SPACING))
    }

    /// The first row of a literal's band.
    pub fn literal_top(&self, literal: usize) -> u32 {
        self.tops[literal] as u32
    }

    /// The first row of a clause's band or, for the number after the last, of the closing band.
    pub fn clause_top(&self, clause: usize) -> u32 {
        self.literal_top(self.literals()) + SHORT_BAND * clause as u32
    }

    /// The clause whose need and tokens are in row `y`.
    pub fn clause_at(&self, y: u32) -> Option<usize> {
        let below = y.checked_sub(self.need(0).y)?;
        let clause = (below / SHORT_BAND) as usize;
        (below.is_multiple_of(SHORT_BAND) && clause < self.clauses()).then_some(clause)
    }

    pub fn prize(&self, literal: usize) -> Cell {
        Cell::new(Self::column(literal), self.literal_top(literal) + HEAD)
    }

    pub fn gate(&self, literal: usize) -> Cell {
        Cell::new(0, self.prize(literal).y + 1)
    }

    /// The spare of the variable that `literal` belongs to.
    pub fn spare(&self, literal: usize) -> Cell {
        Cell::new(0, self.literal_top(literal | 1))
    }

    pub fn need(&self, clause: usize) -> Cell {
        Cell::new(0, self.clause_top(clause) + HEAD)
    }

    pub fn token(&self, literal: usize, clause: usize) -> Cell {
        Cell::new(Self::column(literal), self.need(clause).y)
    }

    pub fn spacer(&self, literal: usize, clause: usize) -> Cell {
        Cell::new(Self::column(literal), self.need(clause).y + 2)
    }

    /// A group's link: in its first row if its number is even, else in its second.
    pub fn link(&self, group: usize) -> Cell {
        let top = match group.checked_sub(self.variables()) {
            None => self.literal_top(2 * group),
            Some(clause) => self.clause_top(clause),
        };
        Cell::new(0, top + group as u32 % 2)
    }

    /// The tail stone for a group's link. The last group's comes first.
    pub fn tail(&self, group: usize) -> Cell {
        Cell::new(0, (self.height() - 1) as u32 - group as u32)
    }
}
