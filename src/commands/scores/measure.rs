//! Compares raw scores, whose sizes differ from case to case.

use crate::model::Change;

const SHUFFLES: u32 = 4000;

/// The score over the best one, or the best over the score where less is better. A failure has 0.
pub fn nearness(score: Option<f64>, best: Option<f64>) -> f64 {
    match score.zip(best) {
        Some((score, best)) if score == best => 1.0,
        Some((score, best)) => (1.0 - (score - best).abs() / score.abs().max(best.abs())).max(0.0),
        None => 0.0,
    }
}

/// `gains` has each case's nearness less that in the other run, and is not empty.
pub fn change(against: &str, gains: &[f64]) -> Change {
    Change {
        against: against.to_owned(),
        gain: gains.iter().sum::<f64>() / gains.len() as f64,
        better: gains.iter().filter(|gain| **gain > 0.0).count(),
        worse: gains.iter().filter(|gain| **gain < 0.0).count(),
        p_value: p_value(gains),
    }
}

/// A paired permutation test: if the runs were equally good, each gain could as well be a loss.
fn p_value(gains: &[f64]) -> f64 {
    let seen = gains.iter().sum::<f64>().abs() * (1.0 - 1e-9);
    let mut random = fastrand::Rng::with_seed(1);
    let mut as_large = 0;
    for _ in 0..SHUFFLES {
        let sum: f64 = gains.iter().map(|gain| if random.bool() { *gain } else { -gain }).sum();
        as_large += u32::from(sum.abs() >= seen);
    }
    f64::from(as_large + 1) / f64::from(SHUFFLES + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mere_noise_seldom_counts_and_a_real_gain_nearly_always_does() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut count_significant = |shift: f64| {
            let mut gains = || Vec::from_iter((0..30).map(|_| random.f64() - random.f64() + shift));
            (0..100).filter(|_| change("", &gains()).is_more_than_noise()).count()
        };
        assert!(count_significant(0.0) <= 10);
        assert!(count_significant(0.35) >= 95);
    }
}
