//! `boxoff size`.

use boxoff::game::Size;
use boxoff::reduce::Construction;

use super::args;
use super::exit::{Exit, Outcome};
use super::input::Input;
use super::output::Output;

/// Measure a formula's board without building it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff size formula.cnf
  boxoff size formula.cnf --construction compact")]
pub struct Args {
    /// A formula in DIMACS CNF
    cnf: Input,
    /// How to turn the formula into a board
    #[arg(long, value_parser = args::constructions(), ignore_case = true, default_value_t)]
    construction: Construction,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Outcome {
        let Size { stones, width, height, colors, .. } =
            self.construction.reduce(self.cnf.formula()?).size();
        self.output.line(format_args!(
            "stones {stones}\nwidth {width}\nheight {height}\ncolors {colors}"
        ))?;
        Ok(Exit::Success)
    }
}
