//! Writing results. A file is written beside its target and renamed once it is complete.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use boxoff::Error;

use super::exit::Failure;
use super::{interrupt, progress};

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

/// Where a result goes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Output {
    /// Write to FILE instead of standard output; an existing file is replaced only by a complete one
    #[arg(short = 'o', long = "output", id = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl Output {
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()) }
    }

    fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// Runs `content` on the destination. A closed pipe is no error: see [`pipe_closed`].
    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> boxoff::Result<()>,
    ) -> Result<(), Failure> {
        let written = match self.file() {
            Some(path) => replace(path, content),
            None if io::stdout().is_terminal() => stream(Terminal, content),
            None => stream(io::stdout().lock(), content),
        };
        match (written, self.file()) {
            (Ok(()), _) => Ok(()),
            (Err(Error::Io(error)), _) if error.kind() == ErrorKind::BrokenPipe => {
                PIPE_CLOSED.store(true, Ordering::Relaxed);
                Ok(())
            }
            (Err(Error::Io(error)), Some(path)) => Err(Failure::in_file(path.display(), error)),
            (Err(Error::Io(error)), None) => Err(Failure::in_file("standard output", error)),
            (Err(error), _) => Err(error.into()),
        }
    }

    /// Writes one piece of text and a line break.
    pub fn line(&self, text: impl Display) -> Result<(), Failure> {
        self.write(|out| Ok(writeln!(out, "{text}")?))
    }
}

/// Writes a line to standard output.
pub fn print(text: impl Display) -> Result<(), Failure> {
    Output::default().line(text)
}

/// Writes a summary, warning or error to standard error, unless nobody is listening any more.
pub fn say(text: impl Display) {
    if !pipe_closed() {
        // If standard error is gone too, there is nowhere left to complain.
        let _ = progress::hidden(|| writeln!(io::stderr(), "{text}"));
    }
}

/// Tells a person what was made. Scripts get silence.
pub fn summary(text: impl Display) {
    if io::stderr().is_terminal() {
        say(text);
    }
}

/// Whether the reader of the results has left, so that further work is pointless.
pub fn pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Standard output, when it shares the screen with the progress bars.
struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        progress::hidden(|| io::stdout().flush())
    }
}

fn stream(
    out: impl Write,
    content: impl FnOnce(&mut dyn Write) -> boxoff::Result<()>,
) -> boxoff::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    content(&mut out)?;
    Ok(out.flush()?)
}

fn replace(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> boxoff::Result<()>,
) -> boxoff::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a named pipe must be written to, not replaced.
        return stream(File::options().write(true).open(path)?, content);
    }
    // Follow a symbolic link, so that it stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft = interrupt::draft_in(folder)?;
    stream(draft.as_file(), content)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
        // Some file systems report a full disk only now.
        draft.as_file().sync_data()?;
    }
    draft.persist(path).map_err(io::Error::from)?;
    Ok(())
}

/// A number and its noun: "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
