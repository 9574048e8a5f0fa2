//! `boxoff completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::exit::{Exit, Outcome};
use super::output::Output;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(boxoff completions bash)
  boxoff completions fish -o ~/.config/fish/completions/boxoff.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Outcome {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "boxoff", &mut script);
        self.output.write(|out| Ok(out.write_all(&script)?))?;
        Ok(Exit::Success)
    }
}
