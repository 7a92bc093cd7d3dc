//! Checks that a text is a sequence of JSON values, so that one answer a line works too.

use serde_json::value::RawValue;

use super::value::{self, Nesting, Type};
use crate::text::range_in;

/// Comparing recurses once for each level.
const DEEPEST: usize = 256;

/// Why a text is not JSON, and at which byte.
pub struct SyntaxError {
    pub reason: String,
    pub at: usize,
}

pub fn validate(text: &[u8]) -> Result<(), SyntaxError> {
    if let Some(at) = first_too_deep(text) {
        return Err(SyntaxError { reason: format!("it nests deeper than {DEEPEST} levels"), at });
    }
    for value in serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| syntax_error(text, &error))?;
        if let Some(culprit) = first_not_unicode(value.get().as_bytes()) {
            let reason = "a string in it is not valid Unicode".to_owned();
            return Err(SyntaxError { reason, at: range_in(text, culprit).start });
        }
    }
    Ok(())
}

fn first_too_deep(text: &[u8]) -> Option<usize> {
    let mut nesting = Nesting::default();
    text.iter().position(|&byte| {
        nesting.step(byte);
        nesting.depth > DEEPEST
    })
}

fn syntax_error(text: &[u8], error: &serde_json::Error) -> SyntaxError {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let line_start: usize = lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum();
    let at = text.len().min(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    SyntaxError { reason: reason.to_owned(), at }
}

/// The first string with a broken escape, or the object that has it as a key.
fn first_not_unicode(json: &[u8]) -> Option<&[u8]> {
    if !json.contains(&b'\\') {
        return None;
    }
    match value::type_of(json) {
        Type::String if !value::is_unicode(json) => Some(json),
        Type::Array => value::values(value::inside(json)).find_map(first_not_unicode),
        Type::Object if !value::written_keys(json).all(value::is_unicode) => Some(json),
        Type::Object => value::fields(json).find_map(|field| first_not_unicode(field.value)),
        _ => None,
    }
}
