//! Loads a problem from its folder: problem.toml, helper programs and cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::cases::{self, Listing};
use super::config::Config;
use super::settings::Settings;
use super::toml::{Field, TomlFile};
use crate::compare::check_kattis_flags;
use crate::files::{self, shown};
use crate::model::{Case, Comparison, Helpers, Mode, Problem, Protocol, Rules, Source};
use crate::text::words::choose;

const OWN_KEYS: [&str; 9] = [
    "title",
    "url",
    "reference",
    "entry",
    "protocol",
    "interactive",
    "input_file",
    "output_file",
    "group",
];

struct Group {
    pattern: glob::Pattern,
    settings: Settings,
}

impl Group {
    /// A pattern that names a folder takes in all below it.
    fn holds(&self, case: &str) -> bool {
        self.pattern.matches(case)
            || case.match_indices('/').any(|(at, _)| self.pattern.matches(&case[..at]))
    }
}

/// `flags` is the top layer of settings. A folder that does not exist is a problem with no cases.
pub fn load(name: &str, dir: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let Listing { pairs, others, notes } = cases::list(dir, config)?;
    let mut problem = Problem {
        name: name.to_owned(),
        dir: dir.to_owned(),
        reference: config.reference.clone(),
        protocol: config.protocol,
        helpers: helpers(&others, config)?,
        spec: named(&others, "input.spec").cloned(),
        statement: named(&others, "statement.md")
            .or_else(|| named(&others, "statement.tex"))
            .cloned(),
        notes,
        ..Problem::default()
    };
    problem.interactive = problem.helpers.interactor.is_some();
    if flags.compare.is_some() {
        problem.helpers.checker = None;
    }

    let (mut own, mut groups) = (Settings::default(), Vec::new());
    if let Some(file) =
        named(&others, "problem.toml").map(|path| TomlFile::read(path)).transpose()?.flatten()
    {
        for field in file.fields() {
            read_field(&field, &mut problem, &mut own, &mut groups)?;
        }
        if problem.interactive && (problem.input_file.is_some() || problem.output_file.is_some()) {
            bail!(
                "{name} is interactive, so it cannot use input_file or output_file; remove them from its problem.toml"
            );
        }
    }

    // Cases in the same groups share their rules.
    let mut rules_by_groups: HashMap<Vec<usize>, Arc<Rules>> = HashMap::new();
    let mut rules_for = |held_by: Vec<usize>| {
        let rules = rules_by_groups.entry(held_by).or_insert_with_key(|held_by| {
            let mut rules = Rules::default();
            let of_groups = held_by.iter().map(|&group| &groups[group].settings);
            [&config.defaults, &own]
                .into_iter()
                .chain(of_groups)
                .chain([flags])
                .for_each(|layer| layer.apply_to(&mut rules));
            Arc::new(rules)
        });
        rules.clone()
    };
    problem.rules = rules_for(Vec::new());
    for pair in pairs {
        let rules =
            rules_for((0..groups.len()).filter(|&group| groups[group].holds(&pair.name)).collect());
        problem.cases.push(Case {
            name: pair.name,
            input: pair.input,
            expected: pair.expected,
            rules,
        });
    }

    for group in
        groups.iter().filter(|group| !problem.cases.iter().any(|case| group.holds(&case.name)))
    {
        problem.notes.push(format!("{name}: the group \"{}\" matches no case", group.pattern));
    }
    if problem.helpers.checker.is_none() && !problem.interactive {
        for Rules { comparison, .. } in rules_by_groups.values().map(Arc::as_ref) {
            if comparison.mode() == Mode::Kattis {
                check_kattis_flags(&comparison.validator_flags)
                    .map_err(|flaw| anyhow!("{}: {flaw}", shown(&dir.join("problem.toml"))))?;
            }
            let mode = comparison.mode().name();
            problem.notes.extend(
                idle_keys(comparison)
                    .map(|key| format!("{name}: {key} has no effect under compare = \"{mode}\"")),
            );
        }
    }
    problem.notes.sort();
    problem.notes.dedup();
    Ok(problem)
}

