//! Arguments that several commands take.

use std::time::Duration;

use boxoff::Deadline;
use boxoff::reduce::Construction;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// The most stones that a command builds or reads.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct StoneLimit {
    /// Refuse a board with more stones than this
    #[arg(long, value_name = "N", default_value_t = 300_000_000)]
    pub max_stones: u64,
}

/// How long a search may take.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Timeout {
    /// Give up after this many seconds [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Timeout {
    /// Starts the clock.
    pub fn start(self) -> Deadline {
        self.timeout.map_or_else(Deadline::never, Deadline::after)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 60 or 0.5")
}

/// A parser for one of several values, each given with its name and a line of help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl Iterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let (values, names): (Vec<T>, Vec<PossibleValue>) =
        choices.map(|(value, name, help)| (value, PossibleValue::new(name).help(help))).unzip();
    PossibleValuesParser::new(names.clone()).try_map(move |given| {
        let index = names.iter().position(|name| name.matches(&given, true));
        index.map(|index| values[index].clone()).ok_or("no such value")
    })
}

pub fn constructions() -> impl TypedValueParser<Value = Construction> {
    one_of(Construction::ALL.iter().map(|&value| (value, value.name(), value.summary())))
}
