//! Deals a board, solves it, and prints the moves.
//!
//! `cargo run --release --example solve_deal -- 15x12c6 7`

use std::time::Duration;
use std::{env, io};

use boxoff::Deadline;
use boxoff::game::{Deal, Format, write_moves};
use boxoff::solve::{Options, Outcome, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = env::args().skip(1);
    let deal: Deal = args.next().as_deref().unwrap_or("8x6").parse()?;
    let board = deal.board(args.next().as_deref().unwrap_or("1").parse()?);
    board.write(Format::Grid, io::stdout())?;

    let options = Options::default().with_deadline(Deadline::after(Duration::from_secs(10)));
    match solve(&board, &options) {
        Outcome::Solvable(moves) => write_moves(moves, io::stdout())?,
        Outcome::Unsolvable(reason) => println!("unsolvable: {reason}"),
        Outcome::Unknown => println!("undecided after 10 seconds"),
    }
    Ok(())
}
