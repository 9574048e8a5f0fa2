//! From tokens to a circuit, by operator precedence. Stacks take the place of recursion.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Gate, Signal};
use super::doubts::Doubts;
use super::place::{Dialect, Gap, Place};
use super::token::{Connective, Token};
use super::{advice, name};
use crate::formula::{Formula, Var};
use crate::{Diagnostic, ErrorKind, Limit, Parsed, text};

/// How many brackets may be open at once.
pub(super) const MAX_NESTING: usize = 1000;
/// How many characters of its text a formula keeps.
const MAX_TYPED: usize = 120;

/// What waits for the operand to its right.
#[derive(Clone, Copy)]
enum Pending {
    Not,
    Binary(Connective),
    Bracket,
}

#[derive(Default)]
pub(super) struct Parser<'a> {
    dialect: Dialect,
    circuit: Circuit,
    /// Each variable's signal and how often it occurs, by its [`name::identity`].
    inputs: FxHashMap<String, (Signal, u32)>,
    names: BTreeMap<Var, Box<str>>,
    operands: Vec<Signal>,
    pending: Vec<Pending>,
    brackets: Vec<Place<'a>>,
    last: Place<'a>,
    doubts: Doubts<'a>,
    typed: Vec<char>,
}

impl<'a> Parser<'a> {
    /// The formula that the tokens spell, or `None` if there are none.
    pub fn read(
        places: impl Iterator<Item = Place<'a>>,
        dialect: Dialect,
    ) -> Result<Option<Parsed<Formula>>, Diagnostic> {
        let mut parser = Self { dialect, ..Self::default() };
        for place in places {
            advice::refusal(place).map_or(Ok(()), Err)?;
            let implied = parser.implied_before(place)?;
            implied.into_iter().for_each(|connective| parser.connective(connective));
            parser.take(place)?;
            parser.doubts.see(place, implied, dialect)?;
            parser.transcribe(place, implied);
            parser.last = place;
        }
        (!parser.typed.is_empty()).then(|| parser.finish()).transpose()
    }

    fn finish(mut self) -> Result<Parsed<Formula>, Diagnostic> {
        if !self.last.token.ends_operand() {
            return Err(advice::no_end(self.last, self.dialect));
        }
        if let Some(bracket) = self.brackets.last() {
            return Err(bracket.blame("is never closed"));
        }
        self.apply(|_| true);
        let Self { inputs, doubts, mut typed, .. } = self;
        let warnings = doubts.finish(|name| inputs[&name::identity(name)].1 as usize).collect();
        if typed.len() > MAX_TYPED {
            typed.splice(MAX_TYPED.., ['…']);
        }
        let mut value = self.circuit.to_cnf(self.operands[0], self.names.len());
        (value.names, value.text) = (self.names, Some(typed.into_iter().collect()));
        Ok(Parsed { value, warnings })
    }

    /// The "and" that is not written before `next`, if any. It fails if `next` cannot come now.
    fn implied_before(&self, next: Place<'a>) -> Result<Option<Connective>, Diagnostic> {
        let needs_operand = matches!(next.token, Token::Binary(_) | Token::Close(_));
        match (self.last.token.ends_operand(), needs_operand) {
            (true, true) | (false, false) => Ok(None),
            (false, true) => Err(advice::no_operand(self.last, next, self.dialect)),
            _ if next.gap == Gap::Row && self.brackets.is_empty() => Ok(Some(Connective::Break)),
            _ if matches!(self.last.token, Token::Close(b')' | b']')) => Ok(Some(Connective::And)),
            _ => Err(advice::no_operator(self.last, next, self.dialect)),
        }
    }

    /// Adds the token to the formula's [text](Formula::text), until that is too long.
    fn transcribe(&mut self, place: Place<'a>, implied: Option<Connective>) {
        let gap = match implied {
            _ if self.typed.len() > MAX_TYPED => return,
            Some(Connective::Break) => ", ",
            _ if self.typed.is_empty() || place.gap == Gap::None => "",
            _ => " ",
        };
        self.typed
            .extend(gap.chars().chain(text::printable(place.text).chars().take(MAX_TYPED + 1)));
    }

    fn take(&mut self, place: Place<'a>) -> Result<(), Diagnostic> {
        match place.token {
            Token::Name | Token::BarredName => {
                let input = self.input(&name::spelled(place.text));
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
            Token::Layout | Token::RowEnd | Token::Ambiguous(_) | Token::Unknown => {}
        }
        Ok(())
    }

    /// The variable of this name.
    fn input(&mut self, name: &str) -> Signal {
        let (signal, uses) = self.inputs.entry(name::identity(name)).or_insert_with(|| {
            let var = Var::from_index(self.names.len());
            self.names.insert(var, name.into());
            (self.circuit.add(Gate::Input(var)), 0)
        });
        *uses += 1;
        *signal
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
