//! Finds a folder's cases. No file that could be one is passed over in silence.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::config::Config;
use super::layout::{Part, SKIP_EXTENSION, classify, is_litter, of_competitest};
use crate::files::{self, shown};
use crate::language::executable_at;
use crate::model::{Problem, Role, Solution, Source};
use crate::text::words::{self, natural_order};

/// Far more than any problem has, yet a quick refusal for `--cases /`.
const MOST_FILES: usize = 500_000;

/// The extensions of files that belong beside cases without being any.
const COMPANIONS: &str = "md toml spec yaml yml json jsonl xml html tex pdf png jpg jpeg gif svg \
    h hpp hh o class pyc zip interaction desc hint skip";

pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// The lines of its `.skip` file.
    pub too_large_for: Vec<String>,
}

#[derive(Default)]
pub struct Listing {
    /// The cases, in natural order.
    pub pairs: Vec<CaseFiles>,
    /// The files right in the folder that are not cases.
    pub others: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub fn is_companion(path: &Path) -> bool {
    let extension = files::extension_of(path);
    COMPANIONS.split(' ').any(|known| known == extension)
}

/// Whether a word after `--case` takes in this case: as its name, its folder, its file or a pattern.
pub(super) fn matches(wanted: &str, case: &str) -> bool {
    let below = case.strip_prefix(wanted.trim_end_matches('/'));
    wanted == case
        || below.is_some_and(|rest| rest.starts_with('/'))
        || wanted.strip_suffix(".in") == Some(case)
        || glob::Pattern::new(wanted).is_ok_and(|pattern| pattern.matches(case))
}

/// Whatever is among `left_out`, or below one of those, is not looked at.
pub fn list(dir: &Path, config: &Config, left_out: &[PathBuf]) -> Result<Listing> {
    if dir.symlink_metadata().is_err() {
        return Ok(Listing::default());
    }
    let mut found = Found::default();
    let real_dir = files::real_path(dir).unwrap_or_default();
    // A problem's folder may be a link, through which its settings have found a program.
    let below: Vec<_> = left_out
        .iter()
        .filter_map(|path| path.strip_prefix(dir).or(path.strip_prefix(&real_dir)).ok())
        .collect();
    let is_passed_over = |path: &Path| {
        is_litter(&files::name_of(path))
            || path.strip_prefix(dir).is_ok_and(|path| below.contains(&path))
    };
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_passed_over(entry.path());
    let walk = WalkDir::new(dir).follow_links(true).into_iter().filter_entry(is_wanted);
    for (count, entry) in walk.enumerate() {
        ensure!(
            count <= MOST_FILES,
            "{} holds more than {MOST_FILES} files; name the folder that has the cases",
            shown(dir)
        );
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => found.add(&entry, dir, config)?,
            // Emacs locks a file with a link that leads nowhere.
            Err(error) if error.path().is_some_and(is_passed_over) => {}
            Err(error) => return Err(unreadable(&error, dir)),
        }
    }
    found.into_listing(dir)
}

#[derive(Default)]
struct Found {
    inputs: BTreeMap<String, PathBuf>,
    answers: BTreeMap<String, PathBuf>,
    skip_files: HashSet<PathBuf>,
    others: Vec<PathBuf>,
    not_understood: Vec<String>,
}

impl Found {
    fn add(&mut self, entry: &DirEntry, dir: &Path, config: &Config) -> Result<()> {
        let path = entry.path();
        if !is_companion(path) && config.source(path).is_none() {
            let relative = files::name_below(path, dir);
            if let Some((name, part)) = classify(&relative)
                && !is_stray_output(path, &name)
            {
                let is_regular = entry.file_type().is_file();
                ensure!(is_regular, "{} is not a regular file; a case must be one", shown(path));
                return self.add_part(name, part, path);
            }
            let is_helper = Role::ALL.iter().any(|role| files::stem_of(path) == role.name());
            if !is_helper || executable_at(path).is_none() {
                self.not_understood.push(relative);
            }
        }
        if files::extension_of(path) == SKIP_EXTENSION {
            self.skip_files.insert(path.to_owned());
        } else if entry.depth() == 1 {
            self.others.push(path.to_owned());
        }
        Ok(())
    }

    fn add_part(&mut self, name: String, part: Part, path: &Path) -> Result<()> {
        let (known, what) = match part {
            Part::Input => (&mut self.inputs, "input"),
            Part::Expected => (&mut self.answers, "expected output"),
        };
        let Some(other) = known.insert(name.clone(), path.to_owned()) else { return Ok(()) };
        let mut both = [shown(&other), shown(path)];
        both.sort();
        let both = both.join(" and ");
        bail!("both {both} could be the {what} of the case `{name}`; remove or rename one");
    }

