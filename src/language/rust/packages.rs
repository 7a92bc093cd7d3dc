//! The packages of a build, as `cargo metadata` describes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub manifest_path: PathBuf,
    /// `None` for one that lies on this machine.
    pub source: Option<String>,
    targets: Vec<Target>,
    #[serde(skip)]
    pub enabled_features: Vec<String>,
    /// The id of each dependency, by the name that this package's code knows it by.
    #[serde(skip)]
    pub uses: BTreeMap<String, String>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    kind: Vec<String>,
    pub name: String,
    pub src_path: PathBuf,
    pub edition: String,
}

impl Package {
    pub fn target(&self, kind: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.kind.iter().any(|each| each.ends_with(kind)))
    }

    pub fn is_local(&self) -> bool {
        self.source.is_none()
    }
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
}

#[derive(Deserialize)]
struct Resolve {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    features: Vec<String>,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
}

/// The first is the made-up package that stands for the solution.
pub fn read(metadata: &Path) -> Result<Vec<Package>> {
    let Metadata { mut packages, resolve } = serde_json::from_slice(&fs::read(metadata)?)
        .context("cannot read what Cargo said of the crates")?;
    for node in resolve.nodes {
        if let Some(package) = packages.iter_mut().find(|package| package.id == node.id) {
            package.enabled_features = node.features;
            package.uses = node.deps.into_iter().map(|each| (each.name, each.pkg)).collect();
        }
    }
    packages.sort_by_key(|package| package.id != resolve.root);
    Ok(packages)
}
