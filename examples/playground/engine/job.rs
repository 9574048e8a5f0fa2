//! What the engine can be asked. `engine.js` declares the same requests and their replies.

use boxoff::formula::{Answer, Lit};
use boxoff::game::{Board, Move, MoveReader, Referee, write_moves};
use boxoff::reduce::Construction;
use boxoff::render::{self, MoveStyle};
use boxoff::solve::{self, Outcome, Share};
use boxoff::{Deadline, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::source::{DealSource, Made, Source};

/// How many deals a difficulty chooses among.
const CANDIDATES: u64 = 24;
/// How many random games rate a board. One with more stones than the largest standard deal gets a
/// tenth of them.
const GAMES: u32 = 1000;
const STANDARD_STONES: usize = 15 * 12;

/// `moves` is a moves file, which leads to the position in question.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Job {
    /// The list of constructions.
    Constructions,
    /// The page of a board, with the warnings about its source and how random play fares on it.
    Page { source: Source },
    /// A board's file.
    Board { source: Source },
    /// A position's picture.
    Svg { source: Source, moves: String },
    /// Whether a position can be cleared, from the rules alone.
    Solve { source: Source, moves: String },
    /// An assignment that satisfies a formula and has these literals true, if there is one.
    Model { source: Source, values: Vec<i32> },
    /// The seed, from the deal's own on, of a board of this difficulty.
    Seed { source: DealSource, difficulty: Difficulty },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Job {
    pub fn run(self) -> Result<Value> {
        Ok(match self {
            Self::Constructions => (Construction::ALL.iter())
                .map(|it| json!({"name": it.name(), "about": it.summary(), "colors": it.colors()}))
                .collect(),
            Self::Page { source } => page(&source.make()?)?,
            Self::Board { source } => {
                let Made { board, format, .. } = source.make()?;
                text(|out| board.write(format, out))?
            }
            Self::Svg { source, moves } => svg(&source.make()?, read_moves(&moves)?)?,
            Self::Solve { source, moves } => solve(&source.make()?.board, read_moves(&moves)?)?,
            Self::Model { source, values } => json!(model(&source.make()?, &values)),
            Self::Seed { source, difficulty } => seed(&source, difficulty)?.to_string().into(),
        })
    }
}

fn page(made: &Made) -> Result<Value> {
    let html = text(|out| render::page(made.subject(), &titled(made), out))?;
    let warnings: Vec<String> = made.warnings.iter().map(|it| it.cause.clone()).collect();
    let rate = if made.reduction.is_none() { rate(&made.board).ok() } else { None };
    Ok(json!({ "html": html, "warnings": warnings, "rate": rate }))
}

fn svg(made: &Made, moves: Vec<Move>) -> Result<Value> {
    let mut options = titled(made);
    if !moves.is_empty() {
        (options.style, options.moves) = (MoveStyle::After(moves.len()), moves);
    }
    text(|out| render::svg(made.subject(), &options, out))
}

fn solve(board: &Board, moves: Vec<Move>) -> Result<Value> {
    Ok(match solve::solve(&Referee::after(board, moves)?.position(), &one_thread()) {
        Outcome::Solvable(rest) => json!({ "moves": text(|out| write_moves(rest, out))? }),
        Outcome::Unsolvable(reason) => json!({ "reason": reason.to_string() }),
        Outcome::Unknown => json!({}),
    })
}

fn model(made: &Made, values: &[i32]) -> Option<Vec<i32>> {
    let mut formula = made.reduction.as_ref()?.formula().clone();
    values.iter().for_each(|&value| formula.push(Lit::from_dimacs(value)));
    let Answer::Satisfiable(model) = formula.solve(&Deadline::never()) else { return None };
    Some(formula.variables().iter().map(|&var| var.lit(model.value(var)).to_dimacs()).collect())
}

/// Ranks some deals by how often random play wins. One that it never wins may have no solution, and
/// so is hard only if it was dealt to have one.
fn seed(source: &DealSource, difficulty: Difficulty) -> Result<u64> {
    let (deal, first) = source.read()?;
    let mut ranked = Vec::new();
    for seed in (0..CANDIDATES).map(|index| first.wrapping_add(index)) {
        // A board too large to be rated has no difficulty.
        let Ok(Share { count, .. }) = rate(&source.board(deal, seed)) else { break };
        ranked.extend((count > 0 || source.solvable).then_some((count, seed)));
    }
    ranked.sort_unstable();
    let chosen = match difficulty {
        Difficulty::Easy => ranked.last(),
        Difficulty::Medium => ranked.get(ranked.len() / 2),
        Difficulty::Hard => ranked.first(),
    };
    Ok(chosen.map_or(first, |&(_, seed)| seed))
}

fn rate(board: &Board) -> Result<Share> {
    let games = if board.len() <= STANDARD_STONES { GAMES } else { GAMES / 10 };
    solve::won_by_random_play(board, games, &one_thread())
}

fn one_thread() -> solve::Options {
    solve::Options::default().with_threads(1)
}

fn titled(made: &Made) -> render::Options {
    let mut options = render::Options::default();
    options.title.clone_from(&made.title);
    options
}

fn read_moves(text: &str) -> Result<Vec<Move>> {
    MoveReader::new(text.as_bytes()).collect()
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Value> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
