//! Nothing is lost when a write goes wrong.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Child, Stdio};

use crate::support::{Folder, finish};

/// A folder with an old result in `out/board`, and a formula whose board takes seconds to write.
pub fn with_old_board() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/board", "old");
    let clauses: String = (1..=500).map(|var| format!("{var} -{} 0\n", var + 1)).collect();
    folder.write("big.cnf", format!("p cnf 501 500\n{clauses}"));
    folder
}

pub fn files(folder: &Folder) -> usize {
    fs::read_dir(folder.path("out")).unwrap().count()
}

/// Starts to replace the old board, and returns once the draft holds something.
pub fn start_writing(folder: &Folder) -> (Child, fs::Metadata) {
    let mut child = folder.command("reduce big.cnf -o out/board").spawn().unwrap();
    loop {
        let entries = fs::read_dir(folder.path("out")).unwrap().map(Result::unwrap);
        let mut drafts = entries.filter(|entry| entry.file_name() != "board");
        if let Some(draft) = drafts.find_map(|entry| entry.metadata().ok().filter(|m| m.len() > 0))
        {
            return (child, draft);
        }
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = with_old_board();
    let limited = folder.shell("ulimit -f 8; exec \"$0\" reduce paper.cnf -o out/board");
    assert!(finish(limited, 1).err.starts_with("error: out/board: "));
    assert_eq!((folder.read("out/board").as_str(), files(&folder)), ("old", 1));
}

#[test]
fn the_draft_of_a_private_file_is_private() {
    let folder = with_old_board();
    set_mode(&folder, "out/board", 0o600);
    let (mut child, draft) = start_writing(&folder);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(draft.mode() & 0o077, 0);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_loses_set_id() {
    let folder = with_old_board();
    // Only root can give the file away.
    let _ = chown(folder.path("out/board"), Some(12_345), Some(23_456));
    set_mode(&folder, "out/board", 0o6755);
    let old = fs::metadata(folder.path("out/board")).unwrap();
    folder.run("size paper.cnf -o out/board", 0);
    let new = fs::metadata(folder.path("out/board")).unwrap();
    assert_eq!((new.uid(), new.gid(), new.mode() & 0o7777), (old.uid(), old.gid(), 0o755));
}

#[test]
fn a_dangling_link_is_followed_and_a_loop_is_refused() {
    let folder = with_old_board();
    symlink("new", folder.path("out/link")).unwrap();
    folder.run("size paper.cnf -o out/link", 0);
    assert!(folder.path("out/link").is_symlink() && folder.read("out/new").starts_with("stones"));
    symlink("loop", folder.path("loop")).unwrap();
    folder.run("size paper.cnf -o loop", 1);
    assert!(folder.path("loop").is_symlink());
}

#[test]
fn a_read_only_file_is_refused_before_the_work() {
    let folder = with_old_board();
    set_mode(&folder, "out/board", 0o444);
    let refusal = folder.run("solve unread -o out/board", 1).err;
    assert_eq!(refusal, "error: out/board: the file is read-only\n");
    assert_eq!(folder.read("out/board"), "old");
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_takes_no_file_is_refused_before_the_work() {
    let refusal = Folder::new().run("solve unread -o /proc/moves", 1).err;
    assert!(refusal.starts_with("error: /proc/moves: cannot create a file in /proc"), "{refusal}");
}

#[test]
fn a_descriptor_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    let deal = folder.run("deal 4x2 --seed 1", 0).out;
    for script in [
        "echo first > log; \"$0\" deal 4x2 --seed 1 -o /dev/stdout >> log; echo last >> log",
        "{ echo first; \"$0\" deal 4x2 --seed 1 -o /dev/stdout; echo last; } > log",
        "{ echo first; \"$0\" deal 4x2 --seed 1 -o /dev/stderr 2>&1; echo last; } > log",
        "echo first > log; \"$0\" deal 4x2 --seed 1 -o /dev/fd/3 3>> log; echo last >> log",
    ] {
        finish(folder.shell(script), 0);
        assert_eq!(folder.read("log"), format!("first\n{deal}last\n"), "{script}");
    }
}

#[test]
fn a_file_name_cannot_forge_a_line() {
    let folder = Folder::new();
    let name = "x\ns FORGED\r\u{1b}[2J";
    let run = |args: &str, code| {
        let mut command = folder.command(args);
        command.arg(name);
        let run = finish(command, code);
        assert!((run.out + &run.err).contains(r"x\ns FORGED\r\u{1b}[2J"), "{args}");
    };
    run("size", 1);
    run("render --gadget or -o", 2);
    folder.write(name, folder.read("paper.cnf"));
    run("verify --construction compact", 0);
    run("verify paper.cnf --evidence", 1);
    folder.write("board", "RR");
    folder.write(name, "");
    run("check board", 3);
}

#[test]
fn bash_completes_a_file_name_with_spaces_whole() {
    let folder = Folder::new();
    folder.write("my model", "");
    folder.run("completions bash -o script", 0);
    for option in ["--model", "-o"] {
        let words = format!("COMP_WORDS=(boxoff solve {option} my); COMP_CWORD=3");
        let call = format!("_boxoff boxoff my {option}; printf '<%s>' \"${{COMPREPLY[@]}}\"");
        folder.write("try", format!("source ./script; {words}; {call}"));
        let Some(run) = folder.outside("bash", "try") else { return };
        assert_eq!(run.out, "<my model>");
    }
}

#[test]
fn a_missing_folder_is_named() {
    let refusal = Folder::new().run("reduce paper.cnf -o absent/board", 1).err;
    assert_eq!(refusal, "error: absent/board: there is no folder absent\n");
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let folder = with_old_board();
    set_mode(&folder, "out/board", 0o640);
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
fn a_file_on_standard_input_is_never_overwritten() {
    let folder = Folder::new();
    let before = folder.read("paper.cnf");
    finish(folder.shell("\"$0\" reduce - -o paper.cnf < paper.cnf"), 2);
    assert_eq!(folder.read("paper.cnf"), before);
}

#[test]
fn evidence_never_overwrites_an_input() {
    let folder = Folder::new();
    let verify = "verify --construction compact --evidence ev contradiction.cnf";
    folder.run(verify, 0);
    for entry in fs::read_dir(folder.path("ev")).unwrap() {
        let name = format!("ev/{}", entry.unwrap().file_name().display());
        folder.write(&name, "p cnf 1 1\n1 0\n");
        assert!(folder.run(&format!("{verify} {name}"), 2).err.contains("named twice"));
        assert_eq!(folder.read(&name), "p cnf 1 1\n1 0\n");
    }
}

#[test]
fn a_bad_destination_is_found_before_the_work() {
    let folder = Folder::new();
    assert!(folder.run("solve unread -o absent/moves", 1).err.contains("there is no folder"));
    assert!(
        folder.run("survey 30x30 --plot absent/plot.svg", 1).err.contains("there is no folder")
    );
    for name in [".", "new/", "new/."] {
        assert!(folder.run(&format!("reduce paper.cnf -o {name}"), 1).err.contains("not a file"));
    }
}
