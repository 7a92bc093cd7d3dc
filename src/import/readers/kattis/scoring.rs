//! How a scoring problem's groups earn their points, in the terms of subtasks.

use glob::Pattern;
use serde_json::{Map, Value};
use toml_edit::{Array, value};

use super::cases::DataGroup;
use crate::import::package::Package;
use crate::import::readers::yaml::{number, words};
use crate::model::Scoring;

const LEGACY_KEYS: [&str; 6] =
    ["accept_score", "reject_score", "range", "grader_flags", "on_reject", "grading"];

/// In its place, an error says why the scores cannot be computed here.
enum ScorePlan {
    Subtasks(Vec<NewSubtask>),
    /// The validator's scores have no upper end, and are added up.
    Unbounded,
}

struct NewSubtask {
    name: String,
    points: f64,
    scoring: Scoring,
    requires: Vec<String>,
}

pub struct ScoringFacts<'a> {
    pub data: &'a DataGroup,
    pub is_legacy: bool,
    /// Whether the output validator gives scores, which only the legacy format says.
    pub has_scoring_validator: bool,
    pub has_validator: bool,
    pub is_minimised: bool,
}

/// Gives whether the package now has subtasks.
pub fn add_scoring(package: &mut Package, problem: &ScoringFacts) -> bool {
    let plan = if problem.is_legacy || has_legacy_keys(problem.data) {
        legacy_plan(problem)
    } else {
        current_plan(problem)
    };
    match plan {
        Ok(ScorePlan::Subtasks(subtasks)) => {
            for NewSubtask { name, points, scoring, requires } in &subtasks {
                let pattern = pattern_of(name);
                package.set_points(&pattern, *points, *scoring);
                if !requires.is_empty() {
                    package.group(&pattern)["requires"] =
                        value(Array::from_iter(requires.iter().map(|name| pattern_of(name))));
                }
            }
            return !subtasks.is_empty();
        }
        Ok(ScorePlan::Unbounded) => {
            package.set("objective", if problem.is_minimised { "min" } else { "max" })
        }
        Err(obstacle) => {
            package.note(format!("no score is computed, as {obstacle}; each case passes or fails"))
        }
    }
    false
}

fn pattern_of(group: &str) -> String {
    if group.is_empty() { "*".to_owned() } else { Pattern::escape(group) }
}

fn has_legacy_keys(group: &DataGroup) -> bool {
    LEGACY_KEYS.iter().any(|key| group.config.get(key).is_some())
        || group.groups.iter().any(has_legacy_keys)
}

/// The format of 2025-09, and its drafts, which have the keys under `scoring`.
fn current_plan(problem: &ScoringFacts) -> Result<ScorePlan, String> {
    let setting = |group: &DataGroup, key: &str, draft_key: &str| {
        group.config.get(key).or(group.config["scoring"].get(draft_key)).cloned()
    };
    let aggregation = |group: &DataGroup, default: Scoring| match setting(
        group,
        "score_aggregation",
        "aggregation",
    ) {
        None => default,
        Some(word) if word == "sum" => Scoring::Sum,
        Some(word) if word == "min" => Scoring::Min,
        Some(_) => Scoring::All,
    };
    let has_samples =
        problem.data.groups.iter().any(|group| group.name == "sample" && group.case_count() > 0);
    let required_by = |group: &DataGroup| {
        let mut names =
            setting(group, "require_pass", "require_pass").as_ref().map(words).unwrap_or_default();
        names.retain(|name| name != "sample" || has_samples);
        names
    };

    let secret = problem.data.groups.iter().find(|group| group.name == "secret");
    let secret = secret.ok_or("it has no data/secret")?;
    let Some(total) =
        setting(secret, "max_score", "score").map_or(Some(100.0), |score| number(&score))
    else {
        let is_summed = |group: &DataGroup| aggregation(group, Scoring::Sum) == Scoring::Sum;
        let is_plain =
            problem.has_validator && is_summed(secret) && secret.groups.iter().all(is_summed);
        return if is_plain {
            Ok(ScorePlan::Unbounded)
        } else {
            Err("its groups have no upper end".into())
        };
    };
    let scoring = aggregation(secret, Scoring::Sum);
    let has_groups = secret.groups.iter().any(|group| !group.config.is_null());
    if !has_groups || scoring == Scoring::All {
        let whole = NewSubtask {
            name: secret.name.clone(),
            points: total,
            scoring,
            requires: required_by(secret),
        };
        return Ok(ScorePlan::Subtasks(vec![whole]));
    }
    if scoring == Scoring::Min {
        return Err("it takes the least of its groups' scores".into());
    }
    let subtask = |group: &DataGroup| {
        let points = setting(group, "max_score", "score").as_ref().and_then(number);
        Ok(NewSubtask {
            name: group.name.clone(),
            points: points.ok_or_else(|| format!("{} has no max_score", group.name))?,
            scoring: aggregation(group, Scoring::All),
            requires: [required_by(secret), required_by(group)].concat(),
        })
    };
    secret.groups.iter().map(subtask).collect::<Result<_, _>>().map(ScorePlan::Subtasks)
}

/// The legacy format's default grader, whose flags say how a group's results are combined. A group
/// inherits each setting unless it has its own.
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

fn legacy_plan(problem: &ScoringFacts) -> Result<ScorePlan, String> {
    let root = Grader::of(problem.data, &Grader::default());
    if problem.has_scoring_validator && (root.number("range").is_none() || problem.is_minimised) {
        return Ok(ScorePlan::Unbounded);
    }
    subtasks_of(problem, problem.data, &root).map(ScorePlan::Subtasks)
}

fn subtasks_of(
    problem: &ScoringFacts,
    group: &DataGroup,
    grader: &Grader,
) -> Result<Vec<NewSubtask>, String> {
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
