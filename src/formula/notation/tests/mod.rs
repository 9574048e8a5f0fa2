mod messages;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::parser::MAX_NESTING;
use super::*;
use crate::formula::{Answer, Assignment, Var};
use crate::{Deadline, ErrorKind, Limit};

/// The clauses on one line, with names for numbers. An extra variable keeps its number.
fn clauses(text: &str) -> String {
    let formula: Formula = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let show = |lit: &crate::formula::Lit| {
        let name = formula.name(lit.var()).map_or(lit.var().to_string(), String::from);
        format!("{}{name}", if lit.is_positive() { "" } else { "-" })
    };
    formula.clauses().map(|clause| format!("({})", clause.iter().map(show).join(" "))).join("")
}

#[test]
fn every_spelling_gives_the_same_clauses() {
    for text in [
        "(x | y) & (x | !y) & (~x | y)",
        "(x||y)&&(x||!y)&&(-x||y)",
        "(x ∨ y)(x ∨ ¬y)(¬x ∨ y)",
        "(x or y) AND (x Or not y) and (NOT x or y)",
        r"$(x \vee y) \wedge (x \vee \bar{y}) \wedge (\bar{x} \vee y)$",
        r"\[ \left(x\lor y\right)\land\,(x \lor \neg y)\land(\overline x \lor y) \]",
        r"[x \/ y] /\ [x \/ ~y] /\ [~x \/ y]",
        "x | y # first\r\n\r\n\tx | !y\r\nx -> y",
        "x | y\n!x –> !y\nx 🡪 y\n% typed in a word processor",
        r"$\displaystyle \left(x \vee y\right) \wedge (x \lor \neg y) \land (x \supset y)$.",
        r"x \text{ or } y \\[1.5ex] x \lor \text{not } y \\[-x \lor y]",
        r"x \lor y \\ x \lor \neg y. \\ x \to y",
        "\\begin{array}[t]{rl} & (x \\lor y) \\tag{1} \\\\\n\\land & (x \\lor \\bar y) && \\& (x >> y)\n\\end{array}",
        "(x ∨ y) ∧ (x ∨ ¬ ↪\n\n↪ y) ∧ ↪\n\n↪  ¬(x ↛ y)",
        "\u{feff}(x |\n y) &\n(x\u{a0}| !y)\n& (!x\n| y)\n",
    ] {
        assert_eq!(clauses(text), "(x y)(x -y)(-x y)", "{text}");
        assert_eq!(Formula::read(text.as_bytes()).unwrap().warnings, []);
    }
}

/// These conversions are a stored format: `decode` needs the same clauses in every later release.
#[test]
fn the_numbering_and_the_conversion_are_pinned() {
    let formula: Formula = "(z & y) | x2 | (x1 & z)".parse().unwrap();
    assert_eq!(formula.to_string(), "p cnf 6 5\n5 3 6 0\n-5 1 0\n-5 2 0\n-6 4 0\n-6 1 0\n");
    assert_eq!(formula.variables().into_iter().filter(|&var| formula.is_extra(var)).count(), 2);
    for (text, expected) in [
        ("(b | a | b) & (a | !a) & ((b) & a)", "(b a b)(a -a)(b)(a)"),
        ("!a & b | c", "(4 c)(-4 -a)(-4 b)"),
        ("a & b -> c | d", "(-a -b c d)"),
        ("a -> b -> c", "(-a -b c)"),
        ("(a -> b) -> c", "(4 c)(-4 a)(-4 -b)"),
        ("!(a | !!b)", "(-a)(-b)"),
        ("a <-> b", "(-a b)(a -b)"),
        ("!(a <-> b)", "(-a -b)(a b)"),
        ("a -> b <-> c", "(4 c)(-a b -c)(-4 a)(-4 -b)"),
        ("a <-> b <-> c", "(-a 4)(a 5)(-4 -b c)(-4 b -c)(-5 -b -c)(-5 b c)"),
        ("a | b & (c | d & e)", "(a 7)(-6 d)(-6 e)(-7 b)(-7 c 6)"),
        ("(a)(b) | c", "(4 c)(-4 a)(-4 b)"),
        ("(a | false) & (b & a | true) & false", "(a)()"),
        ("true", ""),
        ("a ↛ b", "(a)(-b)"),
        (r"(a \not\Leftrightarrow b) \land \square", "(-a -b)(a b)()"),
    ] {
        assert_eq!(clauses(text), expected, "{text}");
    }
}

