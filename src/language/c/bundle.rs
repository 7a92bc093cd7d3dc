//! One file from a C or C++ source and its headers.

use super::compact::compact;
use super::inliner::{Inliner, Optional};
use super::site;
use crate::language::bundling::{BundleError, BundleRequest, Candidate};

pub fn bundle(request: &BundleRequest, optional: Optional) -> Result<Candidate, BundleError> {
    let path = &request.source.path;
    let mut candidate =
        Inliner::new(request.site, site::search_dirs(request)?, optional).run(path)?;
    if candidate.sources.len() == 1 {
        candidate = Candidate::unchanged(path)?;
    }
    if request.site.size_limit.is_some_and(|limit| candidate.text.len() as u64 > limit) {
        candidate.text = compact(&String::from_utf8_lossy(&candidate.text)).into_bytes();
    }
    request.within_size_limit(candidate)
}
