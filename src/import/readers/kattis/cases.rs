//! The cases under `data/`, with the validator flags that hold for each.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;
use toml_edit::{Array, value};

use crate::files::{self, shown};
use crate::import::package::{Content, Package};
use crate::import::paths::{children, is_inside, is_named};
use crate::import::readers::programs::ProgramReader;
use crate::import::readers::yaml::{self, words};
use crate::text::regex;
use crate::text::words::list;

const DEEPEST_GROUP: usize = 16;
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// A folder of `data/`, as far as its cases were taken.
#[derive(Default)]
pub struct DataGroup {
    /// Its path from `data/`, which is empty for `data/` itself.
    pub name: String,
    /// Its own YAML file, or what generators.yaml would write into that.
    pub config: Value,
    /// The names of the cases that lie right in it.
    pub cases: Vec<String>,
    pub groups: Vec<DataGroup>,
}

impl DataGroup {
    pub fn case_count(&self) -> usize {
        self.cases.len() + self.groups.iter().map(Self::case_count).sum::<usize>()
    }
}

/// `problem_flags` are those of problem.yaml.
pub fn add_cases(
    package: &mut Package,
    reader: &ProgramReader,
    problem_flags: Vec<String>,
) -> Result<DataGroup> {
    let mut walk = DataWalk { package, reader, problem_flags, left_out: Vec::new() };
    let data = walk.read_group(&reader.root.join("data"), "", &generators_yaml(reader)?, &[])?;
    let left_out = walk.left_out;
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
    if data.groups.iter().all(|group| group.name == "sample" || group.case_count() == 0) {
        package.note("it has only samples; if it generates its tests, do that and import it again");
    }
    Ok(data)
}

/// Walks `data/`, where each folder hands its validator flags down.
struct DataWalk<'a> {
    package: &'a mut Package,
    reader: &'a ProgramReader<'a>,
    /// These flags come before those of any group.
    problem_flags: Vec<String>,
    left_out: Vec<String>,
}

impl DataWalk<'_> {
    /// `planned` is the group's entry in generators.yaml.
    fn read_group(
        &mut self,
        dir: &Path,
        name: &str,
        planned: &Value,
        inherited: &[String],
    ) -> Result<DataGroup> {
        ensure!(
            name.matches('/').count() < DEEPEST_GROUP,
            "{} is nested too deeply, or a link leads round in a circle",
            shown(dir)
        );
        let is_top = name.is_empty();
        let own = yaml::read_first(dir, &GROUP_FILES, &self.reader.constants)?;
        let config = or_planned(own, planned, &GROUP_FILES);
        let mut group = DataGroup { name: name.to_owned(), config, ..DataGroup::default() };
        if has_arguments(&group.config) {
            self.left_out.push(if is_top { "all" } else { name }.to_owned());
            return Ok(group);
        }
        let paths = children(dir);
        let flags = flags_of(&group.config, inherited);
        // A group with no case needs no table.
        if paths.iter().any(|path| path.is_dir() || files::extension_of(path) == "in") {
            self.record_flags(name, &flags, inherited);
        }
        for path in paths {
            let extension = files::extension_of(&path);
            if path.is_symlink() && extension != "in" && !is_inside(&path, self.reader.root) {
                self.package.note_bad_links(&[path], self.reader.root);
            } else if is_top {
                if path.is_dir() && is_named(&path, &["sample", "secret"]) {
                    let inner = files::name_of(&path);
                    let planned = planned_entry(planned, &inner);
                    group.groups.push(self.read_group(&path, &inner, planned, &flags)?);
                }
            } else if path.is_dir() && extension != "files" {
                let inner = format!("{name}/{}", files::name_of(&path));
                let planned = planned_entry(planned, &files::name_of(&path));
                group.groups.push(self.read_group(&path, &inner, planned, &flags)?);
            } else if extension == "in" {
                let case = format!("{name}/{}", files::stem_of(&path));
                let planned = planned_entry(planned, &files::stem_of(&path));
                group.cases.extend(self.read_case(&path, case, planned, &flags)?);
            }
        }
        Ok(group)
    }

    /// Gives the case's name back, unless it is left out.
    fn read_case(
        &mut self,
        input: &Path,
        name: String,
        planned: &Value,
        inherited: &[String],
    ) -> Result<Option<String>> {
        let own = match sibling(input, "yaml") {
            Some(path) => yaml::read(&path, &self.reader.constants)?,
            None => Value::Null,
        };
        let config = or_planned(own, planned, &["yaml"]);
        let answer = sibling(input, "ans");
        let needs_answer =
            !["interactive", "passes"].iter().any(|key| self.package.settings.contains_key(key));
        if (needs_answer && answer.is_none())
            || has_arguments(&config)
            || sibling(input, "files").is_some()
        {
            self.left_out.push(name);
            return Ok(None);
        }
        self.record_flags(&name, &flags_of(&config, inherited), inherited);
        self.package.add_case(
            name.clone(),
            Content::File(input.to_owned()),
            answer.map(Content::File),
        );
        Ok(Some(name))
    }

    /// Writes the flags of a group or a case down where they are new.
    fn record_flags(&mut self, name: &str, flags: &[String], inherited: &[String]) {
        let all_flags: Array = self.problem_flags.iter().chain(flags).collect();
        if name.is_empty() && !all_flags.is_empty() {
            self.package.set("validator_flags", all_flags);
        } else if flags != inherited {
            self.package.group(&glob::Pattern::escape(name))["validator_flags"] = value(all_flags);
        }
    }
}

