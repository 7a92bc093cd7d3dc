//! One file from a C or C++ source and its headers.

use super::compact::compact;
use super::inliner::{Inliner, Optional};
use super::{raw_bytes, site};
use crate::language::bundling::{BundleError, BundleRequest, Candidate};

pub fn bundle(request: &BundleRequest, optional: Optional) -> Result<Candidate, BundleError> {
    let path = &request.source.path;
    let inliner = Inliner::new(request.site, site::search_dirs(request)?, optional);
    let (text, sources) = inliner.run(path)?;
    let mut candidate = if sources.len() > 1 {
        Candidate { text: raw_bytes::restore(&text), sources, fallback: None }
    } else {
        Candidate::unchanged(path)?
    };
    if request.site.size_limit.is_some_and(|limit| candidate.text.len() as u64 > limit) {
        candidate.text = raw_bytes::restore(&compact(&text));
    }
    request.within_size_limit(candidate)
}
