//! Constructions with each part present, missing or wrong.

use super::*;
use crate::formula::Formula;
use crate::game::{Size, Stone};
use crate::reduce::{Construction, Reducer};
use crate::solve::{Reason, Recheck, recheck_evidence};

const SATISFIABLE: &str = "1 0";
const UNSATISFIABLE: &str = "1 0 -1 0";

/// The same board and parts for any formula.
#[derive(Clone, Default)]
struct Fixed {
    grid: &'static str,
    key: Option<&'static str>,
    witness: Option<&'static [&'static str]>,
    decodes_to: Option<bool>,
    audit: Option<Audit>,
    misstates_size: bool,
}

impl Fixed {
    fn new(grid: &'static str) -> Self {
        Self { grid, ..Self::default() }
    }

    fn board(&self) -> Board {
        self.grid.parse().unwrap()
    }

    fn verify(&self, formula: &str) -> Report {
        let reduction = Reduction::new(self, formula.parse().unwrap()).unwrap();
        let report = verify(&reduction, &Deadline::never()).unwrap();
        if let Some(evidence) = &report.evidence {
            let mut file = Vec::new();
            evidence.write(&mut file).unwrap();
            let checked = recheck_evidence(&self.board(), &file[..], &Deadline::never());
            assert_eq!(checked.unwrap(), Recheck::Justified(evidence.query().clone()));
            assert_eq!(evidence.query().solve(&Deadline::never()), Answer::Unsatisfiable);
        }
        report
    }
}

impl Reducer for Fixed {
    fn lay_out(&self, _: &Formula) -> Result<Box<dyn Layout>> {
        Ok(Box::new(self.clone()))
    }
}

impl Layout for Fixed {
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        Box::new(Vec::from_iter(self.board().stones()).into_iter())
    }

    fn size(&self) -> Size {
        let size = self.board().size();
        Size { stones: size.stones + u64::from(self.misstates_size), ..size }
    }

    fn key(&self) -> Option<Cell> {
        self.key.map(|name| name.parse().unwrap())
    }

    fn witness(&self, _: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        Some(Box::new(self.witness?.iter().map(|step| step.parse().unwrap())))
    }

    fn decode(&self, _: &[Move]) -> Option<Assignment> {
        Some(Assignment::from_iter([crate::formula::Var::from_index(0).lit(self.decodes_to?)]))
    }

    fn audit(&self, _: &Board, _: &Deadline) -> Option<Audit> {
        self.audit.clone()
    }
}

fn moves(report: &Report) -> Vec<Move> {
    let Verdict::Disagrees { moves, .. } = &report.verdict else { panic!("{report}") };
    moves.clone()
}

#[test]
fn a_bare_board_is_judged_by_the_solver() {
    let (solvable, unsolvable) = (Fixed::new("RBBR"), Fixed::new("RBRB"));
    let cleared = solvable.verify(SATISFIABLE).to_string();
    assert_eq!(cleared, "agree: the solver clears all 4 stones under the referee");
    let refuted = unsolvable.verify(UNSATISFIABLE);
    assert!(
        matches!(refuted.verdict, Verdict::Unsolvable(Reason::Line)) && refuted.evidence.is_some()
    );

    let too_easy = solvable.verify(UNSATISFIABLE);
    assert_eq!(
        (too_easy.verdict.name(), solvable.board().check(moves(&too_easy))),
        ("solvable", Ok(()))
    );
    let too_hard = unsolvable.verify(SATISFIABLE);
    assert_eq!((too_hard.verdict.name(), too_hard.evidence.is_some()), ("unsolvable", true));
}

