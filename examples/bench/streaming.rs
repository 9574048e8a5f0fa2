//! `reduce`, `witness` and `check` against the time that `wc -w` takes to read the same bytes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::Result;
use crate::measure::{self, Cost};

/// Time reduce, witness and check beside `wc -w`. It needs 2 GiB of memory and of scratch space.
#[derive(clap::Args)]
pub struct Args {
    /// Satisfiable formulas, or folders of them [default: planted ones of several sizes]
    files: Vec<PathBuf>,
    /// Run each command this many times and keep the fastest
    #[arg(long, default_value_t = 3)]
    runs: usize,
}

/// The construction with its flags, and the variables and clauses of each generated case.
const PLANTED: [(&str, u32, u32); 10] = [
    ("paper", 30, 129),
    ("paper", 100, 430),
    ("paper", 250, 1_065),
    ("compact", 23_500, 100_000),
    ("compact", 235_000, 1_000_000),
    ("queue", 4_700, 20_000),
    ("queue", 23_500, 100_000),
    ("queue --colors 5", 23_500, 100_000),
    ("queue --fill", 20, 86),
    ("dealt", 42, 180),
];

struct Bench {
    boxoff: PathBuf,
    scratch: TempDir,
    runs: usize,
}

impl Args {
    pub fn run(self) -> Result {
        let bench = Bench { boxoff: measure::boxoff()?, scratch: TempDir::new()?, runs: self.runs };
        println!(
            "| Formula | Construction | Stones | reduce ns/stone | reduce / wc | reduce MiB \
             | witness ns/stone | check ns/stone | check / wc | check bytes/stone |"
        );
        println!("|---|---|{}", "--:|".repeat(8));
        if self.files.is_empty() {
            for (construction, variables, clauses) in PLANTED {
                let (cnf, model) = (bench.file("planted.cnf"), bench.file("model"));
                plant(variables, clauses, &cnf, &model)?;
                bench.row(
                    &format!("{clauses} planted clauses"),
                    construction,
                    &cnf,
                    Some(&model),
                )?;
            }
        }
        for (name, cnf) in measure::files(&self.files) {
            if let Err(error) = bench.row(&name, "paper", &cnf, None) {
                eprintln!("skipped {name}: {error}");
            }
        }
        Ok(())
    }
}

impl Bench {
    fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The fastest of several runs, each of which starts without the file `output`.
    fn best(&self, command: &mut Command, output: Option<&Path>) -> Result<Cost> {
        let mut costs = Vec::new();
        for _ in 0..self.runs {
            output.filter(|path| path.exists()).map(fs::remove_file).transpose()?;
            costs.push(measure::cost(command, 0)?);
        }
        Ok(costs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no runs")?)
    }

    fn row(&self, name: &str, construction: &str, cnf: &Path, model: Option<&Path>) -> Result {
        let (board, moves) = (self.file("board"), self.file("moves"));
        let on_formula = |verb: &str| {
            let mut command = Command::new(&self.boxoff);
            command.arg(verb).arg(cnf).arg("--construction").args(construction.split(' '));
            command
        };
        let wc = |path: &Path| self.best(&mut measure::word_count(path), None);

        let mut witness = on_formula("witness");
        witness.args(model.into_iter().flat_map(|model| [Path::new("--model"), model]));
        let witness = self.best(witness.arg("-o").arg(&moves), Some(&moves))?;
        let reduce = self.best(on_formula("reduce").arg("-o").arg(&board), Some(&board))?;
        let check =
            self.best(Command::new(&self.boxoff).arg("check").args([&board, &moves]), None)?;
        let (read_board, read_moves) = (wc(&board)?.seconds, wc(&moves)?.seconds);

        let size = String::from_utf8(on_formula("size").output()?.stdout)?;
        let stones: f64 = size.split_whitespace().nth(1).ok_or("no size")?.parse()?;
        let per_stone = |cost: Cost| cost.seconds * 1e9 / stones;
        println!(
            "| {name} | {construction} | {stones} | {:.0} | {:.2} | {:.0} | {:.0} | {:.0} | {:.1} | {:.1} |",
            per_stone(reduce),
            reduce.seconds / read_board,
            reduce.peak_bytes / f64::from(1 << 20),
            per_stone(witness),
            per_stone(check),
            check.seconds / (read_board + read_moves),
            check.peak_bytes / stones,
        );
        Ok(())
    }
}

/// Writes a random 3-CNF that a random assignment satisfies, and that assignment.
fn plant(variables: u32, clauses: u32, cnf: &Path, model: &Path) -> Result {
    let rng = &mut ChaCha8Rng::seed_from_u64(clauses.into());
    let signed = |var: i64, rng: &mut ChaCha8Rng| if rng.random() { var } else { -var };
    let truth: Vec<i64> = (1..=variables).map(|var| signed(var.into(), rng)).collect();
    let mut out = BufWriter::new(File::create(cnf)?);
    writeln!(out, "p cnf {variables} {clauses}")?;
    for _ in 0..clauses {
        let [a, b, c] = loop {
            let clause = [(); 3].map(|()| signed(rng.random_range(1..=variables).into(), rng));
            if clause.iter().any(|&lit| truth[lit.unsigned_abs() as usize - 1] == lit) {
                break clause;
            }
        };
        writeln!(out, "{a} {b} {c} 0")?;
    }
    out.flush()?;
    let mut out = BufWriter::new(File::create(model)?);
    truth.iter().try_for_each(|lit| writeln!(out, "v {lit}"))?;
    Ok(out.flush()?)
}
