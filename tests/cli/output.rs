//! Nothing is lost when a write goes wrong.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::support::{Folder, finish};

/// A folder with an old result in `out/board`, and a formula whose board takes seconds to write.
fn with_old_board() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/board", "old");
    let clauses: String = (1..=500).map(|var| format!("{var} -{} 0\n", var + 1)).collect();
    folder.write("big.cnf", format!("p cnf 501 500\n{clauses}"));
    folder
}

fn files(folder: &Folder) -> usize {
    fs::read_dir(folder.path("out")).unwrap().count()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = with_old_board();
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        "ulimit -f 8; exec \"$0\" reduce paper.cnf -o out/board",
        env!("CARGO_BIN_EXE_boxoff"),
    ]);
    limited.current_dir(folder.path(""));
    assert!(finish(limited, 1).err.starts_with("error: out/board: "));
    assert_eq!((folder.read("out/board").as_str(), files(&folder)), ("old", 1));
}

#[test]
fn an_interrupt_leaves_the_old_file_and_no_litter() {
    let folder = with_old_board();
    let mut child = folder.command("reduce big.cnf -o out/board").spawn().unwrap();
    while files(&folder) == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!((folder.read("out/board").as_str(), files(&folder)), ("old", 1));
}

#[test]
fn a_missing_folder_is_named() {
    let refusal = Folder::new().run("reduce paper.cnf -o absent/board", 1).err;
    assert_eq!(refusal, "error: absent/board: there is no folder absent\n");
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let folder = with_old_board();
    fs::set_permissions(folder.path("out/board"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out/board", folder.path("link")).unwrap();
    folder.run("reduce paper.cnf -o link", 0);
    assert!(folder.read("out/board").starts_with("boxoff 1") && folder.path("link").is_symlink());
    assert_eq!(fs::metadata(folder.path("out/board")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = with_old_board();
    let mut child = folder
        .command("reduce big.cnf")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    let before = folder.read("paper.cnf");
    assert!(folder.run("reduce paper.cnf -o ./paper.cnf", 2).err.contains("named twice"));
    assert_eq!(folder.read("paper.cnf"), before);
}

#[test]
fn a_bad_destination_is_found_before_the_work() {
    let folder = Folder::new();
    assert!(folder.run("solve unread -o absent/moves", 1).err.contains("there is no folder"));
    assert!(
        folder.run("survey 30x30 --plot absent/plot.svg", 1).err.contains("there is no folder")
    );
    assert!(folder.run("reduce paper.cnf -o .", 1).err.contains("not a file"));
}
