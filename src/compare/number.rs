//! When two numbers that are written differently count as the same.

use crate::model::Tolerance;

/// A longer token is compared as text.
pub const LONGEST_NUMBER: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub enum NumberRule {
    #[default]
    AsText,
    /// Two integers compare exactly; any other pair within the tolerance.
    Within(Tolerance),
    /// Integers too compare within the tolerance, in floating point, as Kattis has it.
    Kattis(Tolerance),
}

impl NumberRule {
    #[inline]
    pub fn same(&self, expected: &[u8], actual: &[u8]) -> bool {
        if expected.len().max(actual.len()) > LONGEST_NUMBER {
            return false;
        }
        match self {
            Self::AsText => false,
            Self::Within(tolerance) => match (Number::parse(expected), Number::parse(actual)) {
                (Some(expected), Some(actual)) if expected.is_integer && actual.is_integer => {
                    expected.same_value(&actual)
                }
                (Some(expected), Some(actual)) => expected.admits(&actual, tolerance),
                _ => false,
            },
            Self::Kattis(tolerance) => match (c_double(expected), c_double(actual)) {
                (Some(expected), Some(actual)) => {
                    (expected - actual).abs() <= allowance(expected, tolerance)
                }
                _ => false,
            },
        }
    }
}

/// The largest error that a tolerance allows around `expected`.
fn allowance(expected: f64, tolerance: &Tolerance) -> f64 {
    tolerance.absolute.max(tolerance.relative * expected.abs())
}

/// A signed decimal with an optional exponent. `nan` and `inf` are not numbers.
pub struct Number<'a> {
    text: &'a [u8],
    value: f64,
    is_integer: bool,
}

impl<'a> Number<'a> {
    // A call for each number would cost a tenth of the whole comparison.
    #[inline(always)]
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let digits = unsigned(text);
        if !digits.first().is_some_and(|&byte| byte.is_ascii_digit() || byte == b'.') {
            return None;
        }
        Some(Self {
            text,
            value: fast_float2::parse(text).ok()?,
            is_integer: digits.iter().all(u8::is_ascii_digit),
        })
    }

    /// The value to sort by. Adding zero makes -0.0 and 0.0 sort as one.
    pub fn sort_value(&self) -> f64 {
        self.value + 0.0
    }

    /// Whether two numbers are exactly equal, however many digits they have.
    fn same_value(&self, other: &Self) -> bool {
        self.value == other.value
            && Decimal::of(self.text).is_some_and(|exact| Some(exact) == Decimal::of(other.text))
    }

    /// Whether `actual` is within the tolerance of this number.
    #[inline]
    fn admits(&self, actual: &Self, tolerance: &Tolerance) -> bool {
        let error = (self.value - actual.value).abs();
        let allowed = allowance(self.value, tolerance);
        if !error.is_finite() {
            return self.same_value(actual);
        }
        let rounding = 4.0 * f64::EPSILON * (self.value.abs() + actual.value.abs() + allowed);
        if (error - allowed).abs() > rounding {
            return error < allowed;
        }
        self.admits_exactly(actual, tolerance)
            .unwrap_or_else(|| error <= allowed && (allowed > 0.0 || self.same_value(actual)))
    }

    /// Decides an error too near the tolerance for floating point. `None` past 38 digits.
    #[cold]
    fn admits_exactly(&self, actual: &Self, tolerance: &Tolerance) -> Option<bool> {
        let expected = Scaled::of(self.text)?;
        let actual = Scaled::of(actual.text)?;
        let absolute = Scaled::of_bound(tolerance.absolute)?;
        let relative = Scaled::of_bound(tolerance.relative)?.times_size_of(expected)?;

        let unit = [expected, actual, absolute, relative].iter().map(|n| n.exponent).min()?;
        let error = expected.in_units(unit)?.checked_sub(actual.in_units(unit)?)?.checked_abs()?;
        Some(error <= absolute.in_units(unit)?.max(relative.in_units(unit)?))
    }
}

fn unsigned(text: &[u8]) -> &[u8] {
    match text {
        [b'+' | b'-', rest @ ..] => rest,
        _ => text,
    }
}

