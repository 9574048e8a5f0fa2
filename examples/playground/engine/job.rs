//! What the engine can be asked. `engine.js` declares the same requests and their replies.

use boxoff::formula::{Answer, Lit};
use boxoff::game::{Board, Move, MoveReader, Referee, write_moves};
use boxoff::reduce::{Construction, Design};
use boxoff::render::{self, MoveStyle};
use boxoff::solve::{self, Outcome, Share, Survey};
use boxoff::{Deadline, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::source::{DealSource, Made, Source};
use super::words::{Remark, why_lost};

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
    /// Unless the page has a script to play it by, the construction's witness comes with it.
    Model { source: Source, values: Vec<i32>, scripted: bool },
    /// The seed, from the deal's own on, of a board of this difficulty, or why there is none.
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
    pub fn run(self, deadline: Deadline) -> Result<Value> {
        let search = &solve::Options::default().with_threads(1).with_deadline(deadline);
        Ok(match self {
            Self::Constructions => Construction::ALL.iter().copied().map(described).collect(),
            Self::Page { source } => page(&source.make()?, search)?,
            Self::Board { source } => {
                let Made { board, format, .. } = source.make()?;
                text(|out| board.write(format, out))?
            }
            Self::Svg { source, moves } => svg(&source.make()?, read_moves(&moves)?)?,
            Self::Solve { source, moves } => {
                solve(&source.make()?.board, read_moves(&moves)?, search)?
            }
            Self::Model { source, values, scripted } => {
                model(&source.make()?, &values, scripted, &search.deadline)?
            }
            Self::Seed { source, difficulty } => seed(&source, difficulty, search)?,
        })
    }
}

fn described(it: Construction) -> Value {
    let has_gaps = Design::from(it).with_fill(true).is_filled();
    json!({ "name": it.name(), "about": it.summary(), "colors": it.colors(), "hasGaps": has_gaps })
}

fn page(made: &Made, search: &solve::Options) -> Result<Value> {
    let html = text(|out| render::page(made.subject(), &titled(made), out))?;
    let warnings: Vec<Remark> = made.warnings.iter().map(Remark::from).collect();
    let rate = if made.reduction.is_none() { rate(&made.board, search).ok() } else { None };
    Ok(json!({ "html": html, "warnings": warnings, "rate": rate }))
}

fn svg(made: &Made, moves: Vec<Move>) -> Result<Value> {
    let mut options = titled(made);
    if !moves.is_empty() {
        (options.style, options.moves) = (MoveStyle::After(moves.len()), moves);
    }
    text(|out| render::svg(made.subject(), &options, out))
}

fn solve(board: &Board, moves: Vec<Move>, search: &solve::Options) -> Result<Value> {
    Ok(match solve::solve(&Referee::after(board, moves)?.position(), search) {
        Outcome::Solvable(rest) => json!({ "moves": text(|out| write_moves(rest, out))? }),
        Outcome::Unsolvable(reason) => json!({ "reason": why_lost(reason) }),
        Outcome::Unknown => json!({}),
    })
}

fn model(made: &Made, values: &[i32], scripted: bool, deadline: &Deadline) -> Result<Value> {
    let Some(reduction) = &made.reduction else { return Ok(json!({})) };
    let mut formula = reduction.formula().clone();
    values.iter().for_each(|&value| formula.push(Lit::from_dimacs(value)));
    Ok(match formula.solve(deadline) {
        Answer::Satisfiable(model) => {
            let lits = formula.variables().into_iter().map(|var| var.lit(model.value(var)));
            let moves = (!scripted).then(|| reduction.witness(&model).ok()).flatten();
            let witness = moves.map(|moves| text(|out| write_moves(moves, out))).transpose()?;
            json!({ "model": lits.map(Lit::to_dimacs).collect::<Vec<_>>(), "witness": witness })
        }
        Answer::Unsatisfiable => json!({ "isRefuted": true }),
        Answer::Unknown => json!({}),
    })
}

/// Ranks some deals by how often random play wins. One that it never wins may have no solution, and
/// so is hard only if it was dealt to have one.
fn seed(source: &DealSource, difficulty: Difficulty, search: &solve::Options) -> Result<Value> {
    let (deal, first) = source.read()?;
    let mut ranked = Vec::new();
    for seed in (0..CANDIDATES).map(|index| first.wrapping_add(index)) {
        let Ok(Share { count, .. }) = rate(&source.board(deal, seed), search) else {
            let doubt = format!("a deal of more than {} stones has no level", Survey::MAX_CELLS);
            return Ok(json!({ "doubt": doubt }));
        };
        ranked.extend((count > 0 || source.solvable).then_some((count, seed)));
    }
    ranked.sort_unstable();
    let chosen = match difficulty {
        Difficulty::Easy => ranked.last(),
        Difficulty::Medium => ranked.get(ranked.len() / 2),
        Difficulty::Hard => ranked.first(),
    };
    let doubt = format!(
        "random play won none of {CANDIDATES} such deals, so this one has no level, and may be \
         lost from the start; tick Solvable for one that can be won"
    );
    Ok(chosen.map_or(json!({ "doubt": doubt }), |(_, seed)| json!({ "seed": seed.to_string() })))
}

fn rate(board: &Board, search: &solve::Options) -> Result<Share> {
    let games = if board.len() <= STANDARD_STONES { GAMES } else { GAMES / 10 };
    solve::won_by_random_play(board, games, search)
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
