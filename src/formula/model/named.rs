//! Values by name, such as `rain = true` or `{'rain': True, 'wet': False}`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Diagnostic;
use crate::formula::{Assignment, Formula, Lit, Var};
use crate::text::{self, Line};

/// The values that a file gives by name.
#[derive(Default)]
pub(super) struct Named<'a> {
    /// A name that two variables share stands for neither.
    vars: FxHashMap<&'a [u8], Option<Var>>,
    /// Each value, with the line that first gave it and its name.
    values: FxHashMap<Lit, (u64, &'a [u8])>,
    /// The warning about the first name that the formula lacks, or value that is none.
    pub doubt: Option<Diagnostic>,
}

impl<'a> Named<'a> {
    pub fn of(formula: &'a Formula) -> Self {
        let mut named = Self::default();
        for (&var, name) in &formula.names {
            named.vars.entry(name.as_bytes()).and_modify(|it| *it = None).or_insert(Some(var));
        }
        named
    }

    /// Takes the line's values. Returns whether it has any.
    pub fn line(&mut self, line: Line<'_>) -> bool {
        let text = line.text.trim_ascii();
        // `decode` writes names in comments, and a name may hold a comma.
        let mut whole = [Some(text), text.strip_prefix(b"c ")].into_iter().flatten();
        if whole.any(|item| self.take(item, line.number)) {
            return true;
        }
        if let Some((b"c" | b"C", next)) = line.words().next_tuple()
            && !b"=:".contains(&next[0])
        {
            return false;
        }
        let mut has_values = false;
        let text = text.split(|&byte| byte == b'#').next().unwrap_or_default();
        for item in text.split(|byte| b",;".contains(byte)) {
            has_values |= self.take(item, line.number);
            self.doubt = self.doubt.take().or_else(|| self.doubt_of(line, item));
        }
        has_values
    }

    /// The warning about an item that has a name of the formula or a value, but not both.
    fn doubt_of(&self, line: Line<'_>, item: &[u8]) -> Option<Diagnostic> {
        let (name, word) = split(item)?;
        match (self.look_up(name), truth(word)) {
            (Some(_), None) => Some(line.blame(word, "this is no value; write true or false")),
            // A solver's chatter has lines like `restarts : 1`.
            (None, Some(_)) if !self.values.is_empty() || !word[0].is_ascii_digit() => {
                let name = bare(name)?;
                Some(
                    line.blame(name, format!("the formula has no variable {}", text::quoted(name))),
                )
            }
            _ => None,
        }
    }

    /// The values, if there are any. It fails if a variable has both.
    pub fn assignment(&self) -> Result<Option<Assignment>, Diagnostic> {
        let is_second =
            |lit: Lit| self.values.get(&!lit).is_some_and(|it| *it <= self.values[&lit]);
        self.first(is_second, "is both true and false").map_or(Ok(()), Err)?;
        Ok((!self.values.is_empty()).then(|| self.values.keys().copied().collect()))
    }

    /// A message about the first value that passes `test`.
    pub fn first(&self, test: impl Fn(Lit) -> bool, cause: &str) -> Option<Diagnostic> {
        let (line, name) = self.values.iter().filter(|it| test(*it.0)).map(|it| *it.1).min()?;
        Some(Diagnostic::at(line, format!("{} {cause}", text::quoted(name))))
    }

    /// Takes the item's value, if it is one for a variable of the formula.
    fn take(&mut self, item: &[u8], line: u64) -> bool {
        let Some((name, word)) = split(item) else { return false };
        let Some(((name, var), value)) = self.look_up(name).zip(truth(word)) else { return false };
        self.values.entry(var.lit(value)).or_insert((line, name));
        true
    }

    fn look_up(&self, name: &[u8]) -> Option<(&'a [u8], Var)> {
        let (&name, &var) =
            self.vars.get_key_value(name).or_else(|| self.vars.get_key_value(bare(name)?))?;
        Some((name, var?))
    }
}

/// The two sides of `name = true` or `name: true`.
fn split(item: &[u8]) -> Option<(&[u8], &[u8])> {
    let sign = item.iter().rposition(|byte| b"=:".contains(byte))?;
    Some((item[..sign].trim_ascii(), bare(&item[sign + 1..])?))
}

fn truth(word: &[u8]) -> Option<bool> {
    let is_any = |words: [&str; 3]| words.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    let value = is_any(["true", "t", "1"]);
    (value || is_any(["false", "f", "0"])).then_some(value)
}

/// The text without the spaces, quotes and brackets around it.
fn bare(text: &[u8]) -> Option<&[u8]> {
    let is_inner = |byte: &u8| !b" \t\"'[](){}".contains(byte);
    Some(&text[text.iter().position(is_inner)?..=text.iter().rposition(is_inner)?])
}
