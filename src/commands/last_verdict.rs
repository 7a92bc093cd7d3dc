//! Remembers each problem's last verdict, for `judge list`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::language::parts_of;
use crate::model::{Solution, Verdict};
use crate::outcome::practice::now;
use crate::outcome::{Finding, LastVerdict, Saved};
use crate::workspace::directives::{self, is_drafted};
use crate::workspace::{Location, Settings, is_brute, last_edited};

const FOLDER: &str = ".judge";
const VERSION: u32 = 1;

/// Its paths start at the workspace's root.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The solution, and then the code that it takes in.
    sources: Vec<String>,
    digest: String,
    verdict: String,
    time: u64,
    /// The input of a crash, which an ordinary build may not repeat.
    crash: Option<String>,
}

fn path_of(root: &Path, problem: &str) -> PathBuf {
    root.join(FOLDER).join("verdicts").join(format!("{problem}.json"))
}

fn record_of(root: &Path, problem: &str) -> Option<Record> {
    let record: Record = serde_json::from_slice(&fs::read(path_of(root, problem)).ok()?).ok()?;
    (record.version == VERSION).then_some(record)
}

/// `None` also where the solution is gone.
pub fn read(root: &Path, problem: &str) -> Option<LastVerdict> {
    let record = record_of(root, problem)?;
    Some(LastVerdict {
        verdict: Verdict::ALL.into_iter().find(|verdict| verdict.code() == record.verdict)?,
        source: Some(root.join(record.sources.first()?)).filter(|path| path.is_file())?,
        time: record.time,
        is_edited: digest_of(root, &record.sources) != record.digest,
    })
}

/// Whether its verdict says how the user stands with the problem.
pub fn speaks_for_problem(solution: &Solution) -> bool {
    let is_meant_to_pass =
        |source| directives::of(source).is_ok_and(|it| !it.expectation.is_failure());
    !solution.problem.is_empty()
        && solution.source().is_some_and(is_meant_to_pass)
        && !is_brute(solution)
        && !is_drafted(solution)
}

/// Takes the verdicts of one run, and keeps none unless that has the problem's own cases and rules.
pub struct Recorder {
    root: Option<PathBuf>,
    started: SystemTime,
}

impl Recorder {
    /// `flags` are the user's overrides.
    pub fn start(location: &Location, cases_dir: Option<&Path>, flags: &Settings) -> Self {
        let counts = cases_dir.is_none() && *flags == Settings::default();
        let root = location.root().filter(|_| counts).map(Path::to_owned);
        Self { root, started: SystemTime::now() }
    }

    /// `input` is that of the case that failed. A workspace that cannot be written to just keeps none.
    pub fn add(&self, solution: &Solution, verdict: Verdict, input: Option<&Path>) {
        let was_edited_meanwhile = last_edited(solution)
            .is_some_and(|time| (self.started..SystemTime::now()).contains(&time));
        if let Some(root) = &self.root
            && !matches!(verdict, Verdict::Skip | Verdict::Je)
            && !was_edited_meanwhile
            && speaks_for_problem(solution)
        {
            let _ = write(root, solution, verdict, input.filter(|_| verdict == Verdict::Re));
        }
    }

    pub fn add_finding(&self, solution: &Solution, finding: &Finding) {
        let input = match finding.saved() {
            Saved::New(path) => Some(path.as_path()),
            Saved::Already(case) => Some(case.input.as_path()),
            _ => None,
        };
        if finding.is_confirmed() {
            self.add(solution, finding.verdict(), input);
        }
    }
}

fn write(root: &Path, solution: &Solution, verdict: Verdict, crash: Option<&Path>) -> Result<()> {
    let Some(source) = solution.source() else { return Ok(()) };
    let paths = [source.path.clone()].into_iter().chain(parts_of(source, Some(root)));
    let sources: Vec<_> = paths.map(|path| files::name_below(&path, root)).collect();
    let record = Record {
        version: VERSION,
        digest: digest_of(root, &sources),
        sources,
        verdict: verdict.code().to_owned(),
        time: now(),
        crash: crash.map(|path| files::name_below(path, root)),
    };
    let is_same_code =
        |old: &Record| (&old.sources, &old.digest) == (&record.sources, &record.digest);
    if let Some(old) = record_of(root, &solution.problem).filter(is_same_code) {
        // An overflow has not gone away because a build without checks is silent about it.
        let stands = !verdict.is_failure() && old.crash.is_some_and(|it| root.join(it).is_file());
        // The same verdict keeps its date, so that judging everything does not make all look new.
        if stands || (old.verdict == record.verdict && crash.is_none()) {
            return Ok(());
        }
    }
    files::keep_out_of_git(&root.join(FOLDER))?;
    files::replace(&path_of(root, &solution.problem), &serde_json::to_vec(&record)?)
}

fn digest_of(root: &Path, sources: &[String]) -> String {
    let each: Vec<_> = sources.iter().map(|path| files::digest(&root.join(path)).ok()).collect();
    format!("{:032x}", files::digest_of_bytes(&serde_json::to_vec(&each).unwrap_or_default()))
}
