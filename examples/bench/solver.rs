//! `solve` on dealt games and on variations of a reduction, beside a plain solver or an outside one.

mod baseline;
mod evidence;
mod variations;

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use boxoff::Deadline;
use boxoff::game::{Board, Deal, Format};
use boxoff::solve::{Options, Outcome, solve};
use cpu_time::ThreadTime;
use itertools::{Itertools, izip};
use tempfile::TempDir;

use crate::Result;

/// Time the solver on deals, by processor time. It fails if an answer contradicts the baseline's or a label.
#[derive(clap::Args)]
pub struct Args {
    /// A folder of boards named *.txt [default: fresh deals of each class]
    folder: Option<PathBuf>,
    /// Known answers for the folder: a file name, a tab, and SOLVABLE or UNSOLVABLE on each line
    #[arg(long, requires = "folder")]
    labels: Option<PathBuf>,
    /// A solver to compare with instead of the plain one. It is run as PROGRAM SECONDS FILE..., and
    /// prints for each file a line with its name, SOLVABLE, UNSOLVABLE or UNKNOWN, and the
    /// microseconds taken
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// Instead, measure the evidence for each unsolvable deal, and have CaDiCaL refute it
    #[arg(long, conflicts_with_all = ["baseline", "threads"])]
    evidence: bool,
    /// Instead of deals, take variations on the queue construction, of a shape that no method knows
    #[arg(long, conflicts_with_all = ["folder", "classes", "deals", "seed"])]
    variations: bool,
    /// The classes to deal
    #[arg(long, value_delimiter = ',', default_value = CLASSES)]
    classes: Vec<Deal>,
    /// How many deals of each class
    #[arg(long, default_value_t = 200)]
    deals: u64,
    /// The seed of each class's first deal
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// The time for each deal
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// How many threads the solver may use. The time is that of the first, which runs throughout
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

const CLASSES: &str = "8x6c3,8x6c4,8x6c6,12x8c4,12x8c6,15x12c5,15x12c6,15x12c9";

const HEADING: &str = "\
| Deals | Solvable | Unsolvable | Unknown | Median ms | Longest ms | Total s | \
Baseline unknown | Baseline total s | Baseline / boxoff |";

/// What a solver made of one board.
#[derive(Clone, Copy)]
struct Trial {
    is_solvable: Option<bool>,
    seconds: f64,
}

impl Args {
    pub fn run(self) -> Result {
        let heading = if self.evidence { evidence::HEADING } else { HEADING };
        println!("{heading}\n|---|{}", "--:|".repeat(heading.matches('|').count() - 2));
        match &self.folder {
            Some(folder) => self.run_folder(folder),
            None if self.variations => {
                (variations::ALL.into_iter()).try_for_each(|(name, variation)| {
                    self.run_class(name, (0..).zip(variations::boards(variation)?))
                })
            }
            None => self.classes.iter().try_for_each(|deal| {
                let seeds = (self.seed..).take(self.deals.try_into()?);
                self.run_class(&deal.to_string(), seeds.map(|seed| (seed, deal.board(seed))))
            }),
        }
    }

    fn run_class(&self, name: &str, boards: impl Iterator<Item = (u64, Board)>) -> Result {
        let (scratch, mut files) = (TempDir::new()?, Vec::new());
        for (number, board) in boards {
            let path = scratch.path().join(format!("{name}-{number}.txt"));
            board.write(Format::Grid, File::create(&path)?)?;
            files.push(path);
        }
        self.row(name, &files, None)
    }

    /// One row for each label.
    fn run_folder(&self, folder: &Path) -> Result {
        let labels = self.labels.as_ref().map(fs::read_to_string).transpose()?.unwrap_or_default();
        let labels: HashMap<&str, &str> =
            labels.lines().filter_map(|line| line.split('\t').next_tuple()).collect();
        let files: Vec<PathBuf> =
            fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
        let boards = files.into_iter().filter(|path| path.extension() == Some("txt".as_ref()));
        let groups = boards.sorted().into_group_map_by(|path| {
            let label = path.file_name().and_then(|name| labels.get(name.to_str()?));
            label.copied().unwrap_or("unlabeled")
        });
        groups
            .into_iter()
            .sorted()
            .try_for_each(|(label, files)| self.row(label, &files, answer(label)))
    }

