//! Adds a package's settings to the user's problem.toml, where that lacks them.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use toml_edit::{DocumentMut, Item, TableLike, value};

use crate::import::package::entries;
use crate::model::Problem;

#[derive(Default)]
pub struct SettingChanges {
    /// The new settings, as they are shown to the user.
    pub added: Vec<String>,
    /// The keys that keep the user's value, though the package has another.
    pub kept: Vec<String>,
}

pub fn add_missing(
    own: &mut DocumentMut,
    mut offered: DocumentMut,
    problem: &Problem,
) -> SettingChanges {
    // These keys would clash with the user's own settings or programs, or change what they mean.
    let has_helper = problem.helpers.judge_outputs();
    let has_streams =
        problem.interactive || problem.input_file.is_some() || problem.output_file.is_some();
    let has_tolerance = own.iter().any(|(key, _)| key.ends_with("tolerance"));
    offered.retain(|key, _| match key {
        "compare" => !has_tolerance,
        "protocol" => !has_helper,
        "checker" | "interactor" => own.contains_key(key) || !has_helper,
        "generator" => own.contains_key(key) || problem.helpers.generator.is_none(),
        "validator" => own.contains_key(key) || problem.helpers.validator.is_none(),
        "derive_time_limit" => !own.contains_key("time_limit"),
        _ if key.ends_with("tolerance") => own.contains_key(key) || !has_tolerance && !has_helper,
        "ignore_case" | "any_order" | "several_answers" => own.contains_key(key) || !has_helper,
        "interactive" | "input_file" | "output_file" => !has_streams,
        _ => true,
    });
    let mut changes = SettingChanges::default();
    merge_tables(own.as_table_mut(), offered.as_table(), &mut changes);
    changes
}

/// The user's own reference must not come to write the answers of the package's cases.
pub fn ensure_same_reference(own: &DocumentMut, offered: &DocumentMut) -> Result<()> {
    let known = commands(own);
    let adds_cases = commands(offered).keys().any(|case| !known.contains_key(case));
    match [own, offered].map(|settings| settings.get("reference")?.as_str()) {
        [Some(own), Some(offered)] if adds_cases && own != offered => bail!(
            "its answers are to come from {offered}, but the problem here has `{own}` as its \
             reference; remove that from its problem.toml, or import under another --name"
        ),
        _ => Ok(()),
    }
}

fn merge_tables(own: &mut dyn TableLike, offered: &dyn TableLike, changes: &mut SettingChanges) {
    for (key, item) in offered.iter() {
        let Some(own_item) = own.get_mut(key) else {
            changes.added.push(describe(key, item));
            // The key has the comment that stands above it.
            let written = offered.key(key).cloned().unwrap_or_else(|| key.into());
            own.entry_format(&written).or_insert(item.clone());
            continue;
        };
        if let Some(table) = item.as_table_like() {
            if let Some(own_table) = own_item.as_table_like_mut() {
                merge_tables(own_table, table, changes);
            }
        } else if bare_value(own_item) != bare_value(item) && !["title", "url"].contains(&key) {
            changes.kept.push(key.to_owned());
        }
    }
}

fn describe(key: &str, item: &Item) -> String {
    if item.is_table_like() {
        key.to_owned()
    } else {
        format!("{key} = {}", item.to_string().trim())
    }
}

/// A value as it is written, without its comment, spaces and quotes.
fn bare_value(item: &Item) -> String {
    let written = item.to_string();
    let before_comment = written.split('#').next().unwrap_or_default();
    before_comment.replace([' ', '\'', '"'], "")
}

/// Has all that is said of one case follow it to its new name.
pub fn rename_case(settings: &mut DocumentMut, from: &str, to: &str) {
    if let Some(commands) = settings.get_mut("generate").and_then(Item::as_table_like_mut) {
        rename_key(commands, from, to);
    }
    let (from, to) = (glob::Pattern::escape(from), glob::Pattern::escape(to));
    if let Some(groups) = settings.get_mut("group").and_then(Item::as_table_like_mut) {
        rename_key(groups, &from, &to);
        for (_, group) in groups.iter_mut() {
            rename_in_list(group, "cases", &from, &to);
        }
    }
}

pub fn rename_solution(settings: &mut DocumentMut, from: &str, to: &str) {
    if settings.get("reference").and_then(Item::as_str) == Some(from) {
        settings["reference"] = value(to);
    }
    if let Some(derivation) = settings.get_mut("derive_time_limit") {
        rename_in_list(derivation, "solutions", from, to);
    }
}

fn rename_key(table: &mut dyn TableLike, from: &str, to: &str) {
    if let Some(item) = table.remove(from) {
        table.insert(to, item);
    }
}

fn rename_in_list(table: &mut Item, key: &str, from: &str, to: &str) {
    let list = table.as_table_like_mut().and_then(|table| table.get_mut(key)?.as_array_mut());
    let Some(list) = list else { return };
    let place = list.iter().position(|name| name.as_str() == Some(from));
    if let Some(place) = place {
        list.replace(place, to);
    }
}

/// Each case under `[generate]`, with its command as it is written.
pub fn commands(settings: &DocumentMut) -> BTreeMap<String, String> {
    let commands = entries(settings.get("generate"));
    commands.map(|(case, command)| (case.to_owned(), command.to_string().trim().into())).collect()
}
