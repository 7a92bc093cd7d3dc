//! Loads a problem from its folder: problem.toml, helper programs and cases.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::cases::{self, CaseFiles};
use super::config::Config;
use super::groups::{self, Group};
use super::layout::file_name;
use super::settings::{Settings, notes_on_helper, notes_on_mode};
use super::toml::{Field, TomlFile};
use super::{helpers, preparation};
use crate::compare::check_kattis_flags;
use crate::files::{self, shown};
use crate::model::{
    Case, Comparison, Mode, Objective, PointScale, Problem, Protocol, Role, Rules, Status,
};
use crate::text::shell::shell_word;
use crate::text::words::choose;

/// The keys that hold for the whole problem, and so cannot stand in a group.
const PROBLEM_KEYS: [&str; 23] = [
    "title",
    "url",
    "status",
    "tags",
    "for",
    "reference",
    "entry",
    "protocol",
    "interactive",
    "input_file",
    "output_file",
    "objective",
    "checker_points",
    "passes",
    "checker",
    "interactor",
    "generator",
    "validator",
    "generator_args",
    "include",
    "generate",
    "derive_time_limit",
    "group",
];
const MOST_PASSES: u32 = 1000;

/// A problem from any folder of cases.
pub fn problem_in(dir: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let dir = files::real_path(dir).ok().filter(|dir| dir.is_dir()).with_context(|| {
        format!(
            "{} is not a folder; --cases takes the folder that holds the .in and .out files",
            shown(dir)
        )
    })?;
    load(&files::name_of(&dir), &dir, config, flags)
}

/// `flags` is the top layer of settings. A folder that does not exist is a problem with no cases.
pub fn load(name: &str, dir: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let mut problem = Problem {
        name: name.to_owned(),
        dir: dir.to_owned(),
        reference: config.reference.clone(),
        protocol: config.protocol,
        ..Problem::default()
    };
    let mut layers =
        Layers { defaults: &config.defaults, own: Settings::default(), groups: Vec::new(), flags };
    let file = match files::child(dir, "problem.toml") {
        Some(path) => TomlFile::read(&path)?,
        None => None,
    };
    let fields = file.as_ref().map(TomlFile::fields).unwrap_or_default();
    for field in &fields {
        read_setting(field, &mut problem, &mut layers, config)?;
    }
    if let Some(name) = &flags.site {
        problem.site = config.sites.named(name)?.clone();
    } else if problem.site.name.is_empty() {
        problem.site = config.sites.at(problem.url.as_deref());
    }

    let cases = add_files(&mut problem, config)?;
    check_settings_agree(&problem)?;
    if flags.compare.is_some() {
        (problem.helpers.checker, problem.drafts.checker) = (None, None);
    }
    if let Some(table) = fields.iter().find(|field| field.key == "generate") {
        problem.preparation.cases = preparation::missing_cases(table, &problem, &cases, config)?;
    }
    if layers.own.time_limit.or(flags.time_limit).is_some() {
        problem.preparation.time_limit = None;
    }
    add_subtasks(&mut problem, &cases, &layers.groups)?;
    add_cases(&mut problem, cases, &layers)?;
    if problem.preparation.is_needed() {
        let command = format!("judge test {}", shell_word(name));
        problem.notes.push(format!("{name} is not prepared yet; `{command}` does that"));
    }
    Ok(problem)
}

/// Looks through the problem's folder, and gives the cases that it holds.
fn add_files(problem: &mut Problem, config: &Config) -> Result<Vec<CaseFiles>> {
    let named_after_roles = helpers::helper_folders(&problem.dir);
    let mut not_cases = named_after_roles.clone();
    not_cases.extend(problem.include.clone());
    for helper in Role::ALL.iter().filter_map(|role| problem.helpers.with_role(*role)) {
        not_cases.extend(helper.folders.iter().chain([&helper.path]).cloned());
    }
    let mut listing = cases::list(&problem.dir, config, &not_cases)?;
    problem.notes.append(&mut listing.notes);
    helpers::add_by_name(problem, &listing.others, &named_after_roles, config)?;
    problem.interactive |= problem.helper_or_draft(Role::Interactor).is_some();
    let file_named = |name| find_named(&listing.others, name);
    problem.spec = file_named("input.spec");
    problem.statement = file_named("statement.md").or_else(|| file_named("statement.tex"));
    Ok(listing.pairs)
}

