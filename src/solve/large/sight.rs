//! Which stones see one another, while stones leave. Memory is linear in their number.

use crate::game::{Board, Cell, Stone};

/// The stones that stand, numbered in reading order.
pub struct Sight {
    pub stones: Vec<Stone>,
    /// Where each stone's row starts and ends.
    rows: Vec<[u32; 2]>,
    /// Two forests over the stones shifted by one, whose roots are the standing stones and the two
    /// ends. In the first, a stone that has left points backward; in the second, forward.
    skips: [Vec<u32>; 2],
}

/// How far to look.
#[derive(Clone, Copy)]
pub struct Reach {
    /// In cells, along either axis.
    pub distance: u32,
    /// In rows that hold a stone, both north and south.
    pub rows: usize,
}

impl Sight {
    pub fn new(board: &Board) -> Self {
        let stones: Vec<Stone> = board.stones().collect();
        let mut rows = Vec::with_capacity(stones.len());
        for row in stones.chunk_by(|a, b| a.cell.y == b.cell.y) {
            let (start, end) = (rows.len(), rows.len() + row.len());
            rows.resize(end, [start as u32, end as u32]);
        }
        let skips = [(); 2].map(|()| (0..stones.len() as u32 + 2).collect());
        Self { stones, rows, skips }
    }

    pub fn stands(&self, stone: usize) -> bool {
        self.skips[0][stone + 1] as usize == stone + 1
    }

    pub fn remove(&mut self, stone: usize) {
        self.skips[0][stone + 1] -= 1;
        self.skips[1][stone + 1] += 1;
    }

    fn root(&mut self, forest: usize, mut node: usize) -> Option<usize> {
        let skips = &mut self.skips[forest];
        while skips[node] as usize != node {
            skips[node] = skips[skips[node] as usize];
            node = skips[node] as usize;
        }
        node.checked_sub(1).filter(|&stone| stone < self.stones.len())
    }

    /// The last standing stone whose number is below `end`.
    fn before(&mut self, end: usize) -> Option<usize> {
        self.root(0, end)
    }

    /// The first standing stone whose number is at least `start`.
    fn from(&mut self, start: usize) -> Option<usize> {
        self.root(1, start + 1)
    }

    /// Lists the standing stones within `reach` whose box with the cell of `stone` holds no other.
    ///
    /// Row by row, the nearest stone on either side narrows the columns that are still in view.
    pub fn look(&mut self, stone: usize, reach: Reach, seen: &mut Vec<usize>) {
        seen.clear();
        let Cell { x, y } = self.stones[stone].cell;
        let mut window = [u64::from(reach.distance) + 1; 2];
        let beside = [self.before(stone), self.from(stone + 1)];
        self.narrow(&mut window, beside, Cell::new(x, y), seen);
        for is_southward in [false, true] {
            let (mut window, mut row) = (window, self.rows[stone].map(|end| end as usize));
            for _ in 0..reach.rows {
                let next = if is_southward { self.from(row[1]) } else { self.before(row[0]) };
                let Some(next) = next else { break };
                let level = Cell::new(x, self.stones[next].cell.y);
                if level.y.abs_diff(y) > reach.distance {
                    break;
                }
                row = self.rows[next].map(|end| end as usize);
                let split = row[0] + self.stones[row[0]..row[1]].partition_point(|s| s.cell.x < x);
                let beside = [self.before(split), self.from(split)];
                if let Some(ahead) = beside[1].filter(|&other| self.stones[other].cell == level) {
                    seen.push(ahead);
                    break;
                }
                self.narrow(&mut window, beside, level, seen);
            }
        }
    }

    /// Sees the stones `beside` the cell `level` if they are in its row and inside the window.
    fn narrow(
        &self,
        window: &mut [u64; 2],
        beside: [Option<usize>; 2],
        level: Cell,
        seen: &mut Vec<usize>,
    ) {
        for (limit, stone) in window.iter_mut().zip(beside) {
            let Some(stone) = stone else { continue };
            let cell = self.stones[stone].cell;
            let offset = u64::from(cell.x.abs_diff(level.x));
            if cell.y == level.y && offset < *limit {
                *limit = offset;
                seen.push(stone);
            }
        }
    }
}
