//! What a browser posts: a page from the judge's own extension, or Competitive Companion's problem.

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::{inferred, round};
use crate::import::package::Package;
use crate::import::sites;
use crate::model::units::{MB, show_size};

const LARGEST_PAGE: u64 = 16 * MB;

const MOST_SAMPLES: usize = 10_000;

#[derive(Deserialize)]
struct OpenPage {
    url: String,
    html: String,
    /// The contest's list of problems, where the page is that of all their statements.
    list: Option<String>,
}

pub fn read(json: &[u8]) -> Result<(Vec<Package>, Option<Batch>)> {
    let Ok(OpenPage { url, html, list }) = serde_json::from_slice(json) else {
        return read_companion(json).map(|(package, batch)| (vec![package], batch));
    };
    let size = html.len() + list.as_ref().map_or(0, String::len);
    ensure!(size as u64 <= LARGEST_PAGE, "the page is over {}", show_size(LARGEST_PAGE));
    Ok((round::read(&html, Some(&url), list.as_deref())?, None))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionProblem {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// The limit in milliseconds.
    time_limit: Option<f64>,
    /// The limit in megabytes.
    memory_limit: Option<f64>,
    tests: Vec<PostedSample>,
    input: Option<StreamChoice>,
    output: Option<StreamChoice>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct PostedSample {
    input: String,
    output: String,
}

/// Where a solution reads its input or writes its output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamChoice {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// The problems of one contest come one by one, each with the same batch.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

pub fn read_companion(json: &[u8]) -> Result<(Package, Option<Batch>)> {
    let problem: CompanionProblem = serde_json::from_slice(json).map_err(|flaw| {
        anyhow!("it is not a problem as Competitive Companion sends one: {flaw}")
    })?;
    ensure!(
        problem.tests.len() <= MOST_SAMPLES,
        "it has more than {MOST_SAMPLES} samples; import so many from a folder"
    );
    let url = problem.url.unwrap_or_default();
    let group = problem.group.unwrap_or_default();
    let is_interactive = problem.interactive == Some(true);

    let name = sites::problem_name(&problem.name, &group, &url);
    let mut package = Package { name, needs_template: true, ..Package::default() };
    package.set("title", problem.name);
    if !url.is_empty() {
        package.set("url", &url);
    }
    package.set_time_limit(problem.time_limit.map(|milliseconds| milliseconds / 1000.0));
    package.set_memory_limit(problem.memory_limit.map(|megabytes| megabytes * MB as f64));
    if let Some(mode) = sites::comparison(&url) {
        package.set("compare", mode.name());
    }
    // Such a site takes an output file that was made from a download, by any means.
    let is_by_download = problem.input.as_ref().is_some_and(|input| input.kind == "regex");
    for (key, stream) in [("input_file", problem.input), ("output_file", problem.output)] {
        let Some(StreamChoice { kind, file_name }) = stream else { continue };
        match (kind.as_str(), file_name) {
            ("file", Some(name)) if !is_interactive && !is_by_download => {
                package.set_stream_file(key, &name)?
            }
            ("regex", _) => package
                .note("its site hands out an input file; here a solution uses stdin and stdout"),
            _ => {}
        }
    }
    if is_interactive {
        package.set("interactive", true);
        package.note(inferred::NEEDS_AN_INTERACTOR);
    } else if problem.tests.is_empty() {
        package.note("it came with no samples; add one with `judge add`");
    }
    for sample in problem.tests {
        package.add_sample(sample.input.into(), Some(sample.output.into()), None);
    }
    inferred::add_spec(&mut package, "");
    Ok((package, problem.batch))
}