/// `digits × 10^exponent`, with no zeros at either end of `digits`.
#[derive(Default, PartialEq)]
struct Decimal {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn of(number: &[u8]) -> Option<Self> {
        let text = str::from_utf8(unsigned(number)).ok()?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        let digits = all.trim_matches('0').to_owned();
        if digits.is_empty() {
            return Some(Self::default());
        }
        let zeros = all.len() - all.trim_end_matches('0').len();
        let written_exponent = i64::from(exponent.parse::<i32>().ok()?);
        let exponent = written_exponent + zeros as i64 - fraction.len() as i64;
        Some(Self { negative: number[0] == b'-', digits, exponent })
    }
}

/// `digits × 10^exponent`, for exact arithmetic on numbers of up to 38 digits.
#[derive(Clone, Copy)]
struct Scaled {
    digits: i128,
    exponent: i64,
}

impl Scaled {
    fn of(number: &[u8]) -> Option<Self> {
        let Decimal { negative, digits, exponent } = Decimal::of(number)?;
        let size: i128 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        Some(Self { digits: if negative { -size } else { size }, exponent })
    }

    /// A tolerance as the user wrote it, not as floating point has rounded it.
    fn of_bound(bound: f64) -> Option<Self> {
        Self::of(format!("{bound:e}").as_bytes())
    }

    fn times_size_of(self, other: Self) -> Option<Self> {
        let digits = self.digits.checked_mul(other.digits.abs())?;
        Some(Self { digits, exponent: self.exponent + other.exponent })
    }

    /// The number as a multiple of `10^unit`.
    fn in_units(self, unit: i64) -> Option<i128> {
        let shift = u32::try_from(self.exponent - unit).ok()?;
        self.digits.checked_mul(10i128.checked_pow(shift)?)
    }
}

/// A finite number as C's `scanf` reads it, which includes hexadecimal.
fn c_double(text: &[u8]) -> Option<f64> {
    let value = match unsigned(text) {
        [b'0', b'x' | b'X', digits @ ..] => {
            let size = hexadecimal(str::from_utf8(digits).ok()?)?;
            if text[0] == b'-' { -size } else { size }
        }
        _ => Number::parse(text)?.value,
    };
    value.is_finite().then_some(value)
}

/// What follows `0x`: digits with an optional point, and then an optional power of two.
fn hexadecimal(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut digits = 0.0;
    for digit in whole.chars().chain(fraction.chars()) {
        digits = digits * 16.0 + f64::from(digit.to_digit(16)?);
    }
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(4 * fraction.len() as i32)?;
    Some(digits * 2f64.powi(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(numbers: NumberRule, expected: &str, actual: &str) -> bool {
        numbers.same(expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn the_edge_of_the_tolerance_is_exact_where_floating_point_is_not() {
        let absolute = NumberRule::Within(Tolerance { absolute: 1e-9, relative: 0.0 });
        assert!(same(absolute, "1000000000.0", "1000000000.000000001"));
        assert!(!same(absolute, "1000000000.0", "1000000000.000000002"));
        let both = NumberRule::Within(Tolerance::both(0.1));
        assert!(same(both, "0.3", "0.4"));
        assert!(!same(both, "0.3", "0.40000000000000001"));
        assert!(same(both, "30.0", "33"));
    }

    #[test]
    fn numbers_too_large_for_floating_point_match_only_themselves() {
        let numbers = NumberRule::Within(Tolerance::both(1e-6));
        assert!(same(numbers, "1e999", "10e998"));
        assert!(!same(numbers, "1e999", "2e999"));
        assert!(!same(numbers, "1e999", "0"));
    }

    #[test]
    fn kattis_lets_integers_differ_and_reads_hexadecimal() {
        let numbers = NumberRule::Kattis(Tolerance::both(1e-6));
        assert!(same(numbers, "1000000000", "1000000001"));
        assert!(same(numbers, "-3", "-0x1.8p1"));
        assert!(!same(numbers, "0", "0x"));
    }
}
