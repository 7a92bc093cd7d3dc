//! What a package gains from the prose of its statement: its rules, and a spec for its input.

use toml_edit::{Array, Value};

use crate::import::package::{Content, NewCase, Package};
use crate::model::Order;
use crate::outcome::ImportedRule;
use crate::spec::Spec;
use crate::statement::input;
use crate::statement::rules::{self, Rule, StatedRule};
use crate::text::escape;
use crate::workspace::{file_name, tolerance_value};

/// The columns that a quoted sentence may take.
const SENTENCE_WIDTH: usize = 300;

pub const NEEDS_AN_INTERACTOR: &str = "it is interactive, so it is skipped until it has an \
    interactor; `judge new` starts one with `--helper interactor`";
const SHAPE_IS_OPEN: &str =
    "the samples leave the input's shape open; import its page for a spec and reading code";

pub fn add_rules(package: &mut Package, statement: &str) {
    let mode = package.text_setting("compare").unwrap_or_default().to_owned();
    let answers = texts(&package.cases, |case| case.answer.as_ref());
    let stated = rules::find(statement, &answers, mode == "json");
    let is_interactive = stated.iter().any(|each| each.rule == Rule::Interactive);
    for StatedRule { rule, sentence } in stated {
        // An interactor has the streams, and judges by itself.
        if is_interactive && rule != Rule::Interactive {
            continue;
        }
        let Some((key, value)) = setting_for(&rule, mode == "kattis") else { continue };
        let sentence = escape::clip(sentence, SENTENCE_WIDTH);
        let setting = format!("{key} = {value}");
        package.rules.push(ImportedRule { setting, sentence: escape::clip(&sentence, 120) });
        package.set(key, value);
        if let Some(mut written) = package.settings.key_mut(key) {
            written.leaf_decor_mut().set_prefix(format!("# {sentence}\n"));
        }
    }
    if is_interactive {
        package.note(NEEDS_AN_INTERACTOR);
    }
}

/// Kattis's comparison takes its tolerance as flags, and ignores letter case unasked.
fn setting_for(rule: &Rule, is_kattis: bool) -> Option<(&'static str, Value)> {
    Some(match *rule {
        Rule::Tolerance { bound, is_absolute, is_relative } => {
            let (key, flag) = match (is_absolute, is_relative) {
                (true, false) => ("abs_tolerance", "float_absolute_tolerance"),
                (false, true) => ("rel_tolerance", "float_relative_tolerance"),
                _ => ("tolerance", "float_tolerance"),
            };
            if is_kattis {
                ("validator_flags", Array::from_iter([flag, &format!("{bound:e}")]).into())
            } else {
                (key, tolerance_value(bound))
            }
        }
        Rule::IgnoreCase if is_kattis => return None,
        Rule::IgnoreCase => ("ignore_case", true.into()),
        Rule::AnyOrder(Order::AnyNested) => ("any_order", "nested".into()),
        Rule::AnyOrder(_) => ("any_order", true.into()),
        Rule::SeveralAnswers => ("several_answers", true.into()),
        Rule::Interactive => ("interactive", true.into()),
        Rule::InputFile(ref name) => ("input_file", file_name(name).ok().map(|_| name.into())?),
        Rule::OutputFile(ref name) => ("output_file", file_name(name).ok().map(|_| name.into())?),
    })
}

/// With an empty statement, it is a guess from the samples. An interactive problem gets none.
pub fn add_spec(package: &mut Package, statement: &str) {
    if package.settings.contains_key("interactive") {
        package.mark_samples_as_transcripts();
    } else {
        let inputs = texts(&package.cases, |case| Some(&case.input));
        let answers = texts(&package.cases, |case| case.answer.as_ref());
        let spec = input::infer(statement, &inputs).map(|inferred| inferred.text);
        let is_guess = statement.is_empty() && !inputs.is_empty();
        if is_guess && spec.as_ref().is_none_or(|spec| is_doubtful(spec, &inputs, &answers)) {
            package.note(SHAPE_IS_OPEN);
        } else {
            package.spec = spec;
        }
    }
}

/// Tests and a list look alike in an input, but only tests get a line of the answer each.
fn is_doubtful(spec: &str, inputs: &[&str], answers: &[&str]) -> bool {
    let Ok(spec) = Spec::parse_only("input.spec", spec) else { return true };
    let counts = inputs.iter().zip(answers).filter_map(|(input, answer)| {
        Some((spec.tests_of(input.as_bytes())?.count(), answer.trim_end().lines().count()))
    });
    let counts: Vec<_> = counts.filter(|(items, lines)| *items > 1 && *lines > 0).collect();
    if spec.has_tests("") {
        counts.iter().any(|(tests, lines)| lines < tests)
    } else {
        !counts.is_empty() && counts.iter().all(|(items, lines)| items == lines)
    }
}

fn texts(cases: &[NewCase], part: fn(&NewCase) -> Option<&Content>) -> Vec<&str> {
    let texts = cases.iter().filter_map(|case| match part(case)? {
        Content::Bytes(bytes) => str::from_utf8(bytes).ok(),
        Content::File(_) => None,
    });
    texts.collect()
}
