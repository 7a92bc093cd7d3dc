//! How large each run's input is. It follows from the seed and the run's number alone.

use fastrand::Rng;

use crate::spec::{Extent, Size};

/// Small numbers make repeats and ties, and large ones overflows.
const MAGNITUDES: [u64; 10] = [2, 3, 5, 10, 30, 100, 10_000, u64::MAX, u64::MAX, u64::MAX];
const RUNS_A_RUNG: u64 = 4;
/// After the first such stretch, the last run of each is at the limits.
const STRETCH: u64 = 50;
const LONGEST_RUNG: u64 = 3_000_000;

/// How far lengths have grown by a run. The steps are short at first, so that an exponential brute
/// force runs out of time before it meets a size at which it would quietly overflow.
fn rung(run: u64) -> u64 {
    match run / RUNS_A_RUNG {
        step @ ..20 => step.div_ceil(2),
        step @ ..30 => 2 * (step - 15),
        step => (28.0 * 1.5f64.powi((step - 29).min(100) as i32)) as u64,
    }
}

/// The size, and whether the reference is to be spared it. `longest` is the limit of the spec's
/// lengths, and `ceiling` what the reference can take.
pub fn of_run(seed: u64, run: u64, longest: u64, ceiling: Extent) -> (Size, bool) {
    let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ run);
    let has_climbed =
        rung(run.saturating_sub(RUNS_A_RUNG)) >= longest.min(LONGEST_RUNG).min(ceiling.length);
    if run > STRETCH && (run + 1).is_multiple_of(STRETCH) {
        let size = if run / STRETCH % 4 == 1 { Size::Largest } else { Size::LargeAndOdd };
        return (size, !has_climbed || ceiling != Extent::UNLIMITED);
    }
    let known = MAGNITUDES.len().min(1 + run as usize / 4);
    let magnitude = MAGNITUDES[rng.usize(..known)];
    if run.is_multiple_of(RUNS_A_RUNG) && !has_climbed {
        let magnitude = if rung(run) > 30 { u64::MAX } else { magnitude };
        return (Size::Reaching(Extent { length: rung(run), magnitude }.min(ceiling)), false);
    }
    // Most bugs show on a few items, where runs are cheap, so most runs stay there.
    let wanted = match rng.u8(..100) {
        0..65 => rng.u64(2..=10),
        65..90 => 30,
        90..97 => 300,
        _ => 3000,
    };
    (Size::UpTo(Extent { length: wanted.min(rung(run)), magnitude }.min(ceiling)), false)
}

/// For reading by eye.
pub fn small(seed: u64) -> Size {
    Size::UpTo(Extent {
        length: 8,
        magnitude: [10, 20, 100, u64::MAX][Rng::with_seed(!seed).usize(..4)],
    })
}

/// Safely below something that was too slow, whether the time grows as a power of it or exponentially.
pub fn well_below(too_slow: u64) -> u64 {
    match too_slow {
        0..100 => too_slow * 2 / 3,
        100..1_000_000 => too_slow / 4,
        _ => too_slow.isqrt() * 100,
    }
}
