//! The time and memory of whole commands.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

/// What one command took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// Builds the optimized command and returns its path.
pub fn boxoff() -> Result<PathBuf> {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--release", "--bin", "boxoff"]);
    build.args(cfg!(feature = "cadical").then_some("--features=cadical"));
    if !build.current_dir(env!("CARGO_MANIFEST_DIR")).status()?.success() {
        return Err("the command does not build".into());
    }
    let example = env::current_exe()?;
    let target = example.ancestors().nth(3).ok_or("the benchmark must run through cargo")?;
    Ok(target.join("release").join("boxoff"))
}

/// Runs a command that must succeed, and discards its output.
pub fn cost(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} failed: {}", ended.status).into());
    }
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), peak_bytes: ended.rusage.maxrss as f64 })
}
