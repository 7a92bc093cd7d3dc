//! The content of a file that is to be imported, and digests by which to compare it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::files;
use crate::text::decode;

pub type Digest = u128;

#[derive(Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

impl Content {
    pub fn digest(&self) -> Result<Digest> {
        match self {
            Self::Bytes(bytes) => Ok(xxh3_128(bytes)),
            Self::File(path) => digest(path),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}

/// Digests a file's text as a program would get it, so that line endings make no difference.
pub fn digest(path: &Path) -> Result<Digest> {
    let mut text = decode::clean(files::open(path)?)?;
    let mut hasher = Xxh3Default::new();
    let mut block = vec![0; 64 << 10];
    loop {
        let length = text.read(&mut block).with_context(|| files::cannot_read(path))?;
        if length == 0 {
            return Ok(hasher.digest128());
        }
        hasher.update(&block[..length]);
    }
}
