//! The system's clipboard.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{Seek, Write};

use anyhow::Result;

/// The clipboard as HTML and then as text, in those of the two forms that it has.
pub fn contents() -> impl Iterator<Item = File> {
    system::forms().filter_map(|bytes| {
        let mut file = tempfile::tempfile().ok()?;
        file.write_all(&bytes).and_then(|()| file.rewind()).ok()?;
        Some(file)
    })
}

/// Says where the text went.
pub fn copy(text: &[u8]) -> Result<&'static str> {
    system::copy(text)
}
