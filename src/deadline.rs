//! When to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The end of a search: a point in time, a call to [`cancel`](Self::cancel), or whichever is first.
///
/// Clones share the cancellation, so one thread can stop another's search.
#[derive(Clone, Debug)]
pub struct Deadline {
    at: Option<Instant>,
    /// The flags of the deadlines that this one was made from, then its own.
    canceled: Vec<Arc<AtomicBool>>,
}

impl Deadline {
    /// A deadline that passes only when it is canceled.
    pub fn never() -> Self {
        Self { at: None, canceled: vec![Arc::default()] }
    }

    /// A deadline that passes after `time`.
    pub fn after(time: Duration) -> Self {
        Self { at: Instant::now().checked_add(time), ..Self::never() }
    }

    /// A deadline that passes with this one or after `time`, and that can be canceled alone.
    pub fn within(&self, time: Duration) -> Self {
        let own = Self::after(time);
        Self {
            at: self.at.into_iter().chain(own.at).min(),
            canceled: [&self.canceled[..], &own.canceled[..]].concat(),
        }
    }

    /// The same deadline, passing `time` sooner unless it is canceled.
    pub(crate) fn sooner(&self, time: Duration) -> Self {
        Self { at: self.at.map(|at| at.checked_sub(time).unwrap_or(at)), ..self.clone() }
    }

    /// Makes the deadline pass now, for all its clones.
    pub fn cancel(&self) {
        if let Some(own) = self.canceled.last() {
            own.store(true, Ordering::Relaxed);
        }
    }

    /// Whether it is time to stop.
    pub fn passed(&self) -> bool {
        self.canceled.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.at.is_some_and(|at| Instant::now() >= at)
    }
}

impl Default for Deadline {
    fn default() -> Self {
        Self::never()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancellation_reaches_inner_deadlines_but_not_outer_ones() {
        let outer = Deadline::never();
        let (first, second) = (outer.within(Duration::MAX), outer.within(Duration::MAX));
        first.cancel();
        assert!(first.passed() && !second.passed() && !outer.passed());
        outer.clone().cancel();
        assert!(second.passed());
        assert!(Deadline::after(Duration::ZERO).within(Duration::MAX).passed());
    }
}
