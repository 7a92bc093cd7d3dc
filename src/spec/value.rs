//! An input in the shape of its spec, and the numbers that are allowed at one point of it.

/// A number or a letter is a `Number`, and a list or a group is a `List`. A choice is a list of
/// the chosen option's position and its value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(i64),
    List(Vec<Value>),
}

impl Value {
    /// The value of every fixed word, whose text is in the spec.
    pub const WORD: Self = Self::Number(0);

    pub fn chosen(position: usize, value: Self) -> Self {
        Self::List(vec![Self::Number(position as i64), value])
    }

    /// The position and the value of a choice's option.
    pub fn choice(&self) -> (usize, &Self) {
        (self.items()[0].number() as usize, &self.items()[1])
    }

    /// Whether an item of a binary tree is null. It is a choice of a value or null, in that order.
    pub fn is_null_node(&self) -> bool {
        self.choice().0 > 0
    }

    /// Whether what stands in the place of a choice is a matrix's diagonal, which is a bare number.
    pub fn is_diagonal_cell(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// A number itself, or the length of a list.
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::List(items) => items.len() as i64,
        }
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number(_) => &mut [],
            Self::List(items) => items,
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::Number(_) => &[],
            Self::List(items) => items,
        }
    }
}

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

    /// How many numbers it has, or the most that an `i64` holds.
    pub fn count(self) -> i64 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }

    /// The first of `number`, the one below it and the one above it that is in the range and suits.
    pub fn suitable_near(self, number: i64, mut suits: impl FnMut(i64) -> bool) -> i64 {
        let near = [number, number.saturating_sub(1), number.saturating_add(1)];
        near.into_iter().find(|&near| self.contains(near) && suits(near)).unwrap_or(number)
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
