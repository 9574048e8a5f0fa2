//! The JSON format. Fields that a reader does not know are ignored.

use std::cell::{self, RefCell};
use std::fmt;
use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::de::{DeserializeSeed, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{VERSION, too_many, try_push, unknown_version};
use crate::game::{Board, Cell, Color, Size, Stone};
use crate::{Diagnostic, Error, Limit, Parsed, Result, text};

/// The most bytes from one stone to the next. serde holds a whole string, however long it is.
const MAX_GAP: usize = 1 << 25;

#[derive(Serialize)]
struct File<S> {
    version: u64,
    width: u32,
    height: u32,
    stones: S,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a stone: an object with cell and color")]
struct Entry {
    cell: Cell,
    color: Color,
}

/// A list that is written as it is computed.
struct Streamed<I>(RefCell<I>);

impl<I: Iterator<Item = Entry>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

pub(super) fn write(
    size: Size,
    stones: impl Iterator<Item = Stone>,
    out: &mut impl Write,
) -> io::Result<()> {
    let stones = Streamed(RefCell::new(stones.map(|Stone { cell, color }| Entry { cell, color })));
    let (width, height) = (size.width as u32, size.height as u32);
    let mut out = BufWriter::with_capacity(super::CHUNK, out);
    serde_json::to_writer(&mut out, &File { version: VERSION, width, height, stones })?;
    writeln!(out)?;
    out.flush()
}

pub(super) fn read(input: impl Read, max_stones: u64) -> Result<Parsed<Board>> {
    let limits = Limits { max_stones, room: MAX_GAP.into(), refusal: None.into() };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Metered(input, &limits)));
    let file = json.deserialize_map(&limits).and_then(|file| json.end().map(|()| file));
    let file = file.map_err(|error| limits.refusal.take().unwrap_or_else(|| explain(error)))?;
    Ok(Parsed { value: Board::new(file.width, file.height, file.stones)?, warnings: Vec::new() })
}

fn explain(error: serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    // The message may quote a whole string.
    match error.to_string().strip_suffix(&format!(" at line {line} column {column}")) {
        Some(cause) => Diagnostic::at(line as u64, format!("column {column}: {cause:.200}")).into(),
        None => Error::Io(error.into()),
    }
}

/// Reads the file's object, and stops as soon as it passes a limit.
struct Limits {
    max_stones: u64,
    /// How many more bytes may come before the next stone.
    room: cell::Cell<usize>,
    /// The error that stopped reading, since serde would keep only its text.
    refusal: cell::Cell<Option<Error>>,
}

/// The input, which fails when there is no more [room](Limits::room).
struct Metered<'a, R>(R, &'a Limits);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(input, limits) = self;
        let count = input.read(buffer)?;
        let Some(room) = limits.room.get().checked_sub(count) else {
            let cause =
                format!("a JSON board may go on for at most {} MiB without a stone", MAX_GAP >> 20);
            limits.refusal.set(Some(Limit::Line.exceeded(cause)));
            return Err(io::ErrorKind::FileTooLarge.into());
        };
        limits.room.set(room);
        Ok(count)
    }
}

impl<'de> Visitor<'de> for &Limits {
    type Value = File<Vec<Stone>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board: an object with version, width, height and stones")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut width, mut height, mut stones) = (None, None, None, None);
        while let Some(key) = map.next_key::<String>()? {
            let is_repeated = match &key[..] {
                "version" => version.replace(map.next_value::<Version>()?.0).is_some(),
                "width" => width.replace(map.next_value::<Whole>()?.0).is_some(),
                "height" => height.replace(map.next_value::<Whole>()?.0).is_some(),
                "stones" => stones.replace(map.next_value_seed(Stones(self))?).is_some(),
                _ => map.next_value::<IgnoredAny>().map(|_| false)?,
            };
            if is_repeated {
                return Err(A::Error::custom(format_args!("duplicate field `{key}`")));
            }
        }
        Ok(File {
            version: version.ok_or_else(|| A::Error::missing_field("version"))?,
            width: width.ok_or_else(|| A::Error::missing_field("width"))?,
            height: height.ok_or_else(|| A::Error::missing_field("height"))?,
            stones: stones.ok_or_else(|| A::Error::missing_field("stones"))?,
        })
    }
}

/// Reads the list of stones.
struct Stones<'a>(&'a Limits);

impl<'de> DeserializeSeed<'de> for Stones<'_> {
    type Value = Vec<Stone>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Stone>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Stones<'_> {
    type Value = Vec<Stone>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of stones")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Stone>, A::Error> {
        let (Self(limits), mut stones) = (self, Vec::new());
        while let Some(Entry { cell, color }) = list.next_element()? {
            limits.room.set(MAX_GAP);
            let added = if (stones.len() as u64) < limits.max_stones {
                try_push(&mut stones, Stone::new(cell, color))
            } else {
                Err(too_many(limits.max_stones))
            };
            if let Err(refusal) = added {
                limits.refusal.set(Some(refusal));
                return Err(A::Error::custom("refused"));
            }
        }
        Ok(stones)
    }
}

/// JSON has one kind of number, so `3.0` is as good as `3`.
struct Whole(u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = serde_json::Number::deserialize(deserializer)?.as_f64().unwrap_or(f64::NAN);
        let whole = (f64::from(number as u32) == number).then_some(Self(number as u32));
        whole.ok_or_else(|| {
            D::Error::custom(format!("expected a whole number from 0 to {}", u32::MAX))
        })
    }
}

struct Version(u64);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Whole::deserialize(deserializer)?.0.into() {
            VERSION => Ok(Self(VERSION)),
            other => Err(D::Error::custom(unknown_version(other))),
        }
    }
}

/// A cell is its name.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A color is its letter.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let word = word.trim().as_bytes();
        Self::from_word(word).ok_or_else(|| {
            D::Error::custom(format!(
                "{} is not a color; a color is one letter",
                text::quoted(word)
            ))
        })
    }
}
