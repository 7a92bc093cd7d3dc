//! Random numbers that lean towards where bugs are: ends of ranges, repeats, one sign.

use std::collections::HashSet;

use fastrand::Rng;

/// How one place of a spec draws its numbers throughout an input.
#[derive(Clone, Copy, Debug)]
pub enum Habit {
    Uniform,
    /// At most so far from the low end.
    Low(i64),
    High(i64),
    /// At most so far from the simplest value.
    Small(i64),
    Negative,
    Positive,
    /// Mostly the ends, zero, and their neighbours.
    Edges,
    /// Every number of digits alike, with powers of two and their neighbours.
    Scattered,
    /// Only so many different values, which the seed decides.
    Few(u64, u64),
}

/// The value of a range that is nearest to zero.
pub fn simplest(low: i64, high: i64) -> i64 {
    0.max(low).min(high)
}

impl Habit {
    pub fn pick(rng: &mut Rng) -> Self {
        let reach = [0, 0, 1, 3][rng.usize(..4)];
        match rng.u8(..16) {
            0 => Self::Low(reach),
            1 | 2 => Self::High(reach),
            3 => Self::Small(1 + reach),
            4 => Self::Negative,
            5 => Self::Positive,
            6 | 7 => Self::Edges,
            8 => Self::Scattered,
            9 | 10 => Self::Few(rng.u64(1..=3), rng.u64(..)),
            _ => Self::Uniform,
        }
    }

    /// The range must not be empty.
    pub fn draw(self, rng: &mut Rng, low: i64, high: i64) -> i64 {
        let origin = simplest(low, high);
        let mut between = |from: i64, to: i64| rng.i64(from.clamp(low, high)..=to.clamp(low, high));
        match self {
            Self::Uniform => between(low, high),
            Self::Low(reach) => between(low, low.saturating_add(reach)),
            Self::High(reach) => between(high.saturating_sub(reach), high),
            Self::Small(reach) => {
                between(origin.saturating_sub(reach), origin.saturating_add(reach))
            }
            Self::Negative if low < 0 => between(low, -1),
            Self::Positive if high > 0 => between(1, high),
            Self::Negative | Self::Positive => between(low, high),
            Self::Edges => {
                let reach = i64::from(rng.u8(..3) == 0);
                [Self::Low(reach), Self::High(reach), Self::Small(reach), Self::Uniform]
                    [rng.usize(..4)]
                .draw(rng, low, high)
            }
            Self::Scattered => {
                let end = if origin == low || (origin < high && rng.bool()) { high } else { low };
                let size = match scattered(rng, end.abs_diff(origin)) {
                    size if rng.bool() => size as i128,
                    size => {
                        (1i128 << size.max(1).ilog2()) + rng.i128(-1..=1)
                            - i128::from(origin).abs().min(1)
                    }
                };
                (i128::from(origin) + if end < origin { -size } else { size })
                    .clamp(low.into(), high.into()) as i64
            }
            Self::Few(count, seed) => {
                Rng::with_seed(seed.wrapping_add(rng.u64(..count))).i64(low..=high)
            }
        }
    }
}

/// From 0 to `most`, with every number of bits as likely as any other.
pub fn scattered(rng: &mut Rng, most: u64) -> u64 {
    let bits = rng.u32(..=u64::BITS - most.leading_zeros());
    if bits == 0 { 0 } else { rng.u64(1 << (bits - 1)..=most.min(u64::MAX >> (u64::BITS - bits))) }
}

/// `count` different numbers in random order. The range must have so many.
pub fn distinct(rng: &mut Rng, count: usize, low: i64, high: i64) -> Vec<i64> {
    if high.abs_diff(low) / 4 < count as u64 {
        let mut all: Vec<_> = (low..=high).collect();
        rng.shuffle(&mut all);
        all.truncate(count);
        return all;
    }
    let mut seen = HashSet::with_capacity(count);
    std::iter::repeat_with(|| rng.i64(low..=high))
        .filter(|&number| seen.insert(number))
        .take(count)
        .collect()
}

/// Now and then puts items in an order that chance would never give.
pub fn arrange<T: Ord + Clone>(rng: &mut Rng, items: &mut [T], may_repeat: bool) {
    let length = items.len();
    match rng.u8(..16) {
        0 | 1 => items.sort_unstable(),
        2 | 3 => items.sort_unstable_by(|a, b| b.cmp(a)),
        4 if may_repeat => {
            (0..length / 2).for_each(|at| items[length - 1 - at] = items[at].clone())
        }
        5 if may_repeat => {
            let period = rng.usize(2..=3);
            (period..length).for_each(|at| items[at] = items[at - period].clone());
        }
        _ => {}
    }
}

/// Moves all numbers alike towards one end of their range, until their sum is an allowed one.
pub fn fit_sum(numbers: &mut [i64], (low, high): (i64, i64), (least, most): (i64, i64)) {
    let sum: i128 = numbers.iter().map(|&number| i128::from(number)).sum();
    let mut missing = sum.clamp(least.into(), most.into()) - sum;
    let end = i128::from(if missing < 0 { low } else { high });
    let mut room = end * numbers.len() as i128 - sum;
    for number in numbers {
        let own_room = end - i128::from(*number);
        let share = missing.checked_mul(own_room).and_then(|product| product.checked_div(room));
        let step = share.unwrap_or(if missing < 0 {
            missing.max(own_room)
        } else {
            missing.min(own_room)
        });
        *number = (i128::from(*number) + step) as i64;
        (missing, room) = (missing - step, room - own_room);
    }
}
