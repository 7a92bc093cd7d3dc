//! Adds to the workspace what a package has and the workspace lacks: all of it, or nothing.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::naming::{choose_name, has_same_statement};
use super::package::{Content, NewCase, child, digest};
use super::programs::is_header;
use super::stage::Stage;
use super::{Package, Request, settings};
use crate::files::{self, shown};
use crate::model::{Case, Problem};
use crate::text::words::list;
use crate::workspace::{Settings, problem_in};

pub struct Imported {
    /// As it now is in the workspace.
    pub problem: Problem,
    pub is_new: bool,
    pub new_cases: usize,
    pub new_solutions: Vec<PathBuf>,
    /// Whether anything at all was added.
    pub has_changed: bool,
    /// The new ones that were taken from a statement.
    pub samples: Vec<NewCase>,
    pub notes: Vec<String>,
}

/// Everything is staged first, to see that the problem loads as a whole. What the workspace has is then taken out.
struct Merge<'a> {
    request: &'a Request<'a>,
    stage: &'a Stage,
    /// The problem as the workspace has it so far.
    old: &'a Problem,
    package: Package,
    /// The user's, where the package has something else.
    kept: Vec<String>,
    staged_files: usize,
    /// Each new case's name in the package, and here.
    new_cases: HashMap<String, String>,
    new_solutions: Vec<PathBuf>,
}

pub fn merge(request: &Request, stage: Stage, package: Package) -> Result<Imported> {
    let (workspace, name) = (request.workspace, choose_name(request, &package)?);
    let old = workspace
        .problem(&name, &Settings::default())
        .context("nothing was imported, as the problem that is there cannot be read")?;
    let is_new = !old.dir.exists();
    let mut merge = Merge {
        request,
        stage: &stage,
        old: &old,
        package,
        kept: Vec::new(),
        staged_files: 0,
        new_cases: HashMap::new(),
        new_solutions: Vec::new(),
    };
    let staged = merge.stage_all().map_err(|error| stage.without_own_path(&error));
    let changed_settings = staged.context("nothing was imported")?;
    let moves = [
        (stage.path("cases"), old.dir.clone()),
        (stage.path("solutions"), workspace.solutions_dir().join(&name)),
    ];
    let update_settings = || {
        changed_settings.iter().try_for_each(|(path, text)| files::replace(path, text.as_bytes()))
    };
    stage.commit(&moves, update_settings).context("nothing was imported")?;

    let Merge { package, kept, staged_files, new_cases, new_solutions, .. } = merge;
    let mut notes: Vec<_> = package.notes.iter().map(|note| stage.tidy(note)).collect();
    if !kept.is_empty() {
        notes
            .push(format!("kept as they are here, though the source's differ: {}", list(&kept, 6)));
    }
    let pasted = package.cases.into_iter().filter(|_| package.is_pasted);
    Ok(Imported {
        problem: workspace.problem(&name, &Settings::default())?,
        is_new,
        new_cases: new_cases.len(),
        new_solutions,
        has_changed: staged_files > 0 || changed_settings.is_some(),
        samples: pasted
            .filter_map(|case| Some(NewCase { name: new_cases.get(&case.name)?.clone(), ..case }))
            .collect(),
        notes,
    })
}

/// Of a case's input and its answer.
type Digests = (u128, Option<u128>);

fn digests(case: &Case) -> Result<Digests> {
    Ok((digest(&case.input)?, case.expected.as_deref().map(digest).transpose()?))
}

fn paths(case: &Case) -> impl Iterator<Item = &PathBuf> {
    std::iter::once(&case.input).chain(&case.expected)
}

/// Hands out the next free name of a series like `sample-N`.
struct FreeNames {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl FreeNames {
    fn like(&mut self, name: &str) -> String {
        let stem =
            name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('-').unwrap_or(name);
        let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            if self.taken.insert(format!("{stem}-{number}").to_lowercase()) {
                return format!("{stem}-{number}");
            }
        }
    }
}

