//! Seeded formulas for cross-checks.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Formula, Var};

impl Formula {
    /// A formula on three to five variables, unsatisfiable about half of the time.
    ///
    /// Clauses have one to six literals, drawn with repeats, so tautologies and pure and unused
    /// variables all occur. A few formulas have an empty clause, or no clause.
    pub(crate) fn random(seed: u64) -> Self {
        const WIDTHS: [usize; 16] = [1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6];
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut below = |end: usize| rng.random_range(0..end as u32) as usize;
        let variables = 3 + below(3);
        let clauses = if below(10) == 0 { below(3) } else { variables + 2 + below(3 * variables) };
        let mut formula = Self::default();
        for _ in 0..clauses {
            let width = if below(400) == 0 { 0 } else { WIDTHS[below(WIDTHS.len())] };
            formula.push((0..width).map(|_| Var::from_index(below(variables)).lit(below(2) == 0)));
        }
        formula
    }
}
