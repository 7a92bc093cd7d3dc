//! The numbers that are allowed at one point of an input.

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRange {
    pub low: i64,
    pub high: i64,
}

impl ValueRange {
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// The number of the range that is nearest to `number`. The range must not be empty.
    pub fn clamp(self, number: i64) -> i64 {
        number.clamp(self.low, self.high)
    }

    /// The number that is nearest to zero.
    pub fn simplest(self) -> i64 {
        0.max(self.low).min(self.high)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// If `holds` is true at just one end, the part from that end to where it turns. Else all.
    pub fn narrow(self, mut holds: impl FnMut(i64) -> bool) -> Self {
        let Self { low, high } = self;
        let holds_at_low = holds(low);
        if holds_at_low == holds(high) {
            return self;
        }
        let (mut good, mut bad) = if holds_at_low { (low, high) } else { (high, low) };
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if holds(middle) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        if holds_at_low { Self::new(low, good) } else { Self::new(good, high) }
    }
}
