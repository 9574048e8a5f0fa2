//! The JSON format. Fields that a reader does not know are ignored.

use std::cell::RefCell;
use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{VERSION, too_many, unknown_version};
use crate::game::{Board, Cell, Color, Size, Stone};
use crate::{Diagnostic, Error, Parsed, Result, text};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a board: an object with version, width, height and stones")]
struct File<S> {
    #[serde(deserialize_with = "known_version")]
    version: u64,
    #[serde(deserialize_with = "whole_number")]
    width: u32,
    #[serde(deserialize_with = "whole_number")]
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
    // No layout of a stone takes this many bytes, so a longer file is past the limit.
    let mut input = BufReader::new(input.take(max_stones.saturating_mul(256).max(1 << 24)));
    let file: File<Vec<Entry>> = serde_json::from_reader(&mut input).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.strip_suffix(&format!(" at line {line} column {column}"));
        match cause {
            _ if input.get_ref().limit() == 0 => too_many(max_stones),
            Some(cause) => Diagnostic::at(line as u64, format!("column {column}: {cause}")).into(),
            None => Error::Io(error.into()),
        }
    })?;
    if file.stones.len() as u64 > max_stones {
        return Err(too_many(max_stones));
    }
    let stones = file.stones.into_iter().map(|Entry { cell, color }| Stone::new(cell, color));
    Ok(Parsed { value: Board::new(file.width, file.height, stones)?, warnings: Vec::new() })
}

/// JSON has one kind of number, so `3.0` is as good as `3`.
fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = serde_json::Value::deserialize(deserializer)?.as_f64();
    let whole =
        number.filter(|&number| f64::from(number as u32) == number).map(|number| number as u32);
    whole.ok_or_else(|| D::Error::custom(format!("expected a whole number from 0 to {}", u32::MAX)))
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match whole_number(deserializer)?.into() {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(unknown_version(other))),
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
