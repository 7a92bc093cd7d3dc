//! From the sources to the texts that may be submitted.

use std::path::PathBuf;

use anyhow::Result;

use super::crates::{self, Sources};
use super::layout::Layout;
use super::prune::{Extent, Kept, prune};
use super::tree::Tree;
use super::{expand, render};
use crate::model::Site;
use crate::text::rust_syntax::{self, SyntaxError};

pub enum Inlining {
    Done(Drafts),
    /// With the reason, which the user can mend.
    Impossible(String),
}

pub struct Drafts {
    pub pruned: String,
    /// With the libraries whole, in case the pruned text fails its proof.
    pub whole: Option<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

/// `ending` is put after each text, and counts towards the site's size limit.
pub fn inline(sources: &Sources, site: &Site, ending: &str) -> Result<Inlining> {
    rust_syntax::on_large_stack(|| match crates::read(sources, site) {
        Ok(tree) => Ok(draft(tree, site, ending)),
        Err(error) if matches!(error.downcast_ref(), Some(SyntaxError::TooDeep { .. })) => {
            Ok(Inlining::Impossible(format!("{error:#}")))
        }
        Err(error) => Err(error),
    })
}

fn draft(mut tree: Tree, site: &Site, ending: &str) -> Inlining {
    let scopes = expand::expand_calls(&mut tree);
    let fits = |text: &str| site.size_limit.is_none_or(|limit| text.len() as u64 <= limit);
    let write = |kept: &Kept| {
        let text = render::bundle(&tree, kept, Layout::AsWritten)? + ending;
        if fits(&text) {
            return Ok(text);
        }
        render::bundle(&tree, kept, Layout::Compact).map(|text| text + ending)
    };

    let used = prune(&tree, &scopes, Extent::UsedItems);
    let pruned = match write(&used) {
        Ok(text) => text,
        Err(reason) => return Inlining::Impossible(reason),
    };
    let whole = write(&prune(&tree, &scopes, Extent::WholeCrates)).ok();
    Inlining::Done(Drafts {
        whole: whole.filter(|whole| *whole != pruned),
        pruned,
        files: tree.files.iter().map(|file| file.path.clone()).collect(),
    })
}
