//! A package's YAML files, whose values come in more than one form.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde_json::Value;

use crate::files::{self, shown};
use crate::jobs::import::package::child;

/// The first of these files that exists; null where none does.
pub(super) fn yaml(dir: &Path, names: &[&str]) -> Result<Value> {
    let Some(path) = names.iter().find_map(|name| child(dir, name)) else { return Ok(Value::Null) };
    yaml_at(&path)
}

pub(super) fn yaml_at(path: &Path) -> Result<Value> {
    let document: Option<Value> = serde_saphyr::from_str(&files::read_text(path)?)
        .map_err(|flaw| anyhow!("{} is not valid YAML: {flaw}", shown(path)))?;
    Ok(document.unwrap_or_default())
}

/// From a text, or from a list.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Array(items) => items.iter().flat_map(words).collect(),
        other => vec![other.to_string()],
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}