/// BAPCtools writes the YAML files of groups and cases from this one, so a package may lack them.
fn generators_yaml(reader: &ProgramReader) -> Result<Value> {
    let path = reader.root.join("generators/generators.yaml");
    let text = files::read_text(&path).ok().filter(|_| is_inside(&path, reader.root));
    let has_settings = |text: &String| {
        GROUP_FILES.iter().chain(&["output_validator"]).any(|key| text.contains(key))
    };
    let Some(text) = text.filter(has_settings) else { return Ok(Value::Null) };
    // An empty key may be written as null, which no key of a JSON value can be.
    let text = regex!(r"(?m)^(\s*- +)(~|null) *:").replace_all(&text, "$1'':").into_owned();
    yaml::parse(&reader.constants.fill(text), &path)
}

fn or_planned(own: Value, planned: &Value, keys: &[&str]) -> Value {
    let planned = keys.iter().find_map(|key| planned.get(key)).filter(|_| own.is_null());
    planned.cloned().unwrap_or(own)
}

/// The entry of a planned group's `data` that makes this folder or case. An entry of a list gets a
/// number before its key, as in `02-large`, and its key may be empty or come again.
fn planned_entry<'a>(group: &'a Value, name: &str) -> &'a Value {
    let Some(list) = group["data"].as_array() else { return &group["data"][name] };
    let (number, key) = name.split_once('-').unwrap_or((name, ""));
    if let [only] = list.iter().filter_map(|entry| entry.get(key)).collect::<Vec<_>>()[..] {
        return only;
    }
    // Groups are numbered apart from cases.
    let is_group = |entry: &&Value| {
        let mut values = entry.as_object().into_iter().flat_map(|entry| entry.values());
        values.any(|value| value.get("data").or(value.get("include")).is_some())
    };
    let nth = |number: usize| list.iter().filter(is_group).nth(number.checked_sub(1)?);
    &number.parse().ok().and_then(nth).unwrap_or(&Value::Null)[key]
}

/// The legacy format also has them as a map, with the validator's `name` and its `flags`.
fn flags_of(config: &Value, inherited: &[String]) -> Vec<String> {
    match config.get("output_validator_args").or(config.get("output_validator_flags")) {
        Some(own) if own.is_object() => words(&own["flags"]),
        Some(own) => words(own),
        None => inherited.to_vec(),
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
