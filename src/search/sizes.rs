//! How large each run's input is. It follows from the seed and the run's number alone.

use fastrand::Rng;

use crate::spec::{Extent, Size};

/// Small numbers make repeats and ties, and large ones overflows.
const MAGNITUDES: [u64; 10] = [2, 3, 5, 10, 30, 100, 10_000, u64::MAX, u64::MAX, u64::MAX];
const RUNS_A_STEP: u64 = 4;
/// After the first such stretch, the last run of each is at the limits.
const STRETCH: u64 = 50;
const LONGEST_STEP: u64 = 3_000_000;

/// How far lengths have grown by a run. The steps are short at first, so that an exponential brute
/// force runs out of time before it meets a size at which it would quietly overflow.
fn length_by(run: u64) -> u64 {
    match run / RUNS_A_STEP {
        step @ ..20 => step.div_ceil(2),
        step @ ..30 => 2 * (step - 15),
        step => (28.0 * 1.5f64.powi((step - 29).min(100) as i32)) as u64,
    }
}

pub struct Planned {
    pub size: Size,
    /// False for an input that the reference is to be spared.
    pub with_reference: bool,
}

/// `longest` is the limit of the spec's lengths, and `ceiling` what the reference can take.
pub fn of_run(seed: u64, run: u64, longest: u64, ceiling: Extent) -> Planned {
    let top = longest.min(LONGEST_STEP).min(ceiling.length);
    let has_reached_top = length_by(run.saturating_sub(RUNS_A_STEP)) >= top;
    if run > STRETCH && (run + 1).is_multiple_of(STRETCH) {
        let size = if run / STRETCH % 4 == 1 { Size::Largest } else { Size::LargeAndBiased };
        return Planned { size, with_reference: has_reached_top && ceiling == Extent::UNLIMITED };
    }

    let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ run);
    let magnitudes_so_far = MAGNITUDES.len().min(1 + run as usize / 4);
    let magnitude = MAGNITUDES[rng.usize(..magnitudes_so_far)];
    let length = length_by(run);
    let size = if run.is_multiple_of(RUNS_A_STEP) && !has_reached_top {
        let magnitude = if length > 30 { u64::MAX } else { magnitude };
        Size::Reaching(Extent { length, magnitude }.min(ceiling))
    } else {
        Size::UpTo(Extent { length: usual_length(&mut rng).min(length), magnitude }.min(ceiling))
    };
    Planned { size, with_reference: true }
}

/// Most bugs show on a few items, where runs are cheap, so most runs stay there.
fn usual_length(rng: &mut Rng) -> u64 {
    match rng.u8(..100) {
        0..65 => rng.u64(2..=10),
        65..90 => 30,
        90..97 => 300,
        _ => 3000,
    }
}

/// For reading by eye.
pub fn small(seed: u64) -> Size {
    let magnitude = [10, 20, 100, u64::MAX][Rng::with_seed(!seed).usize(..4)];
    Size::UpTo(Extent { length: 8, magnitude })
}

/// Safely below a size that was too slow, whether the time grows as a power or exponentially.
pub fn well_below(too_slow: u64) -> u64 {
    match too_slow {
        0..100 => too_slow * 2 / 3,
        100..1_000_000 => too_slow / 4,
        _ => too_slow.isqrt() * 100,
    }
}
