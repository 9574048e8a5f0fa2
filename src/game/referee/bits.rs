//! A set of numbers that finds its next and its previous member at once.

/// A tree of 64-bit words: a bit is set if the word below it has any bit set.
#[derive(Clone, Debug)]
pub(super) struct Bits {
    levels: Vec<Vec<u64>>,
}

impl Bits {
    /// The numbers below `len` that `member` accepts.
    pub fn new(len: usize, member: impl Fn(usize) -> bool) -> Self {
        let mut levels = vec![pack(len, member)];
        while let Some(below) = levels.last().filter(|below| below.len() > 1) {
            levels.push(pack(below.len(), |index| below[index] != 0));
        }
        Self { levels }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.levels[0][index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn remove(&mut self, mut index: usize) {
        for level in &mut self.levels {
            level[index / 64] &= !(1 << (index % 64));
            index /= 64;
            if level[index] != 0 {
                break;
            }
        }
    }

    pub fn insert(&mut self, mut index: usize) {
        for level in &mut self.levels {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
        }
    }

    /// The greatest member that is below `end`.
    #[inline]
    pub fn before(&self, mut end: usize) -> Option<usize> {
        for (height, level) in self.levels.iter().enumerate() {
            let last = end.checked_sub(1)?;
            let behind = level[last / 64] << (63 - last % 64);
            if behind != 0 {
                let descend = |i: usize, level: &Vec<u64>| i * 64 + level[i].ilog2() as usize;
                let index = last - behind.leading_zeros() as usize;
                return Some(self.levels[..height].iter().rev().fold(index, descend));
            }
            end = last / 64;
        }
        None
    }

    /// The least member that is at least `index`.
    #[inline]
    pub fn next(&self, mut index: usize) -> Option<usize> {
        for (height, level) in self.levels.iter().enumerate() {
            let ahead = level.get(index / 64)? >> (index % 64);
            if ahead != 0 {
                let descend =
                    |i: usize, level: &Vec<u64>| i * 64 + level[i].trailing_zeros() as usize;
                let index = index + ahead.trailing_zeros() as usize;
                return Some(self.levels[..height].iter().rev().fold(index, descend));
            }
            index = index / 64 + 1;
        }
        None
    }
}

/// The first `len` values of `bit`, 64 to a word.
pub(super) fn pack(len: usize, bit: impl Fn(usize) -> bool) -> Vec<u64> {
    let word = |start: usize| {
        (start..len.min(start + 64)).fold(0, |word, i| word | u64::from(bit(i)) << (i % 64))
    };
    (0..len).step_by(64).map(word).collect()
}
