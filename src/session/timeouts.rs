//! How one solution's timeouts fared when they were run again alone.

use std::sync::atomic::{AtomicUsize, Ordering};

/// An endless loop would otherwise cost every case's limit twice, one case at a time.
const ENOUGH_CONFIRMED: usize = 3;

#[derive(Default)]
pub struct TimeoutRecord {
    confirmed: AtomicUsize,
    overturned: AtomicUsize,
}

impl TimeoutRecord {
    pub fn add(&self, timed_out_again: bool) {
        let count = if timed_out_again { &self.confirmed } else { &self.overturned };
        count.fetch_add(1, Ordering::Relaxed);
    }

    /// Whether further timeouts may stand as they are.
    pub fn is_settled(&self) -> bool {
        self.confirmed.load(Ordering::Relaxed) >= ENOUGH_CONFIRMED
            && self.overturned.load(Ordering::Relaxed) == 0
    }
}
