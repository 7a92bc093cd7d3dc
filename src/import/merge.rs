//! Adds to the workspace what a package has and the workspace lacks: all of it, or nothing.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, TableLike};
use xxhash_rust::xxh3::Xxh3Default;

use super::package::{Content, NewCase, child};
use super::programs::{ROLES, is_header};
use super::stage::Stage;
use super::{Package, Request, names};
use crate::files::{self, shown};
use crate::model::{Case, Problem};
use crate::text::decode;
use crate::text::words::list;
use crate::workspace::{Settings, Workspace, new, problem_in};

pub struct Imported {
    /// As it now is in the workspace.
    pub problem: Problem,
    pub is_new: bool,
    pub new_cases: usize,
    pub new_solutions: Vec<PathBuf>,
    /// Whether anything at all was added.
    pub has_changed: bool,
    /// Those taken from a statement.
    pub samples: Vec<NewCase>,
    pub notes: Vec<String>,
}

struct Merge<'a> {
    request: &'a Request<'a>,
    stage: &'a Stage,
    /// The problem as the workspace has it so far.
    old: &'a Problem,
    /// The user's, where the package has something else.
    kept: Vec<String>,
    files_written: usize,
}

pub fn merge(request: &Request, stage: Stage, mut package: Package) -> Result<Imported> {
    let workspace = request.workspace;
    let name = choose_name(request, &package)?;
    let old = workspace
        .problem(&name, &Settings::default())
        .context("nothing was imported, as the problem that is there cannot be read")?;
    let is_new = !old.dir.exists();
    let mut merge = Merge { request, stage: &stage, old: &old, kept: Vec::new(), files_written: 0 };
    let staged = merge.stage_all(&package).map_err(|error| stage.without_own_path(&error));
    let (new_cases, new_solutions) = staged.context("nothing was imported")?;
    let settings = merge.settings(&package)?;

    let (settings_path, cases) = (child(&old.dir, "problem.toml"), stage.path("cases"));
    if settings_path.is_some() {
        let _ = fs::remove_file(cases.join("problem.toml"));
    }
    let moves = [(cases, old.dir.clone()), (stage.path("solutions"), workspace.solutions_dir().join(&name))];
    let update_settings =
        || settings_path.iter().zip(&settings).try_for_each(|(path, text)| files::replace(path, text.as_bytes()));
    stage.commit(&moves, update_settings).context("nothing was imported")?;

    let mut notes: Vec<_> = package.notes.iter().map(|note| stage.tidy(note)).collect();
    notes.extend(
        (!merge.kept.is_empty())
            .then(|| format!("yours are kept, though the source's differ: {}", list(&merge.kept, 6))),
    );
    Ok(Imported {
        problem: workspace.problem(&name, &Settings::default())?,
        is_new,
        new_cases,
        new_solutions,
        has_changed: merge.files_written > 0 || settings.is_some(),
        samples: if package.is_pasted { std::mem::take(&mut package.cases) } else { Vec::new() },
        notes,
    })
}

/// The suggested name, numbered where another problem has it.
fn choose_name(request: &Request, package: &Package) -> Result<String> {
    let existing = request.workspace.problem_names()?;
    let spelled =
        |name: String| existing.iter().find(|known| known.eq_ignore_ascii_case(&name)).cloned().unwrap_or(name);
    if let Some(name) = request.name.map(|name| spelled(name.to_owned())) {
        return if existing.contains(&name) { Ok(name) } else { new::check_problem_name(&name).map(|()| name) };
    }
    ensure!(!package.name.is_empty(), "nothing in it suggests a name; give one with --name");
    let is_fitting = |name: &String| {
        let known = request.workspace.problem(name, &Settings::default()).unwrap_or_default();
        new::check_problem_name(name).is_ok()
            && names::may_be_same(
                (known.url.as_deref(), known.title.as_deref()),
                (package.text("url"), package.text("title")),
            )
    };
    (1..existing.len() + 3)
        .map(|number| spelled(names::numbered(&package.name, number)))
        .find(is_fitting)
        .context("no name fits; give one with --name")
}

