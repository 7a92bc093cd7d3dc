//! Has Cargo build crates and describe them. What it makes is kept in the compile cache.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use super::joined;
use crate::build::cache::Dependencies;
use crate::build::compile::Compiled;
use crate::build::{Builder, depinfo};
use crate::files;
use crate::process::{Command, Launcher, LazyLauncher, ResourceLimits};
use crate::text::escape;

const CARGO_TIME_LIMIT: Duration = Duration::from_secs(1800);

/// In a build's output: the file of each crate that a solution may name, and Cargo's metadata.
const EXTERNS: &str = "externs.json";
const METADATA: &str = "metadata.json";

/// A package as the build resolved it.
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

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
}

/// The first is the made-up package that uses the wanted crates.
fn packages_in(metadata: &Path) -> Result<Vec<Package>> {
    let Metadata { mut packages, resolve } = serde_json::from_slice(&fs::read(metadata)?)
        .context("cannot read what Cargo said of the crates")?;
    for package in &mut packages {
        if let Some(node) = resolve.nodes.iter().find(|node| node.id == package.id) {
            package.enabled_features.clone_from(&node.features);
            package.uses = node
                .deps
                .iter()
                .map(|dependency| (dependency.name.clone(), dependency.pkg.clone()))
                .collect();
        }
    }
    packages.sort_by_key(|package| package.id != resolve.root);
    Ok(packages)
}

impl Builder {
    /// Gives the flags with which rustc finds the crates.
    pub(super) fn build_crates(
        &self,
        names: &BTreeSet<String>,
        launcher: &mut LazyLauncher,
    ) -> Result<Compiled<Vec<OsString>>> {
        let dir = match self.crates_output(names, launcher)? {
            Ok(dir) => dir,
            Err(message) => return Ok(Err(message)),
        };
        let externs: BTreeMap<String, String> =
            serde_json::from_slice(&fs::read(dir.join(EXTERNS))?)?;
        let externs = externs
            .iter()
            .map(|(name, file)| joined(&format!("--extern={name}="), &dir.join(file)));
        Ok(Ok(externs.chain([joined("-Ldependency=", &dir)]).collect()))
    }

    /// The named crates and all that they use. The first package stands for the solution.
    pub fn packages(
        &self,
        names: &BTreeSet<String>,
        launcher: &mut LazyLauncher,
    ) -> Result<Vec<Package>> {
        let dir = self
            .crates_output(names, launcher)?
            .map_err(|message| anyhow!(escape::without_colour(&message)))?;
        packages_in(&dir.join(METADATA))
    }

    fn crates_output(
        &self,
        names: &BTreeSet<String>,
        launcher: &mut LazyLauncher,
    ) -> Result<Compiled<PathBuf>> {
        let crates = self.rust.crates();
        let (manifest, rustc) = (crates.manifest_with(names), self.tools.find("rustc")?);
        let lock = fs::read(crates.dir.join("Cargo.lock")).ok();
        let slot = self.cache.slot((&crates.dir, &manifest, &rustc));
        self.cached(&slot, &lock, launcher, |launcher, output| {
            let package = slot.dir().join("package");
            files::replace(&package.join("Cargo.toml"), manifest.as_bytes())?;
            let mut inputs = Dependencies::before_compiling(&slot, &package.join("Cargo.toml"))?;
            fs::write(package.join("lib.rs"), "")?;
            lock.as_ref().map(|lock| fs::write(package.join("Cargo.lock"), lock)).transpose()?;
            let target = crates.dir.join("target/judge");
            // From the user's folder, so that their .cargo/config.toml holds.
            let env = vec![
                ("RUSTC".into(), rustc.path.clone().into()),
                ("CARGO_TARGET_DIR".into(), target.clone().into()),
            ];
            let cargo = Command {
                words: vec![self.tools.find("cargo")?.path.into()],
                env,
                dir: Some(crates.dir.clone()),
            };
            let cargo = |args: &[&str]| {
                cargo
                    .clone()
                    .with_args(args)
                    .with_args(["--color=always", "--quiet", "--manifest-path"])
                    .with_args([package.join("Cargo.toml")])
            };

            let (metadata, messages) =
                (output.join(METADATA), launcher.private_path("cargo-messages"));
            let describe =
                ["metadata", "--format-version=1", "--filter-platform=host-tuple", "--offline"];
            // What is on this machine is tried first: a contest is no time to wait for a registry.
            let described = run_cargo(launcher, &cargo(&describe), &metadata)?;
            let described = if described.is_ok() {
                described
            } else {
                run_cargo(launcher, &cargo(&describe[..3]), &metadata)?
            };
            let build = ["build", "--release", "--message-format=json-render-diagnostics"];
            if let Err(said) = if described.is_ok() {
                run_cargo(launcher, &cargo(&build), &messages)?
            } else {
                described
            } {
                let names: Vec<_> = names.iter().map(String::as_str).collect();
                return Ok(Err(format!(
                    "Cargo cannot build {} from {}:\n{said}",
                    names.join(", "),
                    files::shown(&crates.dir.join("Cargo.toml"))
                )));
            }

            let packages = packages_in(&metadata)?;
            let sources = collect(&fs::read_to_string(&messages)?, &packages, output)?;
            let manifests = packages
                .iter()
                .skip(1)
                .filter(|package| package.source.is_none())
                .map(|package| package.manifest_path.clone());
            inputs.add(sources.into_iter().chain(manifests), Vec::new());
            Ok(Ok(inputs))
        })
    }
}

fn run_cargo(launcher: &mut Launcher, command: &Command, stdout: &Path) -> Result<Compiled<()>> {
    let stderr = launcher.private_path("cargo-errors");
    let stdio = [File::open("/dev/null")?, File::create(stdout)?, File::create(&stderr)?];
    let bounds = ResourceLimits { memory: u64::MAX, ..ResourceLimits::generous(CARGO_TIME_LIMIT) };
    if launcher.run_attached(command, stdio.each_ref().map(File::as_fd), bounds)?.succeeded() {
        return Ok(Ok(()));
    }
    Ok(Err(escape::lines_in_colour(files::shorten_paths(&files::read_text(&stderr)?).trim_end())))
}

/// Copies the libraries out of Cargo's reach, and gives the sources of those on this machine.
fn collect(messages: &str, packages: &[Package], output: &Path) -> Result<Vec<PathBuf>> {
    let (mut externs, mut sources) = (BTreeMap::new(), Vec::new());
    for artifact in messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
    {
        let Some(package) =
            packages.iter().skip(1).find(|package| package.id == artifact.package_id)
        else {
            continue;
        };
        let is_library =
            |file: &&PathBuf| ["rlib", "so", "dylib"].contains(&files::extension_of(file).as_str());
        let Some(file) = artifact.filenames.iter().find(is_library) else {
            sources.extend(package.source.is_none().then_some(artifact.target.src_path));
            continue;
        };
        fs::copy(file, output.join(files::name_of(file)))?;
        let names = packages[0].uses.iter().filter(|(_, id)| **id == package.id);
        externs.extend(names.map(|(name, _)| (name.clone(), files::name_of(file))));
        if package.source.is_none() {
            let listing = file
                .with_file_name(files::name_of(file).replacen("lib", "", 1))
                .with_extension("d");
            sources.extend(depinfo::parse(&fs::read_to_string(listing)?).files);
        }
    }
    fs::write(output.join(EXTERNS), serde_json::to_vec(&externs)?)?;
    Ok(sources)
}
