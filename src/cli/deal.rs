//! `boxoff deal`.

use std::hash::{BuildHasher, RandomState};

use boxoff::game::{Deal, Format};

use super::exit::{Exit, Failure, Outcome};
use super::output::{self, Output};

/// Deal a random board
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff deal 8x6 --seed 1
  boxoff deal 15x12 --colors 9 --solvable -o puzzle.txt

A size, a number of colors and a seed name the same board on every machine and in every release.
The board needs an even number of cells, up to 4,000,000.")]
pub struct Args {
    /// Columns and rows, such as 8x6
    #[arg(value_name = "WxH", value_parser = size)]
    size: String,
    /// How many colors, up to 26 [default: 3 for 8x6, 4 for 12x8, 5 for 15x12 and larger]
    #[arg(long, value_name = "K")]
    colors: Option<usize>,
    /// Which deal [default: a random one, named on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Guarantee a solution, by dealing the stones along a random game
    #[arg(long)]
    solvable: bool,
    #[command(flatten)]
    output: Output,
}

/// Refuses what is no size at all, which is bad usage. A size that cannot be dealt is bad input.
pub fn size(text: &str) -> Result<String, &'static str> {
    match text.parse::<Deal>() {
        Err(boxoff::Error::Syntax(_)) => Err("expected columns and rows, such as 8x6"),
        _ => Ok(text.into()),
    }
}

/// The deal of this size with these colors, or with its usual number.
pub fn with_colors(size: &str, colors: Option<usize>) -> Result<Deal, Failure> {
    let deal: Deal = size.parse()?;
    Ok(deal.with_colors(colors.unwrap_or(deal.colors()))?)
}

impl Args {
    pub fn run(self) -> Outcome {
        let deal = with_colors(&self.size, self.colors)?;
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            output::say(format_args!("dealt {deal} with --seed {seed}"));
            seed
        });
        let board = if self.solvable { deal.solvable_board(seed) } else { deal.board(seed) };
        self.output.write(|out| board.write(Format::Grid, out))?;
        Ok(Exit::Success)
    }
}
