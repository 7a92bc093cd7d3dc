//! What an online judge compiles and runs with, and what it accepts. The facts are in
//! assets/judges.toml.

mod version;

use std::collections::BTreeMap;

use crate::text::url::Url;
pub use version::{Standard, Version};

/// The built-in sites, in the form of judge.toml.
pub const BUILT_IN: &str = include_str!("../../assets/judges.toml");

/// The one toolchain that is named after no language.
pub const PYPY: &str = "pypy";

pub const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

/// What is `None` or empty is not known. The default stands for no site at all, and has no name.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub name: String,
    /// A problem's URL belongs to it if the host is one of these or below one.
    pub hosts: Vec<String>,
    pub system: Option<System>,
    /// The width of C's `long`.
    pub long_bits: Option<u32>,
    pub rand_max: Option<u32>,
    /// Of a source, in bytes.
    pub size_limit: Option<u64>,
    pub output_limit: Option<u64>,
    /// The Rust editions that it offers.
    pub editions: Vec<String>,
    pub crates: Libraries,
    /// For C and C++, by the first part of their headers' names.
    pub headers: Libraries,
    /// For Python, beyond the standard library.
    pub modules: Libraries,
    /// For Java, beyond the JDK.
    pub packages: Libraries,
    /// The name that a Java program's main class must have.
    pub java_class: Option<String>,
    /// Its form wants that class to be public, and the first.
    pub java_public: bool,
    /// It wants `impl Solution`, not a program.
    pub leetcode: bool,
    /// The extension of the user's new solutions for it.
    pub language: Option<String>,
    /// The user's command that submits a file there.
    pub submit: Vec<String>,
    /// By the name of a language, or [`PYPY`].
    pub toolchains: BTreeMap<String, Toolchain>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    Windows,
}

/// The newest compiler or interpreter that a site has for one language.
#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// In the site's form.
    pub name: Option<String>,
    /// For C and C++, GCC's.
    pub version: Option<Version>,
    pub standard: Option<Standard>,
    /// All of those that change what a source means.
    pub flags: Option<Vec<String>>,
    pub stack_limit: Option<u64>,
    pub time_factor: Option<f64>,
    /// Modules, headers, functions and pragmas that a source must do without.
    pub lacks: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Libraries(pub Vec<Library>);

#[derive(Clone, Debug)]
pub struct Library {
    pub name: String,
    pub version: Option<Version>,
    /// A crate's.
    pub features: Vec<String>,
}

impl Site {
    pub fn serves(&self, url: &str) -> bool {
        let url = Url::parse(url);
        self.hosts.iter().any(|host| url.is_on(host))
    }

    /// For a language that judge.toml adds, that of the `built_in` one which it is will do.
    pub fn toolchain(&self, language: &str, built_in: &str) -> Option<&Toolchain> {
        self.toolchains.get(language).or_else(|| self.toolchains.get(built_in))
    }

    pub fn is_windows(&self) -> bool {
        self.system == Some(System::Windows)
    }

    /// The local edition if the site has it, else its newest.
    pub fn edition<'a>(&'a self, local: &'a str) -> &'a str {
        if self.editions.iter().any(|edition| edition == local) {
            return local;
        }
        self.editions.iter().max().map_or(local, String::as_str)
    }

    /// All that it offers, and none of its hardships. A reference is never submitted, and its
    /// answers must not overflow where a solution's would.
    pub fn for_reference(&self) -> Self {
        let mut site = Self { long_bits: None, rand_max: None, output_limit: None, ..self.clone() };
        site.toolchains.remove(PYPY);
        for toolchain in site.toolchains.values_mut() {
            (toolchain.standard, toolchain.stack_limit) = (None, None);
        }
        site
    }
}

impl System {
    pub const NAMED: [(&str, Self); 2] = [("linux", Self::Linux), ("windows", Self::Windows)];

    pub fn title(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
        }
    }

    pub fn is_this_one(self) -> bool {
        self.title().eq_ignore_ascii_case(std::env::consts::OS)
    }
}

impl Toolchain {
    /// Whether its flags define this macro, property or `cfg`, if they are known.
    pub fn defines(&self, name: &str) -> Option<bool> {
        let names_it = |flag: &String| {
            let flag = flag.strip_prefix("-D").unwrap_or(flag);
            flag.split(['=', ':']).any(|part| part == name)
        };
        Some(self.flags.as_ref()?.iter().any(names_it))
    }

    /// Whether it is known to be too old for something that came with this version.
    pub fn predates(&self, since: &str) -> bool {
        self.version.as_ref().zip(since.parse().ok()).is_some_and(|(own, since)| *own < since)
    }
}

impl Libraries {
    pub fn get(&self, name: &str) -> Option<&Library> {
        self.0.iter().find(|library| library.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|library| library.name.as_str())
    }
}

/// Like `proconio`, `proconio@0.5.0` or `proconio@0.5.0/derive`.
impl std::str::FromStr for Library {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let Some((name, rest)) = word.split_once('@') else {
            return Ok(Self { name: word.to_owned(), version: None, features: Vec::new() });
        };
        let mut parts = rest.split('/');
        let version = parts.next().map(str::parse).transpose()?;
        Ok(Self { name: name.to_owned(), version, features: parts.map(str::to_owned).collect() })
    }
}

impl std::fmt::Display for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.version {
            Some(version) => write!(f, "{} {version}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
