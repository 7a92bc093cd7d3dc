//! The JSON of solutions and their cases, which several commands share.

use std::path::Path;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::marks;
use crate::compare::Likeness;
use crate::files;
use crate::model::{
    Case, CaseBrief, CaseResult, CaseStanding, Difference, Entry, Evidence, Excerpt, Mismatch,
    PyPy, Snippet, Solution, SolutionResult, Speaker, Standing, SubtaskResult, SuspectInput,
    Verdict, Warning,
};
use crate::text::escape;

/// One object with the fields of both.
pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

/// The same, for fields that are not held as a tree.
#[derive(Serialize)]
pub struct Joined<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}

/// Leaves out the fields that are null or an empty list.
pub fn without_empty(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty));
    }
    object
}

/// Rounds to a microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e6).round() / 1e3
}

/// A whole number is written without `.0`.
pub fn number(points: f64) -> Value {
    if points.fract() == 0.0 && points.abs() < 1e18 { json!(points as i64) } else { json!(points) }
}

pub fn path(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub fn names(solution: &Solution) -> Value {
    json!({"problem": solution.problem, "solution": solution.variant})
}

/// A solution that is about to be judged, with the files that a front end may open.
pub fn entry(entry: &Entry) -> Value {
    let source = entry.solution.source().map(|source| path(&source.path));
    let cases: Value = entry.cases().iter().map(case_files).collect();
    joined(names(&entry.solution), json!({"source": source, "cases": cases}))
}

pub fn case_files(case: &Case) -> Value {
    let expected = case.expected.as_deref().map(path);
    json!({"name": case.name, "input": path(&case.input), "expected": expected})
}

/// A result's cases are written one by one, as a tree of them all would take 3 KB for each.
#[derive(Serialize)]
pub struct SolutionJson<'a> {
    #[serde(flatten)]
    fields: Value,
    #[serde(serialize_with = "each_case")]
    cases: &'a [CaseBrief],
}

fn each_case<S: Serializer>(cases: &[CaseBrief], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cases.iter().map(case))
}

pub fn solution<'a>(entry: &Entry, result: &'a SolutionResult) -> SolutionJson<'a> {
    let score = result.score.as_ref();
    let subtasks = score.iter().flat_map(|score| &score.subtasks);
    let errors = result.message.as_ref().filter(|_| result.verdict == Verdict::Ce);
    let fields = without_empty(json!({
        "ok": result.ok,
        "verdict": result.verdict.code(),
        "expected": entry.expectation.to_string(),
        "message": result.message.as_deref().map(escape::without_colour),
        "marks": errors.map(|message| marks::of_compiler(message, &entry.solution)),
        "score": score.map(|score| number(score.points)),
        "max_score": score.and_then(|score| score.most).map(number),
        "subtasks": subtasks.map(subtask).collect::<Value>(),
        "standing": result.standing.as_ref().map(standing),
        "warnings": result.warnings.iter().map(warning).collect::<Value>(),
    }));
    SolutionJson { fields: joined(names(&entry.solution), fields), cases: &result.tally.cases }
}

pub fn case(case: &CaseBrief) -> Value {
    let mismatch = |Mismatch { position, expected, actual }: &Mismatch| {
        json!({
            "line": position.line,
            "column": position.column,
            "expected": expected,
            "actual": actual,
        })
    };
    without_empty(json!({
        "name": case.name,
        "verdict": case.verdict.code(),
        "cpu_ms": milliseconds(case.usage.cpu),
        "wall_ms": milliseconds(case.usage.wall),
        "memory_kb": case.usage.memory / 1024,
        "message": case.message,
        "hint": case.hint,
        "mismatch": case.mismatch.as_deref().map(mismatch),
        "pypy": case.pypy.map(|pypy| if pypy == PyPy::Used { "used" } else { "untried" }),
        "draft": case.drafts_verdict.map(|verdict| verdict.code()),
        "test": case.test,
        "score": case.score.map(number),
        "suspect": case.suspect.as_deref().map(suspect),
    }))
}

fn suspect(SuspectInput { reason, unmet, files }: &SuspectInput) -> Value {
    let files: Value = files.iter().map(|file| path(file)).collect();
    without_empty(json!({"message": reason, "unmet": unmet, "files": files}))
}

