//! Starts a solution's file from a template, and tells whether one still is just that.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::root::Workspace;
use crate::driver::{SolutionStyle, is_unedited_starter, starter_signature};
use crate::files::{self, shown};
use crate::language::template::{self, Labels};
use crate::language::{find_signature, shared_dirs, support};
use crate::model::{Case, Language, Problem, Role, Solution, Source};
use crate::spec::Spec;
use crate::spec::reading::Reading;
use crate::text::escape::Glyph;
use crate::text::regex;

const LONGEST_COMMENT: usize = 200;

impl Workspace {
    pub fn solution_path(&self, problem: &str, variant: &str, language: &Language) -> PathBuf {
        self.solutions_dir().join(problem).join(format!("{variant}.{}", language.extensions[0]))
    }

    /// Gives `None`, and writes nothing, if the problem has this variant in this language.
    pub fn create_solution(
        &self,
        problem: &str,
        variant: &str,
        language: &Language,
        text: impl AsRef<[u8]>,
    ) -> Result<Option<PathBuf>> {
        let ending = format!(".{}", language.extensions[0]);
        let is_same = |solution: &Solution| {
            let stem = solution.variant.strip_suffix(&ending).unwrap_or(&solution.variant);
            let is_in_language = |source: &Source| source.language.name == language.name;
            stem.eq_ignore_ascii_case(variant) && solution.source().is_some_and(is_in_language)
        };
        if self.solutions_of(problem)?.iter().any(is_same) {
            return Ok(None);
        }
        let path = self.solution_path(problem, variant, language);
        let is_new = files::create(&path, text.as_ref())?;
        Ok(is_new.then_some(path))
    }

    /// The language's template, filled in for the problem.
    pub fn template_or_error(&self, language: &Language, problem: &Problem) -> Result<Vec<u8>> {
        self.template_for_spec(language, problem, spec_text(problem).as_deref())
    }

    /// The same, for a spec that is not stored yet.
    pub fn template_for_spec(
        &self,
        language: &Language,
        problem: &Problem,
        spec: Option<&str>,
    ) -> Result<Vec<u8>> {
        if let Some(starter) = self.function_starter(language, problem) {
            return Ok((header(language, problem) + &starter).into());
        }
        // An interactive problem's spec describes what the interactor reads.
        let reading =
            if problem.interactive { Reading::default() } else { reading_of(problem, spec) };
        let library_dir = self.solutions_dir().join("lib");
        let for_problem = support(language).template(problem, &library_dir);
        let built_in = || match for_problem? {
            usual if usual.contains("$(read)") || !reading.steps.is_empty() => Some(usual),
            _ => support(language).templates().last().copied(),
        };
        // What `init` wrote is no choice of the user's, and a site may have a better one.
        let of_init = support(language).template(&Problem::default(), &library_dir);
        let own = self.own_template(language);
        let is_as_of_init = own.as_deref() == of_init.map(str::as_bytes);
        let own = own.filter(|_| !(is_as_of_init && built_in() != of_init));
        let saved = own.or_else(|| built_in().map(Vec::from));
        let saved = saved.with_context(|| {
            let path = self.own_template_path(&language.extensions[0]);
            format!("{} has no template yet; write {}", language.name, shown(&path))
        })?;
        let template = String::from_utf8_lossy(&saved);
        let text = template::fill(support(language), &template, &reading, &labels(problem));
        let has_own_header = ["$(title)", "$(url)"].iter().any(|label| template.contains(label));
        // A shebang, and Python's line for the encoding, must stay at the top.
        let has_fixed_top = regex!(r"^(?:#!/|(?:.*\n)?[ \t]*#.*coding[:=])").is_match(&template);
        let mut started = Vec::new();
        if !has_own_header && !has_fixed_top {
            started.extend(header(language, problem).bytes());
        }
        started.extend(with_saved_letters(&text, &saved));
        Ok(started)
    }

    /// Whether the file is just what it would start as now, or before the problem had samples.
    /// Even a comment is the user's work.
    pub fn is_as_started(&self, source: &Source, problem: &Problem) -> bool {
        let Ok(text) = files::read_text_bytes(&source.path) else { return false };
        [problem, &Problem { cases: Vec::new(), ..problem.clone() }].iter().any(|problem| {
            self.template_or_error(&source.language, problem).is_ok_and(|started| text == started)
        })
    }

    /// What a solution starts as, with nothing of the user's own template.
    pub fn built_in_template(&self, language: &Language, problem: &Problem) -> Option<String> {
        self.function_starter(language, problem).or_else(|| {
            let support = support(language);
            let text = support.template(&Problem::default(), Path::new(""))?;
            let reading = reading_of(problem, spec_text(problem).as_deref());
            Some(template::fill(support, text, &reading, &labels(problem)))
        })
    }

    /// What LeetCode's editor would start with, for a problem in its form.
    fn function_starter(&self, language: &Language, problem: &Problem) -> Option<String> {
        let dialect = support(language).dialect()?;
        let signature_of = |solution: &Solution| {
            let source = solution.source()?;
            let shared_dirs = shared_dirs(Some(&self.root), &source.language);
            match find_signature(source, &shared_dirs, problem) {
                Ok(SolutionStyle::Callable(signature)) => Some(signature),
                _ => None,
            }
        };
        let known = self.solutions_of(&problem.name).ok()?.iter().find_map(signature_of);
        Some(dialect.starter(&starter_signature(problem, known)?))
    }

