//! Prime numbers of up to 64 bits.

use super::value::ValueRange;

/// With these bases, the Miller–Rabin test is exact for 64 bits.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub fn is_prime(number: i128) -> bool {
    let Ok(number @ 2..) = u64::try_from(number) else { return false };
    if let Some(base) = BASES.iter().find(|base| number % *base == 0) {
        return number == *base;
    }
    let twos = (number - 1).trailing_zeros();
    BASES.iter().all(|base| {
        let first = power(*base, (number - 1) >> twos, number);
        let squares = std::iter::successors(Some(first), |last| Some(power(*last, 2, number)));
        first == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// The next prime of a range from `number` down, or else from there up.
pub fn near(number: i64, range: ValueRange) -> Option<i64> {
    let mut candidates = (range.low.max(2)..=number).rev().chain(number.max(2)..=range.high);
    candidates.find(|candidate| is_prime((*candidate).into()))
}

fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    (0..=exponent.max(1).ilog2()).rev().fold(1, |result, bit| {
        times(times(result, result), if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn primes_agree_with_trial_division() {
        for number in -2..5000 {
            assert_eq!(is_prime(number), number > 1 && (2..number).all(|by| number % by != 0));
        }
        assert!(is_prime((1 << 61) - 1));
        // It passes the test for every base up to 31.
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }
}
