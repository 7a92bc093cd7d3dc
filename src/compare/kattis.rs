//! The flags of Kattis's default validator.

use super::number::NumberRule;
use super::tokens::TokenRule;
use crate::model::Tolerance;
use crate::text::words::suggest;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

pub fn check_flags(flags: &[String]) -> Result<(), String> {
    rule(flags).map(drop)
}

pub fn rule(flags: &[String]) -> Result<TokenRule, String> {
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
                let mend = suggest(flag, &FLAGS);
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