    fn into_listing(mut self, dir: &Path) -> Result<Listing> {
        let mut cases = pair_up(self.inputs, self.answers)?;
        if !self.skip_files.is_empty() {
            for case in &mut cases {
                let skip_file = case.input.with_extension(SKIP_EXTENSION);
                if self.skip_files.contains(&skip_file) {
                    case.too_large_for = names_in(&files::read_text(&skip_file)?);
                }
            }
        }
        let mut notes = Vec::new();
        if !self.not_understood.is_empty() {
            self.not_understood.sort();
            notes.push(format!(
                "{}: not taken as cases: {}; name a case's files NAME.in and NAME.out",
                shown(dir),
                words::list(&self.not_understood, 4)
            ));
        }
        self.others.sort();
        Ok(Listing { pairs: cases, others: self.others, notes })
    }
}

/// A name like `my_output1.txt` is also one for what a program has printed.
fn is_stray_output(path: &Path, case: &str) -> bool {
    let name = files::name_of(path);
    let Some((stem, number, Part::Expected)) = of_competitest(&name) else { return false };
    case.ends_with(&format!("{stem}_{number}"))
        && !path.with_file_name(format!("{stem}_input{number}.txt")).exists()
}

/// The sources beside it that competitest.nvim keeps this case for. They differ in their language.
pub fn sources_beside(input: &Path, config: &Config) -> Vec<PathBuf> {
    let name = files::name_of(input);
    let Some((stem, ..)) = of_competitest(&name) else { return Vec::new() };
    let extensions = config.languages.iter().flat_map(|language| &language.extensions);
    let paths = extensions.map(|extension| input.with_file_name(format!("{stem}.{extension}")));
    paths.filter(|path| path.is_file()).collect()
}

pub fn sources_of(problem: &Problem, config: &Config) -> HashSet<Vec<PathBuf>> {
    let each = problem.cases.iter().map(|case| sources_beside(&case.input, config));
    each.filter(|sources| !sources.is_empty()).collect()
}

/// A source that lies among such cases gets none of another's. One from elsewhere goes by its name,
/// unless the folder has only one problem.
pub fn of_solution(mut problem: Problem, solution: &Solution, config: &Config) -> Problem {
    let Some(Source { path: own, .. }) = solution.source() else { return problem };
    let is_among_them = own.starts_with(&problem.dir);
    if is_among_them || sources_of(&problem, config).len() > 1 {
        let is_own = |source: &PathBuf| {
            if is_among_them { source == own } else { source.file_stem() == own.file_stem() }
        };
        problem.cases.retain(|case| {
            let sources = sources_beside(&case.input, config);
            sources.is_empty() || sources.iter().any(is_own)
        });
    }
    problem
}

pub(super) fn names_in(skip_file: &str) -> Vec<String> {
    let lines = skip_file.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

fn pair_up(
    inputs: BTreeMap<String, PathBuf>,
    mut answers: BTreeMap<String, PathBuf>,
) -> Result<Vec<CaseFiles>> {
    let mut cases = Vec::new();
    for (name, input) in inputs {
        let expected = answers.remove(&name);
        cases.push(CaseFiles { name, input, expected, too_large_for: Vec::new() });
    }
    // Sample.in and sample.out were a pair on the system that they came from.
    let unanswered = cases.iter_mut().filter(|case| case.expected.is_none());
    let mut unanswered: HashMap<_, _> =
        unanswered.map(|case| (case.name.to_lowercase(), case)).collect();
    for (name, answer) in answers {
        let Some(case) = unanswered.remove(&name.to_lowercase()) else {
            let answer = shown(&answer);
            bail!("{answer} is an expected output with no input; add {name}.in, or remove it");
        };
        case.expected = Some(answer);
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(cases)
}

pub(super) fn unreadable(error: &walkdir::Error, dir: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(dir);
    let Some(cause) = error.io_error() else {
        return anyhow!("{} is a link to a folder that holds it; remove the link", shown(path));
    };
    match path.read_link() {
        Ok(target) => anyhow!(
            "{} is a link to {}, which is not there; mend or remove the link",
            shown(path),
            target.display()
        ),
        Err(_) => anyhow!("{}: {cause}", files::cannot_read(path)),
    }
}
