//! An argument that is the name of a built-in gadget or band, or else a gadget file.

use std::ffi::OsStr;

use boxoff::reduce::paper::GadgetKind;
use boxoff::render::{Band, Subject};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::input::Input;

/// Its parser. A name goes before a file of that name.
#[derive(Clone)]
pub struct NameOrFile;

impl NameOrFile {
    /// What the argument names, unless it is a file.
    pub fn subject(argument: &Input) -> Option<Subject<'static>> {
        let name = argument.path().to_str()?;
        name.parse().map(Subject::Gadget).or_else(|_| name.parse().map(Subject::Band)).ok()
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    let gadgets = GadgetKind::ALL.iter().map(|kind| (kind.name(), kind.summary()));
    let bands = Band::ALL.iter().map(|band| (band.name(), band.summary()));
    gadgets.chain(bands).map(|(name, summary)| PossibleValue::new(name).help(summary))
}

impl TypedValueParser for NameOrFile {
    type Value = Input;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Input, clap::Error> {
        let input = Input::from(value.to_owned());
        let path = input.path();
        let is_file = input.is_stdin() || path.exists() || path.extension().is_some();
        if !is_file && Self::subject(&input).is_none() {
            // It is most likely a mistyped name, for which clap has the better message.
            PossibleValuesParser::new(names()).parse_ref(command, arg, value)?;
        }
        Ok(input)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}
