//! judge.toml: the defaults for every problem, the languages, and the online judges.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::layout::file_name;
use super::settings::Settings;
use super::toml::{Field, TomlFile};
use crate::files::{self, shown};
use crate::language;
use crate::model::units::parse_size;
use crate::model::{Language, Origin, Protocol, Site, Solution, Source};
use crate::text::is_in_word;
use crate::text::words::{choose, suggest};

const BUILT_IN_SITES: &str = include_str!("../../assets/judges.toml");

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
const SITE_KEYS: [&str; 9] = [
    "hosts",
    "submit",
    "edition",
    "size_limit",
    "crates",
    "headers",
    "modules",
    "java_class",
    "leetcode",
];

#[derive(Debug, Default)]
pub struct Config {
    pub(super) defaults: Settings,
    pub(super) protocol: Protocol,
    pub(super) reference: Option<String>,
    /// The language that new solutions are in.
    default_language: Option<String>,
    /// The command that is run for each new solution.
    pub open: Vec<String>,
    pub languages: Vec<Arc<Language>>,
    pub sites: Vec<Site>,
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
        config.read(&TomlFile::parse("the built-in settings", BUILT_IN_SITES)?)?;
        if let Some(root) = root
            && let Some(file) = TomlFile::read(&root.join("judge.toml"))?
        {
            config.read(&file)?;
        }
        Ok(config)
    }

    fn read(&mut self, file: &TomlFile) -> Result<()> {
        let mut defaults = Vec::new();
        for section in file.fields() {
            match section.key {
                "defaults" => defaults = section.table()?,
                "languages" => {
                    section.table()?.iter().try_for_each(|row| self.read_language(row))?
                }
                "judges" => section.table()?.iter().try_for_each(|row| self.read_site(row))?,
                key if Settings::KEYS.contains(&key) => {
                    return Err(
                        section.error(&format!("`{key}` belongs under a [defaults] header"))
                    );
                }
                _ => return Err(section.unknown(&["defaults", "languages", "judges"])),
            }
        }
        // These come last, as they may name a language that the file adds.
        defaults.iter().try_for_each(|field| self.read_default(field))
    }

    fn read_default(&mut self, field: &Field) -> Result<()> {
        match field.key {
            "protocol" => self.protocol = field.parsed(|word| choose(word, &Protocol::NAMED))?,
            "reference" => self.reference = Some(field.string()?),
            "open" => self.open = command(field, &["source"])?,
            "language" => {
                self.default_language = Some(field.string()?);
                self.language_named(None).map_err(|error| field.error(&error.to_string()))?;
            }
            _ => self.defaults.read(field, &["protocol", "reference", "language", "open"])?,
        }
        Ok(())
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
                "time_factor" => language.time_factor = field.parsed(time_factor)?,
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

    fn read_site(&mut self, row: &Field) -> Result<()> {
        let mut site = match self.sites.iter().position(|site| site.name == row.key) {
            Some(known) => self.sites.remove(known),
            None => Site { name: row.key.to_owned(), ..Site::default() },
        };
        for field in row.table()? {
            match field.key {
                "hosts" => {
                    site.hosts = field.words()?.iter().map(|host| host.to_lowercase()).collect()
                }
                "submit" => site.submit = command(&field, &["url", "file"])?,
                "edition" => site.editions = editions(&field)?,
                "size_limit" => site.size_limit = Some(field.parsed(source_size)?),
                "crates" => site.crates = field.words()?,
                "headers" => site.headers = field.words()?,
                "modules" => site.modules = field.words()?,
                "java_class" => site.java_class = Some(field.parsed(class_name)?),
                "leetcode" => site.leetcode = field.boolean()?,
                _ => return Err(field.unknown(&SITE_KEYS)),
            }
        }
        self.sites.push(site);
        Ok(())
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

fn command(field: &Field, placeholders: &[&str]) -> Result<Vec<String>> {
    let words = field.words()?;
    for after_brace in words.iter().flat_map(|word| word.split('{').skip(1)) {
        let Some((name, _)) = after_brace.split_once('}') else { continue };
        // Other braces belong to the command, as in a shell's `${1}`.
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        if is_name && !placeholders.contains(&name) {
            let mend = suggest(name, placeholders);
            return Err(field.error(&format!("unknown placeholder {{{name}}}; {mend}")));
        }
    }
    Ok(words)
}

fn editions(field: &Field) -> Result<Vec<String>> {
    let editions = field.parsed(|one| Ok(vec![one.to_owned()])).or_else(|_| field.words())?;
    if !editions.iter().all(|edition| edition.len() == 4 && edition.starts_with("20")) {
        return Err(field.error("`edition` must be a year like \"2021\", or a list of them"));
    }
    Ok(editions)
}

fn class_name(text: &str) -> Result<String, String> {
    let is_name = text.starts_with(char::is_alphabetic) && text.chars().all(is_in_word);
    if is_name {
        Ok(text.to_owned())
    } else {
        Err(format!("`{text}` is no class name, like \"Main\""))
    }
}

pub(super) fn time_factor(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| (0.1..=100.0).contains(factor));
    factor.ok_or_else(|| format!("`{text}` is not a number from 0.1 to 100"))
}

/// A source's size is never meant in megabytes, so here a bare number is bytes.
fn source_size(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| parse_size(text))
}
