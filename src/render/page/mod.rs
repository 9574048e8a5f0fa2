//! The page: one HTML file with its style, its script and its data inside.
//!
//! The data is JSON, gzipped and in base64, so no text of the user's is ever parsed as markup. The
//! script is the modules of this folder, joined into one. A content security policy forbids every
//! request.

mod data;

use std::io::Write;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;

use self::data::Data;
use super::{MAX_PAGE_FORMULA, MAX_PAGE_STONES, Options};
use crate::game::Board;
use crate::reduce::Reduction;
use crate::{Error, Result};

/// Each module comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("board.js"),
    include_str!("rules.js"),
    include_str!("game.js"),
    include_str!("data.js"),
    include_str!("dom.js"),
    include_str!("circuit.js"),
    include_str!("camera.js"),
    include_str!("pen.js"),
    include_str!("stones.js"),
    include_str!("view.js"),
    include_str!("table.js"),
    include_str!("player.js"),
    include_str!("pointer.js"),
    include_str!("keyboard.js"),
    include_str!("sidebar.js"),
    include_str!("explorer.js"),
    include_str!("main.js"),
];

pub fn board(board: &Board, options: &Options, out: &mut dyn Write) -> Result<()> {
    admit(board.len() as u64)?;
    options.check_moves(board)?;
    write(&Data::of_board(board, options), out)
}

pub fn formula(reduction: &Reduction, options: &Options, out: &mut dyn Write) -> Result<()> {
    let formula = reduction.formula();
    let length: usize = formula.clauses().map(|clause| clause.len() + 1).sum();
    if length > MAX_PAGE_FORMULA {
        return Err(Error::TooLarge(format!(
            "the formula has {length} clauses and literals, and a page lists at most \
             {MAX_PAGE_FORMULA}; reduce it with --construction compact, and render the board alone"
        )));
    }
    admit(reduction.size().stones)?;
    options.model.iter().try_for_each(|model| formula.require_model(model))?;
    let board = reduction.board()?;
    options.check_moves(&board)?;
    write(&Data::of_formula(reduction, &board, options)?, out)
}

fn admit(stones: u64) -> Result<()> {
    if stones <= MAX_PAGE_STONES {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "the board has {stones} stones, and a page holds at most {MAX_PAGE_STONES}; \
         check replays moves on larger ones"
    )))
}

fn write(data: &Data, out: &mut dyn Write) -> Result<()> {
    let markup = include_str!("page.html");
    write!(out, "{markup}<style>\n{}</style>\n", include_str!("page.css"))?;
    write!(out, "<script id=\"data\" type=\"application/gzip\">")?;
    let mut packer =
        GzEncoder::new(EncoderWriter::new(&mut *out, &BASE64_STANDARD), Compression::default());
    packer.write_all(&serde_json::to_vec(data).map_err(std::io::Error::from)?)?;
    packer.finish()?.finish()?;
    writeln!(out, "</script>\n<script type=\"module\">")?;
    // Joined, the modules share one scope, and so have nothing to import.
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if !line.starts_with("import ") {
            writeln!(out, "{line}")?;
        }
    }
    Ok(writeln!(out, "</script>")?)
}
