//! The refuter's SAT solver: varisat, or CaDiCaL with the `cadical` feature.

use super::GaveUp;
use crate::Deadline;
use crate::formula::Lit;

#[cfg(not(feature = "cadical"))]
pub(super) struct Engine(crate::formula::sat::Incremental);

#[cfg(not(feature = "cadical"))]
impl Engine {
    pub fn new(deadline: &Deadline) -> Self {
        Self(crate::formula::sat::Incremental::new(deadline))
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.0.add(clause);
    }

    /// The values of the first `variables`, or `None` if the clauses are unsatisfiable.
    pub fn solve(&mut self, variables: usize) -> Result<Option<Vec<bool>>, GaveUp> {
        self.0.solve(variables).map_err(|_| GaveUp::OutOfTime)
    }
}

#[cfg(feature = "cadical")]
pub(super) struct Engine(cadical::Solver<Deadline>);

#[cfg(feature = "cadical")]
impl cadical::Callbacks for Deadline {
    fn terminate(&mut self) -> bool {
        self.passed()
    }
}

#[cfg(feature = "cadical")]
impl Engine {
    pub fn new(deadline: &Deadline) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(deadline.clone()));
        Self(solver)
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.0.add_clause(clause.iter().map(|lit| lit.to_dimacs()));
    }

    /// The values of the first `variables`, or `None` if the clauses are unsatisfiable.
    pub fn solve(&mut self, variables: usize) -> Result<Option<Vec<bool>>, GaveUp> {
        let satisfiable = self.0.solve().ok_or(GaveUp::OutOfTime)?;
        let value = |var: i32| var <= self.0.max_variable() && self.0.value(var) == Some(true);
        Ok(satisfiable.then(|| (1..=variables as i32).map(value).collect()))
    }
}
