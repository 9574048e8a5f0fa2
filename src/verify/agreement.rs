//! One formula against its board. varisat judges the formula; the referee and the refuter judge the
//! board, and learn nothing of its construction but the key's cell.

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use super::{Report, Verdict};
use crate::formula::{Answer, Assignment};
use crate::game::{Board, NotASolution, Referee};
use crate::reduce::{Audit, Reduction};
use crate::solve::refute::{self, Fate, GaveUp};
use crate::{Deadline, Error, Result};

/// Checks that the board can be cleared exactly when the formula is satisfiable.
///
/// # Errors
/// If the board is too large to build.
pub fn verify(reduction: &Reduction, deadline: &Deadline) -> Result<Report> {
    let stones = reduction.layout()?.size().stones;
    let (satisfiable, verdict) = match reduction.formula().solve(deadline) {
        Answer::Satisfiable(assignment) => (Some(true), clear(reduction, &assignment, deadline)?),
        Answer::Unsatisfiable => (Some(false), refute(reduction, deadline, deadline)?),
        Answer::Unknown => (None, undecided("varisat ran out of time on the formula")),
    };
    Ok(Report { satisfiable, stones, verdict })
}

fn undecided(cause: &str) -> Verdict {
    Verdict::Undecided { cause: cause.into() }
}

/// The items, cut short once the deadline passes.
fn until<T>(deadline: &Deadline, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items
        .enumerate()
        .take_while(|(index, _)| index % 4096 != 4095 || !deadline.passed())
        .map(|(_, item)| item)
}

/// The board, unless the deadline passes while it is built.
fn build(reduction: &Reduction, deadline: &Deadline) -> Result<Option<Board>> {
    let size = reduction.size();
    let board = Board::from_sorted(
        size.width as u32,
        size.height as u32,
        until(deadline, reduction.stones()?),
    )?;
    Ok((!deadline.passed()).then_some(board))
}

fn clear(reduction: &Reduction, assignment: &Assignment, deadline: &Deadline) -> Result<Verdict> {
    let out_of_time = || undecided("the replay of the witness ran out of time");
    let Some(board) = build(reduction, deadline)? else { return Ok(out_of_time()) };
    let (cause, moves) =
        match reduction.decode_on(&board, until(deadline, reduction.witness(assignment)?)) {
            Ok(decoded) => return Ok(Verdict::Cleared(decoded.unwrap_or(assignment.clone()))),
            Err(Error::NotASolution(NotASolution::StonesRemain(_))) if deadline.passed() => {
                return Ok(out_of_time());
            }
            Err(Error::NotASolution(fault @ NotASolution::Illegal { attempt, .. })) => {
                (format!("the witness fails: {fault}"), vec![attempt])
            }
            Err(Error::NotASolution(fault)) => {
                (format!("the witness fails: {fault}"), reduction.opening(assignment)?)
            }
            Err(fault) => {
                (format!("the witness decodes wrongly: {fault}"), reduction.opening(assignment)?)
            }
        };
    Ok(Verdict::Disagrees { cause, moves })
}

fn refute(
    reduction: &Reduction,
    deadline: &Deadline,
    refuter_deadline: &Deadline,
) -> Result<Verdict> {
    let (layout, key) = (reduction.layout()?, reduction.key()?);
    let Some(board) = build(reduction, deadline)? else {
        return Ok(undecided("building the board ran out of time"));
    };
    // If the refuter gives up there is no time left for the lemma, so the two run side by side.
    let audit_deadline = deadline.within(Duration::MAX);
    let (fate, audit) = thread::scope(|scope| {
        let audit = scope.spawn(|| layout.audit(&board, &audit_deadline));
        let fate = refute::hold(&board, key, refuter_deadline);
        if !matches!(fate, Some(Err(_))) {
            audit_deadline.cancel();
        }
        (fate, audit.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    let gave_up = |cause: &str| {
        undecided(&match &audit {
            None => cause.into(),
            Some(audit @ Audit::Holds(_)) => format!("{cause}, but {audit}"),
            Some(audit) => format!("{cause}, and {audit}"),
        })
    };
    Ok(match fate {
        None => {
            Verdict::Disagrees { cause: format!("there is no key on {key}"), moves: Vec::new() }
        }
        Some(Ok(Fate::Stays(certificate))) => Verdict::Refuted(certificate),
        Some(Ok(Fate::Leaves(moves))) => {
            let cause = match Referee::after(&board, moves.iter().copied()) {
                Ok(_) => {
                    format!("the formula is unsatisfiable, but a legal play frees the key on {key}")
                }
                Err(fault) => format!("the refuter and the referee differ: {fault}"),
            };
            Verdict::Disagrees { cause, moves }
        }
        Some(Err(GaveUp::OutOfTime)) => gave_up("the refuter ran out of time"),
        Some(Err(GaveUp::TooLarge)) => {
            gave_up("the board has too many loose pairs for the refuter")
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Formula;
    use crate::reduce::Construction;

    #[test]
    fn where_the_refuter_gives_up_the_sight_lemma_is_reported() {
        let formula = Formula::of(&[&[1, 2][..], &[1, -2], &[-1, 2], &[-1, -2]].repeat(10));
        let reduction = Construction::Compact.reduce(formula);
        let verdict = refute(&reduction, &Deadline::never(), &Deadline::after(Duration::ZERO));
        let Ok(Verdict::Undecided { cause }) = verdict else { panic!("{verdict:?}") };
        assert_eq!(cause, "the refuter ran out of time, but the sight lemma holds on this board");
    }
}
