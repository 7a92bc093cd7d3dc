//! A package's YAML files, whose values come in more than one form.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::files::{self, child, shown};
use crate::import::readers::programs::Constants;

/// Reads the first of these files that exists. With none of them, every key is null.
pub fn read_first(dir: &Path, names: &[&str], constants: &Constants) -> Result<Value> {
    match names.iter().find_map(|name| child(dir, name)) {
        Some(path) => read(&path, constants),
        None => Ok(Value::Null),
    }
}

pub fn read<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    parse(&constants.fill(files::read_text(path)?), path)
}

/// `path` is for messages.
pub fn parse<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T> {
    let document: Option<T> = serde_saphyr::from_str(text)
        .map_err(|flaw| anyhow!("{} is not valid YAML: {flaw}", shown(path)))?;
    Ok(document.unwrap_or_default())
}

/// Words may be written as one text or as a list.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Array(items) => items.iter().flat_map(words).collect(),
        other => vec![other.to_string()],
    }
}

/// A number may be written in quotes.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}
