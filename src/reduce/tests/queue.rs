//! What is particular to the queue construction, and to filling.

use itertools::Itertools;

use super::example;
use crate::formula::{Formula, Var};
use crate::game::{Board, Cell, Color, Stone};
use crate::reduce::fill::Fill;
use crate::reduce::queue::words::{Words, weight};
use crate::reduce::{Construction, Filled, Layout, Reducer};
use crate::{Error, ErrorKind};

#[test]
fn the_words_are_the_first_of_all_strings_that_are_words() {
    for colors in 2..=5u8 {
        let strings =
            (1..).flat_map(|n| itertools::repeat_n(0..colors, n).multi_cartesian_product());
        let is_word = |letters: &Vec<u8>| {
            let sum = |end| letters[..end].iter().copied().map(weight).sum::<isize>();
            sum(letters.len()) == 0
                && (1..letters.len()).all(|end| sum(end) > 0)
                && (colors == 2 || letters.iter().tuple_windows().all(|(a, b)| a != b))
        };
        let words = Words::new(25, colors.into());
        for (at, word) in strings.filter(is_word).take(25).enumerate() {
            assert_eq!(words.get(at), word, "{colors} colors");
        }
    }
}

#[test]
fn more_colors_make_the_example_smaller() {
    let stones = |colors| {
        Construction::Queue.with_colors(colors).unwrap().lay_out(&example()).unwrap().size().stones
    };
    assert_eq!([2, 3, 4, 5, 26].map(stones), [256, 76, 40, 20, 20]);
}

#[test]
fn only_a_constructions_own_numbers_of_colors_are_taken() {
    for (construction, colors) in
        [(Construction::Queue, 1), (Construction::Queue, 27), (Construction::Paper, 3)]
    {
        assert!(matches!(construction.with_colors(colors), Err(Error::Invalid(_))));
    }
    assert!(Construction::Other.lay_out(&example()).is_err());
}

#[test]
fn filling_takes_the_first_color_that_is_left_if_there_is_one() {
    let fill = Fill::new(Box::new("R.G\n.GR".parse::<Board>().unwrap())).unwrap();
    let board = Board::new(4, 4, fill.stones()).unwrap();
    assert_eq!(board, "RBGB\nBBBB\nBGRB\nBBBB".parse().unwrap());

    let units = |count| (0..count).map(|at| [Var::from_index(at).lit(true)]).collect::<Formula>();
    let filled = Filled(Construction::Queue.with_colors(26).unwrap());
    let last = filled.lay_out(&units(12)).unwrap().stones().next();
    assert_eq!(last, Some(Stone::new(Cell::new(0, 0), Color::PALETTE[24])));
    assert_eq!(filled.lay_out(&units(13)).err().map(|it| it.kind()), Some(ErrorKind::NoColorLeft));
}
