//! judge.toml: the defaults for every problem, the language table, and the online judges.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::settings::Settings;
use super::toml::{Field, TomlFile};
use crate::files;
use crate::model::units::parse_size;
use crate::model::{Language, Protocol, Site, Source};
use crate::text::words::choose;

#[derive(Debug, Default)]
pub struct Config {
    pub(super) defaults: Settings,
    pub(super) protocol: Protocol,
    pub(super) reference: Option<String>,
    pub(super) language_of_new: Option<String>,
    pub languages: Vec<Arc<Language>>,
    pub sites: Vec<Site>,
}

impl Config {
    /// The built-in one, under the workspace's judge.toml if there is one.
    pub fn load(root: Option<&Path>) -> Result<Self> {
        let mut config = Self::default();
        let built_in = concat!(
            include_str!("../../assets/languages.toml"),
            include_str!("../../assets/judges.toml")
        );
        config.read(&TomlFile::parse("the built-in settings".to_owned(), built_in.to_owned())?)?;
        if let Some(file) =
            root.map(|root| TomlFile::read(&root.join("judge.toml"))).transpose()?.flatten()
        {
            config.read(&file)?;
            let defaults = file
                .fields()
                .into_iter()
                .filter(|section| section.key == "defaults")
                .flat_map(|section| section.table())
                .flatten();
            for field in defaults.filter(|field| field.key == "language") {
                config.language_named(None).map_err(|error| field.error(&error.to_string()))?;
            }
        }
        Ok(config)
    }

    fn read(&mut self, file: &TomlFile) -> Result<()> {
        for section in file.fields() {
            match section.key {
                "defaults" => {
                    section.table()?.iter().try_for_each(|field| self.read_default(field))?
                }
                "languages" => {
                    section.table()?.iter().try_for_each(|row| self.read_language(row))?
                }
                "judges" => section.table()?.iter().try_for_each(|row| self.read_site(row))?,
                key if Settings::default().read(&section, &[]).is_ok() => {
                    return Err(
                        section.error(&format!("`{key}` belongs under a [defaults] header"))
                    );
                }
                _ => return Err(section.unknown(&["defaults", "languages", "judges"])),
            }
        }
        Ok(())
    }

    fn read_default(&mut self, field: &Field) -> Result<()> {
        match field.key {
            "protocol" => self.protocol = field.parsed(|word| choose(word, &Protocol::NAMED))?,
            "reference" => self.reference = Some(field.string()?),
            "language" => self.language_of_new = Some(field.string()?),
            _ => self.defaults.read(field, &["protocol", "reference", "language"])?,
        }
        Ok(())
    }

    fn read_language(&mut self, row: &Field) -> Result<()> {
        let mut language = match self.languages.iter().position(|language| language.name == row.key)
        {
            Some(known) => Arc::unwrap_or_clone(self.languages.remove(known)),
            None => Language { name: row.key.to_owned(), time_factor: 1.0, ..Language::default() },
        };
        for field in row.table()? {
            match field.key {
                "extensions" => {
                    language.extensions = field
                        .words()?
                        .iter()
                        .map(|word| word.trim_start_matches('.').to_lowercase())
                        .collect();
                }
                "compile" => language.compile = command(&field)?,
                "debug_compile" => language.debug_compile = command(&field)?,
                "run" => language.run = command(&field)?,
                "copy_as" => language.copy_as = Some(field.parsed(super::problem::file_name)?),
                "time_factor" => language.time_factor = field.parsed(time_factor)?,
                _ => {
                    return Err(field.unknown(&[
                        "extensions",
                        "compile",
                        "debug_compile",
                        "run",
                        "copy_as",
                        "time_factor",
                    ]));
                }
            }
        }
        if language.extensions.is_empty() || language.run.is_empty() {
            let known: Vec<_> =
                self.languages.iter().map(|language| language.name.as_str()).collect();
            return Err(row.error(&format!(
                "the new language `{}` needs `extensions` and `run`, like extensions = [\"rb\"] and run = \"ruby {{source}}\"; \
                 to change a built-in one, use its name: {}",
                row.key,
                known.join(", ")
            )));
        }
        self.languages.push(Arc::new(language));
        Ok(())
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
                "edition" => {
                    site.editions =
                        field.parsed(|one| Ok(vec![one.to_owned()])).or_else(|_| field.words())?;
                    if !site
                        .editions
                        .iter()
                        .all(|edition| edition.len() == 4 && edition.starts_with("20"))
                    {
                        return Err(field
                            .error("`edition` must be a year like \"2021\", or a list of them"));
                    }
                }
                "size_limit" => site.size_limit = Some(field.parsed(source_size)?),
                "crates" => site.crates = field.words()?,
                "leetcode" => site.leetcode = field.boolean()?,
                _ => {
                    return Err(field.unknown(&[
                        "hosts",
                        "edition",
                        "size_limit",
                        "crates",
                        "leetcode",
                    ]));
                }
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

    pub fn source(&self, path: &Path) -> Option<Source> {
        Some(Source {
            path: path.to_owned(),
            language: self.language(&files::extension_of(path))?.clone(),
        })
    }
}

fn command(field: &Field) -> Result<Vec<String>> {
    let words = field.words()?;
    let braced = words
        .iter()
        .flat_map(|word| word.split('{').skip(1))
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    let mut names = braced.filter(|name| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    });
    match names.find(|name| !Language::PLACEHOLDERS.contains(name)) {
        Some(name) => {
            let mend = crate::text::words::suggest(name, &Language::PLACEHOLDERS);
            Err(field.error(&format!("unknown placeholder {{{name}}}; {mend}")))
        }
        None => Ok(words),
    }
}

fn time_factor(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| (0.1..=100.0).contains(factor));
    factor.ok_or_else(|| format!("`{text}` is not a number from 0.1 to 100"))
}

/// A source's size is never meant in megabytes, so here a bare number is bytes.
fn source_size(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| parse_size(text))
}
