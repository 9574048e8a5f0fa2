//! A formula on the command line, and the board that it becomes.

use std::fmt;

use boxoff::formula::Formula;
use boxoff::reduce::{Construction, Filled, Reducer, Reduction};

use super::args::{self, StoneLimit};
use super::exit::Failure;
use super::input::Input;

/// Which board to make of a formula. It displays as the flags that choose it.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Design {
    /// How to turn the formula into a board
    #[arg(long, value_parser = args::constructions(), ignore_case = true, default_value_t)]
    pub construction: Construction,
    /// How many colors the queue construction may use, from 2 to 26; more make a smaller board
    /// [default: 2]
    #[arg(long, value_name = "K")]
    pub colors: Option<usize>,
    /// Cover the board with one more color, so that every cell has a stone
    #[arg(long)]
    pub fill: bool,
}

impl Design {
    /// The construction that the flags describe.
    pub fn reducer(self) -> Result<Box<dyn Reducer + Send>, Failure> {
        let (construction, choices) = (self.construction, self.construction.colors());
        if self.colors.is_some() && choices.start() == choices.end() {
            return Err(Failure::usage(format_args!(
                "--construction {construction} always has {} colors; \
                 --colors goes with --construction queue",
                choices.start()
            )));
        }
        let colored = construction.with_colors(self.colors.unwrap_or(*choices.start()));
        Ok(self.finish(colored.map_err(Failure::usage)?))
    }

    /// Any construction, with `--fill` applied to it.
    pub fn finish(self, reducer: impl Reducer + Send + 'static) -> Box<dyn Reducer + Send> {
        if self.fill { Box::new(Filled(reducer)) } else { Box::new(reducer) }
    }

    /// Reads the formula and lays it out, however large its board is.
    pub fn reduce(self, cnf: &Input) -> Result<Reduction, Failure> {
        let reducer = self.reducer()?;
        Reduction::new(&reducer, cnf.formula()?).map_err(|error| cnf.blame(error))
    }

    /// How many stones the board of `formula` has, if there is one.
    pub fn stones(self, formula: &Formula) -> Option<u64> {
        Some(self.reducer().ok()?.lay_out(formula).ok()?.size().stones)
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--construction {}", self.construction)?;
        self.colors.iter().try_for_each(|colors| write!(f, " --colors {colors}"))?;
        f.write_str(if self.fill { " --fill" } else { "" })
    }
}

/// A design, and the most stones that its board may have.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Recipe {
    #[command(flatten)]
    pub design: Design,
    #[command(flatten)]
    pub limit: StoneLimit,
}

impl Recipe {
    /// Reads the formula, and refuses it if its board is past the limit.
    pub fn reduce(self, cnf: &Input) -> Result<Reduction, Failure> {
        self.admit(cnf, self.design.reduce(cnf)?)
    }

    /// Refuses a formula's board if it is past the limit.
    pub fn admit(self, cnf: &Input, reduction: Reduction) -> Result<Reduction, Failure> {
        let (stones, limit) = (reduction.size().stones, self.limit.max_stones);
        let refusal = if stones > limit {
            format!(
                "the board needs {stones} stones, and the limit is {limit}; --max-stones raises it"
            )
        } else if let Some(error) = reduction.stones().err() {
            error.to_string()
        } else {
            return Ok(reduction);
        };
        Err(cnf.blame(refusal + &self.offer(reduction.formula())))
    }

    /// What to add when moves do not fit the board.
    pub fn wrong_board(self) -> String {
        format!("this is the board of {}; the moves may be for another", self.design)
    }

    /// The end of a refusal: the construction with the smallest board, unless that was refused.
    pub fn offer(self, formula: &Formula) -> String {
        let plain = |&construction| Design { construction, colors: None, ..self.design };
        let designs = [self.design].into_iter().chain(Construction::ALL.iter().map(plain));
        let sized = designs.filter_map(|design| Some((design.stones(formula)?, design)));
        match sized.enumerate().min_by_key(|&(_, (stones, _))| stones) {
            Some((1.., (stones, design))) => format!("; {design} needs only {stones} stones"),
            _ => String::new(),
        }
    }
}