fn find_named(paths: &[PathBuf], name: &str) -> Option<PathBuf> {
    paths.iter().find(|path| files::name_of(path).eq_ignore_ascii_case(name)).cloned()
}

/// The layers of settings, from the bottom to the top.
struct Layers<'a> {
    defaults: &'a Settings,
    own: Settings,
    groups: Vec<Group>,
    flags: &'a Settings,
}

impl Layers<'_> {
    /// The indices of the groups that hold a case.
    fn groups_of(&self, case: &str) -> Vec<usize> {
        (0..self.groups.len()).filter(|&group| self.groups[group].holds(case)).collect()
    }

    /// The rules of a case in these groups, on top of the given ones.
    fn rules(&self, base: &Settings, groups: &[usize]) -> Rules {
        let mut rules = Rules::default();
        base.apply_to(&mut rules);
        self.own.apply_to(&mut rules);
        for &group in groups {
            self.groups[group].settings.apply_to(&mut rules);
        }
        self.flags.apply_to(&mut rules);
        rules
    }
}

fn read_setting(
    field: &Field,
    problem: &mut Problem,
    layers: &mut Layers,
    config: &Config,
) -> Result<()> {
    if let Some(role) = Role::ALL.into_iter().find(|role| role.name() == field.key) {
        let program = helpers::named_program(&problem.dir, &field.string()?, config);
        *problem.helpers.slot_of(role) =
            Some(program.map_err(|error| field.error(&format!("{error:#}")))?);
        return Ok(());
    }
    match field.key {
        "title" => problem.title = Some(field.string()?),
        "url" => problem.url = Some(field.string()?),
        "status" => {
            let named = Status::ALL.map(|status| (status.name(), status));
            problem.status = Some(field.parsed(|word| choose(word, &named))?);
        }
        "tags" => problem.tags = field.words()?,
        "for" => {
            let site = config.sites.named(&field.string()?);
            problem.site = site.map_err(|error| field.error(&error.to_string()))?.clone();
        }
        "reference" => problem.reference = Some(field.string()?),
        "entry" => problem.entry = Some(field.string()?),
        "protocol" => problem.protocol = field.parsed(|word| choose(word, &Protocol::NAMED))?,
        "interactive" => problem.interactive = field.boolean()?,
        "input_file" => problem.input_file = Some(field.parsed(file_name)?),
        "output_file" => problem.output_file = Some(field.parsed(file_name)?),
        "objective" => {
            problem.objective = Some(field.parsed(|word| choose(word, &Objective::NAMED))?)
        }
        "checker_points" => {
            problem.point_scale = field.parsed(|word| choose(word, &PointScale::NAMED))?
        }
        "passes" => problem.passes = Some(field.parsed(pass_count)?).filter(|passes| *passes > 1),
        "generator_args" => problem.generator_args = field.words()?,
        "include" => problem.include = Some(field.parsed(|name| own_folder(&problem.dir, name))?),
        "derive_time_limit" => {
            problem.preparation.time_limit = Some(preparation::derivation(field)?)
        }
        // It is read once the stored cases are known.
        "generate" => {}
        "group" => {
            for table in field.table()? {
                layers.groups.push(Group::read(&table, &PROBLEM_KEYS)?);
            }
        }
        _ => layers.own.read(field, &PROBLEM_KEYS)?,
    }
    Ok(())
}

fn pass_count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_PASSES).contains(count));
    count.ok_or_else(|| format!("`{text}` is not a whole number from 1 to {MOST_PASSES}"))
}

