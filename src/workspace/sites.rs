//! The `[judges]` tables of judge.toml, and the choice of a problem's site.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::toml::Field;
use super::values::{command, time_factor};
use crate::model::units::{parse_memory_limit, parse_size};
use crate::site::{Libraries, PYPY, Site, System, Toolchain};
use crate::text::is_in_word;
use crate::text::url::Url;
use crate::text::words::{choose, suggest};

const SITE_KEYS: [&str; 16] = [
    "hosts",
    "language",
    "submit",
    "system",
    "long_bits",
    "rand_max",
    "edition",
    "size_limit",
    "output_limit",
    "crates",
    "headers",
    "modules",
    "packages",
    "java_class",
    "java_public",
    "leetcode",
];
const TOOLCHAIN_KEYS: [&str; 7] =
    ["name", "version", "standard", "flags", "stack_limit", "time_factor", "lacks"];

#[derive(Debug, Default)]
pub struct Sites(Vec<Arc<Site>>);

impl Sites {
    /// Changes single keys of a site, or adds one. `languages` are those that may have a toolchain.
    pub(super) fn read(&mut self, row: &Field, languages: &[&str]) -> Result<()> {
        let mut site = match self.0.iter().position(|site| site.name == row.key) {
            Some(known) => Arc::unwrap_or_clone(self.0.remove(known)),
            None => Site { name: row.key.to_owned(), ..Site::default() },
        };
        for field in row.table()? {
            match field.key {
                "hosts" => {
                    site.hosts = field.words()?.iter().map(|host| Url::parse(host).host).collect()
                }
                "language" => site.language = Some(field.string()?),
                "submit" => site.submit = command(&field, &["url", "file"])?,
                "system" => site.system = Some(field.parsed(|word| choose(word, &System::NAMED))?),
                "long_bits" => {
                    let widths = [("32", 32), ("64", 64)];
                    site.long_bits = Some(field.parsed(|word| choose(word, &widths))?)
                }
                "rand_max" => site.rand_max = field.parsed(rand_max)?,
                "edition" => site.editions = editions(&field)?,
                "size_limit" => site.size_limit = Some(field.parsed(source_size)?),
                "output_limit" => site.output_limit = Some(field.parsed(parse_size)?),
                "crates" => site.crates = libraries(&field)?,
                "headers" => site.headers = libraries(&field)?,
                "modules" => site.modules = libraries(&field)?,
                "packages" => site.packages = libraries(&field)?,
                "java_class" => site.java_class = Some(field.parsed(class_name)?),
                "java_public" => site.java_public = field.boolean()?,
                "leetcode" => site.leetcode = field.boolean()?,
                key if key == PYPY || languages.contains(&key) => {
                    read_toolchain(&field, site.toolchains.entry(key.to_owned()).or_default())?
                }
                _ => return Err(field.unknown(&[&SITE_KEYS, languages, &[PYPY]].concat())),
            }
        }
        self.0.push(Arc::new(site));
        Ok(())
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|site| site.name.as_str()).collect()
    }

    pub fn named(&self, name: &str) -> Result<&Arc<Site>> {
        self.0.iter().find(|site| site.name.eq_ignore_ascii_case(name)).with_context(|| {
            format!("there is no online judge `{name}`; {}", suggest(name, &self.names()))
        })
    }

    /// Of two sites with one host, the one defined last has it.
    pub fn at(&self, url: Option<&str>) -> Arc<Site> {
        let site = url.and_then(|url| self.0.iter().rfind(|site| site.serves(url)));
        site.cloned().unwrap_or_default()
    }
}

fn read_toolchain(table: &Field, toolchain: &mut Toolchain) -> Result<()> {
    for field in table.table()? {
        match field.key {
            "name" => toolchain.name = Some(field.string()?),
            "version" => toolchain.version = Some(field.parsed(str::parse)?),
            "standard" => toolchain.standard = Some(field.parsed(str::parse)?),
            "flags" => toolchain.flags = Some(command(&field, &[])?),
            "stack_limit" => toolchain.stack_limit = Some(field.parsed(parse_memory_limit)?),
            "time_factor" => toolchain.time_factor = Some(field.parsed(time_factor)?),
            "lacks" => toolchain.lacks = field.words()?,
            _ => return Err(field.unknown(&TOOLCHAIN_KEYS)),
        }
    }
    Ok(())
}

fn libraries(field: &Field) -> Result<Libraries> {
    let libraries: Result<_, String> = field.words()?.iter().map(|word| word.parse()).collect();
    libraries.map(Libraries).map_err(|flaw| field.error(&format!("{}: {flaw}", field.key)))
}

/// The usual one needs no imitation.
fn rand_max(text: &str) -> Result<Option<u32>, String> {
    let number = text.parse::<i32>().ok().filter(|number| *number >= 32767);
    let number = number.ok_or_else(|| format!("`{text}` is not from 32767 to {}", i32::MAX))?;
    Ok((number < i32::MAX).then_some(number.unsigned_abs()))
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

/// A source's size is never meant in megabytes, so here a bare number is bytes.
fn source_size(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| parse_size(text))
}
