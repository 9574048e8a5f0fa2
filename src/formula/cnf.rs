//! A formula.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::{Assignment, Lit, Var};
use crate::{Error, Result};

/// A conjunction of clauses, kept exactly as given: nothing is sorted, merged or dropped.
///
/// It parses from DIMACS or textbook notation, displays as DIMACS, and is collected from clauses. Two formulas are
/// equal if they display alike, whatever their variables are named.
#[derive(Clone, Debug, Default, Eq)]
pub struct Formula {
    lits: Vec<Lit>,
    /// Where each clause ends in `lits`.
    ends: Vec<usize>,
    /// The highest variable that is declared or used.
    pub(super) max_var: u32,
    pub(super) names: BTreeMap<Var, Box<str>>,
    /// The variables that a conversion added, as indices.
    pub(super) extra: Range<usize>,
    pub(super) text: Option<Box<str>>,
}

impl Formula {
    /// Adds a clause.
    pub fn push(&mut self, clause: impl IntoIterator<Item = Lit>) {
        for lit in clause {
            self.max_var = self.max_var.max(lit.var().to_dimacs());
            self.lits.push(lit);
        }
        self.ends.push(self.lits.len());
        self.text = None;
    }

    /// The same formula with a header that declares at least this many variables.
    pub(crate) fn declaring(self, variables: usize) -> Self {
        Self { max_var: self.max_var.max(variables as u32), ..self }
    }

    /// The clauses, in order.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + DoubleEndedIterator + Clone {
        (0..self.ends.len()).map(|index| self.clause(index))
    }

    /// The clause with this index, from 0.
    pub(crate) fn clause(&self, index: usize) -> &[Lit] {
        &self.lits[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// The variables that occur in a clause, in rising order.
    pub fn variables(&self) -> Vec<Var> {
        self.lits.iter().map(|lit| lit.var()).sorted_unstable().dedup().collect()
    }

    /// The name that its file gave `var`, if any. It may hold any text but a control character.
    pub fn name(&self, var: Var) -> Option<&str> {
        self.names.get(&var).map(AsRef::as_ref)
    }

    /// The textbook notation that it was read from, to serve as a title: on one line, without
    /// comments, and cut short if it is long. It has none once a clause is added.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Whether `var` is none of the writer's own, but was added to convert textbook notation to
    /// CNF. Such a variable has no name, and is numbered after those that have one.
    pub fn is_extra(&self, var: Var) -> bool {
        self.extra.contains(&var.index())
    }

    /// `assignment`, with values for the [extra](Self::is_extra) variables that satisfy the clauses
    /// if any do. One that satisfies them already is unchanged.
    ///
    /// In rising order, each extra variable becomes true unless that falsifies a clause in which it
    /// is the highest variable.
    pub fn complete(&self, assignment: &Assignment) -> Assignment {
        let mut complete = assignment.clone();
        if self.extra.is_empty() || self.falsified_clause(assignment).is_none() {
            return complete;
        }
        self.extra.clone().for_each(|index| complete.set(Var::from_index(index).lit(true)));
        let highest = self.clauses().filter_map(|clause| Some((*clause.iter().max()?, clause)));
        let demands = highest.filter(|(lit, _)| !lit.is_positive() && self.is_extra(lit.var()));
        for (lit, clause) in demands.sorted_by_key(|&(lit, _)| lit) {
            if !clause.iter().any(|&lit| complete.satisfies(lit)) {
                complete.set(lit);
            }
        }
        complete
    }

    /// The index, from 0, of the first clause in which `assignment` makes no literal true.
    pub fn falsified_clause(&self, assignment: &Assignment) -> Option<usize> {
        self.clauses().position(|clause| !clause.iter().any(|&lit| assignment.satisfies(lit)))
    }

    /// Succeeds if `assignment` satisfies the formula, and otherwise names the clause.
    pub(crate) fn require_model(&self, assignment: &Assignment) -> Result<()> {
        let Some(index) = self.falsified_clause(assignment) else { return Ok(()) };
        if !self.extra.is_empty() {
            return Err(Error::falsifies(format_args!(
                "clause {} of the formula's CNF",
                index + 1
            )));
        }
        let clause = self.clause(index);
        let dots = if clause.len() > 20 { " ..." } else { "" };
        let (number, shown) = (index + 1, clause.iter().take(20).format(" "));
        Err(Error::falsifies(format_args!("clause {number} ({shown}{dots})")))
    }

    /// A formula from clauses in DIMACS numbers.
    #[cfg(test)]
    pub(crate) fn of(clauses: &[&[i32]]) -> Self {
        let lit = |&number: &i32| Lit::from_dimacs(number).expect("a literal");
        clauses.iter().map(|clause| clause.iter().map(lit)).collect()
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        (self.max_var, &self.ends, &self.lits) == (other.max_var, &other.ends, &other.lits)
    }
}

impl<C: IntoIterator<Item = Lit>> FromIterator<C> for Formula {
    fn from_iter<I: IntoIterator<Item = C>>(clauses: I) -> Self {
        let mut formula = Self::default();
        clauses.into_iter().for_each(|clause| formula.push(clause));
        formula
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "p cnf {} {}", self.max_var, self.ends.len())?;
        self.clauses().try_for_each(|clause| {
            clause.iter().try_for_each(|lit| write!(f, "{lit} "))?;
            f.write_str("0\n")
        })
    }
}
