//! The cases under `data/`, with the validator flags that hold for each.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;
use toml_edit::{Array, Item, Table, value};

use super::yaml::{self, words};
use crate::files::{self, shown};
use crate::jobs::import::content::Content;
use crate::jobs::import::package::Package;
use crate::jobs::import::paths::{children, is_named};
use crate::text::words::list;

const DEEPEST_GROUP: usize = 16;

/// Gives the `[group]` tables for problem.toml. `problem_flags` are those of problem.yaml.
pub fn add_cases(package: &mut Package, dir: &Path, problem_flags: Vec<String>) -> Result<Table> {
    let mut walk = DataWalk { package, problem_flags, groups: Table::new(), left_out: Vec::new() };
    walk.read_group(&dir.join("data"), "", &[])?;
    let DataWalk { groups, left_out, .. } = walk;
    if !left_out.is_empty() {
        package.note(format!(
            "left out, as they need arguments or extra files, or have no answer: {}",
            list(&left_out, 5)
        ));
    }
    ensure!(
        !package.cases.is_empty(),
        "it has no cases that can be judged in data/sample or data/secret; \
         if they are generated, generate them first"
    );
    Ok(groups)
}

/// Walks `data/`, where each folder hands its validator flags down.
struct DataWalk<'a> {
    package: &'a mut Package,
    /// These flags come before those of any group.
    problem_flags: Vec<String>,
    groups: Table,
    left_out: Vec<String>,
}

impl DataWalk<'_> {
    /// `name` is the folder's path from `data/`, and is empty for `data/` itself.
    fn read_group(&mut self, dir: &Path, name: &str, inherited: &[String]) -> Result<()> {
        ensure!(
            name.matches('/').count() < DEEPEST_GROUP,
            "{} is nested too deeply, or a link leads round in a circle",
            shown(dir)
        );
        let is_top = name.is_empty();
        let config = yaml::read_first(dir, &["test_group.yaml", "testdata.yaml"])?;
        if has_arguments(&config) {
            self.left_out.push(if is_top { "all" } else { name }.to_owned());
            return Ok(());
        }
        let flags = self.record_flags(&config, name, inherited);

        let cases_before = self.package.cases.len();
        for path in children(dir) {
            let extension = files::extension_of(&path);
            if is_top {
                if path.is_dir() && is_named(&path, &["sample", "secret"]) {
                    self.read_group(&path, &files::name_of(&path), &flags)?;
                }
            } else if path.is_dir() && extension != "files" {
                self.read_group(&path, &format!("{name}/{}", files::name_of(&path)), &flags)?;
            } else if extension == "in" {
                self.read_case(&path, format!("{name}/{}", files::stem_of(&path)), &flags)?;
            }
        }
        // A group that gave no case needs no table.
        if self.package.cases.len() == cases_before {
            self.groups.remove(&glob::Pattern::escape(name));
        }
        Ok(())
    }

    fn read_case(&mut self, input: &Path, name: String, inherited: &[String]) -> Result<()> {
        let config = match sibling(input, "yaml") {
            Some(path) => yaml::read(&path)?,
            None => Value::Null,
        };
        let answer = sibling(input, "ans");
        let lacks_answer = answer.is_none() && !self.package.settings.contains_key("interactive");
        if lacks_answer || has_arguments(&config) || sibling(input, "files").is_some() {
            self.left_out.push(name);
            return Ok(());
        }
        self.record_flags(&config, &name, inherited);
        self.package.add_case(name, Content::File(input.to_owned()), answer.map(Content::File));
        Ok(())
    }

    /// Gives the flags that hold for a group or a case, and writes them down where they are new.
    fn record_flags(&mut self, config: &Value, name: &str, inherited: &[String]) -> Vec<String> {
        let own = config.get("output_validator_args").or(config.get("output_validator_flags"));
        let flags = own.map_or_else(|| inherited.to_vec(), words);
        let all_flags: Array = self.problem_flags.iter().chain(&flags).collect();
        if name.is_empty() && !all_flags.is_empty() {
            self.package.set("validator_flags", all_flags);
        } else if flags != inherited {
            let table = Table::from_iter([("validator_flags", value(all_flags))]);
            self.groups.set_implicit(true);
            self.groups[&glob::Pattern::escape(name)] = Item::Table(table);
        }
        flags
    }
}

/// Whether solutions get command-line arguments, which the runner cannot give them.
fn has_arguments(config: &Value) -> bool {
    !words(&config["args"]).is_empty()
}

/// What lies beside an input under another extension, in lower or upper case.
fn sibling(input: &Path, extension: &str) -> Option<PathBuf> {
    let paths = [input.with_extension(extension), input.with_extension(extension.to_uppercase())];
    paths.into_iter().find(|path| path.exists())
}
