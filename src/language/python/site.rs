//! Which of a site's Pythons can run a solution, by its modules and by the age of what it uses.

use std::path::PathBuf;

use super::imports::needs_pypy;
use super::launch;
use crate::files::{self, shown};
use crate::language::bundling::Fit;
use crate::model::Language;
use crate::site::{PYPY, Site, Toolchain};
use crate::syntax::Token::{Mark, Word};
use crate::syntax::python::{self, Import, Need};
use crate::syntax::{Code, line_at};
use crate::text::{regex, words_of};

pub const CPYTHON: &str = "python";

/// The modules that Python's manual offers on Unix alone.
const NOT_ON_WINDOWS: &str =
    "crypt curses fcntl grp nis posix pty pwd readline resource spwd syslog termios tty";

const CALLS_OF_UNIX: [&str; 3] = ["os.fork", "signal.alarm", "signal.setitimer"];

/// What each version added, of what solutions use: modules, their members, and `.methods`.
const ADDED_IN: [(&str, &str); 8] = [
    ("3.7", "dataclasses"),
    ("3.8", "math.comb math.perm math.prod math.isqrt math.dist functools.cached_property"),
    (
        "3.9",
        "graphlib math.lcm math.nextafter math.ulp functools.cache .removeprefix .removesuffix",
    ),
    ("3.10", "itertools.pairwise typing.TypeAlias typing.ParamSpec .bit_count"),
    ("3.11", "tomllib math.cbrt math.exp2 operator.call typing.Self typing.Never enum.StrEnum"),
    ("3.12", "itertools.batched math.sumprod typing.override"),
    ("3.13", "math.fma copy.replace"),
    ("3.14", "heapq.heappush_max heapq.heappop_max heapq.heapify_max functools.Placeholder"),
];

/// The one that is like the interpreter here comes first.
pub fn toolchains<'s>(language: &Language, site: &'s Site) -> Vec<(&'static str, &'s Toolchain)> {
    let order = if launch::is_pypy(&language.run) { [PYPY, CPYTHON] } else { [CPYTHON, PYPY] };
    order.into_iter().filter_map(|key| Some((key, site.toolchains.get(key)?))).collect()
}

/// `sources` are the solution and the modules that go with it.
pub fn fit(language: &Language, site: &Site, sources: &[PathBuf]) -> Result<Fit, String> {
    let texts = read(sources);
    let offered = toolchains(language, site);
    let lack_of = |toolchain| first_lack(&texts, site, toolchain);
    let Some((key, toolchain)) = offered.first().copied() else {
        return lack_of(&Toolchain::default()).map_or(Ok(Fit::default()), Err);
    };
    if let Some(lack) = lack_of(toolchain) {
        return Err(lack);
    }

    let mut fit = Fit::with(Some(toolchain));
    fit.choice = Some(title(key, toolchain));
    if let Some((PYPY, pypy)) = offered.get(1)
        && let Some(lack) = lack_of(pypy)
    {
        fit.reason = format!(" and not PyPy, as {lack}");
    }
    match (key == PYPY, launch::is_pypy(&language.run)) {
        (true, false) => fit.uncovered.push("PyPy, as it ran under CPython".to_owned()),
        (false, true) => fit.uncovered.push("CPython, as it ran under PyPy".to_owned()),
        _ => {}
    }
    let calls = CALLS_OF_UNIX.into_iter().filter(|_| site.is_windows());
    let used = calls.filter(|call| texts.iter().any(|(_, text)| text.contains(call)));
    fit.uncovered.extend(used.map(|call| format!("that Windows has no {call}")));
    let imports: Vec<_> = texts.iter().flat_map(|(_, text)| python::imports(text)).collect();
    fit.add_libraries(&site.modules, |name| imports.iter().any(|import| import.is_of(name)));
    Ok(fit)
}

/// The first thing that these files use and this Python of the site lacks.
pub fn lack_in(site: &Site, toolchain: &Toolchain, sources: &[PathBuf]) -> Option<String> {
    first_lack(&read(sources), site, toolchain)
}

fn read(sources: &[PathBuf]) -> Vec<(String, String)> {
    sources.iter().filter_map(|path| Some((shown(path), files::read_text(path).ok()?))).collect()
}

fn title(key: &str, toolchain: &Toolchain) -> String {
    let plain = if key == PYPY { "PyPy" } else { "CPython" };
    toolchain.name.clone().unwrap_or_else(|| plain.to_owned())
}

/// `texts` has each file's name and text.
fn first_lack(texts: &[(String, String)], site: &Site, toolchain: &Toolchain) -> Option<String> {
    texts.iter().find_map(|(name, text)| {
        let file = File { text, code: python::code(text), imports: python::imports(text) };
        let (offset, lack) = file.missing_module(site, toolchain).or_else(|| {
            let (offset, feature, since) = file.newer_feature(toolchain)?;
            let version = toolchain.version.as_ref()?;
            Some((offset, format!("{feature}, which needs Python {since}, not {version}")))
        })?;
        Some(format!("{name}:{} has {lack}", line_at(text, offset)))
    })
}

