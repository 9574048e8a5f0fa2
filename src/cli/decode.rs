//! `boxoff decode`.

use std::collections::BTreeMap;

use boxoff::Error;
use boxoff::formula::{Assignment, Formula};
use boxoff::game::NotASolution;
use serde::Serialize;

use super::exit::{Exit, Outcome};
use super::format::Format;
use super::input::Input;
use super::output::{self, Output};
use super::source::Recipe;
use super::{check, progress};

/// Turn any solution of a formula's board into a satisfying assignment
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff decode formula.cnf moves.txt
  boxoff reduce formula.cnf | boxoff solve - | boxoff decode formula.cnf -

Exit 3 if the moves are no solution. Give the --construction, --colors and --fill that made the board.")]
pub struct Args {
    /// A formula in DIMACS CNF or textbook notation
    #[arg(value_name = "FORMULA")]
    cnf: Input,
    /// Moves that clear its board
    moves: Input,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Outcome {
        let reduction = self.recipe.reduce(&self.cnf)?;
        let (decoded, line) = self.moves.with_moves(|moves| {
            let _clock = progress::spinner("replaying");
            reduction.decode(moves)
        })?;
        let assignment = match decoded {
            Err(Error::NotASolution(fault)) => {
                output::say(check::explain(fault, &self.moves, line));
                if let NotASolution::Illegal { number: 1, .. } = fault {
                    output::say(self.recipe.wrong_board());
                }
                if self.format.is_json() {
                    let fields = check::fields(fault, reduction.size().stones, line);
                    self.format.write(&self.output, fields, |_| Ok(()))?;
                }
                return Ok(Exit::Rejected);
            }
            other => other?,
        };
        self.format.write(&self.output, Fields::new(&assignment, reduction.formula()), |out| {
            writeln!(out, "s SATISFIABLE")?;
            assignment.write(reduction.formula(), &mut *out)?;
            for lit in assignment.literals(reduction.formula()) {
                if let Some(name) = reduction.formula().name(lit.var()) {
                    writeln!(out, "c {name} = {}", lit.is_positive())?;
                }
            }
            Ok(())
        })?;
        Ok(Exit::Success)
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    status: &'static str,
    literals: Vec<i32>,
    names: BTreeMap<u32, &'a str>,
}

impl<'a> Fields<'a> {
    fn new(assignment: &Assignment, formula: &'a Formula) -> Self {
        let vars = assignment.literals(formula).map(|lit| lit.var());
        Self {
            status: "satisfiable",
            literals: assignment.literals(formula).map(|lit| lit.to_dimacs()).collect(),
            names: vars.filter_map(|var| Some((var.to_dimacs(), formula.name(var)?))).collect(),
        }
    }
}
