//! Finds the settings under which a wrong output would pass. A hint never changes a verdict.
//!
//! A looser setting also passes outputs that the online judge may reject, so each hint says what
//! must be true of the problem for its setting to be right, and none is offered as a command to
//! paste. Only `--several-answers` is, under which no differing output is AC.

use super::hold::HeldText;
use super::number::NumberRule;
use super::stream::Stream;
use super::streaming::{self, same_tokens, token_at_cursor};
use super::{describe, in_memory, rule};
use crate::model::{Comparison, Mode, Order, Tolerance};

/// The tolerances that problems ask for. An error beyond the last is simply wrong.
const USUAL_TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3];

/// `by_trying` compares again and again, so it leaves larger texts alone.
const LARGEST_TRIED: usize = 1 << 20;

pub const IF_SEVERAL_ANSWERS: &str = "if several answers are right, add --several-answers --save \
    to `judge test`, and write a checker";

pub enum LooserOutcome {
    /// It would pass, with these settings.
    Passes(String),
    /// It would not, and this is the first difference that is not of letter case.
    FailsBeyondCase(String),
    Fails,
}

/// Goes on from the first difference, loosening the rule at each obstacle, in constant memory.
pub fn by_reading_on(
    strict: &Comparison,
    expected: &mut Stream,
    actual: &mut Stream,
) -> LooserOutcome {
    let strict = &in_effect(strict);
    let mut loose = strict.clone();
    let mut outcome = LooserOutcome::Fails;
    while expected.rewind() && actual.rewind() {
        let wanted = token_at_cursor(expected).text;
        let got = token_at_cursor(actual).text;
        let Some(next) = loosen(strict, loose, &wanted, &got) else { break };
        loose = next;
        let Ok(rule) = rule::for_comparison(&loose) else { break };
        let passes = match loose.mode() {
            Mode::Lines => streaming::same_lines(expected, actual, loose.ignore_case),
            _ => same_tokens(expected, actual, &rule),
        };
        if passes {
            return LooserOutcome::Passes(advice(strict, &loose));
        }
        if loose.ignore_case != strict.ignore_case {
            let further = describe::at_focus(&loose, expected.excerpt(), actual.excerpt());
            outcome = LooserOutcome::FailsBeyondCase(format!(
                "letter case aside, it still differs: {}",
                further.message
            ));
        }
    }
    outcome
}

/// Drops the settings that the mode does not look at, which must not pass for already tried.
fn in_effect(comparison: &Comparison) -> Comparison {
    let mut comparison = comparison.clone();
    if comparison.mode() == Mode::Exact {
        comparison.ignore_case = false;
    }
    if matches!(comparison.mode(), Mode::Exact | Mode::Lines) {
        comparison.tolerance = None;
    }
    comparison
}

/// The next comparison to try, after `tried` has stopped at these two tokens.
fn loosen(strict: &Comparison, tried: Comparison, wanted: &[u8], got: &[u8]) -> Option<Comparison> {
    let only_case_differs = wanted != got && wanted.eq_ignore_ascii_case(got);
    match tried.mode() {
        Mode::Kattis => None,
        Mode::Exact => Some(Comparison { chosen: Some(Mode::Lines), ..tried }),
        _ if only_case_differs && !tried.ignore_case => {
            Some(Comparison { ignore_case: true, ..tried })
        }
        Mode::Lines => Some(Comparison { chosen: Some(Mode::Tokens), ..tried }),
        // A tolerance that the problem states is not to be widened.
        _ if strict.tolerance.is_some() && strict.mode() == Mode::Tokens => None,
        _ => {
            let tried_bound = tried.tolerance.map_or(0.0, |tolerance| tolerance.absolute);
            let tolerance = USUAL_TOLERANCES
                .into_iter()
                .filter(|&bound| bound > tried_bound)
                .map(Tolerance::both)
                .find(|&tolerance| NumberRule::Within(tolerance).same(wanted, got))?;
            Some(Comparison { tolerance: Some(tolerance), ..tried })
        }
    }
}

/// Tries the looser comparisons that need both texts whole.
pub fn by_trying(strict: &Comparison, expected: &[u8], actual: &[u8]) -> Option<String> {
    let is_large = expected.len().max(actual.len()) > LARGEST_TRIED;
    if is_large || matches!(strict.mode(), Mode::Exact | Mode::Kattis) {
        return None;
    }
    let strict = &in_effect(strict);
    let mut actual = HeldText::whole(actual);
    let loose = candidates(strict, expected).into_iter().find(|loose| {
        let Ok(rule) = rule::for_comparison(loose) else { return false };
        in_memory::compare(loose, &rule, expected, &mut actual).is_ok_and(|found| found.is_none())
    })?;
    Some(advice(strict, &loose))
}

