//! The cases under `data/`, with the validator flags that hold for each.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use toml_edit::{Array, Item, Table, value};

use super::DEEPEST;
use super::yaml::{words, yaml, yaml_at};
use crate::files::{self, shown};
use crate::jobs::import::package::{Content, NewCase, Package, children};
use crate::text::words::list;

/// `base` is the problem's own flags. Gives problem.toml's groups.
pub fn add_cases(package: &mut Package, dir: &Path, base: Vec<String>) -> Result<Table> {
    let mut groups = Groups { package, base, tables: Table::new(), left_out: Vec::new() };
    groups.read(&dir.join("data"), "", &[])?;
    let Groups { tables, left_out, .. } = groups;
    if !left_out.is_empty() {
        package.notes.push(format!(
            "left out, as they need arguments or extra files, or have no answer: {}",
            list(&left_out, 5)
        ));
    }
    ensure!(
        !package.cases.is_empty(),
        "it has no cases that can be judged in data/sample or data/secret; if they are generated, generate them first"
    );
    Ok(tables)
}

/// Walks `data/`, where a folder hands its validator flags down.
struct Groups<'a> {
    package: &'a mut Package,
    /// The problem's own flags, which come before a group's.
    base: Vec<String>,
    tables: Table,
    left_out: Vec<String>,
}

impl Groups<'_> {
    /// `name` is the folder's path from `data/`.
    fn read(&mut self, dir: &Path, name: &str, inherited: &[String]) -> Result<()> {
        ensure!(
            name.matches('/').count() < DEEPEST,
            "{} is nested too deeply, or a link leads round in a circle",
            shown(dir)
        );
        let config = yaml(dir, &["test_group.yaml", "testdata.yaml"])?;
        if !words(&config["args"]).is_empty() {
            self.left_out.push(if name.is_empty() { "all" } else { name }.to_owned());
            return Ok(());
        }
        let (flags, before) = (self.flags(&config, name, inherited), self.package.cases.len());
        for path in children(dir) {
            let below = |own: String| if name.is_empty() { own } else { format!("{name}/{own}") };
            let extension = files::extension_of(&path);
            if path.is_dir()
                && extension != "files"
                && (!name.is_empty()
                    || ["sample", "secret"].contains(&&*files::name_of(&path).to_lowercase()))
            {
                self.read(&path, &below(files::name_of(&path)), &flags)?;
            } else if extension == "in" && !name.is_empty() {
                self.read_case(&path, below(files::stem_of(&path)), &flags)?;
            }
        }
        if self.package.cases.len() == before {
            self.tables.remove(&glob::Pattern::escape(name));
        }
        Ok(())
    }

    fn read_case(&mut self, input: &Path, name: String, inherited: &[String]) -> Result<()> {
        let beside = |extension: &str| {
            [extension, &extension.to_uppercase()]
                .map(|extension| input.with_extension(extension))
                .into_iter()
                .find(|path| path.exists())
        };
        let config = beside("yaml").map(|path| yaml_at(&path)).transpose()?.unwrap_or_default();
        let (answer, is_interactive) =
            (beside("ans"), self.package.settings.contains_key("interactive"));
        if beside("files").is_some()
            || !words(&config["args"]).is_empty()
            || (answer.is_none() && !is_interactive)
        {
            self.left_out.push(name);
            return Ok(());
        }
        self.flags(&config, &name, inherited);
        self.package.cases.push(NewCase {
            name,
            input: Content::File(input.to_owned()),
            answer: answer.map(Content::File),
            doubt: None,
        });
        Ok(())
    }

    /// The flags that hold for a group or a case, which are written down where they are new.
    fn flags(&mut self, config: &Value, name: &str, inherited: &[String]) -> Vec<String> {
        let own = ["output_validator_args", "output_validator_flags"]
            .iter()
            .find_map(|key| config.get(key))
            .map(words);
        let flags = own.unwrap_or_else(|| inherited.to_vec());
        let all: Array = self.base.iter().chain(&flags).collect();
        if name.is_empty() && !all.is_empty() {
            self.package.set("validator_flags", all);
        } else if flags != inherited {
            self.tables.set_implicit(true);
            self.tables[&glob::Pattern::escape(name)] =
                Item::Table(Table::from_iter([("validator_flags", value(all))]));
        }
        flags
    }
}
