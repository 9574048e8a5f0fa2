//! An outside reduction: a program that reads DIMACS and writes a board.

use std::path::Path;
use std::time::Duration;

use boxoff::ProgramFault;
use boxoff::formula::Formula;
use boxoff::game::Board;
use boxoff::reduce::{Layout, Reducer};

use super::executable::Executable;
use crate::cli::args::StoneLimit;

/// How long a program may take on one formula, unless `--timeout` says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Program {
    executable: Executable,
    limit: StoneLimit,
}

impl Program {
    pub fn new(path: &Path, patience: Duration, limit: StoneLimit) -> Self {
        Self { executable: Executable::new(path, patience), limit }
    }
}

impl Reducer for Program {
    fn lay_out(&self, formula: &Formula) -> boxoff::Result<Box<dyn Layout>> {
        let written = self.executable.run(formula)?;
        let board = Board::read_at_most(&written[..], self.limit.max_stones).map_err(|error| {
            self.executable.failed(ProgramFault::BadOutput, format_args!("wrote no board: {error}"))
        })?;
        Ok(Box::new(board.value))
    }
}
