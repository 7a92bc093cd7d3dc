//! A folder of sources with the cases that competitest.nvim keeps beside each.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::programs::{self, ProgramReader};
use crate::files;
use crate::import::package::{Content, Package};
use crate::import::slug::slug;
use crate::workspace::{Config, cases};

/// A problem for each source that has cases. There is none unless every case is a source's.
pub fn read(dir: &Path, config: &Config) -> Result<Vec<Package>> {
    let Ok(listing) = cases::list(dir, config, &[]) else { return Ok(Vec::new()) };
    let mut by_source = BTreeMap::<_, Package>::new();
    for case in listing.pairs {
        let sources = cases::sources_beside(&case.input, config);
        if sources.is_empty() {
            return Ok(Vec::new());
        }
        let package = by_source.entry(sources).or_default();
        package.add_sample(Content::File(case.input), case.expected.map(Content::File), None);
    }
    let reader = ProgramReader::new(dir, config);
    for (sources, package) in &mut by_source {
        package.name = slug(&files::name_below(&sources[0].with_extension(""), dir));
        package.is_named_after_source = true;
        for source in sources {
            programs::add_own_solution(package, &reader, source)?;
        }
    }
    Ok(by_source.into_values().collect())
}
