//! An exercise on one page: the rules, the board, and room for the moves.

use std::io::{self, Write};

use super::canvas::{Align, Canvas, Point, Type, stroke};
use super::grid::{Grid, LETTERED_CELL, all_cells, column_name};
use super::notes::{Columns, Note, Sign};
use super::{HEAD, MARGIN, head};
use crate::game::{Board, Cell, Color, Move, Rect, Size, Stone};
use crate::render::palette::{INK, Look, WIRE};
use crate::render::{Options, words};
use crate::{Limit, Result};

/// 189 by 258 mm, which leaves a printer 10 mm on every side of both A4 and Letter paper.
const UPRIGHT: Point = Point::new(714.0, 975.0);
const SIDEWAYS: Point = Point::new(UPRIGHT.y, UPRIGHT.x);
/// The sizes of a cell: 5 mm at least, and 6.4 mm before the page is rather turned sideways.
const SMALLEST_CELL: f64 = LETTERED_CELL;
pub(super) const EASY_CELL: f64 = 24.0;
const LARGEST_CELL: f64 = 64.0;
/// The room on each side of the board for the names of rows and columns.
pub(super) const GUTTER: f64 = 21.0;
pub(super) const GAP: f64 = 14.0;
/// The height of the rules, and the width of each example beside them.
const RULES: Point = Point::new(112.0, 118.0);
/// The room in which to write one move.
const BLANK: Point = Point::new(110.0, 30.0);

/// The largest cell at which `view` and the names around it fit `room`.
pub(super) fn cell_for(view: Rect, room: Point) -> f64 {
    let fitting = |room: f64, last: u32| (room - 2.0 * GUTTER) / (f64::from(last) + 1.0);
    fitting(room.x, view.max.x).min(fitting(room.y, view.max.y)).floor().min(LARGEST_CELL)
}

/// What is left of a page inside its margins and below its heading.
pub(super) fn body(page: Point) -> Point {
    page.plus(-2.0 * MARGIN, -2.0 * MARGIN - HEAD)
}

fn board_room(page: Point) -> Point {
    body(page).plus(0.0, -RULES.y - GAP)
}

/// The size of the page for this board. Its answer sheet has the same.
pub(super) fn page_for(view: Rect) -> Point {
    let [upright, sideways] = [UPRIGHT, SIDEWAYS].map(|page| cell_for(view, board_room(page)));
    if upright >= sideways.min(EASY_CELL) { UPRIGHT } else { SIDEWAYS }
}

/// Refuses a board whose cells would be too small to play on.
pub fn admit_on_paper(size: Size) -> Result<()> {
    let most = [UPRIGHT, SIDEWAYS].map(board_room).map(|room| {
        [room.x, room.y].map(|length| ((length - 2.0 * GUTTER) / SMALLEST_CELL) as u64)
    });
    if most.iter().any(|&[width, height]| size.width <= width && size.height <= height) {
        return Ok(());
    }
    let [upright, sideways] = most.map(|[width, height]| format!("{width} x {height}"));
    Err(Limit::Picture.exceeded(format!(
        "the board has {} x {} cells, and a sheet of paper holds {upright}, or {sideways} sideways",
        size.width, size.height
    )))
}

pub fn handout(board: &Board, options: &Options, out: &mut dyn Write) -> Result<()> {
    let view = all_cells(board.size());
    let page = page_for(view);
    let (width, grid) = (body(page).x, Grid::new(view, cell_for(view, board_room(page))));
    let top = MARGIN + HEAD + RULES.y + GAP + GUTTER;
    let grid = grid.moved(Point::new(((page.x - grid.corner().x) / 2.0).round(), top));
    let heading = options.title.as_deref().unwrap_or("BoxOff");
    let task = format!("Can you clear this board? It has {}.", words::measurements(board.size()));
    Ok(Canvas::write(out, page, heading, |canvas| {
        head(canvas, heading, &task, width)?;
        rules(canvas, Point::new(MARGIN, MARGIN + HEAD), width)?;
        rule(canvas, &grid)?;
        name_cells(canvas, &grid, true)?;
        board.stones().try_for_each(|stone| pale(canvas, &grid, stone))?;
        blanks(canvas, board.len() / 2, grid.corner().y + GUTTER + GAP, page)
    })?)
}

fn pale(canvas: &mut Canvas<'_>, grid: &Grid, stone: Stone) -> io::Result<()> {
    grid.styled(canvas, stone.cell, &Look::pale(stone.color), &stone.color.to_string())
}

