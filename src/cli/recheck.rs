//! `boxoff recheck`.

use boxoff::Deadline;
use boxoff::formula::Answer;
use boxoff::solve::{Recheck, recheck};

use super::args::{StoneLimit, Timeout};
use super::exit::{Exit, Failure, Outcome};
use super::input::Input;
use super::{output, progress, watchdog};

/// Check a refutation that `verify --evidence` saved, against the bare board
///
/// It checks that the query misses no candidate pair and that the rules justify each clause, and
/// then solves the query.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff recheck board.txt proof/formula.closed.txt proof/formula.query.cnf
  boxoff recheck board.txt closed.txt query.cnf --no-solve && cadical query.cnf

Exit 0 if the evidence holds, 3 if it does not, and 4 if time runs out.")]
pub struct Args {
    /// The board
    board: Input,
    /// The saved closed set
    closed: Input,
    /// The saved query
    query: Input,
    /// Leave it to an outside SAT solver to show that the query is unsatisfiable
    #[arg(long)]
    no_solve: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    limit: StoneLimit,
}

const JUSTIFIED: &str = "c no candidate is missing, and every clause is justified";

impl Args {
    pub fn run(self) -> Outcome {
        let (deadline, clock) = (self.timeout.start(), progress::spinner("rechecking"));
        let until = deadline.clone();
        let result = watchdog::run(&deadline, move || self.judge(&until)).transpose()?.flatten();
        drop(clock);
        let (text, exit) = result.unwrap_or(("s UNKNOWN\nc out of time".into(), Exit::Undecided));
        output::print(text)?;
        Ok(exit)
    }

    /// What to print and how to exit, unless time runs out.
    fn judge(&self, deadline: &Deadline) -> Result<Option<(String, Exit)>, Failure> {
        let (board, closed) = (self.board.board(self.limit)?, self.closed.board(self.limit)?);
        let checked = recheck(&board, &closed, self.query.open()?, deadline);
        let flawed = |flaw: &str| {
            Some((format!("s UNKNOWN\nc the evidence is flawed: {flaw}"), Exit::Rejected))
        };
        Ok(match checked.map_err(|error| self.query.blame(error))? {
            Recheck::Unknown => None,
            Recheck::Flawed(flaw) => flawed(&flaw),
            Recheck::Justified(_) if self.no_solve => Some((
                format!("{JUSTIFIED}\nc the board is unsolvable if the query is unsatisfiable"),
                Exit::Success,
            )),
            Recheck::Justified(query) => match query.solve(deadline) {
                Answer::Unknown => None,
                Answer::Satisfiable(_) => flawed("the query is satisfiable"),
                Answer::Unsatisfiable => Some((
                    format!("s UNSOLVABLE\n{JUSTIFIED}\nc the query is unsatisfiable"),
                    Exit::Success,
                )),
            },
        })
    }
}
