//! Printing and counting what `verify` finds.

use std::fmt::Display;

use boxoff::formula::Formula;
use boxoff::game::Move;
use boxoff::verify::{Report, Verdict};
use serde::Serialize;
use serde_json::{Value, json};

use super::exit::{Exit, Failure};
use super::format::Format;
use super::input::Input;
use super::output::Output;

/// The verdicts so far.
pub struct Verdicts {
    format: Format,
    counts: Counts,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    satisfiable: u64,
    unsatisfiable: u64,
    disagree: u64,
    undecided: u64,
    refused: u64,
}

impl Verdicts {
    pub fn new(format: Format) -> Self {
        Self { format, counts: Counts::default() }
    }

    /// Counts and prints the report on a file.
    pub fn file(&mut self, cnf: &Input, report: &Report) -> Result<(), Failure> {
        self.count(report);
        let mut fields = fields(report);
        fields["file"] = name(cnf);
        self.print(fields, describe(cnf, report))
    }

    /// Counts the report on a random formula, and prints it unless the two agree.
    pub fn seed(&mut self, seed: u64, formula: &Formula, report: &Report) -> Result<(), Failure> {
        self.count(report);
        if report.agrees() == Some(true) {
            return Ok(());
        }
        let (mut fields, formula) = (fields(report), formula.to_string());
        let mut text = describe(format_args!("seed {seed}"), report) + "\nc the formula:";
        text.extend(formula.lines().map(|line| format!("\nc   {line}")));
        fields["seed"] = seed.into();
        fields["formula"] = formula.into();
        self.print(fields, text)
    }

    /// Counts and prints a file that had no report by its deadline.
    pub fn out_of_time(&mut self, cnf: &Input) -> Result<(), Failure> {
        self.counts.undecided += 1;
        let message = "undecided: out of time";
        let fields = json!({
            "file": name(cnf), "status": "undecided", "satisfiable": null, "stones": null,
            "cause": "out-of-time", "message": message, "moves": [],
        });
        self.print(fields, format_args!("s UNKNOWN\nc {cnf}: {message}"))
    }

    /// Counts and prints a file that could not be verified at all.
    pub fn refused(&mut self, cnf: &Input, failure: &Failure) -> Result<(), Failure> {
        self.counts.refused += 1;
        failure.print();
        let fields =
            json!({ "file": name(cnf), "status": "refused", "message": failure.message() });
        self.format.write(&Output::default(), fields, |_| Ok(()))
    }

    /// Notes that some formulas were never tried.
    pub fn cut_short(&mut self) {
        self.counts.undecided += 1;
    }

    /// Prints the counts, as the `total` or as those `so far`.
    pub fn summarize(&self, heading: &str) -> Result<(), Failure> {
        let Counts { satisfiable, unsatisfiable, disagree, undecided, refused } = self.counts;
        let agree = satisfiable + unsatisfiable;
        let mut fields = json!(self.counts);
        fields["status"] = heading.replace(' ', "-").into();
        fields["agree"] = agree.into();
        let refused = if refused > 0 { format!(", {refused} refused") } else { String::new() };
        let text = format!(
            "c {heading}: {agree} agree ({satisfiable} satisfiable, {unsatisfiable} unsatisfiable), \
             {disagree} disagree, {undecided} undecided{refused}"
        );
        self.print(fields, text)
    }

    pub fn exit(&self) -> Exit {
        match self.counts {
            Counts { disagree: 1.., .. } => Exit::Rejected,
            Counts { refused: 1.., .. } => Exit::BadInput,
            Counts { undecided: 1.., .. } => Exit::Undecided,
            _ => Exit::Success,
        }
    }

    fn count(&mut self, report: &Report) {
        *match (report.agrees(), report.satisfiable) {
            (Some(true), Some(true)) => &mut self.counts.satisfiable,
            (Some(true), _) => &mut self.counts.unsatisfiable,
            (Some(false), _) => &mut self.counts.disagree,
            (None, _) => &mut self.counts.undecided,
        } += 1;
    }

    fn print(&self, fields: Value, text: impl Display) -> Result<(), Failure> {
        self.format.line(&Output::default(), fields, text)
    }
}

fn name(cnf: &Input) -> Value {
    cnf.path().to_string_lossy().into()
}

fn offending_moves(report: &Report) -> &[Move] {
    match &report.verdict {
        Verdict::Disagrees { moves, .. } => moves,
        _ => &[],
    }
}

/// The status line, the evidence and any offending moves. Together they are a moves file.
fn describe(name: impl Display, report: &Report) -> String {
    let status = match report.satisfiable {
        Some(true) => "SATISFIABLE",
        Some(false) => "UNSATISFIABLE",
        None => "UNKNOWN",
    };
    let mut text = format!("s {status}\nc {name}: {report}");
    text.extend(offending_moves(report).iter().map(|step| format!("\n{step}")));
    text
}

fn fields(report: &Report) -> Value {
    let status = match report.agrees() {
        Some(true) => "agree",
        Some(false) => "disagree",
        None => "undecided",
    };
    let cause = match report.verdict {
        Verdict::Cleared(_) => "cleared",
        Verdict::Refuted(_) => "refuted",
        _ => "other",
    };
    json!({
        "status": status,
        "satisfiable": report.satisfiable,
        "stones": report.stones,
        "cause": cause,
        "message": report.to_string(),
        "moves": offending_moves(report).iter().map(Move::to_string).collect::<Value>(),
    })
}
