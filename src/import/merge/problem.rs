//! Puts together what one package adds to one problem.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::clashes::{self, FreeNames, Match, match_cases, place_generated};
use super::destination::{self, has_guessed_spec, has_same_statement};
use super::settings;
use crate::events::Activity;
use crate::files::{self, child, digest, shown};
use crate::import::package::{Content, NewFile, Package, role_of_file};
use crate::import::request::Request;
use crate::import::transaction::{Stage, Transaction};
use crate::language::rust::{PROCONIO, dependency_on};
use crate::model::{Case, Language, Problem, Role};
use crate::outcome::{Imported, ImportedSample};
use crate::text::words::list;
use crate::workspace::{Settings, problem_in};

pub struct Merge<'a> {
    request: &'a Request<'a>,
    transaction: &'a Transaction,
    pub stage: Stage,
    is_new: bool,
    has_changed: bool,
    /// The problem as the workspace has it so far, which is empty for a new one.
    pub existing: &'a Problem,
    pub solutions_dir: PathBuf,
    pub package: Package,
    /// The user's files and settings that stay, though the package has something else.
    kept: Vec<String>,
    /// Maps each new case's name in the package to its name in the workspace.
    new_cases: HashMap<String, String>,
    new_solutions: Vec<PathBuf>,
    new_spec: Option<String>,
    pub edited: Vec<EditedFile>,
}

/// A file that the workspace has, like a problem.toml with the keys that it gains.
pub struct EditedFile {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

impl<'a> Merge<'a> {
    pub fn new(
        request: &'a Request,
        transaction: &'a Transaction,
        stage: Stage,
        existing: &'a Problem,
        package: Package,
    ) -> Self {
        Self {
            request,
            transaction,
            stage,
            existing,
            is_new: !existing.dir.exists(),
            has_changed: false,
            solutions_dir: request.workspace.solutions_dir().join(&existing.name),
            package,
            kept: Vec::new(),
            new_cases: HashMap::new(),
            new_solutions: Vec::new(),
            new_spec: None,
            edited: Vec::new(),
        }
    }

    pub fn prepare(&mut self) -> Result<()> {
        if self.package.needs_template {
            destination::adopt_known_samples(self.existing, &mut self.package);
        }
        let own = self.own_settings()?;
        clashes::avoid_own_names(&mut self.package, &own, &self.solutions_dir)?;
        let incoming = self.write_problem()?;
        self.merge_cases(&incoming, &own)?;
        settings::ensure_same_reference(&own, &self.package.settings)?;
        self.merge_files()?;
        self.merge_spec()?;
        self.merge_solutions(&incoming)?;
        self.merge_settings(own)?;
        self.has_changed = self.stage.has_files() || !self.edited.is_empty();
        Ok(())
    }

    pub fn into_imported(mut self) -> Result<Imported> {
        Ok(Imported {
            problem: self.request.workspace.problem(&self.existing.name, &Settings::default())?,
            is_new: self.is_new,
            has_changed: self.has_changed,
            notes: self.notes(),
            rules: self.package.rules.clone(),
            position: 1,
            root: self.request.workspace.root.clone(),
            samples: self.take_new_samples(),
            new_cases: self.new_cases.len(),
            new_spec: self.new_spec,
            new_solutions: self.new_solutions,
        })
    }

    /// Writes the package into the transaction, and loads it from there.
    fn write_problem(&self) -> Result<Problem> {
        let dir = self.stage.problem_dir.clone();
        fs::create_dir_all(&dir)?;
        let cases = &self.package.cases;
        for (done, case) in cases.iter().enumerate() {
            self.request.events.progress(Activity::Copying { done, of: cases.len() });
            self.write(&dir, &format!("{}.in", case.name), &case.input)?;
            if let Some(answer) = &case.answer {
                self.write(&dir, &format!("{}.out", case.name), answer)?;
            }
        }
        for file in &self.package.files {
            self.write(&dir, &file.name, &file.content)?;
        }
        self.write_settings()?;

        let problem = problem_in(&dir, &self.request.workspace.config, &Settings::default())?;
        ensure!(
            problem.cases.len() == cases.len(),
            "some of its cases have names that mean something else here; rename them"
        );
        Ok(problem)
    }

    fn write(&self, dir: &Path, name: &str, content: &Content) -> Result<()> {
        let path = dir.join(name);
        let written = match content {
            Content::Bytes(bytes) => self.transaction.write(&path, bytes.as_slice()),
            Content::File(source) => self.transaction.write(&path, files::open(source)?),
        };
        written.with_context(|| format!("cannot write {name}"))?;
        Ok(())
    }

    fn own_settings(&self) -> Result<DocumentMut> {
        match child(&self.existing.dir, "problem.toml") {
            Some(path) => Ok(files::read_text(&path)?.parse()?),
            None => Ok(DocumentMut::new()),
        }
    }

