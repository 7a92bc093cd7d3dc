//! The legacy format's default grader, whose flags say how a group's results are combined.

use serde_json::{Map, Value};

use super::{NewSubtask, Obstacle, Plan, ScoringFacts};
use crate::import::readers::kattis::cases::DataGroup;
use crate::import::readers::yaml::words;
use crate::model::Scoring;

/// A group's settings, each of which it inherits unless it has its own.
#[derive(Clone, Default)]
struct Grader(Map<String, Value>);

impl Grader {
    fn of(group: &DataGroup, above: &Self) -> Self {
        let mut grader = above.clone();
        grader.0.extend(group.config.as_object().cloned().unwrap_or_default());
        grader
    }

    fn words(&self, key: &str) -> Vec<String> {
        self.0.get(key).map(words).unwrap_or_default()
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.words(key).last()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn has_flag(&self, flags: &[&str]) -> bool {
        self.words("grader_flags").iter().any(|flag| flags.contains(&&**flag))
    }

    fn mode(&self) -> String {
        let is_mode = |flag: &String| ["sum", "avg", "min", "max"].contains(&&**flag);
        self.words("grader_flags").into_iter().rfind(is_mode).unwrap_or("sum".to_owned())
    }

    fn never_fails(&self) -> bool {
        self.has_flag(&["always_accept", "no_errors"])
    }

    /// Whether one failure in the group takes all of its points.
    fn is_strict(&self) -> bool {
        !self.never_fails() && !self.has_flag(&["accept_if_any_accepted"])
    }

    fn stops_at_a_failure(&self) -> bool {
        self.words("on_reject") != ["continue"]
    }
}

pub(super) fn plan(problem: &ScoringFacts) -> Result<Plan, Obstacle> {
    let root = Grader::of(problem.data, &Grader::default());
    if problem.has_scoring_validator && (root.number("range").is_none() || problem.is_minimised) {
        return Ok(Plan::Unbounded);
    }
    subtasks_of(problem, problem.data, &root).map(Plan::Subtasks)
}

fn subtasks_of(
    problem: &ScoringFacts,
    group: &DataGroup,
    grader: &Grader,
) -> Result<Vec<NewSubtask>, Obstacle> {
    let name = if group.name.is_empty() { "data" } else { &group.name };
    let cannot_follow = |what: &str| Err(format!("the grader of {name} {what}"));
    if grader.words("grading") == ["custom"] {
        return cannot_follow("is a program of its own");
    }
    if grader.number("reject_score").is_some_and(|score| score != 0.0) {
        return cannot_follow("gives points for a failure");
    }
    if group.groups.is_empty() {
        return of_cases(problem, group, grader).or_else(cannot_follow);
    }
    if !group.cases.is_empty() {
        return cannot_follow("has both cases and groups");
    }

    let ignores_sample = grader.has_flag(&["ignore_sample"]) && group.name.is_empty();
    let counted = group.groups.iter().filter(|inner| !(ignores_sample && inner.name == "sample"));
    let inner: Vec<_> = counted.map(|inner| (inner, Grader::of(inner, grader))).collect();
    let mut subtasks = Vec::new();
    for (inner, inner_grader) in &inner {
        subtasks.extend(subtasks_of(problem, inner, inner_grader)?);
    }
    if inner.len() == 1 {
        return Ok(subtasks);
    }
    if grader.mode() != "sum" {
        return cannot_follow(&format!("takes the {} of its groups", grader.mode()));
    }
    let can_fail =
        inner.iter().filter(|(inner, grader)| !grader.never_fails() && inner.case_count() > 0);
    if grader.is_strict() {
        let names: Vec<_> = can_fail.map(|(inner, _)| inner.name.clone()).collect();
        subtasks.iter_mut().for_each(|subtask| subtask.requires.extend_from_slice(&names));
    } else if grader.stops_at_a_failure() {
        for (earlier, _) in can_fail {
            let is_later = |subtask: &&mut NewSubtask| {
                subtask.name > earlier.name
                    && !subtask.name.starts_with(&format!("{}/", earlier.name))
            };
            subtasks
                .iter_mut()
                .filter(is_later)
                .for_each(|later| later.requires.push(earlier.name.clone()));
        }
    }
    Ok(subtasks)
}

/// A group that is worth nothing, as the samples mostly are, gives no subtask.
fn of_cases(
    problem: &ScoringFacts,
    group: &DataGroup,
    grader: &Grader,
) -> Result<Vec<NewSubtask>, &'static str> {
    let count = group.cases.len() as f64;
    let accept_score = grader.number("accept_score").unwrap_or(1.0);
    let (mut points, mut scoring) = match grader.mode().as_str() {
        "min" => (accept_score, Scoring::All),
        "sum" => (accept_score * count, Scoring::Sum),
        "avg" if !problem.has_scoring_validator => (accept_score, Scoring::Sum),
        _ => return Err("takes the best or the mean of its cases"),
    };
    let mut requires = Vec::new();
    if problem.has_scoring_validator {
        points = grader.number("range").ok_or("has no upper end")?;
        if scoring == Scoring::All {
            scoring = Scoring::Min;
        } else if grader.is_strict() {
            requires.push(group.name.clone());
        }
    } else if grader.is_strict() {
        scoring = Scoring::All;
    }
    if points <= 0.0 {
        return Ok(Vec::new());
    }
    if scoring == Scoring::Sum && count > 1.0 && !grader.is_strict() && grader.stops_at_a_failure()
    {
        return Err("adds up the cases before the first failure");
    }
    Ok(vec![NewSubtask { name: group.name.clone(), points, scoring, requires }])
}
