//! A source in a legacy encoding must keep its bytes, as its string literals are made of them.
//! While it is text, each byte that is not UTF-8 is one of Unicode's last private characters.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::files;

const FIRST_PRIVATE_CHAR: u32 = 0x10_FE00;

pub fn read(path: &Path) -> Result<String> {
    let text = files::read_text(path)?;
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(text);
    }
    let mut text = String::new();
    for chunk in fs::read(path)?.utf8_chunks() {
        text += chunk.valid();
        let private_char = |byte: &u8| char::from_u32(FIRST_PRIVATE_CHAR + u32::from(*byte));
        text.extend(chunk.invalid().iter().filter_map(private_char));
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n")
}

pub fn restore(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for c in text.chars() {
        match u8::try_from(u32::from(c).wrapping_sub(FIRST_PRIVATE_CHAR)) {
            Ok(byte) => bytes.push(byte),
            Err(_) => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}
