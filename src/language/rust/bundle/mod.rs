//! Bundles Rust by patching the original text, so that comments and layout survive.
//!
//! `load` cuts the solution and its libraries into units, `reach` finds those that the solution can
//! reach, and `render` writes them out, each library as a module. Reaching goes by names, not types.
//! That is a guess, which is why there are fuller drafts to fall back on.

mod cfg;
mod items;
mod licence;
mod load;
mod macros;
mod paths;
mod reach;
mod render;
mod source;
mod units;

use std::fs;

use anyhow::Result;

use crate::driver;
use crate::jobs::bundle::{Candidate, Request};
use crate::model::Source;
use crate::session::Session;
use crate::text::lexer::scan;
use crate::text::rust_syntax::{self, SyntaxError};
use crate::{files, outline};
use reach::Keep;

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
    let packages = match needs.crates.is_empty() {
        true => Vec::new(),
        false => {
            session
                .share(|worker| session.builder.packages(&needs.crates, &mut worker.launcher))
                .0?
        }
    };
    let program = rust_syntax::on_large_stack(|| {
        load::program(&source.path, needs.library.as_deref(), &packages, request.site)
    });
    let program = match program {
        Err(error) if matches!(error.downcast_ref(), Some(SyntaxError::TooDeep { .. })) => {
            return Ok(Err(format!("{error:#}")));
        }
        other => other?,
    };
    // Any other site needs the `main` that the judge supplies here.
    let needs_driver = outline::is_leetcode_style(&original) && !request.site.leetcode;
    let driver = needs_driver
        .then(|| driver::driver(&original, request.problem.entry.as_deref()))
        .transpose()?;

    let levels = [
        (Keep::Items, None),
        (
            Keep::Modules,
            Some(
                "pruning item by item broke the bundle, so the modules that it uses are kept whole",
            ),
        ),
        (Keep::Everything, Some("pruning broke the bundle, so its libraries are kept whole")),
    ];
    let mut drafts: Vec<Candidate> = Vec::new();
    for (keep, fallback) in levels {
        let live = reach::live_units(&program, keep);
        let is_too_large =
            |text: &str| request.site.size_limit.is_some_and(|limit| text.len() as u64 > limit);
        let rendered = render::bundle(&program, &live, false).and_then(|text| {
            if is_too_large(&text) { render::bundle(&program, &live, true) } else { Ok(text) }
        });
        let mut text = match rendered {
            Ok(text) => text,
            Err(reason) if drafts.is_empty() => return Ok(Err(reason)),
            Err(_) => break,
        };
        text.extend(driver.as_ref().map(|driver| driver.source.as_str()));
        let text = if text == original { fs::read(&source.path)? } else { text.into_bytes() };
        if drafts.last().is_none_or(|last| last.text != text) {
            drafts.push(Candidate {
                text,
                sources: program.files.iter().map(|file| file.path.clone()).collect(),
                fallback,
            });
        }
    }
    Ok(Ok(drafts))
}
