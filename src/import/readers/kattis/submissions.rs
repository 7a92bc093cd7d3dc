//! The submissions, each marked with what its folder and submissions.yaml ask of it.

use std::path::Path;

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use serde_json::{Value, json};

use super::programs::{Obstacle, PackagedProgram};
use crate::files;
use crate::import::package::Package;
use crate::import::paths::{children, is_inside};
use crate::import::readers::programs::{AskedVerdict, ProgramReader, authors_variant};
use crate::import::readers::yaml::{self, number, words};
use crate::language::folder::has_main;
use crate::model::{Expectation, Verdict};
use crate::text::words::list;

/// Their compilers are given one source, and find no other by themselves.
const ONE_SOURCE_ONLY: [&str; 3] = ["go", "csharp", "kotlin"];

const ALL_VERDICTS: [&str; 4] = ["AC", "WA", "TLE", "RTE"];
const MOST_EXPANSIONS: usize = 1000;

pub struct Submission {
    /// Its file name in the workspace.
    pub file: String,
    pub is_accepted: bool,
    pub bounds_the_time_limit: bool,
}

/// A submission with one of the `undriven` extensions counts on a main program from `include/`.
pub fn add_submissions(
    package: &mut Package,
    reader: &ProgramReader,
    has_subtasks: bool,
    undriven: &[String],
) -> Result<Vec<Submission>> {
    let dir = reader.root.join("submissions");
    let file = yaml::read_first(&dir, &["submissions.yaml"], &Default::default())?;
    let mut folders = children(&dir);
    // The accepted ones go first, so that they get the plain names.
    folders.sort_by_key(|folder| !folder.ends_with("accepted"));

    let mut added = Vec::new();
    let mut left_out = Vec::new();
    for folder in folders {
        let folder_name = files::name_of(&folder);
        for path in children(&folder) {
            let name = format!("{folder_name}/{}", files::name_of(&path));
            let rules = SubmissionRules::of(&file, &folder_name, &name);
            let asked = rules.asked_verdict(&folder_name, has_subtasks);
            let PackagedProgram { main, support } =
                match program_at(&path, &rules, reader, undriven) {
                    Ok(program) => program,
                    Err(obstacle) => {
                        left_out.push(format!("{name} ({obstacle})"));
                        continue;
                    }
                };
            match reader.add_solution(package, &authors_variant(&path), &main, &support, &asked)? {
                Some(file) => added.push(Submission {
                    file,
                    is_accepted: asked == AskedVerdict::PASS,
                    bounds_the_time_limit: rules.bounds_the_time_limit(),
                }),
                None => left_out.push(format!("{name} (its verdict cannot be marked)")),
            }
        }
    }
    if !left_out.is_empty() {
        package.note(format!("submissions left out: {}", list(&left_out, 12)));
    }
    // The first accepted one is the reference, but one in Python gives way to a faster one.
    let accepted = added.iter().filter(|submission| submission.is_accepted);
    if let Some(reference) = accepted.min_by_key(|submission| submission.file.ends_with(".py")) {
        package.set("reference", &reference.file);
    }
    Ok(added)
}

fn program_at(
    path: &Path,
    rules: &SubmissionRules,
    reader: &ProgramReader,
    undriven: &[String],
) -> Result<PackagedProgram, Obstacle> {
    if !is_inside(path, reader.root) {
        return Err("it is a link that leads nowhere or out of the package");
    }
    if rules.get("language").is_some_and(|language| language == "python2") {
        return Err("it is in Python 2");
    }
    let program =
        PackagedProgram::at(path, rules.get("entrypoint").and_then(Value::as_str), reader)?;
    let has_more_sources = program.support.iter().any(|file| reader.source(&file.path).is_some());
    if has_more_sources && ONE_SOURCE_ONLY.contains(&&*program.main.language.name) {
        return Err("its language takes only one source here");
    }
    if undriven.contains(&program.main.language.extensions[0]) && !has_main(&program.main.path) {
        return Err("it is started by the main program in include/");
    }
    Ok(program)
}

/// The rules that hold for one submission, from the most general. All of them must be met.
struct SubmissionRules(Vec<Value>);

impl SubmissionRules {
    /// `name` is the submission's path from `submissions/`.
    fn of(file: &Value, folder: &str, name: &str) -> Self {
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

    fn get(&self, key: &str) -> Option<&Value> {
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

    fn bounds_the_time_limit(&self) -> bool {
        match self.get("use_for_time_limit") {
            Some(Value::Bool(false)) => false,
            Some(Value::String(side)) => side == "lower",
            _ => !self.permitted().contains(&"TLE"),
        }
    }

    fn asked_verdict(&self, folder: &str, has_subtasks: bool) -> AskedVerdict {
        if let Some(points) = self.expected_points().filter(|_| has_subtasks) {
            return AskedVerdict::Expect(points);
        }
        let permitted = self.permitted();
        let is_failure = |set: &Vec<String>| !set.iter().any(|verdict| verdict == "AC");
        let required = self.sets("required").filter(is_failure).last();
        match required {
            _ if permitted == ["AC"] => AskedVerdict::PASS,
            Some(required) => fail_with(required.iter().map(String::as_str)),
            None if !permitted.contains(&"AC") => fail_with(permitted.into_iter()),
            None if folder == "partially_accepted" && has_subtasks => {
                AskedVerdict::Expect(Expectation::Partial)
            }
            None => AskedVerdict::Unspecified,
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
fn fail_with<'a>(codes: impl Iterator<Item = &'a str>) -> AskedVerdict {
    let verdicts_of = |code| match code {
        "WA" => vec![Verdict::Wa],
        "TLE" => vec![Verdict::Tle],
        "RTE" => vec![Verdict::Re, Verdict::Mle],
        _ => Vec::new(),
    };
    match &codes.flat_map(verdicts_of).collect::<Vec<_>>()[..] {
        [] => AskedVerdict::Unspecified,
        verdicts => AskedVerdict::fail_with(verdicts),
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
