use super::*;
use crate::Error;

const CLEAN: &str = "p cnf 3 2\n1 -2 0\n2 3 0\n";

#[test]
fn ordinary_forms_read_as_the_clean_file() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let forms: [(&str, &[u8]); 10] = [
        ("trailer", b"p cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n"),
        ("free line breaks", b"p cnf 3 2\n1\n-2\n\n0 2 3\n0"),
        ("comments", b"c\ncomment 0\np cnf 3 2 c 4\n1 c 7 0\n-2 0 c 5 0\n# 6 0\n2 3 0\n"),
        ("Latin-1", b"c d\xe9j\xe0\np cnf 3 2\n1 -2 0\n2 3 0\n"),
        ("tabs", b" p\tcnf  3 2 \n\t1\t-2 0\n+2 03 0\t\n"),
        ("CRLF", b"c\r\np cnf 3 2\r\n1 -2 0\r\n2 3 0\r\n"),
        ("CR", b"c\rp cnf 3 2\r1 -2 0\r2 3 0\r"),
        ("capitals", b"C x\nP CNF 3 2\n1 -2 0\n2 3 0\n"),
        ("UTF-8 mark", b"\xef\xbb\xbfp cnf 3 2\n1 -2 0\n2 3 0\n"),
        ("UTF-16", &utf16),
    ];
    for (name, bytes) in forms {
        let parsed = Formula::read(bytes).unwrap();
        assert_eq!(parsed.value.to_string(), CLEAN, "{name}");
        assert_eq!(parsed.warnings, [], "{name}");
    }
}

#[test]
fn what_has_one_reading_gets_a_warning() {
    for (text, warning) in [
        ("p cnf 3 1\n1 -2 0\n2 3 0", "line 1: the header declares 1 clauses, found 2"),
        ("p cnf 3 9\n1 -2 0\n2 3 0", "line 1: the header declares 9 clauses, found 2"),
        (
            "p cnf 2 2\n1 -2 0\n2 3 0",
            "line 3: the header declares 2 variables, but this line uses 3",
        ),
        ("p cnf 3 2\n1 -2 0\n2 3", "line 3: the last clause has no terminating 0"),
        ("1 -2 0\n2 3 0", "there is no \"p cnf\" header"),
        ("2 small clauses\np cnf 3 2\n1 -2 0\n2 3 0", "line 1: skipped as a title"),
    ] {
        let parsed = Formula::read(text.as_bytes()).unwrap();
        assert_eq!(parsed.value.to_string(), CLEAN);
        assert_eq!(parsed.warnings.iter().map(|w| w.to_string()).collect::<Vec<_>>(), [warning]);
    }
}

#[test]
fn what_has_two_readings_is_refused() {
    for (text, line, cause) in [
        ("", None, "empty"),
        ("c only a comment\n", None, "empty"),
        ("c\nc this & that\nc\n", None, "empty"),
        ("%\np cnf 1 1\n1 0", Some(1), "before it has begun"),
        (&"\0".repeat(40), Some(1), "NUL"),
        ("p cnf 3 2\n", Some(1), "cut off"),
        ("p cnf 3 4\n1 0\n2 3", Some(3), "only 2 of 4"),
        ("1 0\n2 3", Some(2), "cut off"),
        ("p cnf 3 2\n1 -2\n2 3\n", Some(2), "no clause ends in 0"),
        ("p cnf 1 1\n1 0\np cnf 1 1\n", Some(3), "second header"),
        ("1 0\np cnf 1 1\n", Some(2), "after the first clause"),
        ("p cnf 3\n1 0", Some(1), "expected the header"),
        ("p cnf -3 1\n1 0", Some(1), "not a count"),
        ("p cnf 1 1\n1 -0", Some(2), "-0"),
        ("p cnf 1 1\n2147483648 0", Some(2), "too large"),
        ("p cnf 1 1\n1.5 0", Some(2), "not an integer"),
        ("p cnf 1 1\n\u{2013}1 0", Some(2), "U+2013"),
        ("some words\n1 0", Some(1), "not an integer"),
        ("p wcnf 1 1 5\n5 1 0", Some(1), "weighted"),
        ("3 1 0\nh -1 0", Some(2), "weighted"),
        ("p cnf 2 1\nx 1 2 0", Some(2), "XOR"),
        ("p inccnf\n1 0", Some(1), "incremental"),
        ("p cnf 1 1\na 1 0\n1 0", Some(2), "QDIMACS"),
        ("p edge 2 1\ne 1 2", Some(1), "graph"),
        ("p cnf 2 2\n(x|y)&(~x)", Some(2), "either DIMACS or textbook"),
        ("(set-logic QF_UF)\n(check-sat)", Some(1), "SMT-LIB"),
    ] {
        let Err(Error::Syntax(fault)) = text.parse::<Formula>() else {
            panic!("{text:?} was read")
        };
        assert!(fault.line == line && fault.cause.contains(cause), "{text:?}: {fault}");
    }
}

#[test]
fn names_are_read_and_written_as_comments_above_the_header() {
    let names = "c varname 1 p_{1,2}\nc varname 3 <b> is\u{fffd}wet\n";
    let odd = "c varname 1 again\nc varname 4 unused\nc varname x y\nc varname 2\n";
    let formula: Formula =
        [&names.replace('\u{fffd}', "\x1b"), CLEAN, odd].concat().parse().unwrap();
    assert_eq!(formula, CLEAN.parse().unwrap());
    let mut written = Vec::new();
    formula.write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), [names, CLEAN].concat());
}

#[test]
fn the_smallest_and_the_sparsest_formulas_are_read() {
    assert_eq!("0".parse::<Formula>().unwrap(), Formula::of(&[&[]]));
    assert_eq!("p cnf 0 0".parse::<Formula>().unwrap(), Formula::default());
    let sparse: Formula = "p cnf 2147483647 1\n-2147483647 0".parse().unwrap();
    assert_eq!(sparse, Formula::of(&[&[-i32::MAX]]));
}
