use super::*;

fn rewritten(model: &str, formula: &str) -> String {
    let mut out = Vec::new();
    let assignment = Assignment::read(model.as_bytes()).unwrap();
    assignment.write(&formula.parse().unwrap(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_solvers_form_is_read() {
    for model in [
        "c 9 seconds\ns SATISFIABLE\nv 1 -2\r\nv 3 0\nc exit 10\n",
        "SAT\n1 -2 3 0\n",
        "Model 2 of 5\n|  5 | 7 |\n3 1",
        "[1, -2, 3]",
        "[\n 1,\n -2,\n 3\n]\n",
        "(3,1)",
        "1 0\n-2 0\n3 0\n",
        "v 1 3 0\ns SATISFIABLE\n",
        "s SATISFIABLE\nv 1 3 0\ns UNSATISFIABLE\n",
    ] {
        assert_eq!(rewritten(model, "p cnf 4 1\n1 0"), "v 1 -2 3 -4 0\n");
    }
}

fn read_for(model: &str, formula: &str) -> Result<(String, String)> {
    let formula = formula.parse()?;
    let Parsed { value, warnings } = Assignment::read_for(model.as_bytes(), Some(&formula))?;
    Ok((value.literals(&formula).join(" "), warnings.iter().join("\n")))
}

#[test]
fn of_several_models_the_first_is_read() {
    for models in [
        "s SATISFIABLE\nv 1 0\ns SATISFIABLE\nv 2 3 0\ns UNSATISFIABLE",
        "v 1 -3 0\nv 2\nv -3 0",
        "[1, -2, -3]\n[-1, 2, 3]",
        "Answer: 1\n1 -2\nAnswer: 2\n3 2",
    ] {
        let (literals, warning) = read_for(models, "a | b | d").unwrap();
        assert_eq!(literals, "1 -2 -3", "{models}");
        assert!(warning.ends_with("only the first is read"), "{models}");
    }
}

#[test]
fn a_model_of_something_else_does_not_pass_in_silence() {
    for bits in ["v 101", "001", "[0, 1, 1]", "1 1 0"] {
        let refusal = read_for(bits, "a | b | d").unwrap_err().to_string();
        assert!(refusal.contains("a bit for each variable"), "{bits}");
    }
    assert_eq!(read_for("1 0", "a | b").unwrap(), ("1 -2".into(), String::new()));
    let (literals, warning) = read_for("v 2 17 18 0", "a | b").unwrap();
    assert_eq!(literals, "-1 2");
    assert!(warning.starts_with("line 1: the formula has no variable 17"));
}

#[test]
fn values_may_be_given_by_name() {
    for model in [
        "p = true\nc = false\nx_{1,2} = true",
        "c p = true\nc c = false\nc x_{1,2} = true",
        "s SATISFIABLE\nrestarts : 1\n\tp=1 # yes\r\nc: F\nx_{1,2}: TRUE",
        "{'c': False, 'p': True,\n x_{1,2}: True}",
        "[c = False, p = True]\nx_{1,2} = True",
    ] {
        let read = read_for(model, "p | c | x_{1,2}").unwrap();
        assert_eq!(read, ("1 -2 3".into(), String::new()), "{model}");
    }
    for (model, literals, warning) in [
        ("a = true\nB = true", "1 -2", "line 2: the formula has no variable \"B\""),
        ("a = true\nb = yes", "1 -2", "line 2: this is no value"),
        ("v 1 -2 0\nc a = true\nc b = true", "1 -2", "line 3: \"b\" has the other value"),
    ] {
        let read = read_for(model, "a | b").unwrap();
        assert!(read.0 == literals && read.1.starts_with(warning), "{read:?}");
    }
    for (model, refusal) in [
        ("a = true\nb = true\na = false", "line 3: \"a\" is both true and false"),
        ("x1 = true", "line 1: the formula has no variable \"x1\""),
    ] {
        assert!(read_for(model, "a | b").unwrap_err().to_string().starts_with(refusal), "{model}");
    }
}

#[test]
fn a_solvers_verdict_can_be_matched() {
    let kind = |text: &str| Assignment::read(text.as_bytes()).unwrap_err().kind();
    assert_eq!(kind("s UNSATISFIABLE"), ErrorKind::SolverSaysUnsatisfiable);
    assert_eq!(kind("INDET"), ErrorKind::SolverGaveUp);
    assert_eq!(kind("v 1 -1"), ErrorKind::Syntax);
}

#[test]
fn a_huge_declared_count_is_not_spelled_out() {
    assert_eq!(rewritten("v 70000000 0", "p cnf 70000000 1\n5 70000000 0"), "v -5 70000000 0\n");
}

#[test]
fn a_file_without_a_model_is_refused() {
    for (text, message) in [
        ("s UNSATISFIABLE\n", "line 1: the solver says unsatisfiable"),
        ("UNSAT\n", "line 1: the solver says unsatisfiable"),
        ("c\ns UNKNOWN\n", "line 2: the solver gave up"),
        ("restarts : 1\nSATISFIABLE\n", "line 2: the file holds no model"),
        ("", "the file holds no model"),
        ("v 1 -1 0", "line 1: variable 1 is both"),
        ("v 1 x2 0", "line 1: \"x2\" is not an integer"),
        ("p cnf 1 1\n1 0", "line 1: this is a formula"),
    ] {
        let refusal = Assignment::read(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{text}: {refusal}");
    }
}
