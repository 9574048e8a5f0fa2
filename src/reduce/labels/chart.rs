//! A chart: how a board that is too long to read is shown in brief, as lines of *tiles*.
//!
//! A tile stands for a stretch of the board. Links lead from the tiles of one line to those of the
//! next, and something travels along them as far as an assignment lets it.

use std::ops::Range;

use super::{Tag, Term};
use crate::formula::{Assignment, Lit, Var};
use crate::game::{Color, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// Its title, and how to read it.
    pub term: Term,
    pub tiles: Vec<Tile>,
    /// Each line's name and tiles. The lines are centered, one below the other.
    pub lines: Vec<(String, Range<usize>)>,
    /// Each variable, and the lines whose links down to the next depend on it.
    pub spans: Vec<(Var, Range<usize>)>,
    /// A link comes after those that lead to its first tile.
    pub links: Vec<Link>,
    /// What a link stands for, and what travels.
    pub link_terms: [Term; 2],
    /// What each kind of face stands for.
    pub legend: Vec<(Face, Term)>,
    pub detail: Detail,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// Links arrive at the upper face, and leave from the lower one.
    pub faces: [Option<Face>; 2],
    /// The name of what starts to travel here, if anything does.
    pub source: Option<String>,
}

/// Half a tile.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub text: String,
    pub paint: Paint,
}

/// A stone's color, in a tone that can be told from the others in gray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Dark(Color),
    Medium(Color),
    Pale(Color),
    /// White, with a strong edge.
    Outline(Color),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: usize,
    pub to: usize,
    /// The link is closed if this literal is false.
    pub when: Option<Lit>,
    /// Whether what arrives by it travels on.
    pub is_relayed: bool,
}

/// The tile that is also shown stone by stone.
#[derive(Clone, Debug)]
pub(crate) struct Detail {
    pub term: Term,
    pub tile: usize,
    pub area: Rect,
    pub tags: Vec<Tag>,
}

impl Chart {
    /// The open links, each with whether anything travels along it. Without an assignment all are
    /// open, but nothing goes on by a literal if it has just come by the opposite one.
    pub fn travel(&self, values: Option<&Assignment>) -> impl Iterator<Item = (Link, bool)> {
        let start = |tile: &Tile| tile.source.iter().map(|_| None).collect();
        // For each tile, the conditions of the links by which something has come to go on.
        let mut arrivals: Vec<Vec<Option<Lit>>> = self.tiles.iter().map(start).collect();
        let is_open =
            move |link: &&Link| link.when.zip(values).is_none_or(|(lit, it)| it.satisfies(lit));
        self.links.iter().filter(is_open).map(move |&link| {
            let fits = |came: &Option<Lit>| came.is_none_or(|lit| link.when != Some(!lit));
            let is_used = arrivals[link.from].iter().any(fits);
            arrivals[link.to].extend((is_used && link.is_relayed).then_some(link.when));
            (link, is_used)
        })
    }
}
