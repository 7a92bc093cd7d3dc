//! A folder of cases in any layout that the runner knows, with the problem's own files beside them.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Package;
use super::package::{Content, NewCase};
use super::programs::{ROLES, is_header};
use crate::files::{self, shown};
use crate::workspace::{Config, cases};

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let listing = cases::list(dir, config)?;
    ensure!(!listing.pairs.is_empty(), "it holds no cases; they are files like 1.in and 1.out");
    let mut package = Package { notes: listing.notes, ..Package::default() };
    for pair in listing.pairs {
        package.cases.push(NewCase {
            name: pair.name,
            input: Content::File(pair.input),
            answer: pair.expected.map(Content::File),
            doubt: None,
        });
    }
    for path in listing.others {
        let name = files::name_of(&path).to_lowercase();
        if name == "problem.toml" {
            package.settings = files::read_text(&path)?
                .parse()
                .map_err(|flaw| anyhow::anyhow!("{}: {flaw}", shown(&path)))?;
        } else if ["statement.md", "input.spec"].contains(&&*name)
            || is_header(&path)
            || ROLES.contains(&&*files::stem_of(name.as_ref()))
        {
            package.files.push((files::name_of(&path), Content::File(path)));
        }
    }
    Ok(package)
}
