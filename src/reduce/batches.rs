//! A stream that is computed a batch at a time, in one buffer.
//!
//! It does what `flat_map` over vectors does, at half the cost an item: all but the refill is small
//! enough to be inlined.

/// The items that `fill` appends to an empty buffer, for each job in turn.
pub(super) fn batches<J, T: Copy>(
    mut jobs: impl Iterator<Item = J>,
    mut fill: impl FnMut(J, &mut Vec<T>),
) -> impl Iterator<Item = T> {
    let refill = move |buffer: &mut Vec<T>| jobs.next().map(|job| fill(job, buffer));
    Batches { buffer: Vec::new(), next: 0, refill }
}

struct Batches<T, F> {
    buffer: Vec<T>,
    next: usize,
    refill: F,
}

impl<T, F: FnMut(&mut Vec<T>) -> Option<()>> Batches<T, F> {
    #[cold]
    #[inline(never)]
    fn start_batch(&mut self) -> Option<()> {
        self.buffer.clear();
        self.next = 0;
        while self.buffer.is_empty() {
            (self.refill)(&mut self.buffer)?;
        }
        Some(())
    }
}

impl<T: Copy, F: FnMut(&mut Vec<T>) -> Option<()>> Iterator for Batches<T, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.next == self.buffer.len() {
            self.start_batch()?;
        }
        self.next += 1;
        Some(self.buffer[self.next - 1])
    }
}
