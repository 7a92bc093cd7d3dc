//! The clipboard by way of the desktop's own tools, or else the terminal's.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::model::units::MB;

const COPIERS: [&[&str]; 5] = [
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["pbcopy"],
    &["clip.exe"],
];

const HTML_PASTERS: [&[&str]; 3] = [
    &["wl-paste", "--no-newline", "--type", "text/html"],
    &["xclip", "-selection", "clipboard", "-out", "-target", "text/html"],
    &["osascript", "-e", "the clipboard as «class HTML»"],
];
const TEXT_PASTERS: [&[&str]; 4] = [
    &["wl-paste", "--no-newline", "--type", "text"],
    &["xclip", "-selection", "clipboard", "-out"],
    &["xsel", "--clipboard", "--output"],
    &["pbpaste"],
];
/// A paster waits for the program that was copied from, which may hang.
const PATIENCE: Duration = Duration::from_secs(5);
/// This is more than an import takes, even in hexadecimal, so a text that is cut here is refused.
const LARGEST_PASTE: u64 = 40 * MB;

pub fn forms() -> impl Iterator<Item = Vec<u8>> {
    let forms = [&HTML_PASTERS[..], &TEXT_PASTERS[..]];
    forms.into_iter().filter_map(|pasters| pasters.iter().find_map(|words| paste(words)))
}

fn paste(words: &[&str]) -> Option<Vec<u8>> {
    let mut paster = Command::new(words[0])
        .args(&words[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let mut stdout = paster.stdout.take()?.take(LARGEST_PASTE);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        if stdout.read_to_end(&mut bytes).is_ok() {
            let _ = sender.send(bytes);
        }
    });
    // A paster that fails prints nothing, so its exit code adds nothing.
    let bytes = receiver.recv_timeout(PATIENCE).unwrap_or_default();
    let _ = paster.kill().and_then(|()| paster.wait());
    (!bytes.trim_ascii().is_empty()).then(|| from_applescript(&bytes).unwrap_or(bytes))
}

/// AppleScript prints data in hexadecimal, as `«data HTML3C703E»`.
fn from_applescript(printed: &[u8]) -> Option<Vec<u8>> {
    let hex = printed.strip_prefix("«data HTML".as_bytes())?;
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    Some(hex.chunks(2).map_while(byte).collect())
}

pub fn copy(text: &[u8]) -> Result<&'static str> {
    // Not a pipe, which a copier that fails at once would break.
    let mut file = tempfile::tempfile()?;
    file.write_all(text)?;
    let mut takes = |words: &[&str]| {
        let status = file.rewind().and_then(|()| {
            Command::new(words[0])
                .args(&words[1..])
                .stdin(file.try_clone()?)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
        });
        status.is_ok_and(|status| status.success())
    };
    if COPIERS.into_iter().any(&mut takes) {
        return Ok("copied to the clipboard");
    }
    // By default tmux drops a program's request to the terminal, but makes one of its own.
    if std::env::var_os("TMUX").is_some() && takes(&["tmux", "load-buffer", "-w", "-"]) {
        return Ok(
            "copied to tmux's buffer; cannot tell whether the terminal's clipboard took it too",
        );
    }
    let mut terminal = File::options().write(true).open("/dev/tty").context(
        "there is no clipboard and no terminal; install wl-clipboard or xclip, or use -o FILE",
    )?;
    write!(terminal, "\x1b]52;c;{}\x07", STANDARD.encode(text))?;
    Ok("sent to the terminal's clipboard (OSC 52); cannot tell whether it took it")
}
