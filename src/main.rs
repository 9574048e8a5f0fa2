//! The `boxoff` command: arguments, files, progress and exit codes around the library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
