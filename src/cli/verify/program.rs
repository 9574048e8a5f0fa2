//! An outside reduction: a program that reads DIMACS and writes a board, and perhaps a second that
//! also reads a model and writes moves.

use std::path::Path;
use std::time::Duration;

use boxoff::formula::{Answer, Assignment, Formula};
use boxoff::game::{Board, Move, MoveReader, Size, Stone};
use boxoff::reduce::{Layout, Reducer};
use boxoff::{Deadline, ProgramFault};
use itertools::Itertools;

use super::executable::Executable;
use crate::cli::args::StoneLimit;

/// How long a program may take on one formula, unless `--timeout` says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Program {
    board: Executable,
    witness: Option<Executable>,
    patience: Duration,
    limit: StoneLimit,
}

impl Program {
    pub fn new(path: &Path, witness: Option<&Path>, patience: Duration, limit: StoneLimit) -> Self {
        let executable = |path| Executable::new(path, patience);
        Self { board: executable(path), witness: witness.map(executable), patience, limit }
    }
}

impl Reducer for Program {
    /// The witness runs here too, and not when its moves are wanted. So its failure is an error
    /// like the first program's, and no timeout abandons it while it runs.
    fn lay_out(&self, formula: &Formula) -> boxoff::Result<Box<dyn Layout>> {
        let written = self.board.run(formula)?;
        let board = Board::read_at_most(&written[..], self.limit.max_stones).map_err(|error| {
            self.board.failed(ProgramFault::BadOutput, format_args!("wrote no board: {error}"))
        })?;
        let Some(witness) = &self.witness else { return Ok(Box::new(board.value)) };
        Ok(match formula.solve(&Deadline::after(self.patience)) {
            Answer::Satisfiable(model) => {
                Box::new(Witnessed::new(board.value, witness, formula, &model)?)
            }
            Answer::Unsatisfiable => Box::new(board.value),
            Answer::Unknown => {
                witness.warn("was not run, as varisat found no model in time");
                Box::new(board.value)
            }
        })
    }
}

/// A board, and the moves that a program wrote for one model of its formula.
struct Witnessed {
    board: Board,
    /// The first line that the program was given.
    model: String,
    /// A moves file without a syntax error.
    moves: Vec<u8>,
}

impl Witnessed {
    fn new(
        board: Board,
        program: &Executable,
        formula: &Formula,
        model: &Assignment,
    ) -> boxoff::Result<Self> {
        // The program sees the clauses alone, so to it an extra variable is like any other.
        let extra = formula.variables().into_iter().filter(|&var| formula.is_extra(var));
        let literals = model.literals(formula).chain(extra.map(|var| var.lit(model.value(var))));
        let model = format!("c model {}0", literals.map(|lit| format!("{lit} ")).join(""));

        let moves = program.run(format_args!("{model}\n{formula}"))?;
        let mut reader = MoveReader::new(&moves[..]);
        reader.try_for_each(|step| step.map(drop)).map_err(|error| {
            program.failed(ProgramFault::BadOutput, format_args!("wrote no moves file: {error}"))
        })?;
        for warning in reader.warnings() {
            program.warn(format_args!("wrote more than moves: {warning}"));
        }
        Ok(Self { board, model, moves })
    }
}

impl Layout for Witnessed {
    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        Box::new(self.board.stones())
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn witness(&self, _: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        Some(Box::new(MoveReader::new(&self.moves[..]).flatten()))
    }

    fn witness_place(&self, played: usize) -> Option<String> {
        const SHOWN: usize = 200;
        let mut reader = MoveReader::new(&self.moves[..]);
        let line = reader.nth(played).map(|_| format!("line {}", reader.line()));
        let (place, model) = (line.unwrap_or("the end".into()), &self.model);
        let dots = if model.len() > SHOWN { "..." } else { "" };
        Some(format!("{place} of its output for \"{model:.SHOWN$}{dots}\""))
    }
}