    fn incoming_settings_path(&self) -> PathBuf {
        self.stage.problem_dir.join("problem.toml")
    }

    fn write_settings(&self) -> Result<()> {
        if !self.package.settings.is_empty() {
            fs::write(self.incoming_settings_path(), self.package.settings.to_string())?;
        }
        Ok(())
    }

    fn merge_cases(&mut self, incoming: &Problem, own: &DocumentMut) -> Result<()> {
        let existing = self.existing;
        let is_same_paste = self.package.is_pasted && has_same_statement(existing, &self.package);
        let matches = match_cases(incoming, &existing.cases, is_same_paste, self.transaction)?;
        let mut free_names = FreeNames::beside([existing, incoming]);
        let mut renamed = Vec::new();
        for (case, found) in incoming.cases.iter().zip(matches) {
            match found {
                Match::New => {
                    self.new_cases.insert(case.name.clone(), case.name.clone());
                }
                Match::Duplicate => files_of(case).try_for_each(fs::remove_file)?,
                Match::Renamed(own) => {
                    files_of(case).try_for_each(fs::remove_file)?;
                    settings::rename_case(&mut self.package.settings, &case.name, &own.name);
                }
                Match::Edited(own) => {
                    for (incoming_file, own_file) in files_of(case).zip(files_of(own)) {
                        keep_own(own_file, incoming_file, &mut self.kept)?;
                    }
                }
                Match::NameTaken => {
                    let free_name = free_names.next_like(&case.name);
                    self.rename_case(case, &free_name)?;
                    renamed.push(format!("{} as {free_name}", case.name));
                    self.new_cases.insert(case.name.clone(), free_name);
                }
            }
        }
        for (name, place) in place_generated(incoming, &self.package.settings, existing, own) {
            let is_new = place.is_none();
            let place = place.unwrap_or_else(|| free_names.next_like(name));
            settings::rename_case(&mut self.package.settings, name, &place);
            renamed.extend(is_new.then(|| format!("{name} as {place}")));
        }
        if !renamed.is_empty() {
            renamed.sort();
            self.package.note(format!("saved under free names: {}", list(&renamed, 4)));
        }
        Ok(())
    }

    fn rename_case(&mut self, case: &Case, name: &str) -> Result<()> {
        for path in files_of(case) {
            let file_name = format!("{name}.{}", files::extension_of(path));
            files::rename(path, &self.stage.problem_dir.join(file_name))?;
        }
        settings::rename_case(&mut self.package.settings, &case.name, name);
        Ok(())
    }

    fn merge_files(&mut self) -> Result<()> {
        for NewFile { name, .. } in &self.package.files {
            let incoming = self.stage.problem_dir.join(name);
            // A guess must not keep the real one out, and the user may have worked on it.
            if let Some(draft) = role_of(name).and_then(|role| self.existing.drafts.with_role(role))
            {
                ensure!(
                    digest(&draft.path).ok() == digest(&incoming).ok(),
                    "it comes with its own {name}; remove the draft {}, and import it again",
                    shown(&draft.path)
                );
            }
            if let Some(own) = own_counterpart(self.existing, name) {
                keep_own(&own, &incoming, &mut self.kept)?;
            }
        }
        Ok(())
    }

    /// Only a guess from the samples that nobody has edited is replaced, and only by a better one.
    fn merge_spec(&mut self) -> Result<()> {
        let Problem { helpers, spec, .. } = self.existing;
        let describes_inputs = helpers.generator.is_some() || helpers.validator.is_some();
        let Some(text) = self.package.spec.take().filter(|_| !describes_inputs) else {
            return Ok(());
        };
        match spec {
            None => self.write(&self.stage.problem_dir, "input.spec", &text.clone().into())?,
            Some(path) if self.package.is_pasted && has_guessed_spec(self.existing, &text) => {
                self.edited.push(EditedFile { path: path.clone(), text: text.clone().into() });
            }
            Some(_) => return Ok(()),
        }
        self.new_spec = Some(text);
        Ok(())
    }

