//! Values for variables.

use rustc_hash::FxHashSet;

use super::{Lit, Var};

/// A value for every variable. It is collected from literals; a variable that they omit is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    true_vars: FxHashSet<Var>,
}

impl Assignment {
    /// The value of `var`.
    pub fn value(&self, var: Var) -> bool {
        self.true_vars.contains(&var)
    }

    /// Whether `lit` is true.
    pub fn satisfies(&self, lit: Lit) -> bool {
        self.value(lit.var()) == lit.is_positive()
    }

    /// Makes `lit` true.
    pub fn set(&mut self, lit: Lit) {
        if lit.is_positive() {
            self.true_vars.insert(lit.var());
        } else {
            self.true_vars.remove(&lit.var());
        }
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(lits: I) -> Self {
        let mut assignment = Self::default();
        lits.into_iter().for_each(|lit| assignment.set(lit));
        assignment
    }
}
