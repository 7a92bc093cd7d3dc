//! Puts the files that `include!`, `include_str!` and `include_bytes!` name in their place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use proc_macro2::Literal;

use super::source::SourceFile;
use crate::files::{self, LARGEST_TEXT, shown};
use crate::syntax::rust_parser;

pub const INCLUDE_MACROS: [&str; 3] = ["include", "include_str", "include_bytes"];

const DEEPEST_INCLUDE: usize = 128;

/// An include that cannot be followed stays, and is an error only if the bundle needs it.
pub fn with_includes(path: &Path, text: String, depth: usize) -> Result<String> {
    ensure!(depth <= DEEPEST_INCLUDE, "{} includes itself", shown(path));
    if !text.contains("include") {
        return Ok(text);
    }
    let file = SourceFile::new(path, text);
    let mut out = String::new();
    let mut copied = 0;
    for at in 0..file.tokens().len() {
        let Some(Include { included, mut last }) = include_at(&file, at) else { continue };
        let content = match file.text_at(at) {
            "include_str" => Literal::string(&fs::read_to_string(&included)?).to_string(),
            "include_bytes" => Literal::byte_string(&fs::read(&included)?).to_string(),
            _ => {
                let code = with_includes(&included, files::read_text(&included)?, depth + 1)?;
                let is_items = rust_parser::parse(&code).is_ok();
                if is_items && file.text_at(last + 1) == ";" {
                    last += 1;
                }
                if is_items { code } else { format!("({code})") }
            }
        };
        let has_prefix = ["std", "core"].iter().any(|name| file.follows(at, &[name, ":", ":"]));
        let call = file.range_of(if has_prefix { at - 3 } else { at }, last);
        out += &file.text[copied..call.start];
        out += &content;
        copied = call.end;
        let is_bounded = out.len() as u64 <= 4 * LARGEST_TEXT;
        ensure!(is_bounded, "{} includes too much to bundle", shown(path));
    }
    Ok(out + &file.text[copied..])
}

struct Include {
    included: PathBuf,
    /// The call's closing bracket.
    last: usize,
}

/// The call at a token, if its argument is the plain name of a file.
fn include_at(file: &SourceFile, at: usize) -> Option<Include> {
    if !INCLUDE_MACROS.contains(&file.text_at(at)) || file.text_at(at + 1) != "!" {
        return None;
    }
    let last = file.closer(at + 2)?;
    let has_one_argument = last == at + 4 || (last == at + 5 && file.text_at(at + 4) == ",");
    let name = syn::parse_str::<syn::LitStr>(file.text_at(at + 3)).ok()?;
    let included = file.path.with_file_name(name.value());
    let metadata = fs::metadata(&included).ok()?;
    let is_readable = metadata.is_file() && metadata.len() <= LARGEST_TEXT;
    (has_one_argument && is_readable).then_some(Include { included, last })
}
