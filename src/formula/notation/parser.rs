//! From tokens to a circuit, by operator precedence. Stacks take the place of recursion.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Gate, Signal};
use super::token::{self, Connective, Token};
use crate::formula::{Formula, Var};
use crate::text::{self, Line};
use crate::{Diagnostic, ErrorKind, Limit};

/// How many brackets may be open at once.
pub(super) const MAX_NESTING: usize = 1000;

/// A token in its line.
#[derive(Clone, Copy)]
struct Place<'a> {
    token: Token,
    text: &'a [u8],
    line: Line<'a>,
}

impl Place<'_> {
    fn blame(self, cause: &str) -> Diagnostic {
        self.line.blame(self.text, format!("{} {cause}", text::quoted(self.text)))
    }
}

/// What waits for the operand to its right.
#[derive(Clone, Copy)]
enum Pending {
    Not,
    Binary(Connective),
    Bracket,
}

#[derive(Default)]
pub(super) struct Parser<'a> {
    circuit: Circuit,
    inputs: FxHashMap<String, Signal>,
    names: BTreeMap<Var, Box<str>>,
    operands: Vec<Signal>,
    pending: Vec<Pending>,
    brackets: Vec<Place<'a>>,
    last: Option<Place<'a>>,
}

impl<'a> Parser<'a> {
    /// Reads `part`, which must be a slice of `line`.
    pub fn read(&mut self, line: Line<'a>, part: &'a [u8]) -> Result<(), Diagnostic> {
        for (token, text) in token::tokens(part) {
            if let Some(cause) = token::refusal(token, text) {
                return Err(line.blame(text, cause));
            }
            let place = Place { token, text, line };
            self.join(place)?;
            self.take(place)?;
            self.last = Some(place);
        }
        Ok(())
    }

    /// The formula, or `None` if nothing was read.
    pub fn finish(mut self) -> Result<Option<Formula>, Diagnostic> {
        if let Some(last) = self.last.filter(|last| !ends_operand(last.token)) {
            return Err(last.blame("needs a variable or a formula after it"));
        }
        if let Some(bracket) = self.brackets.last() {
            return Err(bracket.blame("is never closed"));
        }
        self.apply(|_| true);
        Ok(self.operands.pop().map(|root| {
            let mut formula = self.circuit.to_cnf(root, self.names.len());
            formula.names = self.names;
            formula
        }))
    }

    /// Checks that `next` may follow the last token, and supplies an "and" that is not written.
    fn join(&mut self, next: Place<'a>) -> Result<(), Diagnostic> {
        let needs_operand = matches!(next.token, Token::Binary(_) | Token::Close(_));
        match self.last.filter(|last| ends_operand(last.token)) {
            None if needs_operand => {
                return Err(next.blame("needs a variable or a formula before it"));
            }
            Some(last) if !needs_operand => {
                if last.line.number < next.line.number && self.brackets.is_empty() {
                    self.connective(Connective::Break);
                } else if matches!(last.token, Token::Close(b')' | b']')) {
                    self.connective(Connective::And);
                } else {
                    return Err(next.blame("needs an operator before it, such as & or |"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, place: Place<'a>) -> Result<(), Diagnostic> {
        match place.token {
            Token::Name | Token::BarredName => {
                let input = self.input(&token::name(place.text));
                self.operands.push(if place.token == Token::Name { input } else { !input });
            }
            Token::Constant(value) => {
                let truth = self.circuit.add(Gate::True);
                self.operands.push(if value { truth } else { !truth });
            }
            Token::Not => self.pending.push(Pending::Not),
            Token::Binary(connective) => self.connective(connective),
            Token::Open(_) if self.brackets.len() == MAX_NESTING => {
                let cause = format!("is nested too deeply: the limit is {MAX_NESTING} brackets");
                return Err(place.blame(&cause).of_kind(ErrorKind::TooLarge(Limit::Nesting)));
            }
            Token::Open(_) => {
                self.brackets.push(place);
                self.pending.push(Pending::Bracket);
            }
            Token::Close(closing) => {
                let open = self.brackets.pop().ok_or_else(|| place.blame("closes no bracket"))?;
                if open.token != Token::Open(closing) {
                    return Err(place.blame(&format!("cannot close {}", text::quoted(open.text))));
                }
                self.apply(|_| true);
                self.pending.pop();
            }
            Token::Layout | Token::Ambiguous(_) | Token::Unknown => {}
        }
        Ok(())
    }

    /// The variable of this name. As in LaTeX, `x_1` is `x_{1}`.
    fn input(&mut self, name: &str) -> Signal {
        *self.inputs.entry(name.replace(['{', '}', ' '], "")).or_insert_with(|| {
            let var = Var::from_index(self.names.len());
            self.names.insert(var, name.into());
            self.circuit.add(Gate::Input(var))
        })
    }

    /// Arrows group to the right, and the others to the left.
    fn connective(&mut self, next: Connective) {
        let is_arrow = matches!(next, Connective::Implies | Connective::Iff);
        self.apply(|earlier| earlier > next || (earlier == next && !is_arrow));
        self.pending.push(Pending::Binary(next));
    }

    /// Applies pending operators, back to a bracket or to a connective that is not `due`.
    fn apply(&mut self, due: impl Fn(Connective) -> bool) {
        while let Some(&pending) = self.pending.last() {
            match (pending, &mut self.operands[..]) {
                (Pending::Not, [.., a]) => *a = !*a,
                (Pending::Binary(connective), [.., a, b]) if due(connective) => {
                    *a = self.circuit.connect(*a, connective, *b);
                    self.operands.pop();
                }
                _ => break,
            }
            self.pending.pop();
        }
    }
}

fn ends_operand(token: Token) -> bool {
    matches!(token, Token::Name | Token::BarredName | Token::Constant(_) | Token::Close(_))
}
