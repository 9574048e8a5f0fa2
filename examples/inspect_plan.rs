//! The stages of the four-color construction: a circuit, a plan of gadgets, and stones.

use boxoff::formula::Formula;
use boxoff::reduce::paper::{Circuit, Plan};

fn main() -> boxoff::Result<()> {
    let formula: Formula = include_str!("paper.cnf").parse()?;

    let circuit = Circuit::new(&formula);
    let graph = circuit.graph();
    println!("circuit: {} nodes, output {:?}", graph.node_count(), graph[circuit.output()]);

    let plan = Plan::new(&circuit);
    println!("plan: {} x {} containers", plan.columns(), plan.rows());
    for gadget in plan.gadgets() {
        let place = gadget.container();
        println!(
            "  {:?} in color {} at ({}, {})",
            gadget.kind(),
            gadget.color(),
            place.column,
            place.row
        );
    }

    println!("stones: {}, with the key on {}", plan.stones().count(), plan.key());
    Ok(())
}