fn candidates(strict: &Comparison, expected: &[u8]) -> Vec<Comparison> {
    let mut candidates = Vec::new();
    if matches!(expected.trim_ascii_start().first(), Some(b'[' | b'{')) {
        candidates.push(Comparison { chosen: Some(Mode::Json), ..strict.clone() });
    }
    candidates.push(Comparison { order: Order::Any, ..strict.clone() });
    if strict.mode() == Mode::Json {
        candidates.push(Comparison { order: Order::AnyNested, ..strict.clone() });
    }
    // For streams, `by_reading_on` has tried the rest.
    if !in_memory::is_needed(strict) {
        return candidates;
    }
    candidates.push(Comparison { ignore_case: true, ..strict.clone() });
    if strict.tolerance.is_none() {
        let chosen = Some(if strict.mode() == Mode::Json { Mode::Json } else { Mode::Tokens });
        for bound in USUAL_TOLERANCES {
            let tolerance = Some(Tolerance::both(bound));
            candidates.push(Comparison { chosen, tolerance, ..strict.clone() });
        }
    }
    candidates
}

/// The parts of a hint, with an entry for each way in which a comparison was loosened.
#[derive(Default)]
struct Advice {
    /// What differs between the texts.
    causes: Vec<&'static str>,
    settings: Vec<String>,
    /// What must be true for the settings to be right.
    conditions: Vec<&'static str>,
}

impl Advice {
    fn add(&mut self, cause: &'static str, key: &str, value: &str, condition: &'static str) {
        self.causes.push(cause);
        self.set(key, value);
        self.conditions.push(condition);
    }

    /// `value` is as TOML writes it.
    fn set(&mut self, key: &str, value: &str) {
        self.settings.push(format!("{key} = {value}"));
    }

    fn add_mode(&mut self, mode: Mode, is_a_cause: bool) {
        let (cause, condition) = match mode {
            Mode::Lines => ("the whitespace at line ends", "the online judge ignores that"),
            Mode::Json => ("the layout", "the online judge compares JSON values"),
            _ => ("the layout", "the online judge ignores spacing"),
        };
        let value = format!("\"{}\"", mode.name());
        if is_a_cause {
            self.add(cause, "compare", &value, condition);
        } else {
            self.set("compare", &value);
        }
    }
}

fn advice(strict: &Comparison, loose: &Comparison) -> String {
    let mut advice = Advice::default();
    let mode = loose.mode();
    let new_tolerance = loose.tolerance.filter(|_| loose.tolerance != strict.tolerance);
    // A tolerance selects `tokens` by itself where no mode is set.
    let mode_follows = new_tolerance.is_some() && strict.chosen.is_none() && mode == Mode::Tokens;
    if mode != strict.mode() && !mode_follows {
        // The mode may have changed only because another setting needs it.
        let serves_another = new_tolerance.is_some() || (mode == Mode::Lines && loose.ignore_case);
        advice.add_mode(mode, !serves_another);
    }
    if loose.ignore_case != strict.ignore_case {
        advice.add("the letter case", "ignore_case", "true", "the statement allows any case");
    }
    if let Some(tolerance) = new_tolerance {
        let bound = format!("{:e}", tolerance.absolute);
        advice.add("the rounding", "tolerance", &bound, "the statement allows that error");
    }
    let is_reordered = loose.order != strict.order;
    if is_reordered && loose.order == Order::AnyNested {
        let condition = "the statement allows any order in the inner arrays too";
        advice.add("the order", "any_order", "\"nested\"", condition);
    } else if is_reordered {
        advice.add("the order", "any_order", "true", "the statement allows any order");
    }

    let causes = advice.causes.join(" and ");
    let verb = if advice.causes.len() > 1 { "differ" } else { "differs" };
    let settings = advice.settings.join(" and ");
    let conditions = advice.conditions.join(" and ");
    // The mode may have been chosen by the flag, which would override the file.
    let no_flag =
        if strict.chosen.is_some() && mode != strict.mode() { " and no --compare" } else { "" };
    let setting = format!("{settings} in problem.toml{no_flag}");
    if is_reordered {
        return format!(
            "only {causes} {verb}; {IF_SEVERAL_ANSWERS}. Every order would pass with {setting}, \
             which is right only if {conditions}"
        );
    }
    format!(
        "only {causes} {verb}; it would pass with {setting}, which is right only if {conditions}"
    )
}
