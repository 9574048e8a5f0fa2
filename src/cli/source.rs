//! A formula on the command line, and the board that it becomes.

use boxoff::formula::Formula;
use boxoff::reduce::{Construction, Reduction};

use super::args::{self, StoneLimit};
use super::exit::Failure;
use super::input::Input;

/// Which board to make of a formula.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Recipe {
    /// How to turn the formula into a board
    #[arg(long, value_parser = args::constructions(), ignore_case = true, default_value_t)]
    pub construction: Construction,
    #[command(flatten)]
    pub limit: StoneLimit,
}

impl Recipe {
    /// Reads the formula, and refuses it if its board is past the limit.
    pub fn reduce(self, cnf: &Input) -> Result<Reduction, Failure> {
        let reduction = self.construction.reduce(cnf.formula()?);
        let (stones, limit) = (reduction.size().stones, self.limit.max_stones);
        if stones > limit {
            return Err(cnf.blame(format_args!(
                "the board needs {stones} stones, and the limit is {limit}; --max-stones raises it{}",
                self.offer(reduction.formula())
            )));
        }
        // The key exists only if the board can.
        reduction.key().map_err(|error| {
            cnf.blame(format_args!("{error}{}", self.offer(reduction.formula())))
        })?;
        Ok(reduction)
    }

    /// What to add when moves do not fit the board.
    pub fn wrong_board(self) -> String {
        format!(
            "this is the board of --construction {}; the moves may be for another",
            self.construction
        )
    }

    /// The end of a refusal: the smaller construction, unless that was the one refused.
    pub fn offer(self, formula: &Formula) -> String {
        if self.construction == Construction::Compact {
            return String::new();
        }
        let stones = Construction::Compact.reduce(formula.clone()).size().stones;
        format!("; --construction compact needs only {stones} stones")
    }
}
