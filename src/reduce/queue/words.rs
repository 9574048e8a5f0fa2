//! The words that stand for symbols, so that few colors can tell many symbols apart.
//!
//! Letter 0 weighs 1, letter 1 weighs -1, and the others nothing. A *word* weighs nothing, but each
//! of its proper prefixes weighs more. So stones that weigh nothing together cannot include a part
//! of a word, which keeps the player from splicing two pieces.

/// A color's place in the palette.
pub(crate) type Letter = u8;

/// The weight of a letter.
pub(crate) fn weight(letter: Letter) -> isize {
    isize::from(letter == 0) - isize::from(letter == 1)
}

/// The first words in some number of colors: by length, then in alphabetical order.
#[derive(Debug)]
pub(crate) struct Words {
    letters: Vec<Letter>,
    /// Where each word starts in `letters`, and then where the last one ends.
    starts: Vec<usize>,
    /// Whether each symbol has a color to itself, so that no letter needs a weight.
    pub is_plain: bool,
}

impl Words {
    /// A word for each of `count` symbols. From three colors on, neighboring letters differ.
    pub fn new(count: usize, colors: usize) -> Self {
        if 3 <= colors && count <= colors {
            let letters = (0..count as Letter).collect();
            return Self { letters, starts: (0..=count).collect(), is_plain: true };
        }
        let mut words = Self { letters: Vec::new(), starts: vec![0], is_plain: false };
        let mut length = 0;
        while words.len() < count {
            length += 1;
            words.complete(&mut Vec::new(), 0, length, colors as Letter, count);
        }
        words
    }

    /// Lists the words with `missing` more letters than `prefix`, which weighs `sum`, until there
    /// are `count` in all.
    fn complete(
        &mut self,
        prefix: &mut Vec<Letter>,
        sum: isize,
        missing: isize,
        colors: Letter,
        count: usize,
    ) {
        if missing == 0 {
            self.letters.extend(&*prefix);
            return self.starts.push(self.letters.len());
        }
        for letter in 0..colors {
            let (sum, missing) = (sum + weight(letter), missing - 1);
            let is_repeat = colors > 2 && prefix.last() == Some(&letter);
            // The weight can fall by one with each letter, or with every other if none repeats.
            let fall = if colors > 2 { (missing + 1) / 2 } else { missing };
            if !is_repeat && (missing.min(1)..=fall).contains(&sum) && self.len() < count {
                prefix.push(letter);
                self.complete(prefix, sum, missing, colors, count);
                prefix.pop();
            }
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Letter] {
        &self.letters[self.starts[index]..self.starts[index + 1]]
    }

    /// How many different letters they have.
    pub fn colors(&self) -> usize {
        self.letters.iter().fold(0u32, |seen, letter| seen | 1 << letter).count_ones() as usize
    }
}

/// The runs of equal letters in a word.
pub(crate) fn runs(word: &[Letter]) -> impl DoubleEndedIterator<Item = &[Letter]> {
    word.chunk_by(PartialEq::eq)
}