fn own_folder(dir: &Path, name: &str) -> Result<PathBuf, String> {
    let folder = dir.join(file_name(name)?);
    if folder.is_dir() { Ok(folder) } else { Err(format!("there is no folder {}", shown(&folder))) }
}

fn check_settings_agree(problem: &Problem) -> Result<()> {
    let name = &problem.name;
    let uses_files = problem.input_file.is_some() || problem.output_file.is_some();
    ensure!(
        !(problem.interactive && uses_files),
        "{name} is interactive, so it cannot use input_file or output_file; remove them from its \
         problem.toml"
    );
    let can_ask_for_a_pass = match problem.protocol {
        Protocol::Kattis => true,
        Protocol::Testlib => problem.interactive,
        Protocol::AtCoder => false,
    };
    ensure!(
        problem.passes.is_none() || can_ask_for_a_pass,
        "{name} has `passes`, which needs protocol = \"kattis\" or a testlib interactor"
    );
    Ok(())
}

fn add_subtasks(problem: &mut Problem, stored: &[CaseFiles], groups: &[Group]) -> Result<()> {
    let missing = problem.preparation.cases.iter().map(|case| &case.name);
    let names: Vec<_> =
        stored.iter().map(|case| &case.name).chain(missing).map(String::as_str).collect();
    problem.subtasks = groups::subtasks(groups, &names)
        .with_context(|| shown(&problem.dir.join("problem.toml")))?;
    ensure!(
        problem.objective.is_none() || problem.subtasks.is_empty(),
        "{} has both an objective and groups with points; remove one from its problem.toml",
        problem.name
    );
    Ok(())
}

fn add_cases(problem: &mut Problem, cases: Vec<CaseFiles>, layers: &Layers) -> Result<()> {
    problem.rules = Arc::new(layers.rules(layers.defaults, &[]));
    // Cases in the same groups share their rules.
    let mut rules_by_groups = HashMap::from([(Vec::new(), problem.rules.clone())]);
    for CaseFiles { name, input, expected, too_large_for } in cases {
        let rules = rules_by_groups
            .entry(layers.groups_of(&name))
            .or_insert_with_key(|groups| Arc::new(layers.rules(layers.defaults, groups)));
        let subtask = problem.subtasks.iter().rfind(|subtask| subtask.cases.contains(&name));
        let worth = subtask.map(|subtask| subtask.worth_of_a_case());
        let rules = rules.clone();
        problem.cases.push(Case {
            name,
            input,
            expected,
            too_large_for,
            worth,
            rules,
            is_unconfirmed: false,
            is_one_test: false,
        });
    }

    let mut notes = BTreeSet::new();
    if problem.objective.is_some() && !problem.helpers.judge_outputs() {
        notes.insert("objective has no effect until a checker gives scores".to_owned());
    }
    for group in &layers.groups {
        let has_case = problem.cases.iter().any(|case| group.holds(&case.name));
        if !has_case && problem.preparation.cases.is_empty() {
            notes.insert(format!("the group \"{}\" matches no case", group.name));
        }
    }
    for (groups, rules) in &rules_by_groups {
        if problem.helpers.checker.is_none() && !problem.interactive {
            check_comparison(&rules.comparison, &problem.dir)?;
            notes.extend(notes_on_mode(&rules.comparison));
        } else {
            // A default need not suit every problem.
            let own = layers.rules(&Settings::default(), groups);
            notes.extend(notes_on_helper(&own.comparison, problem));
        }
    }
    problem.notes.extend(notes.into_iter().map(|note| format!("{}: {note}", problem.name)));
    Ok(())
}

fn check_comparison(comparison: &Comparison, dir: &Path) -> Result<()> {
    if comparison.mode() != Mode::Kattis {
        return Ok(());
    }
    let checked = check_kattis_flags(&comparison.validator_flags);
    checked.map_err(|flaw| anyhow!("{}: {flaw}", shown(&dir.join("problem.toml"))))
}