#[test]
fn each_part_is_checked_although_the_board_is_right() {
    let fails = Some(Audit::Fails("the lemma", "it does".into()));
    let (open, stuck) = (Fixed::new("RBBR"), Fixed::new("GGRBRB"));
    for (fixed, formula, expected) in [
        (Fixed { witness: Some(&["b1 c1", "a1 d1"]), ..open.clone() }, SATISFIABLE, "cleared"),
        (
            Fixed { witness: Some(&["a1 d1", "b1 c1"]), ..open.clone() },
            SATISFIABLE,
            "witness-fails",
        ),
        (Fixed { witness: Some(&["b1 c1"]), ..open.clone() }, SATISFIABLE, "witness-fails"),
        (Fixed { decodes_to: Some(true), ..open.clone() }, SATISFIABLE, "cleared"),
        (Fixed { decodes_to: Some(false), ..open.clone() }, SATISFIABLE, "decoder-fails"),
        (Fixed { key: Some("z9"), ..open.clone() }, SATISFIABLE, "no-key"),
        (Fixed { audit: fails.clone(), ..open.clone() }, SATISFIABLE, "lemma-fails"),
        (Fixed { key: Some("c1"), ..stuck.clone() }, UNSATISFIABLE, "refuted"),
        (Fixed { key: Some("f1"), ..stuck.clone() }, UNSATISFIABLE, "refuted"),
        (Fixed { key: Some("a1"), ..stuck.clone() }, UNSATISFIABLE, "key-leaves"),
        (Fixed { key: Some("z9"), ..stuck.clone() }, UNSATISFIABLE, "no-key"),
        (Fixed { audit: fails, ..stuck.clone() }, UNSATISFIABLE, "lemma-fails"),
    ] {
        let report = fixed.verify(formula);
        assert_eq!(report.verdict.name(), expected, "{report}");
        assert!(expected != "refuted" || report.evidence.is_some());
        assert!(!["decoder-fails", "key-leaves"].contains(&expected) || !moves(&report).is_empty());
    }
}

#[test]
fn a_key_that_leaves_a_covered_board_comes_with_the_whole_play() {
    let covered = Fixed { key: Some("a1"), ..Fixed::new("RBBRG\nGGGGG") };
    let play = moves(&covered.verify(UNSATISFIABLE));
    assert_eq!(covered.board().check(play), Ok(()));
}

#[test]
fn a_layout_that_misstates_its_size_is_an_error() {
    let fixed = Fixed { misstates_size: true, ..Fixed::new("RR") };
    let reduction = Reduction::new(&fixed, SATISFIABLE.parse().unwrap()).unwrap();
    assert!(verify(&reduction, &Deadline::never()).unwrap_err().to_string().contains("broken"));
}

#[test]
fn where_the_refuter_gives_up_the_audit_still_speaks() {
    let gave_up = |audit| {
        let report = Report::new(Some(false), 0, out_of_time("the refuter ran out of time"));
        audited(report, Some(audit))
    };
    let holds = gave_up(Audit::Holds("the lemma")).to_string();
    assert_eq!(holds, "undecided: the refuter ran out of time, but the lemma holds on this board");
    assert_eq!(gave_up(Audit::Fails("the lemma", "it does".into())).agrees(), Some(false));
}

#[test]
fn no_deadline_turns_an_agreement_into_a_disagreement() {
    for &construction in Construction::ALL {
        for formula in [SATISFIABLE, UNSATISFIABLE] {
            let reduction = construction.reduce(formula.parse().unwrap());
            let run = |looks| Deadline::counting(looks, |it| verify(&reduction, it).unwrap());
            let (report, looks) = run(u64::MAX);
            assert_eq!(report.agrees(), Some(true));
            for fewer in (0..looks).step_by(looks as usize / 8 + 1) {
                assert_ne!(run(fewer).0.agrees(), Some(false), "{construction} after {fewer}");
            }
        }
    }
}

#[test]
fn a_large_board_that_clears_is_not_held_up_by_its_audit() {
    let grid = "RR".repeat(MAX_AUDITED / 2 + 1).leak();
    let fixed =
        Fixed { audit: Some(Audit::Fails("the lemma", "it ran".into())), ..Fixed::new(grid) };
    assert_eq!(fixed.verify(SATISFIABLE).verdict.name(), "cleared");
}
