//! A construction from outside the library, cross-checked on random formulas and then drawn.
//!
//! It is the queue construction at its plainest: three colors, and words that count in unary. It
//! supplies nothing but the board, so the solver judges both sides.

use std::error::Error;

use boxoff::Deadline;
use boxoff::formula::Formula;
use boxoff::game::{Board, Cell, Color, Stone};
use boxoff::reduce::{Layout, Reducer, Reduction};
use boxoff::render::{self, Options, Subject};
use boxoff::verify::cross_check_with;

/// The construction.
#[derive(Debug)]
pub struct Unary;

/// The word for a clause or variable: `RB`, `RGRBGB`, `RGRGRBGBGB` and so on.
fn word(number: usize) -> Vec<Color> {
    let text = "RG".repeat(number) + "RB" + &"GB".repeat(number);
    text.chars().filter_map(Color::from_letter).collect()
}

impl Reducer for Unary {
    fn lay_out(&self, formula: &Formula) -> boxoff::Result<Box<dyn Layout>> {
        if formula.clauses().any(<[_]>::is_empty) {
            return Ok(Box::new("RB".parse::<Board>()?));
        }
        // Clauses are numbered from 0, and variables after them.
        let (clauses, variables) = (formula.clauses().len(), formula.variables());
        let lids = clauses..clauses + variables.len();

        // Each literal's lid and tokens, with their rows: the lid lies below its tokens.
        let mut pieces = Vec::new();
        for (lid, var) in lids.clone().zip(variables) {
            for lit in [var.lit(true), var.lit(false)] {
                let mut tokens = Vec::new();
                for (number, clause) in formula.clauses().enumerate() {
                    tokens.extend(clause.iter().filter(|&&it| it == lit).map(|_| number));
                }
                let top = pieces.len();
                pieces.push((lid, top + tokens.len()));
                pieces.extend(tokens.into_iter().zip(top..));
            }
        }
        let leftovers = formula.clauses().zip(0..).flat_map(|(it, at)| vec![at; it.len() - 1]);
        let requests = lids.clone().chain(0..clauses).chain(lids).chain(leftovers);

        // The stock reads leftward from the middle, and the queue rightward.
        let queue: Vec<Color> = requests.flat_map(word).collect();
        let (middle, bottom) = (queue.len() as u32, pieces.len() as u32);
        let stock = pieces
            .iter()
            .flat_map(|&(number, y)| word(number).into_iter().map(move |it| (it, y as u32)));
        let stock =
            stock.zip((0..middle).rev()).map(|((it, y), x)| Stone::new(Cell::new(x, y), it));
        let queue = queue.iter().zip(middle..).map(|(&it, x)| Stone::new(Cell::new(x, bottom), it));
        Ok(Box::new(Board::new(2 * middle, bottom + 1, stock.chain(queue))?))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for seed in 0..100 {
        let (formula, report) = cross_check_with(&Unary, seed, &Deadline::never())?;
        if report.agrees() != Some(true) {
            return Err(format!("{report}\n{formula}").into());
        }
    }
    eprintln!("100 random formulas agree with their boards");
    let reduction = Reduction::new(&Unary, "1 0".parse()?)?;
    Ok(render::svg(Subject::Formula(&reduction), &Options::default(), std::io::stdout())?)
}
