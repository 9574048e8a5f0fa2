//! The intended play under any assignment.
//!
//! Trying every rule of every gadget, in the plan's order, runs the circuit: a rule whose inputs
//! have not come is blocked, and one that another rule has overtaken finds its stones gone.

use itertools::Itertools;

use super::plan::{Gadget, Plan};
use super::tree::Origin;
use crate::formula::Var;
use crate::game::Move;
use crate::reduce::labels::{Phase, Step};

pub(super) fn script(plan: &Plan) -> Vec<Phase> {
    let walls = &plan.walls;
    let circuit = plan.gadgets.iter().flat_map(|gadget| {
        let rules = gadget.form.drawing.rules.iter();
        rules.flat_map(|rule| plan.moves_of(gadget, rule)).map(|(attempt, _)| attempt)
    });
    let circuit = circuit.map(Step::from).collect_vec();
    vec![
        Phase::new(
            (
                "Choose",
                "Each variable's stone leaves north for true or west for false. It cannot do both.",
            ),
            per_value(plan, |variable, value| plan.signal(variable, usize::from(!value))),
        ),
        Phase::new(
            (
                "Compute",
                "Signals run along the lanes and through the gates. The last gate takes the key \
                  only if every clause has a true literal.",
            ),
            circuit.clone(),
        ),
        Phase::new(
            (
                "Unzip the middle wall",
                "The middle wall reads the same in both directions from the key, so it pairs off \
                  outward.",
            ),
            walls.unzip_middle(),
        )
        .routine(),
        Phase::new(
            (
                "Unzip the other walls",
                "Each vertical wall has lost its middle stone and pairs off in the same way. That \
                  leaves the horizontal walls in mirrored pieces.",
            ),
            walls.unzip_vertical().chain(walls.unzip_horizontal()),
        )
        .routine(),
        Phase::new(
            (
                "Clean up",
                "Each auxiliary stone sends the signal that its variable did not. Every gadget \
                  has then had all its inputs, and is gone.",
            ),
            [
                per_value(plan, |variable, value| plan.auxiliary_signal(variable, value.into())),
                circuit,
            ]
            .concat(),
        )
        .routine(),
    ]
}

/// A step for each value of each variable, true first.
fn per_value(plan: &Plan, attempt: impl Fn(&Gadget, bool) -> Move) -> Vec<Step> {
    let cases = plan.variables.iter().cartesian_product([true, false]);
    let step = |(&(var, index), value): (&(Var, usize), bool)| Step {
        attempt: attempt(&plan.gadgets[index], value),
        // A variable that only stands in is none of the formula's, so nobody can set it.
        when: (plan.origin == Origin::Given).then(|| var.lit(value)),
    };
    cases.map(step).collect()
}
