//! Mistakes in file names that must show before the work, which may take hours.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use itertools::Itertools;

use super::exit::Failure;
use super::input::Input;

/// Checks the files that a command's arguments name.
pub fn check(arguments: &ArgMatches) -> Result<(), Failure> {
    let inputs = inputs(arguments);
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Failure::usage("only one file can be standard input"));
    }
    let inputs = inputs.iter().filter(|input| !input.is_stdin());
    let mut taken = inputs.filter_map(|input| input.path().canonicalize().ok()).collect_vec();
    for id in ["output", "plot"] {
        let Ok(Some(path)) = arguments.try_get_one::<PathBuf>(id) else { continue };
        if path.as_os_str() == "-" || (path.exists() && !path.is_file() && !path.is_dir()) {
            continue;
        }
        let target = target_of(path).map_err(|cause| Failure::in_file(path.display(), cause))?;
        if taken.contains(&target) {
            return Err(Failure::usage(format_args!(
                "{} is named twice, and would be overwritten",
                path.display()
            )));
        }
        taken.push(target);
    }
    Ok(())
}

fn inputs(arguments: &ArgMatches) -> Vec<&Input> {
    arguments.ids().filter_map(|id| arguments.try_get_many(id.as_str()).ok()?).flatten().collect()
}

/// The full name of a file that may not exist yet.
fn target_of(path: &Path) -> Result<PathBuf, String> {
    let name = path.file_name().filter(|_| !path.is_dir()).ok_or("this is a folder, not a file")?;
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let full = folder.canonicalize().ok().filter(|full| full.is_dir());
    let full = full.ok_or_else(|| format!("there is no folder {}", folder.display()))?;
    Ok(path.canonicalize().unwrap_or_else(|_| full.join(name)))
}
