//! judge.toml: the defaults for every problem, the languages, and the online judges.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::layout::file_name;
use super::settings::Settings;
use super::sites::Sites;
use super::toml::{Field, TomlFile};
use super::values::{command, time_factor};
use crate::files::{self, shown};
use crate::model::units::parse_duration;
use crate::model::{Language, Origin, Protocol, Solution, Source};
use crate::site::Site;
use crate::text::words::{choose, suggest};
use crate::{language, site};

const LANGUAGE_KEYS: [&str; 9] = [
    "extensions",
    "compile",
    "debug_compile",
    "run",
    "flags",
    "debug_flags",
    "include",
    "copy_as",
    "time_factor",
];

/// The keys of `[defaults]` that are no rules of a case.
const OWN_KEYS: [&str; 6] =
    ["protocol", "reference", "language", "open", "assistant", "assistant_time_limit"];

#[derive(Debug, Default)]
pub struct Config {
    pub(super) defaults: Settings,
    pub(super) protocol: Protocol,
    pub(super) reference: Option<String>,
    /// The language that new solutions are in.
    default_language: Option<String>,
    /// The command that is run for each new solution.
    pub open: Vec<String>,
    /// The command that answers the prompts of `judge draft`.
    pub assistant: Vec<String>,
    pub assistant_time_limit: Option<Duration>,
    pub languages: Vec<Arc<Language>>,
    pub sites: Sites,
    /// The folder that the settings' paths start from.
    root: PathBuf,
}

impl Config {
    /// The built-in one, under the workspace's judge.toml if there is one.
    pub fn load(root: Option<&Path>) -> Result<Self> {
        let languages = language::built_in().into_iter().map(Arc::new).collect();
        let mut config = Self {
            languages,
            root: root.map(Path::to_owned).unwrap_or_default(),
            ..Self::default()
        };
        config.read(&TomlFile::parse("the built-in settings", site::BUILT_IN)?)?;
        if let Some(root) = root
            && let Some(file) = TomlFile::read(&root.join("judge.toml"))?
        {
            config.read(&file)?;
        }
        Ok(config)
    }

    fn read(&mut self, file: &TomlFile) -> Result<()> {
        let (mut defaults, mut judges) = (Vec::new(), Vec::new());
        for section in file.fields() {
            match section.key {
                "defaults" => defaults = section.table()?,
                "languages" => {
                    section.table()?.iter().try_for_each(|row| self.read_language(row))?
                }
                "judges" => judges = section.table()?,
                key if Settings::KEYS.contains(&key) || OWN_KEYS.contains(&key) => {
                    return Err(
                        section.error(&format!("`{key}` belongs under a [defaults] header"))
                    );
                }
                _ => return Err(section.unknown(&["defaults", "languages", "judges"])),
            }
        }
        // These come last, as they may name a language that the file adds.
        let languages: Vec<_> = self.languages.iter().map(|known| known.name.as_str()).collect();
        judges.iter().try_for_each(|row| self.sites.read(row, &languages))?;
        for row in &judges {
            for field in row.table()?.iter().filter(|field| field.key == "language") {
                self.check_language(field)?;
            }
        }
        defaults.iter().try_for_each(|field| self.read_default(field))
    }

    fn read_default(&mut self, field: &Field) -> Result<()> {
        match field.key {
            "protocol" => self.protocol = field.parsed(|word| choose(word, &Protocol::NAMED))?,
            "reference" => self.reference = Some(field.string()?),
            "open" => self.open = command(field, &["source"])?,
            "assistant" => self.assistant = command(field, &["root"])?,
            "assistant_time_limit" => {
                self.assistant_time_limit = Some(field.parsed(parse_duration)?)
            }
            "language" => self.default_language = Some(self.check_language(field)?),
            _ => self.defaults.read(field, &OWN_KEYS)?,
        }
        Ok(())
    }

    fn check_language(&self, field: &Field) -> Result<String> {
        let word = field.string()?;
        self.language_named(Some(&word)).map_err(|error| field.error(&error.to_string()))?;
        Ok(word)
    }

