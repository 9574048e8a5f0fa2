//! `boxoff decode`.

use boxoff::Error;
use boxoff::game::NotASolution;

use super::exit::{Exit, Outcome};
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

Exit 3 if the moves are no solution. Give the --construction that made the board.")]
pub struct Args {
    /// A formula in DIMACS CNF
    cnf: Input,
    /// Moves that clear its board
    moves: Input,
    #[command(flatten)]
    recipe: Recipe,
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
                return Ok(Exit::Rejected);
            }
            other => other?,
        };
        self.output.write(|out| {
            writeln!(out, "s SATISFIABLE")?;
            assignment.write(reduction.formula(), out)
        })?;
        Ok(Exit::Success)
    }
}