    fn merge_solutions(&mut self, incoming: &Problem) -> Result<()> {
        let Request { workspace, language, .. } = self.request;
        if self.package.needs_template
            && self.package.solutions.is_empty()
            && workspace.solutions_of(&self.existing.name)?.is_empty()
        {
            let own = &self.existing.site;
            let site = if own.name.is_empty() { &incoming.site } else { own };
            let language = workspace.config.language_for(*language, site)?;
            let text = self.template(language, incoming)?;
            // The judge would find the crate unlisted, but an editor would not.
            let is_used = memchr::memmem::find(&text, PROCONIO.as_bytes()).is_some();
            let proconio = incoming.site.crates.get(PROCONIO).filter(|_| is_used);
            self.package
                .crates
                .extend(proconio.and_then(dependency_on).map(|it| (it.key, it.spec)));
            self.package.solutions.push(NewFile {
                name: format!("main.{}", language.extensions[0]),
                content: Content::Bytes(text),
            });
        }
        if self.new_spec.is_some() {
            self.refresh_templates(incoming)?;
        }
        let dir = self.stage.solutions_dir.clone();
        for file in &self.package.solutions {
            let name = &file.name;
            self.write(&dir, name, &file.content)?;
            match own_file(&self.solutions_dir, name) {
                Some(own) => keep_own(&own, &dir.join(name), &mut self.kept)?,
                None if file.is_main_source() => {
                    self.new_solutions.push(self.solutions_dir.join(name))
                }
                None => {}
            }
        }
        Ok(())
    }

    fn template(&self, language: &Language, incoming: &Problem) -> Result<Vec<u8>> {
        let stored = || files::read_text(self.existing.spec.as_deref()?).ok();
        let spec = self.new_spec.clone().or_else(stored);
        self.request.workspace.template_for_spec(language, incoming, spec.as_deref())
    }

    /// A solution that nobody has touched comes to read the input as the new spec has it.
    fn refresh_templates(&mut self, incoming: &Problem) -> Result<()> {
        let workspace = self.request.workspace;
        let title = self.existing.title.clone().or(incoming.title.clone());
        let url = self.existing.url.clone().or(incoming.url.clone());
        let completed = Problem { title, url, ..incoming.clone() };
        for solution in workspace.solutions_of(&self.existing.name)? {
            let Some(source) = solution.source() else { continue };
            if workspace.is_as_started(source, self.existing) {
                let text = self.template(&source.language, &completed)?;
                self.edited.push(EditedFile { path: source.path.clone(), text });
            }
        }
        Ok(())
    }

    fn merge_settings(&mut self, mut own: DocumentMut) -> Result<()> {
        let Some(path) = child(&self.existing.dir, "problem.toml") else {
            // They are written again, as renaming a case may have changed them.
            return self.write_settings();
        };
        if !self.package.settings.is_empty() {
            fs::remove_file(self.incoming_settings_path())?;
        }
        let changes = settings::add_missing(&mut own, self.package.settings.clone(), self.existing);
        self.kept.extend(changes.kept);
        if !changes.added.is_empty() {
            let added = list(&changes.added, 8);
            self.package.note(format!("added to problem.toml, for its earlier cases too: {added}"));
            self.edited.push(EditedFile { path, text: own.to_string().into() });
        }
        Ok(())
    }

    fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> =
            self.package.notes.iter().map(|note| self.transaction.hide_paths(note)).collect();
        if !self.kept.is_empty() {
            let kept = list(&self.kept, 6);
            notes.push(format!("kept as they are here, though the source's differ: {kept}"));
        }
        notes
    }

    /// The new cases of a pasted statement, under their names in the workspace.
    fn take_new_samples(&mut self) -> Vec<ImportedSample> {
        let text_of = |content| if let Content::Bytes(text) = content { text } else { Vec::new() };
        let mut samples = Vec::new();
        if self.package.is_pasted {
            for case in self.package.cases.drain(..) {
                if let Some(name) = self.new_cases.get(&case.name) {
                    let (input, answer) = (text_of(case.input), case.answer.map(text_of));
                    samples.push(ImportedSample {
                        name: name.clone(),
                        input,
                        answer,
                        doubt: case.doubt,
                    });
                }
            }
        }
        samples
    }
}

/// A case's input, and then its answer if it has one.
fn files_of(case: &Case) -> impl Iterator<Item = &PathBuf> {
    std::iter::once(&case.input).chain(&case.expected)
}

/// Drops the incoming file for the user's own, and adds that to `kept` if the two differ.
fn keep_own(own: &Path, incoming: &Path, kept: &mut Vec<String>) -> Result<()> {
    if digest(own).ok() != Some(digest(incoming)?) {
        kept.push(shown(own));
    }
    Ok(fs::remove_file(incoming)?)
}

/// The user's file that has the place of this one, by its role in any language or by its name.
fn own_counterpart(problem: &Problem, name: &str) -> Option<PathBuf> {
    if let Some(source) = role_of(name).and_then(|role| problem.helper_or_draft(role)) {
        return Some(source.path.clone());
    }
    own_file(&problem.dir, name)
}

fn role_of(name: &str) -> Option<Role> {
    role_of_file(Path::new(name)).filter(|_| !name.contains('/'))
}

fn own_file(dir: &Path, name: &str) -> Option<PathBuf> {
    Some(dir.join(name)).filter(|path| path.symlink_metadata().is_ok()).or_else(|| child(dir, name))
}
