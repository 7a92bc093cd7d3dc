//! What a browser posts: a page from the judge's own extension, or Competitive Companion's problem.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::companion::{self, Batch};
use super::pasted;
use crate::import::package::Package;
use crate::model::units::{MB, show_size};

const LARGEST_PAGE: u64 = 16 * MB;

#[derive(Deserialize)]
struct OpenPage {
    url: String,
    html: String,
}

pub fn read(json: &[u8]) -> Result<(Package, Option<Batch>)> {
    let Ok(OpenPage { url, html }) = serde_json::from_slice(json) else {
        return companion::read(json);
    };
    ensure!(html.len() as u64 <= LARGEST_PAGE, "the page is over {}", show_size(LARGEST_PAGE));
    Ok((pasted::read(&html, Some(&url))?, None))
}