    fn row(&self, name: &str, files: &[PathBuf], label: Option<bool>) -> Result {
        let read = |file: &PathBuf| -> Result<Board> { Ok(Board::read(File::open(file)?)?.value) };
        let boards: Vec<Board> = files.iter().map(read).try_collect()?;
        let ours = self.trials(&boards, |board, deadline| self.solve(board, deadline))?;
        if self.evidence {
            return evidence::row(name, &boards, &ours);
        }
        let theirs = match &self.baseline {
            Some(program) => self.ask(program, files)?,
            None => self.trials(&boards, baseline::is_solvable)?,
        };
        for (file, own, other) in izip!(files, &ours, &theirs) {
            if ![own.is_solvable, other.is_solvable, label].into_iter().flatten().all_equal() {
                return Err(format!("the answers for {} disagree", file.display()).into());
            }
        }
        let times = || ours.iter().map(|trial| 1e3 * trial.seconds);
        println!(
            "| {name} | {} | {:.2} | {:.0} | {:.3} | {} | {:.2} | {:.1} |",
            [Some(true), Some(false), None].map(|answer| count(&ours, answer)).iter().format(" | "),
            median(times()),
            times().reduce(f64::max).ok_or("there are no deals")?,
            total(&ours),
            count(&theirs, None),
            total(&theirs),
            total(&theirs) / total(&ours),
        );
        Ok(())
    }

    fn trials(
        &self,
        boards: &[Board],
        solver: impl Fn(&Board, &Deadline) -> Option<bool>,
    ) -> Result<Vec<Trial>> {
        let time = Duration::try_from_secs_f64(self.seconds)?;
        let trial = |board| {
            // The wall clock is the cheaper to read, and never behind.
            let (wall, first, start) = (Instant::now(), thread::current().id(), thread_time());
            let deadline = Deadline::when(move || {
                wall.elapsed() > time
                    && thread::current().id() == first
                    && thread_time() - start > time
            });
            let (is_solvable, seconds) = timed(|| solver(board, &deadline));
            Trial { is_solvable, seconds }
        };
        Ok(boards.iter().map(trial).collect())
    }

    fn solve(&self, board: &Board, deadline: &Deadline) -> Option<bool> {
        let options = Options::default().with_threads(self.threads);
        match solve(board, &options.with_deadline(deadline.clone())) {
            Outcome::Solvable(_) => Some(true),
            Outcome::Unsolvable(_) => Some(false),
            Outcome::Unknown => None,
        }
    }

    fn ask(&self, program: &Path, files: &[PathBuf]) -> Result<Vec<Trial>> {
        let output = Command::new(program).arg(self.seconds.to_string()).args(files).output()?;
        let text = String::from_utf8(output.stdout)?;
        let trial = |(line, file): (&str, &PathBuf)| {
            let (status, micros) =
                line.strip_prefix(file.to_str()?)?.split_whitespace().next_tuple()?;
            Some(Trial { is_solvable: answer(status), seconds: micros.parse::<f64>().ok()? / 1e6 })
        };
        let trials = text.lines().zip(files).map_while(trial).collect_vec();
        if trials.len() < files.len() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(format!("the baseline did not answer for every file: {complaint}").into());
        }
        Ok(trials)
    }
}

fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}

/// The result of `work`, and the seconds of processor time that it took on this thread.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = thread_time();
    (work(), (thread_time() - start).as_secs_f64())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn answer(word: &str) -> Option<bool> {
    ["SOLVABLE", "UNSOLVABLE"].contains(&word).then_some(word == "SOLVABLE")
}

fn count(trials: &[Trial], answer: Option<bool>) -> usize {
    trials.iter().filter(|trial| trial.is_solvable == answer).count()
}

fn total(trials: &[Trial]) -> f64 {
    trials.iter().map(|trial| trial.seconds).sum()
}