#[test]
fn names_are_kept_as_they_are_first_written() {
    assert_eq!(clauses(r"x_{1} | \bar{x}_1 | \bar{x_1} | x1 | X1"), "(x_{1} -x_{1} -x_{1} x1 X1)");
    assert_eq!(
        clauses("p_{1,2} | größe | α₁ | nothing | order"),
        "(p_{1,2} größe α₁ nothing order)"
    );
    assert_eq!(clauses(r"\alpha | !α | \bar{\beta}_1 | \beta_{1} | \Pi"), "(α -α -β_1 β_1 Π)");
    assert_eq!(clauses("été | !e\u{301}te\u{301} | वर्षा"), "(été -été वर्षा)");
    assert_eq!(clauses("rain ∨ ¬ra ↪\n\n↪ in"), "(rain -rain)");
}

#[test]
fn the_text_is_kept_as_a_title() {
    let text = |text: &str| text.parse::<Formula>().unwrap().text().map(String::from);
    assert_eq!(text("My set\n(a  &\tb) -> c # why\n\n!c").unwrap(), "(a & b) -> c, !c");
    assert_eq!(text(&("x | ".repeat(99) + "x")).unwrap(), "x | ".repeat(30) + "…");
    assert_eq!(text("1 0"), None);
    let mut formula: Formula = "a | b".parse().unwrap();
    formula.push([]);
    assert_eq!(formula.text(), None);
}

#[test]
fn dimacs_does_not_claim_its_letters() {
    assert_eq!(clauses("c | d"), "(c d)");
    assert_eq!(clauses("cat or dog\nc\nc and cow"), "(cat dog)(c)(c)(cow)");
    assert_eq!(clauses("p -> q\np"), "(-p q)(p)");
    assert_eq!(clauses("c | d\np cnf 1 1\n1 0"), "(1)");
    assert_eq!(clauses("c | d\n1 0"), "(1)");
    assert_eq!(clauses("cats and dogs\nrain or snow\np cnf 1 1\n1 0"), "(1)");
}

#[test]
fn only_brackets_and_length_are_limited() {
    let nested = |depth| format!("{}x{}", "(y & (x | ".repeat(depth), "))".repeat(depth));
    assert!(nested(MAX_NESTING / 2).parse::<Formula>().is_ok());
    let kind = |text: String| text.parse::<Formula>().unwrap_err().kind();
    assert_eq!(kind(nested(MAX_NESTING)), ErrorKind::TooLarge(Limit::Nesting));
    assert_eq!(kind(format!("x|y#{}", " ".repeat(MAX_BYTES))), ErrorKind::TooLarge(Limit::Formula));
    assert_eq!(clauses(&format!("{}x", "!".repeat(50_001))), "(-x)");
}

#[test]
fn the_conversion_is_linear() {
    for link in ["x <-> ", "x & y | ", "x & y <-> x | y -> "] {
        let formula: Formula = (link.repeat(5000) + "x").parse().unwrap();
        assert!(formula.clauses().flatten().count() < 5000 * 2 * link.len(), "{link}");
    }
}

/// A formula on `v0` to `v3`, and its truth table as bits.
fn random(rng: &mut ChaCha8Rng, depth: u32) -> (String, u16) {
    if depth == 0 || rng.random_range(0..8) == 0 {
        let leaves = [("v0", 0xaaaa), ("v1", 0xcccc), ("v2", 0xf0f0), ("v3", 0xff00), ("true", !0)];
        let (name, table) = leaves[rng.random_range(0..21) / 5];
        return (name.into(), table);
    }
    let ((a, p), (b, q)) = (random(rng, depth - 1), random(rng, depth - 1));
    match rng.random_range(0..5) {
        0 => (format!("!{a}"), !p),
        1 => (format!("({a} & {b})"), p & q),
        2 => (format!("({a} | {b})"), p | q),
        3 => (format!("({a} -> {b})"), !p | q),
        _ => (format!("({a} <-> {b})"), !(p ^ q)),
    }
}

#[test]
fn the_clauses_and_their_completion_agree_with_the_truth_table() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let (text, table) = random(rng, 5);
        let formula: Formula = format!("(v0 | v1 | v2 | v3 | true) & {text}").parse().unwrap();
        for row in 0..16 {
            let lits = (0..4).map(|index| Var::from_index(index).lit(row >> index & 1 == 1));
            let expected = table >> row & 1 == 1;
            let complete = formula.complete(&lits.clone().collect::<Assignment>());
            assert_eq!(formula.falsified_clause(&complete).is_none(), expected, "{text} {row}");
            assert!(complete.literals(&formula).eq(lits.clone()));
            let mut fixed = formula.clone();
            lits.for_each(|lit| fixed.push([lit]));
            assert_eq!(fixed.solve(&Deadline::never()) != Answer::Unsatisfiable, expected);
        }
    }
}
