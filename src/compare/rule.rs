//! From a problem's settings to the rule by which two tokens are the same.

use super::kattis;
use super::number::NumberRule;
use super::tokens::TokenRule;
use crate::model::{Comparison, Mode};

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
        Mode::Kattis => kattis::rule(&comparison.validator_flags),
    }
}