struct File<'a> {
    text: &'a str,
    code: Code<'a>,
    imports: Vec<Import>,
}

impl File<'_> {
    fn needed(&self) -> impl Iterator<Item = &Import> {
        self.imports.iter().filter(|import| import.need == Need::Required)
    }

    fn missing_module(&self, site: &Site, toolchain: &Toolchain) -> Option<(usize, String)> {
        let find = |module: &str| self.needed().find(|import| import.is_of(module));
        let has_only_cpython =
            site.toolchains.contains_key(CPYTHON) && !site.toolchains.contains_key(PYPY);
        let of_pypy = self.imports.iter().find(|import| has_only_cpython && needs_pypy(import));
        if let Some(import) = toolchain.lacks.iter().find_map(|module| find(module)).or(of_pypy) {
            let python = toolchain.name.as_deref().unwrap_or("that Python");
            return Some((
                import.end,
                format!("`import {}`, which {python} on {} lacks", import.parts[0], site.name),
            ));
        }
        // Under an `if`, it is as a rule for the user's own machine.
        let of_unix = NOT_ON_WINDOWS.split_whitespace().filter(|_| site.is_windows());
        let import = of_unix.filter_map(find).find(|import| !import.is_conditional)?;
        let lack = format!(
            "`import {}`, which {} lacks, as it runs on Windows; leave that out, or put it under \
             `try`",
            import.parts[0], site.name
        );
        Some((import.end, lack))
    }

    /// Its offset, its name, and the version that it came with.
    fn newer_feature(&self, toolchain: &Toolchain) -> Option<(usize, String, &'static str)> {
        let syntax = self.newer_syntax().find(|(_, _, since)| toolchain.predates(since));
        if let Some((offset, name, since)) = syntax {
            return Some((offset, name.to_owned(), since));
        }
        let guards = ["hasattr", "version_info", "AttributeError", "NameError"];
        if words_of(self.text).any(|word| guards.contains(&word)) {
            return None;
        }
        let newer = ADDED_IN.iter().filter(|(since, _)| toolchain.predates(since));
        let mut features =
            newer.flat_map(|(since, names)| names.split_whitespace().map(move |it| (it, *since)));
        features.find_map(|(name, since)| Some((self.use_of(name)?, format!("`{name}`"), since)))
    }

    fn newer_syntax(&self) -> impl Iterator<Item = (usize, &'static str, &'static str)> {
        self.code.all().filter_map(|at| {
            let offset = self.code.places[at].start;
            let rest = &self.text[offset..];
            let (name, since) = match self.code.from(at) {
                [Mark(':'), Mark('='), ..] if rest.starts_with(":=") => ("`:=`", "3.8"),
                [Word("match"), ..] if regex!(r"^match\b.*:\s*\n\s+case\b").is_match(rest) => {
                    ("a `match` statement", "3.10")
                }
                [Word("except"), Mark('*'), ..] => ("`except*`", "3.11"),
                [Word("def" | "class"), Word(_), Mark('['), ..] => ("a type parameter", "3.12"),
                [Word("type"), Word(_), Mark('='), next, ..] if *next != Mark('=') => {
                    ("a `type` statement", "3.12")
                }
                _ => return None,
            };
            Some((offset, name, since))
        })
    }

    /// The offset of a use of `module`, `module.member` or `.method`.
    fn use_of(&self, feature: &str) -> Option<usize> {
        let code = &self.code;
        let Some((module, member)) = feature.split_once('.') else {
            return self.needed().find(|import| import.is_of(feature)).map(|import| import.end);
        };
        let mut imports = self.needed().filter(|import| import.is_of(module));
        if let Some(import) = imports.find(|import| import.parts[1..] == [member]) {
            return Some(import.end);
        }
        let is_own = code.has(&[Word("def"), Word(member)])
            || code.has(&[Word(member), Mark('=')])
            || self.imports.iter().any(|import| import.parts.iter().any(|part| part == member));
        let takes_all = self.needed().any(|import| import.takes_all && import.is_of(module));
        let alias = code.all().find(|at| code.from(*at).starts_with(&[Word(module), Word("as")]));
        let alias = alias.and_then(|at| code.word(at + 2));
        let is_imported = self.needed().any(|import| import.is_of(module));
        let names_module = |name| is_imported && (name == module || Some(name) == alias);
        let is_use = |at: &usize| match code.tokens[..*at] {
            [.., Mark('.')] if module.is_empty() => code.is(at + 1, '('),
            [.., Word(owner), Mark('.')] => names_module(owner),
            [.., Mark('.')] => false,
            [.., Mark('@')] => takes_all,
            _ => takes_all && code.is(at + 1, '('),
        };
        let mut mentions = code.all().filter(|at| code.word(*at) == Some(member) && !is_own);
        mentions.find(is_use).map(|at| code.places[at].start)
    }
}
