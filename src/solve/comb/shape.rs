//! Finding a combed board, in any orientation and any two colors.
//!
//! Its stones fill the same columns of two rows. The *ballast* is all blue, the *comb* after it is
//! checkered, and the *stock* after that has at least two blues fewer than the comb.

use itertools::Itertools;

use crate::game::{Board, Cell, Color, Stone};

/// The way in which the two rows of a combed board run.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// Where a cell appears once the rows run across, and back again.
    fn turn(self, cell: Cell) -> Cell {
        match self {
            Self::Across => cell,
            Self::Down => Cell::new(cell.y, cell.x),
        }
    }
}

/// The pairs of colors that may form a combed board by themselves.
///
/// Both lie in the same two rows, and the first other color that shares a column with either is its
/// partner. So a color is in at most one pair, and an ordinary deal is ruled out in one pass.
pub(super) fn color_pairs(board: &Board, axis: Axis) -> Vec<[Color; 2]> {
    let mut rows: [Vec<u32>; Color::COUNT] = Default::default();
    for Stone { cell, color } in board.stones() {
        let (rows, row) = (&mut rows[color.index()], axis.turn(cell).y);
        if rows.len() <= 2 && !rows.contains(&row) {
            rows.push(row);
        }
    }
    if rows.iter().filter(|rows| rows.len() == 2).count() < 2 {
        return Vec::new();
    }
    let mut partners = [None; Color::COUNT];
    for Stone { cell, color } in board.stones() {
        if let (&[a, b], None) = (&rows[color.index()][..], partners[color.index()]) {
            let Cell { x, y } = axis.turn(cell);
            let opposite = axis.turn(Cell::new(x, if y == a { b } else { a }));
            partners[color.index()] = board.get(opposite).filter(|&other| other != color);
        }
    }
    let pair = |color: Color| {
        let partner = partners[color.index()]?;
        (color < partner && partners[partner.index()] == Some(color)).then_some([color, partner])
    };
    Color::PALETTE.into_iter().filter_map(pair).collect()
}

/// What the check needs to know of a combed board.
pub(super) struct Combed {
    /// The comb's first top stone and its last bottom stone. Both are blue.
    pub ends: [Cell; 2],
    /// For each column of the stock, whether its top and its bottom stone are blue.
    pub stock: Vec<[bool; 2]>,
}

impl Combed {
    /// Each way in which a board of two colors is combed: from either end, with either row on top.
    pub fn find(board: &Board, axis: Axis) -> Vec<Self> {
        let (mut columns, mut found) = (columns(board, axis).unwrap_or_default(), Vec::new());
        for turn in 0..4 {
            found.extend(Self::read(&columns));
            match turn % 2 {
                0 => columns.reverse(),
                _ => columns.iter_mut().for_each(|column| column.reverse()),
            }
        }
        found
    }

    /// Takes as much ballast as there is, and then as much comb.
    fn read(columns: &[[Stone; 2]]) -> Option<Self> {
        let blue = columns.first()?[0].color;
        let blues = |column: &[Stone; 2]| column.map(|stone| stone.color == blue);
        let ballast = columns.iter().take_while(|column| blues(column) == [true, true]).count();
        let columns = &columns[ballast..];
        let is_checkered =
            |two: &&[[Stone; 2]]| two.iter().map(blues).eq([[true, false], [false, true]]);
        let (comb, stock) =
            columns.split_at(2 * columns.chunks(2).take_while(is_checkered).count());
        let ends = [comb.first()?[0].cell, comb.last()?[1].cell];
        let fetches = stock.iter().flatten().filter(|stone| stone.color == blue).count();
        (fetches + 2 <= comb.len()).then(|| Self { ends, stock: stock.iter().map(blues).collect() })
    }
}

/// The columns in order, if the stones fill the same ones of two rows.
fn columns(board: &Board, axis: Axis) -> Option<Vec<[Stone; 2]>> {
    let at = move |stone: &Stone| axis.turn(stone.cell);
    let rows = board.stones().map(|stone| at(&stone).y).minmax().into_option()?;
    let [top, bottom] = [rows.0, rows.1].map(|y| board.stones().filter(move |it| at(it).y == y));
    let columns = top.zip(bottom).take_while(|(a, b)| at(a).x == at(b).x && a != b);
    let columns = columns.map(Into::into).collect_vec();
    (2 * columns.len() == board.len()).then_some(columns)
}
