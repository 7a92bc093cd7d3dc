//! Bundles Rust by patching the original text, so that comments and layout survive.
//!
//! `crates` reads the solution and its libraries into a `tree`, `expand` adds what macro calls
//! make, and `scopes` resolves the imports. Then `prune` decides what is kept, and `render` writes
//! that out, each library as a module. `steps` calls these in order, and none of them runs
//! a compiler.

mod cfg;
mod crates;
mod expand;
mod header;
mod includes;
mod items;
mod layout;
mod leetcode;
mod licence;
mod modules;
mod offered;
mod prune;
mod render;
mod rewrite;
mod scopes;
mod sizes;
mod source;
mod steps;
mod tree;

use super::cargo;
use crate::driver::Signature;
use crate::driver::dialects::rust;
use crate::language::bundling::{BundleError, BundleRequest, Candidate};
use crate::process::Launcher;
use crate::syntax::rust::has_impl_solution;
use crates::Sources;
use prune::Extent;

pub fn pruned(request: &BundleRequest, launcher: &mut Launcher) -> Result<Candidate, BundleError> {
    bundle(request, Extent::UsedItems, launcher)
}

pub fn with_whole_libraries(request: &BundleRequest, launcher: &mut Launcher) -> Option<Candidate> {
    let whole = bundle(request, Extent::WholeCrates, launcher).ok()?;
    let fallback = Some("pruning broke the bundle, so its libraries are kept whole");
    Some(Candidate { fallback, ..whole })
}

fn bundle(
    request: &BundleRequest,
    extent: Extent,
    launcher: &mut Launcher,
) -> Result<Candidate, BundleError> {
    let path = &request.source.path;
    let original = request.text()?.to_utf8();
    if request.site.leetcode && request.signature.is_none() && !has_impl_solution(&original) {
        return Err(BundleError::CannotInline(format!(
            "{} wants an `impl Solution`, which this file lacks; choose another judge with --for",
            request.site.name
        )));
    }
    let needs = request.project.cargo_manifest().needs(path);
    let mut packages = Vec::new();
    if !needs.crates.is_empty() {
        let built = cargo::build(request.project, &needs.crates, launcher);
        packages = built.map_err(anyhow::Error::from)?.packages()?;
    }
    // Any other site needs the `main` that the judge supplies here.
    let mut ending = String::new();
    if let Some(signature) = request.signature.filter(|_| !request.site.leetcode) {
        ending =
            rust::standalone_driver(signature, &original).map_err(BundleError::CannotInline)?;
    }

    let called_type =
        request.signature.and_then(Signature::stateful_constructor).map(|made| made.name.as_str());
    let sources = Sources {
        solution: path,
        text: &original,
        library: needs.library.as_deref(),
        packages: &packages,
        called_type,
    };
    let candidate = steps::inline(&sources, request.site, extent, &ending)?;
    // Reading drops a byte order mark, which a file with nothing to inline keeps.
    if candidate.text == original.as_bytes() {
        return Ok(request.unchanged()?);
    }
    Ok(candidate)
}
