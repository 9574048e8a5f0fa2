//! What the evidence for an unsolvable deal costs, beside the search that found it unsolvable.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use boxoff::Deadline;
use boxoff::formula::Answer;
use boxoff::game::Board;
use boxoff::solve::{Options, Outcome, Recheck, recheck_evidence, solve, solve_with_evidence};
use itertools::Itertools;
use tempfile::NamedTempFile;
use wait4::Wait4;

use super::{median, timed};
use crate::Result;

pub const HEADING: &str = "\
| Deals | Unsolvable | Median KB | Median solve ms | Median evidence / solve | Worst | \
Refuted by CaDiCaL | Its median ms | Its longest ms |";

/// The costs for one board, in seconds of processor time.
struct Costs {
    bytes: usize,
    solve: f64,
    /// To make and write the evidence, check its clauses, and refute them with varisat.
    evidence: f64,
    cadical: Option<f64>,
}

/// Prints a row for the unsolvable ones among `boards`. No search has a deadline.
pub fn row(name: &str, boards: &[Board]) -> Result {
    let costs: Vec<Costs> = boards.iter().map(costs).flatten_ok().try_collect()?;
    let ratios = || costs.iter().map(|costs| costs.evidence / costs.solve);
    let cadical = || costs.iter().filter_map(|costs| Some(1e3 * costs.cadical?));
    println!(
        "| {name} | {} | {:.0} | {:.1} | {:.1} | {:.1} | {} | {:.0} | {:.0} |",
        costs.len(),
        median(costs.iter().map(|costs| costs.bytes as f64 / 1e3)),
        median(costs.iter().map(|costs| 1e3 * costs.solve)),
        median(ratios()),
        ratios().fold(0.0, f64::max),
        cadical().count(),
        median(cadical()),
        cadical().fold(0.0, f64::max),
    );
    Ok(())
}

fn costs(board: &Board) -> Result<Option<Costs>> {
    let (options, never) = (&Options::default().with_threads(1), &Deadline::never());
    let (Outcome::Unsolvable(_), solve) = timed(|| solve(board, options)) else { return Ok(None) };
    let (file, in_all) = timed(|| -> Result<Vec<u8>> {
        let mut file = Vec::new();
        solve_with_evidence(board, options).1.ok_or("there is no evidence")?.write(&mut file)?;
        match recheck_evidence(board, &file[..], never)? {
            Recheck::Justified(query) if query.solve(never) == Answer::Unsatisfiable => Ok(file),
            _ => Err(format!("the evidence does not hold for {board:?}").into()),
        }
    });
    let file = file?;
    Ok(Some(Costs { bytes: file.len(), solve, evidence: in_all - solve, cadical: cadical(&file)? }))
}

/// The time that CaDiCaL takes to refute `file`, if it is installed.
fn cadical(file: &[u8]) -> Result<Option<f64>> {
    let mut saved = NamedTempFile::new()?;
    saved.write_all(file)?;
    let ended = match Command::new("cadical").arg(saved.path()).stdout(Stdio::null()).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        child => child?.wait4()?,
    };
    match ended.status.code() {
        Some(20) => Ok(Some((ended.rusage.utime + ended.rusage.stime).as_secs_f64())),
        _ => Err(format!("CaDiCaL does not refute the evidence: {}", ended.status).into()),
    }
}