    /// Its name keeps it from being a solution.
    fn own_template_path(&self, extension: &str) -> PathBuf {
        self.solutions_dir().join(format!("_template.{extension}"))
    }

    fn own_template(&self, language: &Language) -> Option<Vec<u8>> {
        let mut paths =
            language.extensions.iter().map(|extension| self.own_template_path(extension));
        paths.find_map(|path| files::read_text_bytes(&path).ok())
    }

    pub fn is_unedited_template(&self, solution: &Solution, text: &str) -> bool {
        let Some(source) = solution.source() else { return false };
        let support = support(&source.language);
        let own = self.own_template(&source.language);
        let own = own.as_deref().map(String::from_utf8_lossy);
        let spec = files::read_text(&self.cases_dir(&solution.problem).join("input.spec"));
        let spec = spec.ok().and_then(|text| Spec::parse_only("input.spec", &text).ok());
        let mut readings = vec![example_reading(), Reading::default()];
        readings.extend(
            [false, true].iter().filter_map(|has_tests| spec.as_ref()?.reading(*has_tests)),
        );
        let is_just = |template: &str| {
            let count = if template.contains("$(read") { readings.len() } else { 1 };
            readings[..count]
                .iter()
                .any(|reading| template::is_filled(support, template, reading, text))
        };
        support.templates().iter().copied().chain(own.as_deref()).any(is_just)
            || support.dialect().is_some_and(|dialect| is_unedited_starter(dialect, text))
    }
}

/// A template in a legacy encoding is filled with U+FFFD for its letters, which keep their order.
fn with_saved_letters(filled: &str, saved: &[u8]) -> Vec<u8> {
    let mut letters = saved.utf8_chunks().flat_map(|chunk| {
        let as_such = chunk.valid().matches(char::REPLACEMENT_CHARACTER).map(str::as_bytes);
        as_such.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
    });
    let parts = filled.split(char::REPLACEMENT_CHARACTER);
    parts.flat_map(|part| [part.as_bytes(), letters.next().unwrap_or_default()].concat()).collect()
}

/// The text that a helper starts as, if the language has one. It reads what `spec` describes.
pub fn helper_template(
    language: &Language,
    role: Role,
    problem: &Problem,
    spec: Option<&str>,
) -> Option<String> {
    let text = support(language).helper_template(role)?;
    let spec = spec.or((role == Role::Interactor).then_some("secret: 1..=9"));
    Some(template::fill(support(language), text, &reading_of(problem, spec), &labels(problem)))
}

pub fn spec_text(problem: &Problem) -> Option<String> {
    files::read_text(problem.spec.as_deref()?).ok()
}

/// A spec with a mistake is for other commands to report.
fn reading_of(problem: &Problem, spec: Option<&str>) -> Reading {
    // Samples that gave no spec hardly have the example's shape.
    if spec.is_none() && problem.cases.iter().any(Case::is_sample) {
        return Reading::default();
    }
    let statement = problem.statement.as_deref().and_then(|path| files::read_text(path).ok());
    let spec = spec.and_then(|text| Spec::parse_only("input.spec", text).ok());
    spec.and_then(|spec| spec.reading(spec.has_tests(&statement.unwrap_or_default())))
        .unwrap_or_else(example_reading)
}

fn example_reading() -> Reading {
    let spec = Spec::parse_only("the example", "n: 1..=9\na: [1..=9; n]").ok();
    spec.and_then(|spec| spec.reading(false)).unwrap_or_default()
}

fn labels(problem: &Problem) -> Labels {
    // A template may have them in a block comment, or in a string.
    let label = |text: &Option<String>| {
        as_comment(text.as_deref().unwrap_or_default())
            .replace("*/", "* /")
            .replace(['"', '\''], "’")
    };
    Labels {
        title: label(&problem.title),
        url: label(&problem.url),
        date: jiff::Timestamp::now().strftime("%F").to_string(),
    }
}

pub fn header(language: &Language, problem: &Problem) -> String {
    let Some(mark) = support(language).comment_mark() else { return String::new() };
    let mut header = String::new();
    for (label, text) in [("Problem", &problem.title), ("URL", &problem.url)] {
        if let Some(text) = text {
            header += &format!("{mark} {label}: {}\n", as_comment(text).trim());
        }
    }
    if !header.is_empty() {
        header.push('\n');
    }
    header
}

/// Others' text as part of one comment line, where no compiler gives it a meaning.
fn as_comment(text: &str) -> String {
    let harmless = |c| match c {
        // It would join lines in C, and start an escape in Java.
        '\\' => '/',
        char::REPLACEMENT_CHARACTER => '?',
        _ if Glyph::Char(c).is_plain() => c,
        _ => ' ',
    };
    let comment: String = text.chars().take(LONGEST_COMMENT).map(harmless).collect();
    // Python takes `coding: NAME` in its first lines for the file's encoding.
    comment.replace("coding:", "coding :").replace("coding=", "coding%3D")
}
