//! Proving boards unsolvable, against the time that `wc -w` takes to read them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use itertools::Itertools;
use tempfile::TempDir;

use crate::{Result, measure};

/// Time verify and solve on unsatisfiable formulas. Add `--features cadical` for the other engine.
#[derive(clap::Args)]
pub struct Args {
    /// Unsatisfiable formulas, or folders of them [default: pigeonhole formulas]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(mut self) -> Result {
        let (boxoff, scratch) = (measure::boxoff()?, TempDir::new()?);
        if self.files.is_empty() {
            for holes in [3, 5, 7] {
                self.files.push(scratch.path().join(format!("{holes} holes")));
                fs::write(&self.files[self.files.len() - 1], pigeonhole(holes))?;
            }
        }
        println!(
            "| Formula | Construction | verify, s | verify / wc | solve (no hint), s | solve / wc |"
        );
        println!("|---|---|--:|--:|--:|--:|");
        let board = scratch.path().join("board");
        for ((name, cnf), construction) in
            measure::files(&self.files).iter().cartesian_product(["paper", "compact"])
        {
            let on_formula = |verb: &str| {
                let mut command = Command::new(&boxoff);
                command.arg(verb).arg(cnf).args(["--construction", construction]);
                command
            };
            if measure::cost(&mut on_formula("witness"), 20).is_err() {
                eprintln!("skipped {name}: it is no unsatisfiable formula");
                continue;
            }
            measure::cost(on_formula("reduce").arg("-o").arg(&board), 0)?;
            let wc = measure::cost(&mut measure::word_count(&board), 0)?.seconds;
            let verify = measure::cost(&mut on_formula("verify"), 0)?.seconds;
            let solve = measure::cost(
                Command::new(&boxoff).args(["solve", "--threads=1"]).arg(&board),
                20,
            )?
            .seconds;
            println!(
                "| {name} | {construction} | {verify:.2} | {:.0} | {solve:.2} | {:.0} |",
                verify / wc,
                solve / wc
            );
        }
        Ok(())
    }
}

/// One pigeon more than there are holes, and no hole with two.
fn pigeonhole(holes: usize) -> String {
    let sits = |pigeon: usize, hole: usize| pigeon * holes + hole + 1;
    let housed = (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).join(" "));
    let apart = (0..=holes).tuple_combinations().cartesian_product(0..holes);
    let apart = apart.map(|((p, q), hole)| format!("-{} -{}", sits(p, hole), sits(q, hole)));
    let clauses = housed.chain(apart).collect_vec();
    format!("p cnf {} {}\n{} 0\n", sits(holes, holes - 1), clauses.len(), clauses.join(" 0\n"))
}
