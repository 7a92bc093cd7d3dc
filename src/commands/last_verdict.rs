//! Remembers each problem's last verdict, for `judge list`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::model::{Solution, Verdict};
use crate::outcome::practice::now;
use crate::outcome::{Finding, LastVerdict};
use crate::workspace::directives::{self, is_drafted};
use crate::workspace::{Location, is_brute, last_edited};

const FOLDER: &str = ".judge";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// Its path from the workspace's root.
    source: String,
    digest: String,
    verdict: String,
    time: u64,
}

fn path_of(root: &Path, problem: &str) -> PathBuf {
    root.join(FOLDER).join("verdicts").join(format!("{problem}.json"))
}

/// `None` also where the solution is gone.
pub fn read(root: &Path, problem: &str) -> Option<LastVerdict> {
    let record: Record = serde_json::from_slice(&fs::read(path_of(root, problem)).ok()?).ok()?;
    let verdict = Verdict::ALL.into_iter().find(|verdict| verdict.code() == record.verdict)?;
    let source = root.join(record.source);
    let is_edited = digest_of(&source).ok()? != record.digest;
    let last = LastVerdict { verdict, source, time: record.time, is_edited };
    (record.version == VERSION).then_some(last)
}

/// Whether its verdict says how the user stands with the problem.
pub fn speaks_for_problem(solution: &Solution) -> bool {
    let is_meant_to_pass =
        |source| directives::of(source).is_ok_and(|it| !it.expectation.is_failure());
    solution.source().is_some_and(is_meant_to_pass) && !is_brute(solution) && !is_drafted(solution)
}

/// `started` is when the run began. A workspace that cannot be written to just keeps none.
pub fn record(root: &Path, solution: &Solution, verdict: Verdict, started: SystemTime) {
    let Some(source) = solution.source() else { return };
    // The same verdict keeps its date, so that judging everything does not make all look new.
    let is_known = read(root, &solution.problem)
        .is_some_and(|it| (it.verdict, &it.source, it.is_edited) == (verdict, &source.path, false));
    let was_edited_meanwhile =
        last_edited(solution).is_some_and(|time| (started..SystemTime::now()).contains(&time));
    if !is_known && !was_edited_meanwhile && !matches!(verdict, Verdict::Skip | Verdict::Je) {
        let _ = write(root, &solution.problem, &source.path, verdict);
    }
}

/// For what `check` or `stress` has found under the problem's own settings.
pub fn record_finding(
    location: &Location,
    solution: &Solution,
    finding: &Finding,
    started: SystemTime,
) {
    if let Some(root) = location.root()
        && finding.is_confirmed()
        && speaks_for_problem(solution)
    {
        record(root, solution, finding.verdict(), started);
    }
}

fn write(root: &Path, problem: &str, source: &Path, verdict: Verdict) -> Result<()> {
    let record = Record {
        version: VERSION,
        source: files::name_below(source, root),
        digest: digest_of(source)?,
        verdict: verdict.code().to_owned(),
        time: now(),
    };
    files::keep_out_of_git(&root.join(FOLDER))?;
    files::replace(&path_of(root, problem), &serde_json::to_vec(&record)?)
}

fn digest_of(source: &Path) -> Result<String> {
    Ok(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&files::read_text_bytes(source)?)))
}
