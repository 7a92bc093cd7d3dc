//! How a scoring problem's groups earn their points, in the terms of subtasks.

mod legacy;

use glob::Pattern;
use toml_edit::{Array, value};

use super::cases::DataGroup;
use crate::import::package::Package;
use crate::import::readers::yaml::{number, words};
use crate::model::Scoring;

const LEGACY_KEYS: [&str; 6] =
    ["accept_score", "reject_score", "range", "grader_flags", "on_reject", "grading"];

/// Why the scores cannot be computed here.
type Obstacle = String;

enum Plan {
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
        legacy::plan(problem)
    } else {
        current(problem)
    };
    match plan {
        Ok(Plan::Subtasks(subtasks)) => {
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
        Ok(Plan::Unbounded) => {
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
fn current(problem: &ScoringFacts) -> Result<Plan, Obstacle> {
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
            Ok(Plan::Unbounded)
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
        return Ok(Plan::Subtasks(vec![whole]));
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
    secret.groups.iter().map(subtask).collect::<Result<_, _>>().map(Plan::Subtasks)
}
