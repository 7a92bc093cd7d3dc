//! What the sources of one run are built with and against.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::rust::Manifest;
use crate::build::Builder;
use crate::model::{Language, Site};

pub struct Project {
    pub builder: Builder,
    /// The workspace's root, if there is one.
    pub root: Option<PathBuf>,
    /// The online judge to build as, with nothing of the user's but the one file.
    pub site: Option<Site>,
    cargo_manifest: OnceLock<Manifest>,
}

impl Project {
    pub fn new(builder: Builder, root: Option<&Path>, site: Option<Site>) -> Self {
        Self { builder, root: root.map(Path::to_owned), site, cargo_manifest: OnceLock::new() }
    }

    pub fn solutions_dir(&self) -> Option<PathBuf> {
        self.root.as_ref().map(|root| root.join("solutions"))
    }

    pub(super) fn cargo_manifest(&self) -> &Manifest {
        self.cargo_manifest.get_or_init(|| Manifest::new(self.solutions_dir(), self.site.clone()))
    }
}

/// The folders with the user's shared code, in the order in which they are searched.
pub fn shared_dirs(root: Option<&Path>, _language: &Language) -> Vec<PathBuf> {
    root.map(|root| root.join("solutions/lib")).into_iter().collect()
}
