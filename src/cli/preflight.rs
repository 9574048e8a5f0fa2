//! Mistakes in file names that must show before the work, which may take hours.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use clap::ArgMatches;
use same_file::Handle;

use super::draft::Draft;
use super::exit::Failure;
use super::input::Input;
use super::target::{Place, Target};

/// The files that the command reads, by their full names. Another hard link to one may be
/// replaced, as that leaves its content alone.
struct Inputs {
    paths: BTreeSet<PathBuf>,
    stdin: Option<Handle>,
}

static INPUTS: OnceLock<Inputs> = OnceLock::new();
static RESERVED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Checks the files that a command's arguments name.
pub fn check(arguments: &ArgMatches) -> Result<(), Failure> {
    let (piped, named): (Vec<&Input>, _) =
        all(arguments).partition(|input: &&Input| input.is_stdin());
    if piped.len() > 1 {
        return Err(Failure::usage("only one file can be standard input"));
    }
    INPUTS.get_or_init(|| Inputs {
        paths: named.iter().filter_map(|input| input.path().canonicalize().ok()).collect(),
        stdin: piped.first().and_then(|_| Handle::stdin().ok()),
    });
    all(arguments).try_for_each(reserve)
}

/// Refuses a target that cannot be written, or that is an input or an earlier target.
///
/// A command calls this itself, before its work, only for names that it makes up.
pub fn reserve(target: &Target) -> Result<(), Failure> {
    let blame = |error| Failure::in_file(target, error);
    let Place::File { path, old } = target.place().map_err(blame)? else { return Ok(()) };
    let is_new = RESERVED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
    if !is_new || is_input(&path) {
        return Err(Failure::usage(format_args!(
            "{target} is named twice, and would be overwritten"
        )));
    }
    Draft::new(&path, old.as_ref()).map(drop).map_err(blame)
}

/// Whether the command reads the regular file with this full name.
pub fn is_input(path: &Path) -> bool {
    let is_at_path = |stdin: &Handle| Handle::from_path(path).is_ok_and(|file| file == *stdin);
    let holds = |inputs: &Inputs| {
        inputs.paths.contains(path) || inputs.stdin.as_ref().is_some_and(is_at_path)
    };
    INPUTS.get().is_some_and(holds)
}

/// Every argument of one type.
fn all<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches) -> impl Iterator<Item = &T> {
    arguments.ids().filter_map(|id| arguments.try_get_many(id.as_str()).ok()?).flatten()
}
