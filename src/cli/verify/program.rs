//! An outside reduction: a program that reads DIMACS and writes a board.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use boxoff::formula::Formula;
use boxoff::game::Board;
use boxoff::reduce::{Layout, Reducer};
use boxoff::{Error, ProgramFault};
use subprocess::{Exec, Job, Process, Redirection};

use crate::cli::args::StoneLimit;
use crate::cli::{interrupt, output};

/// How long a program may take on one formula, unless `--timeout` says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// The most that a program may write, to both its outputs together.
const MAX_MIB: usize = 256;
/// How much of a failed program's standard error is shown.
const LAST_LINES: usize = 8;

#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    patience: Duration,
    limit: StoneLimit,
}

impl Program {
    /// A bare name means the file of that name here, and failing that a command on the `PATH`.
    pub fn new(path: &Path, patience: Duration, limit: StoneLimit) -> Self {
        let path = if path.is_file() { Path::new(".").join(path) } else { path.into() };
        // The clock cannot count much farther.
        let patience = patience.min(Duration::from_secs(u32::MAX.into()));
        Self { path: path.components().collect(), patience, limit }
    }

    fn failed(&self, fault: ProgramFault, how: impl std::fmt::Display) -> Error {
        Error::Program(fault, format!("the program {} {how}", output::shown(&self.path)))
    }

    fn start(&self, input: String) -> io::Result<Job> {
        let exec = Exec::cmd(&self.path).stdin(input.into_bytes());
        // In a group of its own, it can be stopped together with whatever it starts.
        #[cfg(unix)]
        let exec = subprocess::ExecExt::setpgid(exec);
        exec.stdout(Redirection::Pipe).stderr(Redirection::Pipe).start()
    }

    /// What the job writes to standard output, if it ends well and in time.
    fn finish(&self, job: &mut Job) -> boxoff::Result<Vec<u8>> {
        let timed_out = || {
            let seconds = self.patience.as_secs_f64();
            let how = format!("did not end within {seconds} s; --timeout changes that");
            self.failed(ProgramFault::TimedOut, how)
        };
        let (started, most) = (Instant::now(), MAX_MIB << 20);
        let (out, err) = match job.communicate()?.limit_time(self.patience).limit_size(most).read()
        {
            Err(error) if error.kind() == ErrorKind::TimedOut => return Err(timed_out()),
            read => read?,
        };
        if out.len() + err.len() >= most {
            let how = format!("wrote more than the limit of {MAX_MIB} MiB");
            return Err(self.failed(ProgramFault::Flooded, how));
        }
        let status = job.wait_timeout(self.patience.saturating_sub(started.elapsed()))?;
        match status.ok_or_else(timed_out)? {
            status if status.success() => Ok(out),
            status => {
                let how = format!("failed ({status}){}", last_words(&err));
                Err(self.failed(ProgramFault::Crashed, how))
            }
        }
    }
}

impl Reducer for Program {
    fn lay_out(&self, formula: &Formula) -> boxoff::Result<Box<dyn Layout>> {
        let mut job = self.start(formula.to_string()).map_err(|error| {
            self.failed(ProgramFault::NotStarted, format_args!("cannot be started: {error}"))
        })?;
        let process = job.processes[0].clone();
        interrupt::stops_child(move || kill(&process));
        let written = self.finish(&mut job);
        kill(&job.processes[0]);
        let board = Board::read_at_most(&written?[..], self.limit.max_stones).map_err(|error| {
            self.failed(ProgramFault::BadOutput, format_args!("wrote no board: {error}"))
        })?;
        Ok(Box::new(board.value))
    }
}

/// Does nothing to a process that is known to have ended.
fn kill(process: &Process) {
    #[cfg(unix)]
    let _ = subprocess::unix::ProcessExt::send_signal_group(process, signal_hook::consts::SIGKILL);
    let _ = process.kill();
}

/// The end of what a program wrote to standard error, quoted.
fn last_words(err: &[u8]) -> String {
    let text = String::from_utf8_lossy(&err[err.len().saturating_sub(2000)..]);
    let lines: Vec<_> = text.lines().collect();
    let last = &lines[lines.len().saturating_sub(LAST_LINES)..];
    last.iter().map(|line| format!("\n  | {}", output::shown(Path::new(line)))).collect()
}