/// Of the text as a program would get it, so that line endings make no difference.
fn digest(path: &Path) -> Result<u128> {
    let (mut hasher, mut block) = (Xxh3Default::new(), vec![0; 64 << 10]);
    let mut text = decode::clean(files::open(path)?)?;
    while let length @ 1.. = text.read(&mut block).with_context(|| files::cannot_read(path))? {
        hasher.update(&block[..length]);
    }
    Ok(hasher.digest128())
}

impl Merge<'_> {
    fn workspace(&self) -> &Workspace {
        self.request.workspace
    }

    /// Gives the number of new cases, and the new solutions' paths.
    fn stage_all(&mut self, package: &Package) -> Result<(usize, Vec<PathBuf>)> {
        // Everything is staged first, to see that the problem loads as a whole.
        for (done, case) in package.cases.iter().enumerate() {
            (self.request.progress)(format!("copying {}/{}", done + 1, package.cases.len()));
            self.write(&format!("cases/{}.in", case.name), &case.input)?;
            case.answer.iter().try_for_each(|answer| self.write(&format!("cases/{}.out", case.name), answer))?;
        }
        package.files.iter().try_for_each(|(path, content)| self.write(&format!("cases/{path}"), content))?;
        fs::create_dir_all(self.stage.path("cases"))?;
        if !package.settings.is_empty() {
            fs::write(self.stage.path("cases/problem.toml"), settings_text(package))?;
        }
        let staged = problem_in(&self.stage.path("cases"), &self.workspace().config, &Settings::default())?;
        ensure!(
            staged.cases.len() == package.cases.len(),
            "some of its cases have names that mean something else here; rename them"
        );
        let new_cases = self.drop_known_cases(&staged.cases)?;
        for (path, _) in &package.files {
            self.drop_if_present(&self.stage.path(&format!("cases/{path}")), self.rival_of(path))?;
        }
        Ok((new_cases, self.stage_solutions(package, &staged)?))
    }

    fn write(&mut self, relative: &str, content: &Content) -> Result<()> {
        let path = self.stage.path(relative);
        self.files_written += 1;
        match content {
            Content::Bytes(bytes) => self.stage.write(&path, &mut &bytes[..]),
            Content::File(source) => {
                self.stage.write(&path, &mut File::open(source).with_context(|| files::cannot_read(source))?)
            }
        }
        .map(drop)
        .with_context(|| format!("cannot write {}", relative.split_once('/').unwrap_or_default().1))
    }

    fn unstage(&mut self, path: &Path) -> io::Result<()> {
        self.files_written -= 1;
        fs::remove_file(path)
    }

    /// The user's file that has the place of this one: its name, or its role in another language.
    fn rival_of(&self, path: &str) -> Option<PathBuf> {
        let (helpers, stem) = (&self.old.helpers, files::stem_of(path.as_ref()).to_lowercase());
        let role = ROLES.iter().position(|role| *role == stem && !is_header(path.as_ref()));
        let helper = role.and_then(|role| {
            [&helpers.checker, &helpers.interactor, &helpers.generator, &helpers.validator][role].as_ref()
        });
        let same_name = || {
            Some(self.old.dir.join(path))
                .filter(|path| path.symlink_metadata().is_ok())
                .or_else(|| child(&self.old.dir, path))
        };
        helper.map(|source| source.path.clone()).or_else(same_name)
    }

    /// True if it was dropped.
    fn drop_if_present(&mut self, staged: &Path, users: Option<PathBuf>) -> Result<bool> {
        let Some(users) = users else { return Ok(false) };
        if digest(&users).ok() != Some(digest(staged)?) {
            self.kept.push(shown(&users));
        }
        self.unstage(staged)?;
        Ok(true)
    }

    /// A case whose name is taken by another input gets the next free name. Gives how many are left.
    fn drop_known_cases(&mut self, staged: &[Case]) -> Result<usize> {
        if self.old.cases.is_empty() {
            return Ok(staged.len());
        }
        let digests =
            |case: &Case| anyhow::Ok((digest(&case.input)?, case.expected.as_deref().map(digest).transpose()?));
        let known: HashMap<_, _> = self
            .old
            .cases
            .iter()
            .map(|case| Ok((case.name.to_lowercase(), (digests(case)?, case))))
            .collect::<Result<_>>()?;
        let contents: HashSet<_> = known.values().map(|(digests, _)| *digests).collect();
        let mut taken: HashSet<_> =
            known.keys().cloned().chain(staged.iter().map(|case| case.name.to_lowercase())).collect();
        let mut left = 0;
        for case in staged {
            (self.request.progress)(format!("comparing {}", case.name));
            let (own, namesake) = (digests(case)?, known.get(&case.name.to_lowercase()));
            match namesake {
                _ if contents.contains(&own) => [Some(&case.input), case.expected.as_ref()]
                    .into_iter()
                    .flatten()
                    .try_for_each(|path| self.unstage(path))?,
                Some(((input, _), users)) if *input == own.0 => {
                    self.unstage(&case.input)?;
                    case.expected
                        .iter()
                        .try_for_each(|answer| self.drop_if_present(answer, users.expected.clone()).map(drop))?;
                }
                Some(_) => {
                    let stem = case
                        .name
                        .trim_end_matches(|c: char| c.is_ascii_digit())
                        .strip_suffix('-')
                        .unwrap_or(&case.name);
                    let free = (2..)
                        .map(|number| format!("{stem}-{number}"))
                        .find(|name| taken.insert(name.to_lowercase()))
                        .unwrap_or_default();
                    for path in std::iter::once(&case.input).chain(&case.expected) {
                        fs::rename(path, self.stage.path(&format!("cases/{free}.{}", files::extension_of(path))))?;
                    }
                    left += 1;
                }
                None => left += 1,
            }
        }
        Ok(left)
    }

    fn stage_solutions(&mut self, package: &Package, staged: &Problem) -> Result<Vec<PathBuf>> {
        let (workspace, language) = (self.request.workspace, self.request.language);
        let mut solutions = package.solutions.clone();
        if package.is_to_solve && workspace.solutions_of(&self.old.name)?.is_empty() {
            solutions.push((
                format!("main.{}", language.extensions[0]),
                workspace.template_or_error(language, staged)?.into(),
            ));
        }
        let (dir, mut added) = (workspace.solutions_dir().join(&self.old.name), Vec::new());
        for (file, content) in solutions {
            let relative = format!("solutions/{file}");
            self.write(&relative, &content)?;
            if !self.drop_if_present(&self.stage.path(&relative), child(&dir, &file))? {
                added.push(dir.join(file));
            }
        }
        Ok(added)
    }

    /// The user's problem.toml with the keys that it lacks, if it lacks any.
    fn settings(&mut self, package: &Package) -> Result<Option<String>> {
        let Some(path) = child(&self.old.dir, "problem.toml") else {
            return Ok((!package.settings.is_empty()).then(String::new));
        };
        let mut settings: DocumentMut = files::read_text(&path)?.parse()?;
        let mut offered = package.settings.clone();
        // Each of these would change what the user's own setting means, or clash with it.
        if settings.iter().any(|(key, _)| key.ends_with("tolerance")) {
            offered.remove("compare");
        }
        if self.old.interactive || self.old.input_file.is_some() || self.old.output_file.is_some() {
            offered.retain(|key, _| !["interactive", "input_file", "output_file"].contains(&key));
        }
        Ok(add_missing(settings.as_table_mut(), offered.as_table(), &mut self.kept).then(|| settings.to_string()))
    }
}

/// True if anything was added.
fn add_missing(own: &mut dyn TableLike, offered: &dyn TableLike, kept: &mut Vec<String>) -> bool {
    let mut has_added = false;
    for (key, item) in offered.iter() {
        let plain = |item: &toml_edit::Item| {
            item.to_string().split('#').next().unwrap_or_default().replace([' ', '\'', '"'], "")
        };
        match (own.get_mut(key), item.as_table_like()) {
            (None, _) => has_added |= own.insert(key, item.clone()).is_none(),
            (Some(own), Some(table)) => {
                has_added |= own.as_table_like_mut().is_some_and(|own| add_missing(own, table, kept))
            }
            (Some(own), None) => {
                kept.extend((plain(own) != plain(item) && !["title", "url"].contains(&key)).then(|| key.to_owned()))
            }
        }
    }
    has_added
}

/// The notes stay with the problem, as comments.
fn settings_text(package: &Package) -> String {
    let notes = package.notes.iter().filter(|_| !package.is_pasted && package.settings.contains_key("protocol"));
    notes
        .map(|note| format!("# Note: {}\n", crate::text::escape::line(note)))
        .chain([package.settings.to_string()])
        .collect()
}
