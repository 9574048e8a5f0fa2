//! Gadget files as people write them, and as they get them wrong.

use std::io::{self, Read};

use super::*;
use crate::{ErrorKind, Limit};

/// Version 1, with every kind of line. Every later release must read it.
const STORED: &str = "\
boxoff gadget 1

R . G
B R .

in a a2 west
in b b2 south
in c c1 north
out both a1 north = (a & b) | c
out free c1 east
choice both free
";

#[test]
fn version_1_is_pinned() {
    let gadget: Gadget = STORED.parse().unwrap();
    assert_eq!(gadget.to_string(), STORED);
    assert_eq!(gadget.board, "R.G\nBR.".parse().unwrap());
    assert_eq!(gadget.cells, ["a2", "b2", "c1", "a1", "c1"].map(|cell| cell.parse().unwrap()));
    let due = |output| (0..8).filter(|&came| gadget.spec.is_due(output, came)).collect_vec();
    assert_eq!((due(3), due(4).len()), (vec![3, 4, 5, 6, 7], 8));
    assert_eq!(gadget.spec.selections(), [1 << 3, 1 << 4]);
}

#[test]
fn ordinary_files_read_like_the_clean_one() {
    let utf16 = format!("\u{feff}{STORED}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let (picture, ports) = STORED["boxoff gadget 1\n\n".len()..].split_once("\n\n").unwrap();
    let texts = [
        STORED.replace('\n', "\r\n"),
        STORED.replace('\n', "\r"),
        STORED.replace('\n', " \n\n  "),
        STORED.replace('\n', " # a = west\n"),
        STORED.replace(' ', "\t"),
        STORED.replace(' ', "\u{a0}"),
        STORED.replace("R . G\nB R .", "R.G\nBR_"),
        STORED.replace("R . G\nB R .", "R,,G\nB,R,"),
        STORED
            .replace("in ", "input ")
            .replace("out ", "output ")
            .replace("both free", "both, free"),
        STORED.replace(" = (a & b) | c", "=(c or a) and (c or b)"),
        STORED.replace("(a & b) | c", "¬c → a ∧ b"),
        STORED.to_uppercase(),
        STORED.to_lowercase(),
        STORED.trim_end().into(),
        format!("\u{feff}{STORED}"),
        format!("# in the west\n{STORED}"),
        format!("boxoff gadget 1\n{ports}\n{picture}"),
        STORED.replace("in c c1 north\n", "") + "in c c1 north\nchoice free both\n",
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let read = Gadget::read(&bytes[..]).unwrap_or_else(|it| panic!("{it}\n{bytes:?}"));
        assert_eq!((read.value.to_string(), read.warnings), (STORED.into(), Vec::new()));
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    let read = Gadget::read(format!("BoxOff gadget, from the west\n{STORED}").as_bytes()).unwrap();
    assert_eq!(read.value.to_string(), STORED);
    assert_eq!(read.warnings[0].to_string(), "line 1: skipped as a title");
}

#[test]
fn a_lone_c_or_p_is_an_input() {
    for name in ["c", "p", "v"] {
        let text = file(&format!(" / R / B / / in {name} a2 west / out o a1 south = {name}"));
        assert_eq!(text.parse::<Gadget>().unwrap().to_string(), text);
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (old, new, message) in [
        ("boxoff gadget 1\n", "", "line 2: expected the header \"boxoff gadget 1\""),
        ("gadget 1", "gadget 2", "line 1: format version 2 is unknown"),
        ("B R .", "B R", "line 4: this row is 2 wide"),
        ("B R .", "B * .", "line 4: \"*\" is neither a stone"),
        ("in b", "inn b", "line 7: expected a line that starts with in, out or choice"),
        ("choice both free", "end", "line 11: expected a line that starts with"),
        ("in b b2 south", "in b south", "line 7: expected \"in NAME CELL SIDE\""),
        ("north = (", "north (", "line 9: expected \"out NAME CELL SIDE = FUNCTION\""),
        ("b2 south", "b2 down", "line 7: the side must be north, east, south or west"),
        ("b2 south", "2b south", "line 7: \"2b\" is not a cell"),
        ("b2 south", "b1 south", "line 7: the picture has no stone on b1"),
        ("b2 south", "z9 south", "line 7: the picture has no stone on z9"),
        ("b2 south", "b2 west", "line 7: port a has this lane already"),
        ("b2 south", "b2 south = a", "line 7: an input has no function"),
        ("in b", "in A", "line 7: another port has this name"),
        ("in b", "in or", "line 7: in a function, this word would not be a name"),
        ("in b", "in <b>", "line 7: a name has at most 16"),
        ("| c", "| d", "line 9: no input is named \"d\""),
        ("| c", "| free", "line 9: no input is named \"free\""),
        ("| c", "| !c", "line 9: input c can make this false"),
        ("(a & b) | c", "a & !a", "line 9: this never holds"),
        ("(a & b) | c", "", "line 9: "),
        ("| c", "|", "line 9: "),
        ("both free", "both", "line 11: a choice needs at least two outputs"),
        ("both free", "both a", "line 11: no output has this name"),
        ("R . G\nB R .", "", "line 5: there is no picture"),
        (STORED, "boxoff gadget 1\nin a west", "there is no picture"),
        (STORED, "boxoff gadget 1\nR", "there is no port"),
        (STORED, "# nothing", "the file is empty"),
    ] {
        let error = STORED.replacen(old, new, 1).parse::<Gadget>().unwrap_err();
        assert!(error.to_string().starts_with(message), "{new}: {error}");
        assert_eq!(error.kind(), ErrorKind::Syntax);
    }
}

#[test]
fn a_spec_takes_its_colors_from_the_picture_or_from_its_lines() {
    let drawn: Spec = file(OR).parse().unwrap();
    let bare = file("in w B west / in e b east / out o B south = e | w");
    assert_eq!(bare.parse::<Spec>().unwrap(), drawn);
    assert_eq!(file("in a west").parse::<Spec>().unwrap().ports[0].color, None);
}

#[test]
fn each_limit_is_allowed_and_refused_just_past_it() {
    let ports =
        |kind: &str, count| (1..=count).map(|it| format!("{kind} p{it} a{it} west")).join("/");
    let files: [(&dyn Fn(usize) -> String, usize); 4] = [
        (&|count| format!("{} {}", "R/".repeat(7), ports("in", count)), 6),
        (&|count| format!("{} {}", "R/".repeat(7), ports("out", count)), 6),
        (&|count| format!("R{} / in a a1 west", ".".repeat(count - 1)), 100),
        (&|count| format!("{} {}. / in a a1 west", "RR/".repeat(64), [".", "R"][count - 128]), 128),
    ];
    for (lines, most) in files {
        assert!(file(&lines(most)).parse::<Gadget>().is_ok());
        let error = file(&lines(most + 1)).parse::<Gadget>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge(Limit::Gadget), "{error}");
    }
    let endless = Gadget::read(STORED.as_bytes().chain(io::repeat(b'\n'))).unwrap_err();
    assert_eq!(endless.kind(), ErrorKind::TooLarge(Limit::Gadget));
}

#[test]
fn no_damaged_file_causes_a_panic() {
    for (at, byte) in (0..STORED.len()).cartesian_product(*b"\n #=(Ra1\xff") {
        let mut bytes = STORED.as_bytes().to_vec();
        bytes[at] = byte;
        if let Ok(read) = Gadget::read(&bytes[..]) {
            assert_eq!(read.value.to_string().parse::<Gadget>().unwrap(), read.value);
            assert_ne!(check(&read.value), Check::Undecided);
        }
    }
}
