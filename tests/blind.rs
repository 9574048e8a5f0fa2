//! The solver on a formula's bare board, turned and recolored so that no layout can be assumed.

use boxoff::formula::Formula;
use boxoff::game::{Board, Cell, Color, Stone};
use boxoff::reduce::Construction;
use boxoff::solve::{Options, Outcome, solve};

fn disguises(board: &Board) -> [Board; 4] {
    let (width, height) = (board.width(), board.height());
    let changed = |width, height, change: &dyn Fn(Stone) -> Stone| {
        Board::new(width, height, board.stones().map(change)).unwrap()
    };
    let next = |color: Color| Color::from_letter((color.letter() as u8 + 1).into()).unwrap();
    [
        board.clone(),
        changed(height, width, &|Stone { cell, color }| {
            Stone::new(Cell::new(cell.y, cell.x), color)
        }),
        changed(width, height, &|Stone { cell, color }| {
            Stone::new(Cell::new(width - 1 - cell.x, cell.y), color)
        }),
        changed(width, height, &|Stone { cell, color }| {
            Stone::new(Cell::new(cell.x, height - 1 - cell.y), next(color))
        }),
    ]
}

#[test]
fn an_unsatisfiable_formulas_board_is_refuted_in_any_disguise() {
    let formulas = [
        "0",
        include_str!("../examples/contradiction.cnf"),
        include_str!("../examples/pigeons.cnf"),
    ];
    for construction in Construction::ALL {
        for text in formulas {
            for board in disguises(&construction.reduce(text.parse().unwrap()).board().unwrap()) {
                assert!(
                    matches!(solve(&board, &Options::default()), Outcome::Unsolvable(_)),
                    "{construction}: {text}"
                );
            }
        }
    }
}

#[test]
fn solving_the_board_solves_the_formula() {
    for construction in Construction::ALL {
        for text in [
            "1 0",
            "1 0 3 1 0 2 0",
            include_str!("../examples/paper.cnf"),
            include_str!("../examples/one-of-three.cnf"),
        ] {
            let formula: Formula = text.parse().unwrap();
            let reduction = construction.reduce(formula.clone());
            let Outcome::Solvable(moves) = solve(&reduction.board().unwrap(), &Options::default())
            else {
                panic!("{construction}: {text}");
            };
            assert_eq!(formula.falsified_clause(&reduction.decode(moves).unwrap()), None);
        }
    }
}
