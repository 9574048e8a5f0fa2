//! `boxoff solve`.

use std::io::Write;
use std::num::NonZeroU16;

use boxoff::ErrorKind;
use boxoff::formula::Assignment;
use boxoff::game::{Move, write_moves};
use boxoff::solve::{self, Encoding, Evidence, Options, Outcome as Answer, Reason};
use serde::Serialize;

use super::args::{StoneLimit, Timeout};
use super::exit::{Exit, Failure, Outcome};
use super::format::{self, Format};
use super::input::Input;
use super::output::{self, Output};
use super::target::Target;
use super::{check, encode, interrupt, progress, watchdog};

/// Find a way to clear a board, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff deal 15x12 --seed 1 | boxoff solve -
  boxoff solve board.txt --timeout 60 -o moves.txt
  boxoff solve board.txt --best --timeout 10
  boxoff solve board.txt --moves opening.txt
  boxoff solve board.txt --evidence why.cnf; boxoff recheck board.txt why.cnf
  boxoff encode board.txt | cadical | boxoff solve board.txt --model -

The first line is 's SOLVABLE' (exit 10), 's UNSOLVABLE' (exit 20), or 's UNKNOWN' (exit 0) after a
timeout or an interrupt. Moves follow, so the output is a moves file.

With --model, a solver's 'unsatisfiable' means that the board is unsolvable. Nothing here can check
that, so it is reported as an error (exit 1).")]
pub struct Args {
    /// A board in the sparse, grid or JSON format
    board: Input,
    /// Remove as many stones as possible; a timeout or an interrupt still prints the best play
    #[arg(long)]
    best: bool,
    /// Solve the position after these moves, and print the moves that remain
    #[arg(long, value_name = "FILE", conflicts_with = "model")]
    moves: Option<Input>,
    /// If the board or position is unsolvable, also write why, as DIMACS for 'boxoff recheck'
    #[arg(long, value_name = "FILE", conflicts_with_all = ["best", "model"])]
    evidence: Option<Target>,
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
    format: Format,
    #[command(flatten)]
    output: Output,
}

/// How many threads may search.
#[derive(clap::Args, Clone, Copy)]
#[group(skip)]
pub struct Threads {
    /// Use at most this many threads [default and limit: one for each core]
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
    evidence: Option<Evidence>,
}

struct Best {
    moves: Vec<Move>,
    left: usize,
    is_optimal: bool,
}

/// A report as JSON.
#[derive(Serialize)]
struct Fields<'a> {
    status: &'static str,
    cause: Option<&'static str>,
    message: Option<String>,
    color: Option<char>,
    stuck: Option<usize>,
    left: Option<usize>,
    optimal: Option<bool>,
    #[serde(serialize_with = "format::as_strings")]
    moves: &'a [Move],
}

impl Args {
    pub fn run(self) -> Outcome {
        if self.evidence.as_ref().is_some_and(Target::is_stdout) && self.output.is_stdout() {
            return Err(Failure::usage("the answer and the evidence cannot share standard output"));
        }
        let report = match &self.model {
            Some(model) => self.read_model(model)?,
            None => self.search()?,
        };
        self.format.write(&self.output, report.fields(), |out| report.write(out))?;
        if let (Some(target), Answer::Unsolvable(_)) = (self.evidence, &report.answer) {
            match report.evidence {
                Some(evidence) => Output::to(target).write(|out| evidence.write(out))?,
                None => output::say(format_args!("warning: {target}: out of time; not written")),
            }
        }
        Ok(match report.answer {
            Answer::Solvable(_) => Exit::Solvable,
            Answer::Unsolvable(_) => Exit::Impossible,
            Answer::Unknown => Exit::Success,
        })
    }

    fn read_model(&self, model: &Input) -> Result<Report, Failure> {
        let board = encode::read(&self.board)?;
        let encoding = Encoding::new(&board).map_err(|error| self.board.blame(error))?;
        let parsed = Assignment::read_for(model.open()?, None).map_err(|error| {
            match error.kind() {
            ErrorKind::SolverSaysUnsatisfiable => model.blame(
                "the solver says unsatisfiable: the board is unsolvable if the solver is right, \
                 and there are no moves to print; without --model, solve proves it itself",
            ),
            _ => model.blame(error),
        }
        })?;
        let moves = encoding.moves(&model.warned(parsed)).map_err(|error| model.blame(error))?;
        Ok(Answer::Solvable(moves).into())
    }

    fn search(&self) -> Result<Report, Failure> {
        let deadline = self.timeout.start();
        interrupt::cancels(&deadline);
        let (input, moves, limit) = (self.board.clone(), self.moves.clone(), self.limit);
        let read = move || check::position(input.board(limit)?, moves.as_ref());
        let Some(board) = watchdog::run(&deadline, read).transpose()? else {
            return Ok(Answer::Unknown.into());
        };
        let options = self.threads.options().with_seed(self.seed).with_deadline(deadline.clone());
        if self.best {
            // No watchdog here: the best play is worth a moment's wait.
            let _clock = progress::spinner("improving; Ctrl-C prints the best play");
            let solve::BestPlay { outcome, moves, left, is_optimal, .. } =
                solve::best_play(&board, &options);
            return Ok(Report { best: Some(Best { moves, left, is_optimal }), ..outcome.into() });
        }
        let _clock = progress::spinner("solving");
        let wants_evidence = self.evidence.is_some();
        let report = watchdog::run(&deadline, move || {
            if !wants_evidence {
                return solve::solve(&board, &options).into();
            }
            let (answer, evidence) = solve::solve_with_evidence(&board, &options);
            Report { evidence, ..answer.into() }
        });
        Ok(report.unwrap_or(Answer::Unknown.into()))
    }
}

impl From<Answer> for Report {
    fn from(answer: Answer) -> Self {
        Self { answer, best: None, evidence: None }
    }
}

impl Report {
    fn moves(&self) -> &[Move] {
        match (&self.best, &self.answer) {
            (Some(Best { moves, .. }), _) | (None, Answer::Solvable(moves)) => moves,
            (None, _) => &[],
        }
    }

    fn write(&self, out: &mut dyn Write) -> boxoff::Result<()> {
        match self.answer {
            Answer::Solvable(_) => writeln!(out, "s SOLVABLE")?,
            Answer::Unsolvable(reason) => writeln!(out, "s UNSOLVABLE\nc {reason}")?,
            Answer::Unknown => writeln!(out, "s UNKNOWN")?,
        }
        if let Some(Best { left, is_optimal, .. }) = self.best {
            let rank = if is_optimal { "optimal" } else { "not proved optimal" };
            writeln!(out, "c {} left, {rank}", output::counted(left, "stone"))?;
        }
        write_moves(self.moves().iter().copied(), out)
    }

    fn fields(&self) -> Fields<'_> {
        let (status, reason) = match self.answer {
            Answer::Solvable(_) => ("solvable", None),
            Answer::Unsolvable(reason) => ("unsolvable", Some(reason)),
            Answer::Unknown => ("unknown", None),
        };
        let (color, stuck) = match reason {
            Some(Reason::OddColor(color) | Reason::Without(color)) => (Some(color.letter()), None),
            Some(Reason::ClosedSet { stuck }) => (None, Some(stuck)),
            _ => (None, None),
        };
        Fields {
            status,
            cause: reason.map(Reason::name),
            message: reason.map(|reason| reason.to_string()),
            color,
            stuck,
            left: self.best.as_ref().map(|best| best.left),
            optimal: self.best.as_ref().map(|best| best.is_optimal),
            moves: self.moves(),
        }
    }
}
