//! How large each run's input is. It follows from the seed and the run's number alone.

use fastrand::Rng;

use crate::spec::{Extent, Size};

/// After the first such stretch, the last run of each is at the limits.
const STRETCH: u64 = 50;
/// Small numbers make repeats and ties, and large ones overflows.
const MAGNITUDES: [u64; 10] = [2, 3, 5, 10, 30, 100, 10_000, u64::MAX, u64::MAX, u64::MAX];

pub fn of_run(seed: u64, run: u64) -> Size {
    let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ run);
    if run > STRETCH && (run + 1).is_multiple_of(STRETCH) {
        return if run / STRETCH % 4 == 1 { Size::Largest } else { Size::LargeAndOdd };
    }
    // Most bugs show on a few items, where runs are cheap, so most runs stay there.
    let wanted = match rng.u8(..100) {
        0..60 => rng.u64(2..=10),
        60..88 => 30,
        88..97 => 300,
        _ => 3000,
    };
    let grown = (run.div_ceil(8)).max((run / 20).saturating_pow(2));
    let known = MAGNITUDES.len().min(1 + run as usize / 4);
    Size::UpTo(Extent { length: wanted.min(grown), magnitude: MAGNITUDES[rng.usize(..known)] })
}

/// For reading by eye.
pub fn small(seed: u64) -> Size {
    Size::UpTo(Extent { length: 8, magnitude: [10, 20, 100, u64::MAX][Rng::with_seed(!seed).usize(..4)] })
}

/// Safely below something that was too slow, whether the time grows as a power of it or exponentially.
pub fn well_below(too_slow: u64) -> u64 {
    match too_slow {
        0..100 => too_slow * 2 / 3,
        100..1_000_000 => too_slow / 4,
        _ => too_slow.isqrt() * 100,
    }
}
