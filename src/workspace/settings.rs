//! The settings that come in layers: judge.toml's defaults, problem.toml, its groups, and flags.

use std::time::Duration;

use anyhow::Result;

use super::toml::Field;
use crate::model::units::{parse_memory_limit, parse_size, parse_time_limit, parse_tolerance};
use crate::model::{Comparison, Mode, Order, Problem, Protocol, Rules, Tolerance};
use crate::text::words::choose;

/// One layer. What it leaves unset comes from the layer below.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub helper_time_limit: Option<Duration>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub abs_tolerance: Option<f64>,
    pub rel_tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub any_order: Option<Order>,
    pub several_answers: Option<bool>,
    pub validator_flags: Option<Vec<String>>,
    pub transcript: Option<bool>,
    pub checker_args: Option<Vec<String>>,
    pub input_validator_args: Option<Vec<String>>,
    /// The name of the online judge. It holds for the whole problem, and so is no rule of a case.
    pub site: Option<String>,
}

impl Settings {
    pub(super) const KEYS: [&str; 15] = [
        "time_limit",
        "memory_limit",
        "output_limit",
        "helper_time_limit",
        "compare",
        "tolerance",
        "abs_tolerance",
        "rel_tolerance",
        "ignore_case",
        "any_order",
        "several_answers",
        "validator_flags",
        "transcript",
        "checker_args",
        "input_validator_args",
    ];

    /// Takes one field. `other_keys` are those that the caller knows, for a suggestion.
    pub(super) fn read(&mut self, field: &Field, other_keys: &[&str]) -> Result<()> {
        match field.key {
            "time_limit" => self.time_limit = Some(field.parsed(parse_time_limit)?),
            "memory_limit" => self.memory_limit = Some(field.parsed(parse_memory_limit)?),
            "output_limit" => self.output_limit = Some(field.parsed(parse_size)?),
            "helper_time_limit" => self.helper_time_limit = Some(field.parsed(parse_time_limit)?),
            "compare" => self.compare = Some(field.parsed(|word| choose(word, &Mode::NAMED))?),
            "tolerance" => self.tolerance = Some(field.parsed(parse_tolerance)?),
            "abs_tolerance" => self.abs_tolerance = Some(field.parsed(parse_tolerance)?),
            "rel_tolerance" => self.rel_tolerance = Some(field.parsed(parse_tolerance)?),
            "ignore_case" => self.ignore_case = Some(field.boolean()?),
            "any_order" => self.any_order = Some(read_order(field)?),
            "several_answers" => self.several_answers = Some(field.boolean()?),
            "validator_flags" => self.validator_flags = Some(field.words()?),
            "transcript" => self.transcript = Some(field.boolean()?),
            "checker_args" => self.checker_args = Some(field.words()?),
            "input_validator_args" => self.input_validator_args = Some(field.words()?),
            _ => return Err(field.unknown(&[&Self::KEYS, other_keys].concat())),
        }
        Ok(())
    }

    pub(super) fn apply_to(&self, rules: &mut Rules) {
        let Rules { limits, comparison, is_transcript, checker_args, input_validator_args } = rules;
        *is_transcript = self.transcript.unwrap_or(*is_transcript);
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        limits.output = self.output_limit.or(limits.output);
        limits.helper_time = self.helper_time_limit.unwrap_or(limits.helper_time);
        comparison.chosen = self.compare.or(comparison.chosen);
        comparison.ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        comparison.order = self.any_order.unwrap_or(comparison.order);
        comparison.several_answers = self.several_answers.unwrap_or(comparison.several_answers);
        for (own, below) in [
            (&self.validator_flags, &mut comparison.validator_flags),
            (&self.checker_args, checker_args),
            (&self.input_validator_args, input_validator_args),
        ] {
            if let Some(words) = own {
                below.clone_from(words);
            }
        }
        // A layer states the whole tolerance: a bound left over from below would loosen it.
        let absolute = self.abs_tolerance.or(self.tolerance);
        let relative = self.rel_tolerance.or(self.tolerance);
        if absolute.is_some() || relative.is_some() {
            comparison.tolerance = Some(Tolerance {
                absolute: absolute.unwrap_or(0.0),
                relative: relative.unwrap_or(0.0),
            });
        }
    }
}

fn read_order(field: &Field) -> Result<Order> {
    match field.boolean() {
        Ok(true) => Ok(Order::Any),
        Ok(false) => Ok(Order::Fixed),
        Err(_) if field.string().is_ok_and(|word| word.eq_ignore_ascii_case("nested")) => {
            Ok(Order::AnyNested)
        }
        Err(_) => Err(field.error("`any_order` must be true or false, or \"nested\" in quotes")),
    }
}

fn keys_set(comparison: &Comparison) -> Vec<&'static str> {
    let keys = [
        ("tolerance", comparison.tolerance.is_some()),
        ("ignore_case", comparison.ignore_case),
        ("any_order", comparison.order.is_free()),
        ("validator_flags", !comparison.validator_flags.is_empty()),
    ];
    keys.into_iter().filter(|(_, is_set)| *is_set).map(|(key, _)| key).collect()
}

/// For the settings that the mode does not look at.
pub fn notes_on_mode(comparison: &Comparison) -> Vec<String> {
    let mode = comparison.mode();
    let used: &[&str] = match mode {
        Mode::Tokens | Mode::Json => &["tolerance", "ignore_case", "any_order"],
        Mode::Lines => &["ignore_case", "any_order"],
        Mode::Kattis => &["validator_flags"],
        // An import keeps the flags for the checker that is yet to be added.
        Mode::None => &["validator_flags"],
        Mode::Exact => &[],
    };
    let unused = keys_set(comparison).into_iter().filter(|key| !used.contains(key));
    unused.map(|key| format!("{key} has no effect under compare = \"{}\"", mode.name())).collect()
}

/// For the settings that a checker or an interactor takes the place of.
pub fn notes_on_helper(comparison: &Comparison, problem: &Problem) -> Vec<String> {
    let mut unused = keys_set(comparison);
    if problem.protocol == Protocol::Kattis {
        unused.retain(|key| *key != "validator_flags");
    }
    // An import sets these, which stay when a helper is added.
    if comparison
        .chosen
        .is_some_and(|mode| ![Mode::None, Mode::Tokens, Mode::Kattis, Mode::Json].contains(&mode))
    {
        unused.push("compare");
    }
    let helper = if problem.interactive { "interactor" } else { "checker" };
    unused.iter().map(|key| format!("{key} has no effect, as the {helper} decides")).collect()
}
