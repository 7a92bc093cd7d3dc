//! The system's clipboard, or else the terminal's.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const COPIERS: [&[&str]; 5] = [
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["pbcopy"],
    &["clip.exe"],
];

/// Says where the text went.
pub fn copy(text: &[u8]) -> Result<&'static str> {
    // Not a pipe, which a copier that fails at once would break.
    let mut file = tempfile::tempfile()?;
    file.write_all(text)?;
    for words in COPIERS {
        file.rewind()?;
        let status = Command::new(words[0])
            .args(&words[1..])
            .stdin(file.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        if status.is_ok_and(|status| status.success()) {
            return Ok("copied to the clipboard");
        }
    }
    let mut terminal = File::options().write(true).open("/dev/tty").context(
        "there is no clipboard and no terminal; install wl-clipboard or xclip, or use -o FILE",
    )?;
    write!(terminal, "\x1b]52;c;{}\x07", STANDARD.encode(text))?;
    Ok("sent to the terminal's clipboard (OSC 52)")
}
