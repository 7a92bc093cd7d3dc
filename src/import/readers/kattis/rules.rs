//! What a submission's folder and submissions.yaml ask of it.

use glob::{MatchOptions, Pattern};
use serde_json::{Value, json};

use crate::import::readers::requirement::Requirement;
use crate::import::readers::yaml::{number, words};
use crate::model::{Expectation, Verdict};

const ALL_VERDICTS: [&str; 4] = ["AC", "WA", "TLE", "RTE"];
const MOST_EXPANSIONS: usize = 1000;

/// The rules that hold for one submission, from the most general. All of them must be met.
pub struct Rules(Vec<Value>);

impl Rules {
    /// `name` is the submission's path from `submissions/`.
    pub fn of(file: &Value, folder: &str, name: &str) -> Self {
        let mut of_folder = default_rule(folder);
        for (key, own) in file[folder].as_object().into_iter().flatten() {
            of_folder[key] = own.clone();
        }
        let applies = |pattern: &str| {
            pattern != folder && (matches(pattern, folder) || matches(pattern, name))
        };
        let others = file.as_object().into_iter().flatten().filter(|(pattern, _)| applies(pattern));
        Self([of_folder].into_iter().chain(others.map(|(_, rule)| rule.clone())).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().rev().find_map(|rule| rule.get(key))
    }

    fn sets(&self, key: &str) -> impl Iterator<Item = Vec<String>> {
        self.0.iter().filter_map(move |rule| rule.get(key)).map(words)
    }

    fn permitted(&self) -> Vec<&'static str> {
        let is_permitted = |verdict: &&str| {
            self.sets("permitted").all(|set| set.iter().any(|each| each == verdict))
        };
        ALL_VERDICTS.into_iter().filter(is_permitted).collect()
    }

    pub fn bounds_the_time_limit(&self) -> bool {
        match self.get("use_for_time_limit") {
            Some(Value::Bool(false)) => false,
            Some(Value::String(side)) => side == "lower",
            _ => !self.permitted().contains(&"TLE"),
        }
    }

    pub fn requirement(&self, folder: &str, has_subtasks: bool) -> Requirement {
        if let Some(points) = self.expected_points().filter(|_| has_subtasks) {
            return Requirement::Expect(points);
        }
        let permitted = self.permitted();
        let is_failure = |set: &Vec<String>| !set.iter().any(|verdict| verdict == "AC");
        let required = self.sets("required").filter(is_failure).last();
        match required {
            _ if permitted == ["AC"] => Requirement::PASS,
            Some(required) => fail_with(required.iter().map(String::as_str)),
            None if !permitted.contains(&"AC") => fail_with(permitted.into_iter()),
            None if folder == "partially_accepted" && has_subtasks => {
                Requirement::Expect(Expectation::Partial)
            }
            None => Requirement::Unspecified,
        }
    }

    fn expected_points(&self) -> Option<Expectation> {
        let (least, most) = match self.get("score")? {
            Value::Array(range) => (number(range.first()?)?, number(range.last()?)?),
            score => (number(score)?, number(score)?),
        };
        Some(Expectation::Points { least, most })
    }
}

fn default_rule(folder: &str) -> Value {
    match folder {
        "accepted" => json!({"permitted": "AC"}),
        "rejected" => json!({"required": "WA TLE RTE"}),
        "wrong_answer" => json!({"permitted": "AC WA", "required": "WA"}),
        "time_limit_exceeded" => json!({"permitted": "AC TLE", "required": "TLE"}),
        "run_time_error" => json!({"permitted": "AC RTE", "required": "RTE"}),
        "brute_force" => json!({"permitted": "AC RTE TLE", "required": "TLE RTE"}),
        _ => json!({}),
    }
}

/// Kattis counts MLE as a run-time error.
fn fail_with<'a>(codes: impl Iterator<Item = &'a str>) -> Requirement {
    let verdicts_of = |code| match code {
        "WA" => vec![Verdict::Wa],
        "TLE" => vec![Verdict::Tle],
        "RTE" => vec![Verdict::Re, Verdict::Mle],
        _ => Vec::new(),
    };
    match &codes.flat_map(verdicts_of).collect::<Vec<_>>()[..] {
        [] => Requirement::Unspecified,
        verdicts => Requirement::fail_with(verdicts),
    }
}

fn matches(pattern: &str, path: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    expanded(pattern)
        .iter()
        .flat_map(|each| Pattern::new(each))
        .any(|each| each.matches_with(path, options))
}

/// `a.{py,cpp}` is `a.py` and `a.cpp`.
fn expanded(pattern: &str) -> Vec<String> {
    let mut waiting = vec![pattern.to_owned()];
    let mut done = Vec::new();
    while let Some(pattern) = waiting.pop().filter(|_| done.len() < MOST_EXPANSIONS) {
        let innermost = pattern
            .split_once('}')
            .and_then(|(start, after)| Some((start.rsplit_once('{')?, after)));
        match innermost {
            Some(((before, choices), after)) => {
                waiting.extend(choices.split(',').map(|choice| format!("{before}{choice}{after}")));
            }
            None => done.push(pattern),
        }
    }
    done
}
