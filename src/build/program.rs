//! A program that is ready to run.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::driver::Signature;
use crate::files;
use crate::model::units::{GB, KB, MB};
use crate::model::{Comparison, Limits, Mode, Problem, Source, Warning};
use crate::process::{Command, ResourceLimits, Server, ServerKind};
use crate::site::Site;

/// How much more time and memory the checks of a debug build are allowed.
const DEBUG_TIME_FACTOR: f64 = 10.0;
const DEBUG_MEMORY_FACTOR: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the online judge builds it.
    #[default]
    Contest,
    /// With checks that turn a silent mistake into a line number.
    Debug,
    /// The checks of `Debug` on the code that the online judge runs: `ONLINE_JUDGE` is defined, and
    /// the user's debug flags are left out.
    Checked,
    /// Like `Debug`, but not optimised, so that a debugger sees every variable.
    Stepping,
}

impl Profile {
    pub fn is_debug(self) -> bool {
        self != Self::Contest
    }

    pub fn takes_debug_flags(self) -> bool {
        matches!(self, Self::Debug | Self::Stepping)
    }
}

/// What a build is able to do for a search, which runs it again and again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Warmth {
    #[default]
    Cold,
    /// It can run warm: from a server that has started once. That is much quicker, but not quite
    /// how an online judge starts it.
    Warm,
    /// Its warm runs also leave a trace.
    Traced,
}

/// How a program is run warm. Both lists take the place of its own arguments.
#[derive(Clone, Debug)]
pub struct WarmStart {
    pub kind: ServerKind,
    pub server_args: Vec<String>,
    pub args: Vec<String>,
    pub variables: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// `None` for a command that the user gave.
    pub source: Option<Source>,
    pub profile: Profile,
    /// What it was asked to be able to do. Only `warm_start` says whether it is.
    pub warmth: Warmth,
    /// As against a checker or another helper.
    pub is_solution: bool,
    /// The online judge that it is built for, and held to the limits of.
    pub site: Arc<Site>,
    pub stack_limit: Option<u64>,
    pub time_factor: Option<f64>,
    pub site_traits: Vec<SiteTrait>,
    /// What its driver calls, if it is a function-style solution.
    pub signature: Option<Arc<Signature>>,
    /// The part of the command that is the same for every run.
    pub base: Command,
    /// The arguments after `base`. Their placeholders may stand for a run's limits.
    pub args: Vec<String>,
    pub placeholders: Placeholders,
    /// For a runtime that works on its first stack, and must not be told of more than that has.
    pub largest_stack: Option<u64>,
    pub warm_start: Option<WarmStart>,
    /// Whether its runs are to be warm ones.
    pub is_warm: bool,
    /// Whether it tells of an overflow on stderr, and goes on.
    pub watches_overflow: bool,
    /// What the compiler said of the user's own files.
    pub warnings: Vec<Warning>,
    pub work_files: Vec<WorkFile>,
}

/// Something that a source uses, and that is different on its site.
#[derive(Clone, Debug)]
pub struct SiteTrait {
    /// Like "`long` has 32 bits".
    pub words: String,
    /// Whether this build has it too.
    pub is_imitated: bool,
}

/// A file that a program finds in its working folder.
#[derive(Clone, Debug, Hash)]
pub struct WorkFile {
    pub path: PathBuf,
    /// Its path from that folder.
    pub name: PathBuf,
}

impl WorkFile {
    /// A link would let a program change the original.
    pub fn copy_into(&self, dir: &Path) -> Result<PathBuf> {
        let copy = dir.join(&self.name);
        files::make_dir(copy.parent().unwrap_or(dir))?;
        fs::copy(&self.path, &copy).with_context(|| files::cannot_read(&self.path))?;
        Ok(copy)
    }
}

impl Program {
    /// The words of `--command`, which are taken as they are and run in the folder `here`.
    pub fn from_words(words: &[String], here: &Path) -> Result<Self> {
        let (name, args) = words
            .split_first()
            .context("--command is empty; give a program, like --command \"python3 a.py\"")?;
        let is_path = name.contains(is_separator);
        let place = if is_path { here.join(name) } else { name.into() };
        let path = files::find_program(&place.to_string_lossy()).with_context(|| {
            format!(
                "cannot find the program `{name}` to run; check its spelling, and that it is \
                 executable"
            )
        })?;
        let base = Command::new(path).with_args(args).in_dir(here);
        Ok(Self { base, ..Self::default() })
    }

