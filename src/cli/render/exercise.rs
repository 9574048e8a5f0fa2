//! What `--handout` and `--answers` need beyond drawing: a board that fits, and its answer.

use std::io;

use boxoff::Deadline;
use boxoff::formula::{Answer, Formula};
use boxoff::reduce::{Construction, Design, Reduction};
use boxoff::render::{self, Options, Purpose, Subject};
use boxoff::solve::{self, Outcome};

use crate::cli::{output, progress};

/// Succeeds if the subject fits a sheet of paper.
pub fn admit(subject: Subject<'_>) -> boxoff::Result<()> {
    let mut options = Options::default();
    options.purpose = Purpose::Handout;
    render::svg(subject, &options, io::sink())
}

/// The end of a refusal: the flags with the fewest colors under which the board would fit.
pub fn offer(formula: &Formula, fill: bool) -> String {
    let fits = |design: &Design| {
        Reduction::new(design, formula.clone()).is_ok_and(|it| admit(Subject::Formula(&it)).is_ok())
    };
    let queues = Design::all().filter(|design| design.construction() == Construction::Queue);
    let (filled, bare): (Vec<_>, Vec<_>) = queues.partition(|design| design.is_filled());
    // The most colors make the smallest board, so a large formula is laid out only once.
    let may_fit = bare.last().is_some_and(fits);
    let designs = filled.into_iter().filter(|_| fill).chain(bare);
    match designs.filter(|_| may_fit).find(fits) {
        Some(design) if design.is_filled() == fill => format!("; it fits with {design}"),
        Some(design) => format!("; it fits with {design}, and no --fill"),
        None => "; no construction makes it fit, so take a shorter formula".into(),
    }
}

/// Puts a solution or the lack of one into `options`. Returns `false` if time ran out.
pub fn find_answer(subject: Subject<'_>, deadline: Deadline, options: &mut Options) -> bool {
    let _clock = progress::spinner("solving");
    let mut refute = |reason: String| {
        output::say(format_args!("the board cannot be cleared, and the sheet says so: {reason}"));
        options.purpose = Purpose::Unsolvable(reason);
    };
    match subject {
        Subject::Formula(reduction) => match reduction.formula().solve(&deadline) {
            Answer::Satisfiable(model) => options.model = Some(model),
            Answer::Unsatisfiable => refute("its formula is unsatisfiable".into()),
            Answer::Unknown => return false,
        },
        Subject::Board(board) => {
            // With one thread, a board always gets the same sheet.
            let search = solve::Options::default().with_threads(1).with_deadline(deadline);
            match solve::solve(board, &search) {
                Outcome::Solvable(moves) => options.moves = moves,
                Outcome::Unsolvable(reason) => refute(reason.to_string()),
                Outcome::Unknown => return false,
            }
        }
        _ => {}
    }
    true
}
