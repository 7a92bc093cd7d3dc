//! When two numbers that are written differently count as the same.

use crate::model::Tolerance;

/// A longer token is compared as text.
pub const LONGEST_NUMBER: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub enum Numbers {
    #[default]
    AsText,
    /// Two integers compare exactly; any other pair within the tolerance.
    Within(Tolerance),
    /// Integers too compare within the tolerance, in floating point, as Kattis has it.
    Kattis(Tolerance),
}

impl Numbers {
    #[inline]
    pub fn same(&self, expected: &[u8], actual: &[u8]) -> bool {
        match self {
            _ if expected.len().max(actual.len()) > LONGEST_NUMBER => false,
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

fn allowance(expected: f64, tolerance: &Tolerance) -> f64 {
    tolerance.absolute.max(tolerance.relative * expected.abs())
}

/// A signed decimal with an optional exponent. `nan` and `inf` are not numbers.
pub struct Number<'a> {
    text: &'a [u8],
    pub value: f64,
    pub is_integer: bool,
}

impl<'a> Number<'a> {
    #[inline]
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

    /// Exactly, however many digits they have.
    pub fn same_value(&self, other: &Self) -> bool {
        self.value == other.value
            && Decimal::of(self.text).is_some_and(|exact| Some(exact) == Decimal::of(other.text))
    }

    #[inline]
    fn admits(&self, actual: &Self, tolerance: &Tolerance) -> bool {
        let (error, allowed) =
            ((self.value - actual.value).abs(), allowance(self.value, tolerance));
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

    /// For an error too near the tolerance for floating point to tell. `None` past 38 digits.
    #[cold]
    fn admits_exactly(&self, actual: &Self, tolerance: &Tolerance) -> Option<bool> {
        let scaled = |text: &[u8]| Decimal::of(text)?.scaled();
        let bound = |bound: f64| scaled(format!("{bound:e}").as_bytes());
        let (expected, relative) = (scaled(self.text)?, bound(tolerance.relative)?);
        let relative = (expected.0.abs().checked_mul(relative.0)?, expected.1 + relative.1);
        let all = [expected, scaled(actual.text)?, bound(tolerance.absolute)?, relative];
        let least = all.iter().map(|(_, exponent)| *exponent).min()?;
        let [expected, actual, absolute, relative] = all.map(|(digits, exponent)| {
            digits.checked_mul(10i128.checked_pow(u32::try_from(exponent - least).ok()?)?)
        });
        Some(expected?.checked_sub(actual?)?.checked_abs()? <= absolute?.max(relative?))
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
        let exponent =
            i64::from(exponent.parse::<i32>().ok()?) + zeros as i64 - fraction.len() as i64;
        Some(Self { negative: number[0] == b'-', digits, exponent })
    }

    fn scaled(&self) -> Option<(i128, i64)> {
        let digits: i128 = if self.digits.is_empty() { 0 } else { self.digits.parse().ok()? };
        Some((if self.negative { -digits } else { digits }, self.exponent))
    }
}

/// A finite number as C's `scanf` reads it, which includes hexadecimal.
fn c_double(text: &[u8]) -> Option<f64> {
    let value = match unsigned(text) {
        [b'0', b'x' | b'X', hex @ ..] => {
            let hex = str::from_utf8(hex).ok()?;
            let (mantissa, exponent) = hex.split_once(['p', 'P']).unwrap_or((hex, "0"));
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let mut digits = whole
                .chars()
                .chain(fraction.chars())
                .map(|digit| digit.to_digit(16).map(f64::from));
            let first = digits.next()??;
            let digits = digits.try_fold(first, |value, digit| Some(value * 16.0 + digit?))?;
            let size = digits
                * 2f64.powi(exponent.parse::<i32>().ok()?.checked_sub(4 * fraction.len() as i32)?);
            if text[0] == b'-' { -size } else { size }
        }
        _ => Number::parse(text)?.value,
    };
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(numbers: Numbers, expected: &str, actual: &str) -> bool {
        numbers.same(expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn the_edge_of_the_tolerance_is_exact_where_floating_point_is_not() {
        let absolute = Numbers::Within(Tolerance { absolute: 1e-9, relative: 0.0 });
        assert!(same(absolute, "1000000000.0", "1000000000.000000001"));
        assert!(!same(absolute, "1000000000.0", "1000000000.000000002"));
        let both = Numbers::Within(Tolerance::both(0.1));
        assert!(same(both, "0.3", "0.4"));
        assert!(!same(both, "0.3", "0.40000000000000001"));
        assert!(same(both, "30.0", "33"));
    }

    #[test]
    fn numbers_too_large_for_floating_point_match_only_themselves() {
        let numbers = Numbers::Within(Tolerance::both(1e-6));
        assert!(same(numbers, "1e999", "10e998"));
        assert!(!same(numbers, "1e999", "2e999"));
        assert!(!same(numbers, "1e999", "0"));
    }

    #[test]
    fn kattis_lets_integers_differ_and_reads_hexadecimal() {
        let numbers = Numbers::Kattis(Tolerance::both(1e-6));
        assert!(same(numbers, "1000000000", "1000000001"));
        assert!(same(numbers, "-3", "-0x1.8p1"));
        assert!(!same(numbers, "0", "0x"));
    }
}
