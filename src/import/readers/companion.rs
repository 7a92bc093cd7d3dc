//! What the Competitive Companion browser extension sends for a problem.

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::inferred;
use crate::import::package::Package;
use crate::import::sites;
use crate::model::units::MB;

const MOST_SAMPLES: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// The limit in milliseconds.
    time_limit: Option<f64>,
    /// The limit in megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// Where a solution reads its input or writes its output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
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

pub fn read(json: &[u8]) -> Result<(Package, Option<Batch>)> {
    let payload: Payload = serde_json::from_slice(json).map_err(|flaw| {
        anyhow!("it is not a problem as Competitive Companion sends one: {flaw}")
    })?;
    ensure!(
        payload.tests.len() <= MOST_SAMPLES,
        "it has more than {MOST_SAMPLES} samples; import so many from a folder"
    );
    let url = payload.url.unwrap_or_default();
    let group = payload.group.unwrap_or_default();
    let is_interactive = payload.interactive == Some(true);

    let name = sites::problem_name(&payload.name, &group, &url);
    let mut package = Package { name, needs_template: true, ..Package::default() };
    package.set("title", payload.name);
    if !url.is_empty() {
        package.set("url", &url);
    }
    package.set_time_limit(payload.time_limit.map(|milliseconds| milliseconds / 1000.0));
    package.set_memory_limit(payload.memory_limit.map(|megabytes| megabytes * MB as f64));
    if let Some(mode) = sites::comparison(&url) {
        package.set("compare", mode.name());
    }
    // Such a site takes an output file that was made from a download, by any means.
    let is_by_download = payload.input.as_ref().is_some_and(|input| input.kind == "regex");
    for (key, stream) in [("input_file", payload.input), ("output_file", payload.output)] {
        let Some(Stream { kind, file_name }) = stream else { continue };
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
    } else if payload.tests.is_empty() {
        package.note("it came with no samples; add one with `judge add`");
    }
    for sample in payload.tests {
        package.add_sample(sample.input, sample.output, None);
    }
    inferred::add_spec(&mut package, "");
    Ok((package, payload.batch))
}
