//! `boxoff solve`.

use std::io::Write;
use std::num::NonZeroU16;

use boxoff::game::{Move, write_moves};
use boxoff::solve::{self, Encoding, Options, Outcome as Answer};

use super::args::{StoneLimit, Timeout};
use super::exit::{Exit, Failure, Outcome};
use super::input::Input;
use super::output::{self, Output};
use super::{encode, interrupt, progress, watchdog};

/// Find a way to clear a board, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff deal 15x12 --seed 1 | boxoff solve -
  boxoff solve board.txt --timeout 60 -o moves.txt
  boxoff solve board.txt --best --timeout 10
  boxoff encode board.txt | cadical | boxoff solve board.txt --model -

The first line is 's SOLVABLE' (exit 10), 's UNSOLVABLE' (exit 20), or 's UNKNOWN' (exit 0) after a
timeout or an interrupt. Moves follow, so the output is a moves file.")]
pub struct Args {
    /// A board in the sparse, grid or JSON format
    board: Input,
    /// Remove as many stones as possible; a timeout or an interrupt still prints the best play
    #[arg(long)]
    best: bool,
    /// Do not search, but turn a SAT solver's model of 'boxoff encode BOARD' into moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["best", "timeout", "threads", "seed"])]
    model: Option<Input>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    /// Seed the search; with --threads 1, one seed gives one output
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limit: StoneLimit,
    #[command(flatten)]
    output: Output,
}

/// How many threads may search.
#[derive(clap::Args, Clone, Copy)]
#[group(skip)]
pub struct Threads {
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<NonZeroU16>,
}

fn thread_count(text: &str) -> Result<NonZeroU16, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024);
    count.ok_or("expected a number from 1 to 1024")
}

impl Threads {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.threads = self.threads.map_or(options.threads, Into::into);
        options
    }
}

/// An answer, and with `--best` what is known of the best play.
struct Report {
    answer: Answer,
    best: Option<Best>,
}

struct Best {
    moves: Vec<Move>,
    left: usize,
    is_optimal: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let report = match &self.model {
            Some(model) => self.read_model(model)?,
            None => self.search()?,
        };
        self.output.write(|out| report.write(out))?;
        Ok(match report.answer {
            Answer::Solvable(_) => Exit::Solvable,
            Answer::Unsolvable(_) => Exit::Impossible,
            Answer::Unknown => Exit::Success,
        })
    }

    fn read_model(&self, model: &Input) -> Result<Report, Failure> {
        let board = encode::read(&self.board)?;
        let encoding = Encoding::new(&board).map_err(|error| self.board.blame(error))?;
        let moves = encoding.moves(&model.model()?).map_err(|error| model.blame(error))?;
        Ok(Report { answer: Answer::Solvable(moves), best: None })
    }

    fn search(&self) -> Result<Report, Failure> {
        let deadline = self.timeout.start();
        interrupt::cancels(&deadline);
        let (input, limit) = (self.board.clone(), self.limit);
        let Some(board) = watchdog::run(&deadline, move || input.board(limit)).transpose()? else {
            return Ok(Report { answer: Answer::Unknown, best: None });
        };
        let options = self.threads.options().with_seed(self.seed).with_deadline(deadline.clone());
        if self.best {
            // No watchdog here: the best play is worth a moment's wait.
            let _clock = progress::spinner("improving; Ctrl-C prints the best play");
            let solve::BestPlay { outcome, moves, left, is_optimal, .. } =
                solve::best_play(&board, &options);
            return Ok(Report { answer: outcome, best: Some(Best { moves, left, is_optimal }) });
        }
        let _clock = progress::spinner("solving");
        let answer = watchdog::run(&deadline, move || solve::solve(&board, &options));
        Ok(Report { answer: answer.unwrap_or(Answer::Unknown), best: None })
    }
}

impl Report {
    fn write(&self, out: &mut dyn Write) -> boxoff::Result<()> {
        match self.answer {
            Answer::Solvable(_) => writeln!(out, "s SOLVABLE")?,
            Answer::Unsolvable(reason) => writeln!(out, "s UNSOLVABLE\nc {reason}")?,
            Answer::Unknown => writeln!(out, "s UNKNOWN")?,
        }
        match (&self.best, &self.answer) {
            (Some(Best { moves, left, is_optimal }), _) => {
                let rank = if *is_optimal { "optimal" } else { "not proved optimal" };
                writeln!(out, "c {} left, {rank}", output::counted(*left, "stone"))?;
                write_moves(moves.iter().copied(), out)
            }
            (None, Answer::Solvable(moves)) => write_moves(moves.iter().copied(), out),
            (None, _) => Ok(()),
        }
    }
}
