//! Commands that need more memory than they may have.
#![cfg(target_os = "linux")]

use std::fs;

use crate::support::{Folder, finish};

/// Runs a script in which `boxoff` is the command with 60 MB of memory, and expects exit 1.
#[track_caller]
fn starved(folder: &Folder, script: &str) -> String {
    // With one arena, a thread reserves no memory that it does not use.
    let command = r#"boxoff() (ulimit -v 60000; MALLOC_ARENA_MAX=1 exec "$0" "$@")"#;
    let error = finish(folder.shell(&format!("{command}; {script}")), 1).err;
    assert!(error.contains("error: out of memory"), "{error}");
    error
}

#[test]
fn a_board_that_memory_cannot_take_is_an_error_with_advice() {
    let folder = Folder::new();
    folder.write("f.cnf", (1..=200).map(|n| format!("{n} -{} 0\n", n + 1)).collect::<String>());
    let size = folder.run("size f.cnf --colors 2 --fill", 0).out;
    let stones = size.split_whitespace().nth(1).unwrap();
    for command in ["verify f.cnf", "decode f.cnf /dev/null"] {
        let error = starved(&folder, &format!("boxoff {command} --colors 2 --fill"));
        assert!(error.contains(stones) && error.contains("without --fill"), "{error}");
    }
    for command in ["check - /dev/null", "solve - --threads 1"] {
        starved(&folder, &format!(r#""$0" reduce f.cnf --colors 2 --fill | boxoff {command}"#));
    }
}

#[test]
fn so_is_a_formula_that_is_too_long_to_measure() {
    let folder = Folder::new();
    folder.write("long.cnf", format!("p cnf 2 500000\n{}", "1 -2 0\n".repeat(500_000)));
    let error = starved(&folder, "boxoff size long.cnf --construction queue");
    assert!(error.contains("a shorter formula than long.cnf"), "{error}");
}

#[test]
fn a_half_written_file_is_removed_and_the_old_one_stays() {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/page.html", "old");
    folder.write("f.cnf", (1..=3000).map(|n| format!("{n} -{} 0\n", n + 1)).collect::<String>());
    starved(&folder, "boxoff render --formula f.cnf --colors 2 -o out/page.html");
    assert_eq!(folder.read("out/page.html"), "old");
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);
}
