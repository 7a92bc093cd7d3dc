//! The rule by which two tokens are the same, from a problem's settings.

use std::cmp::Ordering;

use super::number::NumberRule;
use crate::model::{Comparison, Mode, Tolerance};
use crate::text::words::suggest;

const KATTIS_FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

/// When two tokens count as the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct TokenRule {
    pub ignore_case: bool,
    pub numbers: NumberRule,
    /// The whitespace must be identical too.
    pub same_spacing: bool,
}

impl TokenRule {
    #[inline]
    pub fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || self.numbers.same(expected, actual)
            || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
    }

    pub fn has_tolerance(&self) -> bool {
        !matches!(self.numbers, NumberRule::AsText)
    }

    #[inline]
    pub fn fold_case(&self, byte: u8) -> u8 {
        if self.ignore_case { byte.to_ascii_lowercase() } else { byte }
    }

    pub fn text_order(&self, a: &[u8], b: &[u8]) -> Ordering {
        let fold = |byte: &u8| self.fold_case(*byte);
        a.iter().map(fold).cmp(b.iter().map(fold))
    }
}

/// Fails only for flags that Kattis's validator does not have.
pub fn for_comparison(comparison: &Comparison) -> Result<TokenRule, String> {
    let as_text = TokenRule { ignore_case: comparison.ignore_case, ..TokenRule::default() };
    match comparison.mode() {
        Mode::Exact => Ok(TokenRule::default()),
        Mode::Lines | Mode::None => Ok(as_text),
        Mode::Tokens | Mode::Json => {
            let numbers = comparison.tolerance.map_or(NumberRule::AsText, NumberRule::Within);
            Ok(TokenRule { numbers, ..as_text })
        }
        Mode::Kattis => kattis_rule(&comparison.validator_flags),
    }
}

pub fn check_kattis_flags(flags: &[String]) -> Result<(), String> {
    kattis_rule(flags).map(drop)
}

/// The rule of Kattis's default validator under these flags.
fn kattis_rule(flags: &[String]) -> Result<TokenRule, String> {
    let mut rule = TokenRule { ignore_case: true, ..TokenRule::default() };
    let mut tolerance = Tolerance::default();
    let mut words = flags.iter().flat_map(|flag| flag.split_whitespace());
    while let Some(flag) = words.next() {
        match flag {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.same_spacing = true,
            "float_tolerance" => tolerance = Tolerance::both(bound(flag, words.next())?),
            "float_absolute_tolerance" => tolerance.absolute = bound(flag, words.next())?,
            "float_relative_tolerance" => tolerance.relative = bound(flag, words.next())?,
            _ => {
                let mend = suggest(flag, &KATTIS_FLAGS);
                return Err(format!("`{flag}` is no flag of Kattis's default validator; {mend}"));
            }
        }
        if flag.starts_with("float") {
            rule.numbers = NumberRule::Kattis(tolerance);
        }
    }
    Ok(rule)
}

/// The number that must follow a tolerance flag.
fn bound(flag: &str, word: Option<&str>) -> Result<f64, String> {
    match word.map(str::parse::<f64>) {
        Some(Ok(bound)) if bound.is_finite() && bound >= 0.0 => Ok(bound),
        _ => Err(format!("the validator flag `{flag}` needs a number after it, like 1e-6")),
    }
}