fn named<'a>(paths: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    paths.iter().find(|path| files::name_of(path).eq_ignore_ascii_case(name))
}

fn read_field(
    field: &Field,
    problem: &mut Problem,
    own: &mut Settings,
    groups: &mut Vec<Group>,
) -> Result<()> {
    match field.key {
        "title" => problem.title = Some(field.string()?),
        "url" => problem.url = Some(field.string()?),
        "reference" => problem.reference = Some(field.string()?),
        "entry" => problem.entry = Some(field.string()?),
        "protocol" => problem.protocol = field.parsed(|word| choose(word, &Protocol::NAMED))?,
        "interactive" => problem.interactive |= field.boolean()?,
        "input_file" => problem.input_file = Some(field.parsed(file_name)?),
        "output_file" => problem.output_file = Some(field.parsed(file_name)?),
        "group" => {
            for group in field.table()? {
                let pattern = glob::Pattern::new(group.key)
                    .map_err(|flaw| group.error(&format!("not a pattern: {}", flaw.msg)))?;
                let mut settings = Settings::default();
                for field in group.table()? {
                    if OWN_KEYS.contains(&field.key) {
                        return Err(field.error(&format!(
                            "`{}` holds for the whole problem; move it above the first [group]",
                            field.key
                        )));
                    }
                    settings.read(&field, &[])?;
                }
                groups.push(Group { pattern, settings });
            }
        }
        _ => own.read(field, &OWN_KEYS)?,
    }
    Ok(())
}

/// A name that cannot lead out of its folder.
pub fn file_name(text: &str) -> Result<String, String> {
    if matches!(text, "" | "." | "..") || text.contains(['/', '\0']) {
        return Err(format!(
            "`{text}` is not a plain file name; write one with no folder, like \"input.txt\""
        ));
    }
    Ok(text.to_owned())
}

/// The settings that are set but that the mode does not look at.
fn idle_keys(comparison: &Comparison) -> impl Iterator<Item = &'static str> {
    let mode = comparison.mode();
    let fixed = matches!(mode, Mode::Exact | Mode::Kattis);
    let keys = [
        ("tolerance", comparison.tolerance.is_some() && (fixed || mode == Mode::Lines)),
        ("ignore_case", comparison.ignore_case && fixed),
        ("any_order", comparison.any_order && fixed),
        (
            "validator_flags",
            !comparison.validator_flags.is_empty() && !matches!(mode, Mode::Kattis | Mode::None),
        ),
    ];
    keys.into_iter().filter(|(_, idle)| *idle).map(|(key, _)| key)
}

fn helpers(files: &[PathBuf], config: &Config) -> Result<Helpers> {
    let find = |role: &str, judges: bool| -> Result<Option<Source>> {
        let named: Vec<_> =
            files.iter().filter(|path| files::stem_of(path).eq_ignore_ascii_case(role)).collect();
        let mut sources = named.iter().filter_map(|path| config.source(path));
        match (sources.next(), sources.next()) {
            (Some(first), Some(second)) => {
                bail!(
                    "both {} and {} could be the {role}; remove or rename one",
                    shown(&first.path),
                    shown(&second.path)
                )
            }
            // Judging without it could turn its WA into an AC.
            (None, _) => match named.iter().find(|path| judges && !cases::is_companion(path)) {
                Some(path) => bail!(
                    "{} is in no known language; give the {role}'s source, or add its language to judge.toml",
                    shown(path)
                ),
                None => Ok(None),
            },
            (source, None) => Ok(source),
        }
    };
    Ok(Helpers {
        checker: find("checker", true)?,
        interactor: find("interactor", true)?,
        generator: find("generator", false)?,
        validator: find("validator", false)?,
    })
}
