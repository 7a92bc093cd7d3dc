//! What the Competitive Companion browser extension sends for a problem.

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::{Package, names};
use crate::model::units::MB;

const MOST_SAMPLES: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

/// The problems of one contest come one by one, and share this.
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
    let (url, is_interactive) =
        (payload.url.unwrap_or_default(), payload.interactive == Some(true));
    let name = names::of_problem(&payload.name, payload.group.as_deref().unwrap_or_default(), &url);
    let mut package = Package { name, is_to_solve: true, ..Package::default() };
    package.set("title", payload.name);
    if !url.is_empty() {
        package.set("url", &url);
    }
    package.set_time_limit(payload.time_limit.map(|milliseconds| milliseconds / 1000.0));
    package.set_memory_limit(payload.memory_limit.unwrap_or(0.0) * MB as f64);
    if names::compares_tokens(&url) {
        package.set("compare", "tokens");
    }
    for (key, stream) in [("input_file", payload.input), ("output_file", payload.output)] {
        match stream.as_ref().map(|stream| (stream.r#type.as_str(), &stream.file_name)) {
            Some(("file", Some(name))) if !is_interactive => package.set_file(key, name)?,
            Some(("regex", _)) => package.notes.push(
                "its judge picks the input file by a pattern; here the input comes on stdin"
                    .to_owned(),
            ),
            _ => {}
        }
    }
    if is_interactive {
        package.set("interactive", true);
        package.notes.push(
            "it is interactive, and needs an interactor in its folder; until then its cases are skipped".to_owned(),
        );
    } else if payload.tests.is_empty() {
        package.notes.push("it came with no samples; add one with `judge add`".to_owned());
    }
    payload
        .tests
        .into_iter()
        .for_each(|sample| package.add_sample(sample.input, sample.output, None));
    Ok((package, payload.batch))
}
