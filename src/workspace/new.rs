//! Starts a solution's file, under a name that discovery will find.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Config, RESERVED, Workspace};
use crate::files::{self, shown};
use crate::model::{Language, Problem};
use crate::text::words::suggest;

const LONGEST_NAME: usize = 100;

/// For a problem, a variant or a case: one that can be typed, and is no path, flag or pattern.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c));
    ensure!(
        is_plain && name.len() <= LONGEST_NAME && !super::layout::is_litter(name),
        "`{name}` will not do as a name; start with a letter or digit, and go on with those or - _ . +, up to {LONGEST_NAME} bytes"
    );
    Ok(())
}

pub fn check_problem_name(name: &str) -> Result<()> {
    ensure!(
        !RESERVED.contains(&name.to_lowercase().as_str()),
        "solutions/{name} has another use; choose another name"
    );
    check_name(name)
}

impl Config {
    /// By one of its extensions or its name. With no word, the one that new solutions are in.
    pub fn language_named(&self, word: Option<&str>) -> Result<&Arc<Language>> {
        let word = word
            .or(self.language_of_new.as_deref())
            .unwrap_or("rs")
            .trim_start_matches('.')
            .to_lowercase();
        let by_name = || self.languages.iter().find(|language| language.name == word);
        self.language(&word.replace("++", "pp")).or_else(by_name).with_context(|| {
            let known: Vec<_> =
                self.languages.iter().map(|language| &language.extensions[0]).collect();
            format!("there is no language `{word}`; {}", suggest(&word, &known))
        })
    }
}

impl Workspace {
    pub fn solution_path(&self, problem: &str, variant: &str, language: &Language) -> PathBuf {
        self.solutions_dir().join(problem).join(format!("{variant}.{}", language.extensions[0]))
    }

    pub fn template_or_error(&self, language: &Language, problem: &Problem) -> Result<String> {
        let own = || self.solutions_dir().join(format!("_template.{}", language.extensions[0]));
        self.template(language, problem).with_context(|| {
            format!("{} has no template yet; write {}", language.name, shown(&own()))
        })
    }

    /// `None`, and nothing written, where the problem has this variant in this language.
    pub fn create_solution(
        &self,
        problem: &str,
        variant: &str,
        language: &Language,
        text: &str,
    ) -> Result<Option<PathBuf>> {
        let path = self.solution_path(problem, variant, language);
        let is_taken = self.solutions_of(problem)?.iter().any(|solution| {
            let stem = solution
                .variant
                .strip_suffix(&format!(".{}", language.extensions[0]))
                .unwrap_or(&solution.variant);
            stem.eq_ignore_ascii_case(variant)
                && solution.source().is_some_and(|source| source.language.name == language.name)
        });
        Ok((!is_taken && files::create(&path, text.as_bytes())?).then_some(path))
    }
}