impl Merge<'_> {
    /// Gives the user's problem.toml with its new text, if it gains any keys.
    fn stage_all(&mut self) -> Result<Option<(PathBuf, String)>> {
        let staged = self.stage_problem()?;
        self.drop_known_cases(&staged.cases)?;
        for path in self.package.files.iter().map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            self.drop_if_present(&self.stage.path(&format!("cases/{path}")), self.rival_of(&path))?;
        }
        self.stage_solutions(&staged)?;
        let Some(path) = child(&self.old.dir, "problem.toml") else {
            return self.stage_settings().map(|()| None);
        };
        if !self.package.settings.is_empty() {
            self.unstage(&self.stage.path("cases/problem.toml"))?;
        }
        let mut own: DocumentMut = files::read_text(&path)?.parse()?;
        let changes = settings::add_missing(&mut own, self.package.settings.clone(), self.old);
        self.kept.extend(changes.kept);
        if changes.added.is_empty() {
            return Ok(None);
        }
        self.package.notes.push(format!(
            "added to problem.toml, for its earlier cases too: {}",
            list(&changes.added, 8)
        ));
        Ok(Some((path, own.to_string())))
    }

    fn stage_problem(&mut self) -> Result<Problem> {
        let (package, mut written) = (&self.package, 0);
        let mut write = |path: String, content| {
            self.write(&format!("cases/{path}"), content).map(|()| written += 1)
        };
        for (done, case) in package.cases.iter().enumerate() {
            (self.request.progress)(format!("copying {}/{}", done + 1, package.cases.len()));
            write(format!("{}.in", case.name), &case.input)?;
            case.answer
                .iter()
                .try_for_each(|answer| write(format!("{}.out", case.name), answer))?;
        }
        package.files.iter().try_for_each(|(path, content)| write(path.clone(), content))?;
        self.staged_files += written + usize::from(!package.settings.is_empty());
        self.stage_settings()?;
        let staged = problem_in(
            &self.stage.path("cases"),
            &self.request.workspace.config,
            &Settings::default(),
        )?;
        ensure!(
            staged.cases.len() == package.cases.len(),
            "some of its cases have names that mean something else here; rename them"
        );
        Ok(staged)
    }

    fn stage_settings(&self) -> Result<()> {
        fs::create_dir_all(self.stage.path("cases"))?;
        if !self.package.settings.is_empty() {
            fs::write(self.stage.path("cases/problem.toml"), self.package.settings.to_string())?;
        }
        Ok(())
    }

    fn write(&self, relative: &str, content: &Content) -> Result<()> {
        let path = self.stage.path(relative);
        let written = match content {
            Content::Bytes(bytes) => self.stage.write(&path, &mut &bytes[..]),
            Content::File(source) => self
                .stage
                .write(&path, &mut File::open(source).with_context(|| files::cannot_read(source))?),
        };
        written.map(drop).with_context(|| {
            format!("cannot write {}", relative.split_once('/').unwrap_or_default().1)
        })
    }

    fn unstage(&mut self, path: &Path) -> Result<()> {
        self.staged_files -= 1;
        Ok(fs::remove_file(path)?)
    }

    /// The user's file that has the place of this one: its name, or its role in another language.
    fn rival_of(&self, path: &str) -> Option<PathBuf> {
        let helpers = &self.old.helpers;
        let helper = match &*files::stem_of(path.as_ref()).to_lowercase() {
            _ if is_header(path.as_ref()) => &None,
            "checker" => &helpers.checker,
            "interactor" => &helpers.interactor,
            "generator" => &helpers.generator,
            "validator" => &helpers.validator,
            _ => &None,
        };
        let same_name = || {
            Some(self.old.dir.join(path))
                .filter(|path| path.symlink_metadata().is_ok())
                .or_else(|| child(&self.old.dir, path))
        };
        helper.as_ref().map(|source| source.path.clone()).or_else(same_name)
    }

    /// True if it was dropped.
    fn drop_if_present(&mut self, staged: &Path, users: Option<PathBuf>) -> Result<bool> {
        let Some(users) = users else { return Ok(false) };
        if digest(&users).ok() != Some(digest(staged)?) {
            self.kept.push(shown(&users));
        }
        self.unstage(staged).map(|()| true)
    }

    fn drop_known_cases(&mut self, staged: &[Case]) -> Result<()> {
        let with_digests = |case| {
            Ok((Case::clone(case), self.stage.check_signals().and_then(|()| digests(case))?))
        };
        let known: Vec<_> = self.old.cases.iter().map(with_digests).collect::<Result<_>>()?;
        let by_name: HashMap<_, _> =
            known.iter().map(|known| (known.0.name.to_lowercase(), known)).collect();
        let contents: HashSet<_> = known.iter().map(|(_, digests)| *digests).collect();
        let taken =
            self.old.cases.iter().chain(staged).map(|case| case.name.to_lowercase()).collect();
        let mut free_names = FreeNames { taken, last_numbers: HashMap::new() };
        // Samples that differ from the same text's have been mended by the user.
        let are_mended = self.package.is_pasted && has_same_statement(self.old, &self.package);
        for case in staged {
            self.stage.check_signals()?;
            let own = if known.is_empty() { Digests::default() } else { digests(case)? };
            match by_name.get(&case.name.to_lowercase()) {
                _ if contents.contains(&own) => {
                    paths(case).try_for_each(|path| self.unstage(path))?
                }
                Some((users, (input, _))) if *input == own.0 || are_mended => {
                    for (path, users) in
                        paths(case).zip([Some(&users.input), users.expected.as_ref()])
                    {
                        self.drop_if_present(path, users.cloned())?;
                    }
                }
                Some(_) => self.rename(case, free_names.like(&case.name))?,
                None => _ = self.new_cases.insert(case.name.clone(), case.name.clone()),
            }
        }
        let mut renamed: Vec<_> = self
            .new_cases
            .iter()
            .filter(|(from, to)| from != to)
            .map(|(from, to)| format!("{from} as {to}"))
            .collect();
        if !renamed.is_empty() {
            renamed.sort();
            self.package.notes.push(format!("saved under free names: {}", list(&renamed, 4)));
        }
        Ok(())
    }

    /// Settings that are for this one case go with it.
    fn rename(&mut self, case: &Case, name: String) -> Result<()> {
        for path in paths(case) {
            fs::rename(
                path,
                self.stage.path(&format!("cases/{name}.{}", files::extension_of(path))),
            )?;
        }
        if let Some(groups) =
            self.package.settings.get_mut("group").and_then(|groups| groups.as_table_like_mut())
            && let Some(own) = groups.remove(&glob::Pattern::escape(&case.name))
        {
            groups.insert(&glob::Pattern::escape(&name), own);
        }
        self.new_cases.insert(case.name.clone(), name);
        Ok(())
    }

    fn stage_solutions(&mut self, staged: &Problem) -> Result<()> {
        let (workspace, language) = (self.request.workspace, self.request.language);
        let mut solutions = std::mem::take(&mut self.package.solutions);
        if self.package.is_to_solve && workspace.solutions_of(&self.old.name)?.is_empty() {
            solutions.push((
                format!("main.{}", language.extensions[0]),
                workspace.template_or_error(language, staged)?.into(),
            ));
        }
        let dir = workspace.solutions_dir().join(&self.old.name);
        for (file, content) in solutions {
            let relative = format!("solutions/{file}");
            self.write(&relative, &content)?;
            self.staged_files += 1;
            if !self.drop_if_present(&self.stage.path(&relative), child(&dir, &file))? {
                self.new_solutions.push(dir.join(file));
            }
        }
        Ok(())
    }
}
