//! Ctrl-C and `kill`: end a search with its best answer, or remove the half-written file and exit.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use boxoff::Deadline;
use tempfile::NamedTempFile;

struct State {
    search: Option<Deadline>,
    draft: Option<PathBuf>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { search: None, draft: None });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the next interrupt cancel `deadline` instead of ending the command.
pub fn cancels(deadline: &Deadline) {
    state().search = Some(deadline.clone());
}

/// A new file in `folder` that is removed when it is dropped or the command is interrupted.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut state = state();
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(".boxoff-").make_in(folder, create)?;
    state.draft = Some(draft.path().into());
    Ok(draft)
}

/// Starts to handle signals. Where that fails, they keep their usual effect.
pub fn listen() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

        // Catching SIGXFSZ turns a file size limit into an ordinary failed write.
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])
        else {
            return;
        };
        std::thread::spawn(move || {
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let mut state = state();
                if let Some(search) = state.search.take() {
                    search.cancel();
                    continue;
                }
                // The draft may have been renamed already, and the process ends either way.
                let _ = state.draft.take().map(std::fs::remove_file);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}