fn rules(canvas: &mut Canvas<'_>, corner: Point, width: f64) -> io::Result<()> {
    let rules = [
        ("Move", "Cross out two stones that have the same letter."),
        (
            "Box",
            "They must be opposite corners of a rectangle that holds no other stone. It may be \
             just one row or column. Crossed-out stones are gone, and block nothing.",
        ),
        ("Goal", "Cross out every stone, or show that it cannot be done."),
    ];
    let room = width - 2.0 * RULES.x;
    let notes = rules
        .into_iter()
        .zip(1..)
        .map(|(rule, at)| Note::of(&rule.into()).signed(Sign::Number(at)));
    Columns::stacked(notes.collect(), room).draw(canvas, corner)?;
    let (from, to) = (Cell::new(0, 0), Cell::new(2, 1));
    for (index, (other, caption)) in [(3, "allowed"), (1, "not allowed")].into_iter().enumerate() {
        let grid = Grid::new(Rect::spanning(from, Cell::new(3, 2)), 23.0);
        let grid = grid.moved(corner.plus(room + index as f64 * RULES.x + 19.0, 2.0));
        rule(canvas, &grid)?;
        grid.move_box(canvas, Move::new(from, to))?;
        let blue = [Cell::new(other, 1), Cell::new(0, 2)].map(|cell| Stone::new(cell, Color::BLUE));
        for stone in [from, to].map(|cell| Stone::new(cell, Color::RED)).into_iter().chain(blue) {
            pale(canvas, &grid, stone)?;
        }
        canvas.text(caption, grid.point(1.5, 3.1), Type::SMALL.aligned(Align::Middle))?;
    }
    Ok(())
}

/// Draws the lines between cells, dark enough for any printer.
pub(super) fn rule(canvas: &mut Canvas<'_>, grid: &Grid) -> io::Result<()> {
    let (Cell { x: right, y: bottom }, far) = (grid.view.max, grid.corner());
    let edge = |index: u32| f64::from(index) - 0.5;
    let down = (0..=right + 1).map(|x| format!("M{}V{}", grid.point(edge(x), -0.5), far.y));
    let across = (0..=bottom + 1).map(|y| format!("M{}H{}", grid.point(-0.5, edge(y)), far.x));
    Grid::lines(canvas, down.chain(across), WIRE, 0.7)
}

/// Names every column above the board and every row to its left, and perhaps again opposite.
pub(super) fn name_cells(canvas: &mut Canvas<'_>, grid: &Grid, twice: bool) -> io::Result<()> {
    let size = (grid.cell * 0.55).min(14.0);
    let style = Type { size, color: INK, ..Type::SMALL.aligned(Align::Middle) };
    let sides = [grid.origin.plus(-12.0, -11.0), grid.corner().plus(12.0, 11.0)];
    for side in sides.into_iter().take(1 + usize::from(twice)) {
        for x in 0..=grid.view.max.x {
            canvas.text(
                &column_name(x),
                Point { y: side.y, ..grid.center(Cell::new(x, 0)) },
                style,
            )?;
        }
        for y in 0..=grid.view.max.y {
            let at = Point { x: side.x, ..grid.center(Cell::new(0, y)) };
            canvas.text(&(y + 1).to_string(), at, style)?;
        }
    }
    Ok(())
}

/// A numbered line for each move, from `top` down, if all of them fit the page.
fn blanks(canvas: &mut Canvas<'_>, moves: usize, top: f64, page: Point) -> io::Result<()> {
    let across = (body(page).x / BLANK.x) as usize;
    if moves == 0 || top + (moves.div_ceil(across) as f64 + 0.8) * BLANK.y > page.y - MARGIN {
        return Ok(());
    }
    let note = Note::new(
        Sign::None,
        "Your moves.",
        "Write each as its two cells. The top left cell is a1.",
    );
    Columns::stacked(vec![note], body(page).x).draw(canvas, Point::new(MARGIN, top))?;
    (0..moves).try_for_each(|index| {
        let (column, row) = ((index % across) as f64, (index / across) as f64);
        let at = Point::new(MARGIN + 20.0 + column * BLANK.x, top + (row + 1.5) * BLANK.y);
        canvas.text(&format!("{}.", index + 1), at, Type::SMALL.aligned(Align::End))?;
        canvas.add(stroke(format!("M{}h{}", at.plus(4.0, 6.0), BLANK.x - 32.0), WIRE, 0.7))
    })
}