    fn read_language(&mut self, row: &Field) -> Result<()> {
        let mut language = match self.languages.iter().position(|known| known.name == row.key) {
            Some(known) => Arc::unwrap_or_clone(self.languages.remove(known)),
            None => Language::named(row.key),
        };
        for field in row.table()? {
            match field.key {
                "extensions" => language.extensions = extensions(&field)?,
                "compile" => language.compile = command(&field, &Language::PLACEHOLDERS)?,
                "debug_compile" => {
                    language.debug_compile = command(&field, &Language::PLACEHOLDERS)?
                }
                "run" => language.run = command(&field, &Language::PLACEHOLDERS)?,
                "flags" => language.flags = command(&field, &Language::PLACEHOLDERS)?,
                "debug_flags" => language.debug_flags = command(&field, &Language::PLACEHOLDERS)?,
                "include" => {
                    language.include = field.words()?.iter().map(|dir| self.folder(dir)).collect()
                }
                "copy_as" => language.copy_as = Some(field.parsed(file_name)?),
                "time_factor" => language.time_factor = Some(field.parsed(time_factor)?),
                _ => return Err(field.unknown(&LANGUAGE_KEYS)),
            }
        }
        if language.extensions.is_empty() || language.run.is_empty() {
            let known: Vec<_> = self.languages.iter().map(|known| known.name.as_str()).collect();
            return Err(row.error(&format!(
                "the new language `{}` needs `extensions` and `run`, like extensions = [\"rb\"] \
                 and run = \"ruby {{source}}\"; to change a built-in one, use its name: {}",
                row.key,
                known.join(", ")
            )));
        }
        language::support(&language).complete(&mut language);
        self.languages.push(Arc::new(language));
        Ok(())
    }

    /// The absolute path of a folder that a setting names.
    fn folder(&self, written: &str) -> PathBuf {
        if let Some(below_home) = written.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(below_home);
        }
        let path = self.root.join(written.strip_prefix("{root}/").unwrap_or(written));
        files::real_path(&path).unwrap_or(path)
    }

    /// Of two languages with one extension, the one defined last has it.
    pub fn language(&self, extension: &str) -> Option<&Arc<Language>> {
        self.languages
            .iter()
            .rfind(|language| language.extensions.iter().any(|known| known == extension))
    }

    /// By one of its extensions or its name. With no word, the one that new solutions are in.
    pub fn language_named(&self, word: Option<&str>) -> Result<&Arc<Language>> {
        let word = word.or(self.default_language.as_deref()).unwrap_or("rs");
        let word = word.trim_start_matches('.').to_lowercase();
        let by_extension = self.language(&word.replace("++", "pp"));
        by_extension
            .or_else(|| self.languages.iter().find(|language| language.name == word))
            .with_context(|| {
                format!("there is no language `{word}`; {}", suggest(&word, &self.extensions()))
            })
    }

    /// That of a new solution: the one that the user asks for, or else their own for this site.
    pub fn language_for(&self, asked_for: Option<&str>, site: &Site) -> Result<&Arc<Language>> {
        self.language_named(asked_for.or(site.language.as_deref()))
    }

    /// The main extension of each language.
    pub fn extensions(&self) -> Vec<&str> {
        self.languages.iter().map(|language| language.extensions[0].as_str()).collect()
    }

    pub fn source(&self, path: &Path) -> Option<Source> {
        Some(Source::new(path, self.language(&files::extension_of(path))?))
    }

    /// A source file from anywhere, as a solution to `problem`.
    pub fn loose_solution(&self, path: &Path, problem: &str) -> Result<Solution> {
        ensure!(path.is_file(), "there is no file {}; give the path of a source file", shown(path));
        let source = self.source(&files::locate(path)?).with_context(|| {
            format!(
                "{} is in no known language ({}); use --command, or add the language to judge.toml",
                shown(path),
                self.extensions().join(", ")
            )
        })?;
        Ok(Solution {
            problem: problem.to_owned(),
            variant: files::stem_of(path),
            origin: Origin::File(source),
            discovered: false,
        })
    }
}

fn extensions(field: &Field) -> Result<Vec<String>> {
    Ok(field.words()?.iter().map(|word| word.trim_start_matches('.').to_lowercase()).collect())
}
