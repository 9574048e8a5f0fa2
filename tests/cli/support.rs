//! A scratch folder in which to run the command.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// A folder that starts with the formulas of `examples/`.
pub struct Folder(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "cnf") {
                fs::copy(&path, folder.0.path().join(path.file_name().unwrap())).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with these space-separated arguments, not yet started.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boxoff"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// A shell script in which `$0` is the command, not yet started.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_boxoff")]).current_dir(self.0.path());
        command
    }

    /// Runs the command and asserts its exit code.
    #[track_caller]
    pub fn run(&self, args: &str, code: i32) -> Run {
        finish(self.command(args), code)
    }

    /// As `run`, with `input` on standard input.
    #[track_caller]
    pub fn pipe(&self, input: &str, args: &str, code: i32) -> Run {
        self.write(".stdin", input);
        let mut command = self.command(args);
        command.stdin(fs::File::open(self.path(".stdin")).unwrap());
        finish(command, code)
    }

    /// Runs another program, or returns `None` if it is not installed. CI must have it.
    pub fn outside(&self, program: &str, args: &str) -> Option<Run> {
        let mut command = Command::new(program);
        match command.args(args.split_whitespace()).current_dir(self.0.path()).output() {
            Ok(output) => Some(output.into()),
            Err(error) => {
                assert!(std::env::var_os("BOXOFF_REQUIRE_SOLVERS").is_none(), "{program}: {error}");
                eprintln!("skipped: {program} is not installed");
                None
            }
        }
    }
}

#[track_caller]
pub fn finish(mut command: Command, code: i32) -> Run {
    let run = Run::from(command.output().unwrap());
    assert_eq!(run.code, code, "{command:?}: {run:?}");
    run
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}
