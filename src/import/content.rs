//! The content of a file that is to be imported, and digests by which to compare it.

use std::path::PathBuf;

use anyhow::Result;

use crate::files::{Digest, digest, digest_of_bytes};

#[derive(Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

impl Content {
    pub fn digest(&self) -> Result<Digest> {
        match self {
            Self::Bytes(bytes) => Ok(digest_of_bytes(bytes)),
            Self::File(path) => digest(path),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}
