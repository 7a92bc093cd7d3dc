//! From the sources to a text that may be submitted.

use super::crates::{self, Sources};
use super::layout::Layout;
use super::prune::{Extent, prune};
use super::tree::Tree;
use super::{expand, render, sizes};
use crate::language::bundling::{BundleError, Candidate};
use crate::model::Site;
use crate::syntax::rust_parser::{self, SyntaxError};

/// `ending` is put after the text, and counts towards the site's size limit.
pub fn inline(
    sources: &Sources,
    site: &Site,
    extent: Extent,
    ending: &str,
) -> Result<Candidate, BundleError> {
    rust_parser::on_large_stack(|| {
        let mut tree = read_tree(sources, site)?;
        let scopes = expand::expand_calls(&mut tree);
        let kept = prune(&tree, &scopes, extent);
        let write = |layout| match render::bundle(&tree, &kept, layout) {
            Ok(text) => Ok(text + ending),
            Err(obstacle) => Err(BundleError::CannotInline(obstacle)),
        };

        let limit = site.size_limit.unwrap_or(u64::MAX);
        let mut text = write(Layout::AsWritten)?;
        if text.len() as u64 > limit {
            text = write(Layout::Compact)?;
        }
        let size = text.len() as u64;
        if size > limit {
            let largest_parts = sizes::largest_parts(&tree, &kept);
            return Err(BundleError::TooLarge { size, limit, largest_parts });
        }
        let sources = tree.files.iter().map(|file| file.path.clone()).collect();
        Ok(Candidate { text: text.into_bytes(), sources, fallback: None })
    })
}

fn read_tree(sources: &Sources, site: &Site) -> Result<Tree, BundleError> {
    crates::read(sources, site).map_err(|error| match error.downcast_ref() {
        Some(SyntaxError::TooDeep { .. }) => BundleError::CannotInline(format!("{error:#}")),
        _ => BundleError::Judge(error),
    })
}