/// With the bounded parts of its texts that a front end needs to show it.
pub fn case_with_evidence(result: &CaseResult) -> Value {
    if result.verdict == Verdict::Skip {
        return case(&result.brief());
    }
    let Evidence { input, test, expected, output, stderr, difference, dialogue } = &result.evidence;
    let difference = difference.as_ref().map(|both| {
        let (expected, actual) = (excerpt(&both.expected), excerpt(&both.actual));
        json!({"expected": expected, "actual": actual, "later_lines": later_lines(both)})
    });
    let dialogue = dialogue.as_ref().map(|dialogue| {
        let line = |(speaker, text): &(Speaker, Vec<u8>)| {
            let speaker = if *speaker == Speaker::Solution { "solution" } else { "interactor" };
            json!({"speaker": speaker, "text": String::from_utf8_lossy(text)})
        };
        json!({"earlier": dialogue.earlier, "lines": dialogue.lines.iter().map(line).collect::<Value>()})
    });
    let evidence = json!({
        "input": snippet(input),
        "expected": expected.as_ref().map(snippet),
        "output": snippet(output),
        "stderr": snippet(stderr),
        "tests": test.as_ref().map(|test| test.of),
        "test_input": test.as_ref().map(|test| snippet(&test.input)),
        "test_stderr": test.as_ref().and_then(|test| test.stderr.as_ref()).map(snippet),
        "difference": difference,
        "dialogue": dialogue,
    });
    joined(case(&result.brief()), without_empty(evidence))
}

/// The numbers of the next lines that differ too, where lines belong to their places.
fn later_lines(Difference { expected, actual, comparison }: &Difference) -> Vec<u64> {
    const LOOKED_AT: usize = 100;
    let line = actual.position().line;
    if line != expected.position().line || comparison.order.is_free() {
        return Vec::new();
    }
    let [expected, actual] = [expected, actual].map(|excerpt| {
        let lines = excerpt.bytes[excerpt.span.start..].split_inclusive(|&byte| byte == b'\n');
        let whole = lines.skip(1).filter(|line| line.ends_with(b"\n") || excerpt.reaches_end);
        whole.map(<[u8]>::trim_ascii_end)
    });
    let likeness = Likeness::of(comparison);
    let pairs = (line + 1..).zip(expected.zip(actual)).take(LOOKED_AT);
    pairs.filter(|(_, (a, b))| !likeness.same_line(a, b)).map(|(number, _)| number).collect()
}

fn snippet(text: &Snippet) -> Value {
    json!({"text": String::from_utf8_lossy(&text.bytes), "bytes": text.size, "whole": text.is_whole()})
}

fn excerpt(excerpt: &Excerpt) -> Value {
    let text = |bytes| String::from_utf8_lossy(bytes);
    let Excerpt { bytes, span, start, .. } = excerpt;
    json!({
        "line": start.line,
        "column": start.column,
        "before": text(&bytes[..span.start]),
        "differing": text(&bytes[span.clone()]),
        "after": text(&bytes[span.end..]),
        "reaches_end": excerpt.reaches_end,
    })
}

pub fn warning(warning: &Warning) -> Value {
    json!({
        "file": files::shown(&warning.path),
        "line": warning.line,
        "message": warning.message,
        "likely_bug": warning.points_to_bug,
    })
}

fn subtask(subtask: &SubtaskResult) -> Value {
    json!({
        "name": subtask.name,
        "verdict": subtask.verdict.code(),
        "score": number(subtask.points),
        "max_score": number(subtask.most),
        "case": subtask.deciding_case,
    })
}

fn standing(standing: &Standing) -> Value {
    let case = |case: &CaseStanding| {
        json!({
            "name": case.name,
            "earlier_best": case.earlier_best.map(number),
            "relative": case.nearness,
        })
    };
    let change = standing.change.as_ref().map(|change| {
        json!({
            "against": change.against,
            "gain": change.gain,
            "better": change.better,
            "worse": change.worse,
            "p_value": change.p_value,
            "more_than_noise": change.is_more_than_noise(),
        })
    });
    let cases: Value = standing.cases.iter().map(case).collect();
    json!({"relative": standing.mean_nearness(), "change": change, "cases": cases})
}
