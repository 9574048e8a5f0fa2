//! Unknown stones: their colors, and how their coordinates compare.
//!
//! The rules ask only which stones lie in a box or on a lane, and that depends on the order of the
//! coordinates alone. So no stone has a cell, and one model stands for a picture however it is
//! moved or stretched.

use itertools::{Itertools, iproduct};

use super::clauses::{Clauses, Relation, TRUE};
use crate::formula::{Assignment, Lit};
use crate::gadget::{Bounds, Side};
use crate::game::{Cell, Color, Stone};

/// The literals that describe some stones.
pub(super) struct Shape {
    /// Whether one stone's column is west of another's, and its row north of another's.
    lower: [Relation; 2],
    /// Whether two stones share a column, and a row.
    level: [Relation; 2],
    /// For each stone, whether it has each color.
    colors: Vec<Vec<(Color, Lit)>>,
    /// Whether two stones have one color.
    pub alike: Relation,
    /// For each stone, whether it lies in the box of two others.
    pub boxed: Vec<Relation>,
}

/// The literals that describe a port's lane.
pub(super) struct Lane {
    /// Whether each stone stands on it.
    pub holds: Vec<Lit>,
    /// Whether one stone stands on it, nearer to its side than another.
    pub hides: Relation,
}

impl Shape {
    pub fn new(clauses: &mut Clauses, count: usize, palette: &[Color], bounds: Bounds) -> Self {
        let lower = [bounds.width, bounds.height]
            .map(|most| clauses.ranking(count, most.map_or(count, |most| most as usize)));
        let level = lower.each_ref().map(|lower| {
            clauses.symmetric(count, |clauses, a, b| clauses.and(!lower[a][b], !lower[b][a]))
        });

        let mut paint = || {
            let lits = palette.iter().map(|_| clauses.fresh()).collect_vec();
            clauses.one_of(&lits);
            palette.iter().copied().zip(lits).collect_vec()
        };
        let colors = (0..count).map(|_| paint()).collect_vec();
        let alike = clauses.symmetric(count, |clauses, _, _| clauses.fresh());
        for (a, b) in (0..count).tuple_combinations() {
            clauses.imply([level[0][a][b], level[1][a][b]], []);
            for (&(_, first), &(_, second)) in colors[a].iter().zip(&colors[b]) {
                clauses.imply([first, second], [alike[a][b]]);
                clauses.imply([first, alike[a][b]], [second]);
                clauses.imply([second, alike[a][b]], [first]);
            }
        }

        let mut boxes = |stone: usize| {
            clauses.symmetric(count, |clauses, a, b| {
                if stone == a || stone == b {
                    return TRUE;
                }
                let [x, y] = lower.each_ref().map(|lower| {
                    let below = clauses.and(lower[stone][a], lower[stone][b]);
                    let above = clauses.and(lower[a][stone], lower[b][stone]);
                    clauses.and(!below, !above)
                });
                clauses.and(x, y)
            })
        };
        let boxed = (0..count).map(&mut boxes).collect();
        Self { lower, level, colors, alike, boxed }
    }

    /// Whether `stone` has `color`.
    pub fn is(&self, stone: usize, color: Color) -> Lit {
        self.colors[stone].iter().find(|it| it.0 == color).map_or(!TRUE, |it| it.1)
    }

    /// The lane from `stone` to `side`.
    pub fn lane(&self, clauses: &mut Clauses, stone: usize, side: Side) -> Lane {
        let (across, along) = if side.is_vertical() { (0, 1) } else { (1, 0) };
        let (holds, lower) = (self.level[across][stone].clone(), &self.lower[along]);
        let mut hides = vec![vec![!TRUE; holds.len()]; holds.len()];
        for (a, b) in iproduct!(0..holds.len(), 0..holds.len()).filter(|(a, b)| a != b) {
            hides[a][b] =
                clauses.and(holds[a], if side.is_far() { lower[b][a] } else { lower[a][b] });
        }
        Lane { holds, hides }
    }

    /// Demands that `a` comes before `b` in reading order, if `given` holds.
    pub fn order(&self, clauses: &mut Clauses, given: Lit, a: usize, b: usize) {
        let [west, north] = &self.lower;
        clauses.imply([given], [!north[b][a]]);
        clauses.imply([given], [north[a][b], west[a][b]]);
    }

    /// The stones of a model, with no empty row or column between them.
    pub fn decode(&self, model: &Assignment) -> Vec<Stone> {
        let all = 0..self.colors.len();
        let [xs, ys] = self.lower.each_ref().map(|lower| {
            let below = |stone| all.clone().filter(|&it| model.satisfies(lower[it][stone])).count();
            let levels = all.clone().map(below).sorted().dedup().collect_vec();
            let rank = |stone| levels.partition_point(|&level| level < below(stone)) as u32;
            all.clone().map(rank).collect_vec()
        });
        let colors = self.colors.iter().flatten().filter(|&&(_, lit)| model.satisfies(lit));
        let stone = |(at, &(color, _)): (usize, _)| Stone::new(Cell::new(xs[at], ys[at]), color);
        colors.enumerate().map(stone).collect()
    }
}
