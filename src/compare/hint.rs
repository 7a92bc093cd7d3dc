//! Finds the settings under which a wrong output would pass. A hint never changes a verdict.

use super::number::Numbers;
use super::stream::Stream;
use super::tokens::{TokenRule, same_tokens, token_at_cursor};
use super::{compare_whole, lines};
use crate::model::{Comparison, Mode, Tolerance};

/// The tolerances that problems ask for. An error beyond the last is simply wrong.
const USUAL_TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3];

/// `by_trying` compares again and again, so it leaves larger texts alone.
const LARGEST_TRIED: usize = 1 << 20;

/// Goes on from the first difference, loosening the rule at each obstacle, in constant memory.
pub fn by_reading_on(
    comparison: &Comparison,
    expected: &mut Stream,
    actual: &mut Stream,
) -> Option<String> {
    let mut loose = comparison.clone();
    loop {
        if !(expected.rewind() && actual.rewind()) {
            return None;
        }
        let (wanted, got) = (token_at_cursor(expected).0, token_at_cursor(actual).0);
        let admits = |bound: &f64| Numbers::Within(Tolerance::both(*bound)).same(&wanted, &got);
        match loose.mode() {
            Mode::Exact => loose.chosen = Some(Mode::Lines),
            Mode::Kattis => return None,
            _ if !loose.ignore_case && wanted != got && wanted.eq_ignore_ascii_case(&got) => {
                loose.ignore_case = true
            }
            Mode::Lines => {
                loose = Comparison { chosen: Some(Mode::Tokens), tolerance: None, ..loose }
            }
            // The problem's own tolerance is not to be talked down.
            _ if comparison.tolerance.is_some() && comparison.mode() == Mode::Tokens => {
                return None;
            }
            _ => {
                let looser = |bound: &f64| {
                    loose.tolerance.is_none_or(|tolerance| *bound > tolerance.absolute)
                };
                loose.tolerance = Some(Tolerance::both(
                    USUAL_TOLERANCES.into_iter().filter(looser).find(admits)?,
                ));
            }
        }
        let passes = match loose.mode() {
            Mode::Lines => lines::same_lines(expected, actual, loose.ignore_case),
            _ => same_tokens(expected, actual, &TokenRule::of(&loose).ok()?),
        };
        if passes {
            return Some(advice(comparison, &loose));
        }
    }
}

/// Tries the loosenings that need both texts whole.
pub fn by_trying(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Option<String> {
    let mode = comparison.mode();
    if expected.len().max(actual.len()) > LARGEST_TRIED
        || matches!(mode, Mode::Exact | Mode::Kattis)
    {
        return None;
    }
    let mut candidates = Vec::new();
    if matches!(expected.trim_ascii_start().first(), Some(b'[' | b'{')) {
        candidates.push(Comparison { chosen: Some(Mode::Json), ..comparison.clone() });
    }
    candidates.push(Comparison { any_order: true, ..comparison.clone() });
    if mode == Mode::Json || comparison.any_order {
        candidates.push(Comparison { ignore_case: true, ..comparison.clone() });
        let chosen = Some(if mode == Mode::Json { mode } else { Mode::Tokens });
        let tolerances = USUAL_TOLERANCES.into_iter().filter(|_| comparison.tolerance.is_none());
        candidates.extend(tolerances.map(|bound| Comparison {
            chosen,
            tolerance: Some(Tolerance::both(bound)),
            ..comparison.clone()
        }));
    }
    let passes = |loose: &&Comparison| {
        TokenRule::of(loose)
            .is_ok_and(|rule| matches!(compare_whole(loose, &rule, expected, actual), Ok(None)))
    };
    candidates.iter().find(passes).map(|loose| advice(comparison, loose))
}

fn advice(strict: &Comparison, loose: &Comparison) -> String {
    let (mut causes, mut settings) = (Vec::new(), Vec::new());
    let tolerance = loose.tolerance.filter(|_| loose.tolerance != strict.tolerance);
    // A tolerance selects `tokens` by itself where no mode is set.
    let mode_follows =
        tolerance.is_some() && strict.chosen.is_none() && loose.mode() == Mode::Tokens;
    if loose.mode() != strict.mode() && !mode_follows {
        settings.push(format!("compare = \"{}\"", loose.mode().name()));
        if tolerance.is_none() && !(loose.mode() == Mode::Lines && loose.ignore_case) {
            causes.push(if loose.mode() == Mode::Lines {
                "the whitespace at line ends"
            } else {
                "the layout"
            });
        }
    }
    if loose.ignore_case != strict.ignore_case {
        causes.push("the letter case");
        settings.push("ignore_case = true".to_owned());
    }
    if let Some(tolerance) = tolerance {
        causes.push("the rounding");
        settings.push(format!("tolerance = {:e}", tolerance.absolute));
    }
    if loose.any_order != strict.any_order {
        causes.push("the order");
        settings.push("any_order = true".to_owned());
    }
    let verb = if causes.len() > 1 { "differ" } else { "differs" };
    format!(
        "only {} {verb}; it would pass with {} in problem.toml",
        causes.join(" and "),
        settings.join(" and ")
    )
}
