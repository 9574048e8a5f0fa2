//! `boxoff check`.

use boxoff::game::NotASolution;

use super::args::StoneLimit;
use super::exit::{Exit, Outcome};
use super::input::Input;
use super::{output, progress};

/// Replay moves on a board, and name the first illegal one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff check board.txt moves.txt
  boxoff solve board.txt | boxoff check board.txt -

Exit 0 if the moves clear the board, and 3 if they do not.")]
pub struct Args {
    /// A board in the sparse, grid or JSON format
    board: Input,
    /// One move a line, such as "a1 b1"
    moves: Input,
    #[command(flatten)]
    limit: StoneLimit,
}

impl Args {
    pub fn run(self) -> Outcome {
        let board = self.board.board(self.limit)?;
        let clock = progress::spinner("replaying");
        let (verdict, line) = self.moves.with_moves(|moves| board.check(moves))?;
        drop(clock);
        match verdict {
            Ok(()) => {
                output::print(format_args!(
                    "cleared in {}",
                    output::counted(board.len() / 2, "move")
                ))?;
                Ok(Exit::Success)
            }
            Err(fault) => {
                output::print(explain(fault, &self.moves, line))?;
                Ok(Exit::Rejected)
            }
        }
    }
}

/// Why the moves in a file are no solution, given the line of the last one that was tried.
pub fn explain(fault: NotASolution, moves: &Input, line: u64) -> String {
    match fault {
        NotASolution::Illegal { .. } => format!("{moves}: line {line}: {fault}"),
        NotASolution::StonesRemain(_) => format!("{moves}: {fault}"),
    }
}