    /// The same program with warm runs, if it can have them.
    pub fn warm(&self) -> Option<Self> {
        self.warm_start.is_some().then(|| Self { is_warm: true, ..self.clone() })
    }

    pub fn warm_if_able(&self) -> Self {
        self.warm().unwrap_or_else(|| self.clone())
    }

    /// A server that does each run within itself has one working folder for all of them.
    pub fn suits(&self, problem: &Problem) -> bool {
        let uses_its_folder = problem.input_file.is_some()
            || problem.output_file.is_some()
            || !self.work_files.is_empty();
        let is_resident =
            self.warm_start.as_ref().is_some_and(|it| it.kind == ServerKind::Resident);
        !(self.is_warm && is_resident && uses_its_folder)
    }

    /// The words for each trait of the site that this build has, or lacks.
    pub fn site_traits(&self, is_imitated: bool) -> impl Iterator<Item = &str> {
        self.site_traits.iter().filter(move |it| it.is_imitated == is_imitated).map(|it| &*it.words)
    }

    /// The problem's limits as they hold for this program's site, language and profile.
    pub fn limits(&self, problems: &Limits) -> Limits {
        let (site_output, stack) = (self.site.output_limit, self.stack_limit);
        let mut limits = Limits { site_output, stack, ..*problems };
        limits.time = limits.time.mul_f64(self.time_factor.unwrap_or(1.0));
        if self.profile.is_debug() {
            limits.time = limits.time.mul_f64(DEBUG_TIME_FACTOR);
            limits.memory *= DEBUG_MEMORY_FACTOR;
            limits.stack = limits.stack.map(|stack| stack * DEBUG_MEMORY_FACTOR);
        }
        limits
    }

    /// Lowers a problem's time limit, if need be, so that a run of this takes at most `time`.
    pub fn keep_within(&self, time: Duration, problems: &mut Limits) {
        let allowed = self.limits(problems).time;
        problems.time = problems.time.mul_f64(time.div_duration_f64(allowed).min(1.0));
    }

    /// The problem's comparison, with this program's defaults where that leaves the choice open.
    pub fn comparison<'a>(&self, problems: &'a Comparison) -> Cow<'a, Comparison> {
        if self.signature.is_none() || problems.chosen.is_some() {
            return Cow::Borrowed(problems);
        }
        Cow::Owned(Comparison { chosen: Some(Mode::Json), ..problems.clone() })
    }

    /// A virtual machine is told the limits, to size its heap and stack by.
    pub fn command(&self, limits: &ResourceLimits) -> Command {
        let warm_start = self.warm_start.as_ref().filter(|_| self.is_warm);
        if self.args.is_empty() && warm_start.is_none() {
            return self.base.clone();
        }
        // Runtimes refuse a larger stack, and need some room beyond the one that they are told of.
        let stack = limits.stack.min(self.largest_stack.unwrap_or(GB));
        let mut placeholders = self.placeholders.clone();
        placeholders.set("memory_mb", (limits.memory / MB).to_string());
        placeholders.set("stack_mb", (stack / MB).to_string());
        placeholders.set("stack_kb", ((stack - stack / 16) / KB).to_string());
        let filled =
            |words: &[String]| Vec::from_iter(words.iter().map(|it| placeholders.fill(it)));
        let Some(WarmStart { kind, server_args, args, variables }) = warm_start else {
            return self.base.clone().with_args(filled(&self.args));
        };
        let traces = self.warmth == Warmth::Traced;
        let server = Some(Server { kind: *kind, args: filled(server_args), traces });
        let command = Command { server, ..self.base.clone() }.with_args(filled(args));
        variables.iter().fold(command, |command, (name, value)| command.with_env(name, value))
    }
}

/// The values of the `{names}` in a language's commands.
#[derive(Clone, Debug, Default)]
pub struct Placeholders(Vec<(&'static str, OsString)>);

impl Placeholders {
    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) {
        self.0.retain(|(known, _)| *known != name);
        self.0.push((name, value.as_ref().to_owned()));
    }

    pub fn set_output(&mut self, dir: &Path, file_name: &str) {
        self.set("dir", dir);
        self.set("binary", dir.join(file_name));
    }

    /// Works in one pass, so that braces in a file's name stay as they are.
    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            if let Some((name, rest)) = piece.split_once('}')
                && let Some((_, value)) = self.0.iter().find(|(known, _)| *known == name)
            {
                filled.push(value);
                filled.push(rest);
            } else {
                filled.push("{");
                filled.push(piece);
            }
        }
        filled
    }
}
