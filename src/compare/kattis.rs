//! The flags of Kattis's default validator.

use super::number::Numbers;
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
        let mut bound = || {
            let bound = words
                .next()
                .and_then(|word| word.parse::<f64>().ok())
                .filter(|bound| bound.is_finite() && *bound >= 0.0);
            bound.ok_or_else(|| {
                format!("the validator flag `{flag}` needs a number after it, like 1e-6")
            })
        };
        match flag {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.same_spacing = true,
            "float_tolerance" => tolerance = Tolerance::both(bound()?),
            "float_absolute_tolerance" => tolerance.absolute = bound()?,
            "float_relative_tolerance" => tolerance.relative = bound()?,
            _ => {
                return Err(format!(
                    "`{flag}` is no flag of Kattis's default validator; {}",
                    suggest(flag, &FLAGS)
                ));
            }
        }
        if flag.starts_with("float") {
            rule.numbers = Numbers::Kattis(tolerance);
        }
    }
    Ok(rule)
}
