//! The referee and the solver are worth trusting only while they know nothing of a construction,
//! and the checker of evidence only while it knows nothing of a searcher.

use std::fs;
use std::path::Path;

/// Each folder of `src/`, and the folders that it must not name.
const FORBIDDEN: [(&str, &[&str]); 7] = [
    ("game", &["formula", "gadget", "evidence", "solve", "reduce", "verify", "render"]),
    ("formula", &["gadget", "evidence", "solve", "reduce", "verify", "render"]),
    ("gadget", &["evidence", "solve", "reduce", "verify", "render"]),
    ("evidence", &["gadget", "solve", "reduce", "verify", "render"]),
    ("solve", &["gadget", "reduce", "verify", "render"]),
    ("reduce", &["solve", "verify", "render"]),
    ("verify", &["render"]),
];

fn code_below(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| code_below(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

/// Whether a path that starts with `crate::` leads into `module`, alone or in a group.
fn names(code: &str, module: &str) -> bool {
    let starts_with_module = |path: &str| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(module)
    };
    code.split("crate::").skip(1).any(|path| match path.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').any(starts_with_module),
        None => starts_with_module(path),
    })
}

#[test]
fn no_layer_uses_one_below_it() {
    let code =
        |folder: &str| code_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    assert!(names(&code("verify"), "reduce") && names("use crate::{Error, reduce};", "reduce"));
    for (folder, others) in FORBIDDEN {
        let code = code(folder);
        for other in others {
            assert!(!names(&code, other), "src/{folder} uses {other}");
        }
    }
}

#[test]
fn pictures_know_a_construction_only_by_its_labels() {
    let mut code = code_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/render"));
    // A released `Subject` names these two types.
    for path in ["reduce::paper::GadgetKind;", "reduce::compact::labels::Band;"] {
        assert!(code.contains(path));
        code = code.replacen(path, "", 1);
    }
    let is_allowed = |path: &str| path.starts_with("labels::") || path.starts_with("Reduction;");
    for path in code.split("reduce::").skip(1) {
        assert!(is_allowed(path), "src/render uses reduce::{}", path.lines().next().unwrap());
    }
    assert!(!code.contains(".construction()"));
}
