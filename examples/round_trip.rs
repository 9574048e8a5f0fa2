//! A formula becomes a board, an assignment becomes a solution, and the solution is read back.

use std::error::Error;

use boxoff::Deadline;
use boxoff::formula::{Answer, Formula};
use boxoff::reduce::Construction;

fn main() -> Result<(), Box<dyn Error>> {
    let formula: Formula = include_str!("paper.cnf").parse()?;
    let Answer::Satisfiable(assignment) = formula.solve(&Deadline::never()) else {
        return Err("the example should be satisfiable".into());
    };
    for construction in Construction::ALL {
        let reduction = construction.reduce(formula.clone());
        let board = reduction.board()?;
        let solution: Vec<_> = reduction.witness(&assignment)?.collect();
        board.check(solution.iter().copied())?;
        println!("{construction}: {} stones, cleared from {} on", board.len(), solution[0]);
        reduction.decode(solution)?.write(&formula, std::io::stdout())?;
    }
    Ok(())
}
