//! The function of an output, as a truth table.
//!
//! A signal may come late but is never taken back, so a gadget cannot tell a false input from a
//! slow one. A function is therefore monotone: one more input never makes it false.

use itertools::Itertools;

use super::Spec;
use super::spec::{Ports, has};
use crate::formula::{Var, notation};
use crate::text::{self, Line};
use crate::{Diagnostic, Parsed};

/// A bit for each set of inputs that have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Function(u64);

impl Function {
    /// The function that needs no input.
    pub const ALWAYS: Self = Self(u64::MAX);

    /// The function of `inputs` inputs that holds for the sets that pass `test`.
    pub fn new(inputs: usize, test: impl Fn(Ports) -> bool) -> Self {
        let rows = (0..1 << Spec::MAX_PORTS).filter(|came| test(came % (1 << inputs)));
        Self(rows.map(|came| 1 << came).sum())
    }

    /// Reads `part` of a line as a formula in textbook notation on the inputs with these names.
    pub(super) fn parse(
        line: Line<'_>,
        part: &[u8],
        inputs: &[&str],
    ) -> Result<Parsed<Self>, Diagnostic> {
        let Parsed { value: formula, warnings } = notation::read_part(line, part)?;
        let mut vars = Vec::new();
        for var in formula.variables() {
            let Some(name) = formula.name(var) else { continue };
            let cause = || format!("no input is named {}", text::quoted(name.as_bytes()));
            let input = inputs.iter().position(|&input| input.eq_ignore_ascii_case(name));
            vars.push((var, input.ok_or_else(|| line.blame(part, cause()))?));
        }
        let function = Self::new(inputs.len(), |came| {
            let values = vars.iter().map(|&(var, input)| var.lit(has(came, input))).collect();
            formula.falsified_clause(&formula.complete(&values)).is_none()
        });
        let parsed = Parsed { value: function, warnings };
        function.refusal(inputs).map_or(Ok(parsed), |cause| Err(line.blame(part, cause)))
    }

    /// Whether a function can use `word` as a name, which it cannot for a word such as `and`.
    pub(super) fn can_name(line: Line<'_>, word: &[u8]) -> bool {
        notation::read_part(line, word)
            .is_ok_and(|formula| formula.value.name(Var::from_index(0)).is_some())
    }

    /// Why no gadget can compute it, if that is so.
    fn refusal(self, inputs: &[&str]) -> Option<String> {
        let undoes = |input: usize| self.rows().any(|came| !self.holds(came | 1 << input));
        match (0..inputs.len()).find(|&input| undoes(input)) {
            Some(input) => Some(format!(
                "input {} can make this false, but a gadget cannot wait for a signal not to come; \
                 give the negation an input of its own",
                inputs[input]
            )),
            None => {
                (self.0 == 0).then(|| "this never holds, so the output could never leave".into())
            }
        }
    }

    /// Whether it holds once the inputs `came` have come.
    pub fn holds(self, came: Ports) -> bool {
        self.0 >> came & 1 == 1
    }

    fn rows(self) -> impl Iterator<Item = Ports> {
        (0..1 << Spec::MAX_PORTS).filter(move |&came| self.holds(came))
    }

    /// The least sets of inputs for which it holds, with these signs for "and" and "or".
    pub fn spelled(self, spec: &Spec, [and, or]: [&str; 2]) -> String {
        let is_least = |&came: &Ports| {
            (0..Spec::MAX_PORTS).all(|input| !has(came, input) || !self.holds(came ^ 1 << input))
        };
        let terms = self.rows().filter(is_least).collect_vec();
        let term = |&came: &Ports| match spec.names(came).join(and) {
            names if came.count_ones() > 1 && terms.len() > 1 => format!("({names})"),
            names => names,
        };
        terms.iter().map(term).join(or)
    }
}
