//! The clipboard by the system's own calls: clip.exe would spoil all text that is not ASCII.

use anyhow::{Context, Result};
use clipboard_win::formats::{Html, Unicode};
use clipboard_win::{get_clipboard, set_clipboard_string};

pub fn forms() -> impl Iterator<Item = Vec<u8>> {
    let html = Html::new().and_then(|format| get_clipboard::<String, _>(format).ok());
    let forms = html.into_iter().chain(get_clipboard::<String, _>(Unicode).ok());
    forms.filter(|text| !text.trim().is_empty()).map(String::into_bytes)
}

pub fn copy(text: &[u8]) -> Result<&'static str> {
    let text = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\n', "\r\n");
    set_clipboard_string(&text)
        .context("another program is holding the clipboard; try again, or use -o FILE")?;
    Ok("copied to the clipboard")
}
