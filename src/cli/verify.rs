//! `boxoff verify`.

use std::fs;
use std::path::{Path, PathBuf};

use boxoff::solve::Certificate;
use boxoff::verify::{Verdict, cross_check_with, verify};
use itertools::Itertools;

use super::args::Timeout;
use super::exit::{Failure, Outcome};
use super::format::Format;
use super::input::Input;
use super::output::{self, Output};
use super::source::Recipe;
use super::target::Target;
use super::verdicts::Verdicts;
use super::{preflight, progress, watchdog};

/// A run of more random formulas than this prints its counts as it goes. They then outlive a
/// killed run, and writing them shows whether anyone still reads.
const LONG_RUN: u64 = 10_000;
/// How many formulas lie between two such lines.
const STRIDE: u64 = 100;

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
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Outcome {
        self.recipe.design.reducer()?;
        let mut verdicts = Verdicts::new(self.format);
        match self.random {
            Some(count) => self.random(count, &mut verdicts)?,
            None => self.files(&mut verdicts)?,
        }
        if self.cnf.len() != 1 {
            verdicts.summarize("total")?;
        }
        Ok(verdicts.exit())
    }

    fn files(&self, verdicts: &mut Verdicts) -> Result<(), Failure> {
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
                verdicts.cut_short();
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
                    verdicts.file(cnf, &report)?;
                    if let (Some(folder), Verdict::Refuted(certificate)) =
                        (&self.evidence, &report.verdict)
                    {
                        save(certificate, folder, &cnf.stem())?;
                    }
                }
                Some(Err(failure)) => verdicts.refused(cnf, &failure)?,
                None => verdicts.out_of_time(cnf)?,
            }
        }
        Ok(())
    }

    fn random(&self, count: u64, verdicts: &mut Verdicts) -> Result<(), Failure> {
        let reducer = self.recipe.design.reducer()?;
        for index in progress::count("verifying", count).wrap_iter(0..count) {
            if count > LONG_RUN && index > 0 && index % STRIDE == 0 {
                verdicts.summarize("so far")?;
            }
            if output::pipe_closed() {
                verdicts.cut_short();
                break;
            }
            let seed = self.seed.wrapping_add(index);
            let (formula, report) = cross_check_with(&reducer, seed, &self.timeout.start())?;
            verdicts.seed(seed, &formula, &report)?;
            if report.agrees() == Some(false) {
                break;
            }
        }
        Ok(())
    }
}

fn evidence_files(folder: &Path, name: &str) -> [Target; 2] {
    ["closed.txt", "query.cnf"].map(|ending| folder.join(format!("{name}.{ending}")).into())
}

fn save(certificate: &Certificate, folder: &Path, name: &str) -> Result<(), Failure> {
    let [closed, query] = evidence_files(folder, name).map(Output::to);
    closed.write(|out| certificate.write_closed_set(out))?;
    query.write(|out| certificate.write_query(out))
}
