//! Bundles Rust by patching the original text, so that comments and layout survive.
//!
//! `crates` reads the solution and its libraries into a `tree`, `expand` adds what macro calls
//! make, and `scopes` resolves the imports. Then `prune` decides what is kept, and `render` writes
//! that out, each library as a module. `drafts` takes these steps in order, and none of them runs
//! a compiler.

mod cfg;
mod crates;
mod drafts;
mod expand;
mod header;
mod includes;
mod items;
mod layout;
mod leetcode;
mod licence;
mod modules;
mod prune;
mod render;
mod rewrite;
mod scopes;
mod source;
mod tree;

use std::fs;

use anyhow::Result;

use crate::driver;
use crate::jobs::bundle::{Candidate, Request};
use crate::model::Source;
use crate::session::Session;
use crate::text::lexer::scan;
use crate::{files, outline};
use crates::Sources;
use drafts::Inlining;

/// The inner error says what cannot be inlined.
pub fn drafts(
    session: &Session,
    source: &Source,
    request: &Request,
) -> Result<Result<Vec<Candidate>, String>> {
    let original = files::read_text(&source.path)?;
    if request.site.leetcode && !outline::has_impl_solution(&scan(&original)) {
        return Ok(Err(format!(
            "{} wants an `impl Solution`, which this file lacks; choose another judge with --for",
            request.site.name
        )));
    }
    let needs = session.builder.rust.needs(&source.path);
    let mut packages = Vec::new();
    if !needs.crates.is_empty() {
        packages = session
            .share(|worker| session.builder.packages(&needs.crates, &mut worker.launcher))
            .0?;
    }
    // Any other site needs the `main` that the judge supplies here.
    let mut ending = String::new();
    if outline::is_leetcode_style(&original) && !request.site.leetcode {
        ending = driver::driver(&original, request.problem.entry.as_deref())?.source;
    }

    let sources =
        Sources { solution: &source.path, library: needs.library.as_deref(), packages: &packages };
    let drafts = match drafts::inline(&sources, request.site, &ending)? {
        Inlining::Done(drafts) => drafts,
        Inlining::Impossible(reason) => return Ok(Err(reason)),
    };
    // Reading drops a byte order mark, which a file with nothing to inline keeps.
    let is_unchanged = drafts.pruned == original;
    let mut candidates = vec![Candidate {
        text: if is_unchanged { fs::read(&source.path)? } else { drafts.pruned.into_bytes() },
        sources: drafts.files.clone(),
        fallback: None,
    }];
    if let Some(whole) = drafts.whole {
        candidates.push(Candidate {
            text: whole.into_bytes(),
            sources: drafts.files,
            fallback: Some("pruning broke the bundle, so its libraries are kept whole"),
        });
    }
    Ok(Ok(candidates))
}
