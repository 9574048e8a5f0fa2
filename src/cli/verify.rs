//! `boxoff verify`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use boxoff::solve::Certificate;
use boxoff::verify::{Report, Verdict, cross_check_with, verify};
use itertools::Itertools;

use super::args::Timeout;
use super::exit::{Exit, Failure, Outcome};
use super::input::Input;
use super::output::{self, Output};
use super::source::Recipe;
use super::target::Target;
use super::{preflight, progress, watchdog};

/// Check that a formula and its board agree, whether it is satisfiable or not
///
/// varisat decides the formula. If it is satisfiable, the witness must clear the board under the
/// referee and decode to a satisfying assignment. If not, a refuter that knows only the rules and
/// the key's cell must prove the board unsolvable. The `s` line is varisat's answer on the
/// formula, and the `c` line and the exit code are the verdict. The timeout holds for each formula.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boxoff verify *.cnf --construction compact --timeout 60
  boxoff verify formula.cnf --evidence proof
  boxoff verify --random 1000 --seed 7

Exit 0 if all agree. Otherwise 3 if any disagrees, 1 if any file is bad, and else 4: undecided.")]
pub struct Args {
    /// Formulas in DIMACS CNF
    #[arg(required_unless_present = "random", conflicts_with_all = ["random", "seed"])]
    cnf: Vec<Input>,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    timeout: Timeout,
    /// Save each refutation in DIR, as NAME.closed.txt and NAME.query.cnf, for `boxoff recheck`
    #[arg(long, value_name = "DIR", conflicts_with = "random")]
    evidence: Option<PathBuf>,
    /// Verify N small random formulas instead, and shrink any that fails
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// The seed of the first random formula; the others count up from it
    #[arg(long, default_value_t = 0, requires = "random")]
    seed: u64,
}

#[derive(Default)]
struct Tally {
    satisfiable: u64,
    unsatisfiable: u64,
    disagree: u64,
    undecided: u64,
    bad: u64,
}

impl Args {
    pub fn run(self) -> Outcome {
        self.recipe.design.reducer()?;
        let mut tally = Tally::default();
        match self.random {
            Some(count) => self.random(count, &mut tally)?,
            None => self.files(&mut tally)?,
        }
        if self.cnf.len() != 1 {
            output::print(tally.total())?;
        }
        match tally {
            Tally { disagree: 1.., .. } => Ok(Exit::Rejected),
            Tally { bad: 1.., .. } => Ok(Exit::BadInput),
            Tally { undecided: 1.., .. } => Ok(Exit::Undecided),
            _ => Ok(Exit::Success),
        }
    }

    fn files(&self, tally: &mut Tally) -> Result<(), Failure> {
        if let Some(folder) = &self.evidence {
            if let Some(name) = self.cnf.iter().map(Input::stem).duplicates().next() {
                return Err(Failure::usage(format_args!(
                    "two files would save evidence as {}",
                    output::shown(Path::new(&name))
                )));
            }
            if folder.is_file() {
                return Err(Failure::in_file(
                    output::shown(folder),
                    "this is a file, not a folder",
                ));
            }
            fs::create_dir_all(folder)
                .map_err(|error| Failure::in_file(output::shown(folder), error))?;
            let mut targets = self.cnf.iter().flat_map(|cnf| evidence_files(folder, &cnf.stem()));
            targets.try_for_each(|target| preflight::reserve(&target))?;
        }
        for cnf in &self.cnf {
            if output::pipe_closed() {
                tally.undecided += 1;
                break;
            }
            let (deadline, clock) =
                (self.timeout.start(), progress::spinner(format!("verifying {cnf}")));
            let (recipe, file, until) = (self.recipe, cnf.clone(), deadline.clone());
            let result = watchdog::run(&deadline, move || {
                Ok::<_, Failure>(verify(&recipe.reduce(&file)?, &until)?)
            });
            drop(clock);
            match result {
                Some(Ok(report)) => {
                    tally.add(&report);
                    output::print(describe(&cnf.to_string(), &report))?;
                    if let (Some(folder), Verdict::Refuted(certificate)) =
                        (&self.evidence, &report.verdict)
                    {
                        save(certificate, folder, &cnf.stem())?;
                    }
                }
                Some(Err(failure)) => {
                    tally.bad += 1;
                    failure.print();
                }
                None => {
                    tally.undecided += 1;
                    output::print(format_args!("s UNKNOWN\nc {cnf}: undecided: out of time"))?;
                }
            }
        }
        Ok(())
    }

    fn random(&self, count: u64, tally: &mut Tally) -> Result<(), Failure> {
        let reducer = self.recipe.design.reducer()?;
        let bar = progress::count("verifying", count);
        for seed in bar.wrap_iter((0..count).map(|index| self.seed.wrapping_add(index))) {
            let (formula, report) = cross_check_with(&reducer, seed, &self.timeout.start())?;
            tally.add(&report);
            if report.agrees() != Some(true) {
                let formula = formula.to_string();
                let formula = formula.lines().map(|line| format!("c   {line}")).join("\n");
                output::print(format_args!(
                    "{}\nc the formula:\n{formula}",
                    describe(&format!("seed {seed}"), &report)
                ))?;
            }
            if report.agrees() == Some(false) {
                break;
            }
        }
        Ok(())
    }
}

/// The status line, the evidence and any offending moves. Together they are a moves file.
fn describe(name: &str, report: &Report) -> String {
    let status = match report.satisfiable {
        Some(true) => "SATISFIABLE",
        Some(false) => "UNSATISFIABLE",
        None => "UNKNOWN",
    };
    let mut text = format!("s {status}\nc {name}: {report}");
    if let Verdict::Disagrees { moves, .. } = &report.verdict {
        moves.iter().for_each(|step| _ = write!(text, "\n{step}"));
    }
    text
}

fn evidence_files(folder: &Path, name: &str) -> [Target; 2] {
    ["closed.txt", "query.cnf"].map(|ending| folder.join(format!("{name}.{ending}")).into())
}

fn save(certificate: &Certificate, folder: &Path, name: &str) -> Result<(), Failure> {
    let [closed, query] = evidence_files(folder, name).map(Output::to);
    closed.write(|out| certificate.write_closed_set(out))?;
    query.write(|out| certificate.write_query(out))
}

impl Tally {
    fn add(&mut self, report: &Report) {
        *match (report.agrees(), report.satisfiable) {
            (Some(true), Some(true)) => &mut self.satisfiable,
            (Some(true), _) => &mut self.unsatisfiable,
            (Some(false), _) => &mut self.disagree,
            (None, _) => &mut self.undecided,
        } += 1;
    }

    fn total(&self) -> String {
        let Self { satisfiable, unsatisfiable, disagree, undecided, bad } = self;
        let bad = if *bad > 0 { format!(", {bad} refused") } else { String::new() };
        format!(
            "c total: {} agree ({satisfiable} satisfiable, {unsatisfiable} unsatisfiable), \
             {disagree} disagree, {undecided} undecided{bad}",
            satisfiable + unsatisfiable
        )
    }
}
