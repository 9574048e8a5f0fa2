//! The gadgets of the four-color construction, through the checker that any gadget file gets.

use super::Work;
use crate::Deadline;
use crate::gadget::Check;
use crate::reduce::paper::GadgetKind;
use crate::reduce::paper::form::Form;

pub(super) fn check_kind(kind: GadgetKind) -> Result<Work, String> {
    Form::all().into_iter().filter(|form| form.drawing.kind == kind).map(check).sum()
}

fn check(form: Form) -> Result<Work, String> {
    let fault = match form.gadget().check(&Deadline::never()) {
        Check::Holds(pass) => return Ok(Work::case(pass.positions)),
        Check::Fails(flaw) => flaw.to_string(),
        Check::Undecided => "it has too many positions".into(),
    };
    let name = format!("{} {} {}", form.color, form.drawing.kind, form.drawing.variant);
    Err(format!("{}: {fault}", name.trim_end()))
}
