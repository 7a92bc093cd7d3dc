//! One source through its language's compile command, by way of the cache.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::java::classes;
use super::project::{Project, shared_dirs};
use crate::build::{
    BuildError, BuildResult, BuildStep, Placeholders, Profile, Style, Tool, depinfo,
};
use crate::files;
use crate::model::Source;
use crate::process::{Command, Launcher};
use crate::text::escape;

/// The name of the file that `{binary}` stands for.
pub const BINARY: &str = "main";

pub struct Compiled {
    /// The folder with the compiler's output.
    pub dir: PathBuf,
    pub style: Style,
}

pub struct Compilation<'a> {
    pub project: &'a Project,
    pub source: &'a Source,
    pub profile: Profile,
    /// The method to call in a function-style solution.
    pub entry: Option<&'a str>,
    pub compiler: Tool,
    /// The compiler's arguments, with their placeholders.
    pub args: Vec<String>,
}

/// A compile that the cache could not spare.
pub struct Attempt<'a, 'step> {
    pub step: &'a mut BuildStep<'step>,
    pub placeholders: Placeholders,
    compilation: &'a Compilation<'a>,
    /// The file that the compiler is given in place of the source.
    copy: Option<PathBuf>,
}

impl<'a> Compilation<'a> {
    /// The language must have a compile command.
    pub fn new(
        project: &'a Project,
        source: &'a Source,
        profile: Profile,
        entry: Option<&'a str>,
    ) -> Result<Self> {
        let language = &source.language;
        let has_debug_build = profile == Profile::Debug && !language.debug_compile.is_empty();
        let words = if has_debug_build { &language.debug_compile } else { &language.compile };
        let compiler = project.builder.tools.find(&words[0])?;
        Ok(Self { project, source, profile, entry, compiler, args: words[1..].to_vec() })
    }

    /// The folders with the user's shared code.
    pub fn shared_dirs(&self) -> Vec<PathBuf> {
        shared_dirs(self.project.root.as_deref(), &self.source.language)
    }

    /// For a language that needs nothing but its command.
    pub fn run_plainly(&self, launcher: &mut Launcher) -> BuildResult<Compiled> {
        self.run((), launcher, |attempt| attempt.run(&attempt.command()))
    }

    /// Calls `compile` unless the cache has its output. `version` is all that the output depends
    /// on besides the command, and the files and variables that `compile` names.
    pub fn run(
        &self,
        version: impl Hash,
        launcher: &mut Launcher,
        compile: impl FnOnce(&mut Attempt) -> BuildResult<()>,
    ) -> BuildResult<Compiled> {
        let key = (&self.source.path, &self.compiler, &self.args, &self.source.language.copy_as);
        let version = (version, self.wrapped_tools());
        let dir = self.project.builder.cached(key, version, launcher, |step| {
            let mut attempt = Attempt::begin(self, step)?;
            compile(&mut attempt)?;
            attempt.add_dependencies();
            Ok(())
        })?;
        Ok(Compiled { dir, style: Style::Plain })
    }

    /// The programs that the arguments name: in `ccache g++`, the compiler is the second word.
    fn wrapped_tools(&self) -> Vec<Tool> {
        let could_be_program = |word: &&String| !word.starts_with('-') && !word.contains('{');
        let words = self.args.iter().filter(could_be_program);
        let names = words.filter_map(|word| word.split_whitespace().next());
        names.filter_map(|name| self.project.builder.tools.find(name).ok()).collect()
    }
}

impl<'a, 'step> Attempt<'a, 'step> {
    fn begin(compilation: &'a Compilation, step: &'a mut BuildStep<'step>) -> Result<Self> {
        let source = compilation.source;
        step.dependencies.add_source(&source.path);
        let mut placeholders = placeholders_of(source)?;
        placeholders.set_output(&step.output, BINARY);
        let mut attempt = Self { step, placeholders, compilation, copy: None };
        attempt.placeholders.set("deps", attempt.deps_file());
        let _ = fs::remove_file(attempt.deps_file());
        if let Some(name) = &source.language.copy_as {
            let copy = attempt.step.scratch.join(attempt.placeholders.fill(name));
            attempt.compile_instead(copy, &files::read_text(&source.path)?)?;
        }
        Ok(attempt)
    }

    /// Where the compiler may list the files that it read.
    pub fn deps_file(&self) -> PathBuf {
        self.step.state.join("deps.d")
    }

    /// Gives the compiler this text in place of the source. Its messages still name the source.
    pub fn compile_instead(&mut self, copy: PathBuf, text: &str) -> Result<()> {
        fs::write(&copy, text).with_context(|| files::cannot_write(&copy))?;
        self.placeholders.set("source", &copy);
        self.copy = Some(copy);
        Ok(())
    }

    /// The language's compile command.
    pub fn command(&self) -> Command {
        let args = self.compilation.args.iter().map(|word| self.placeholders.fill(word));
        Command::new(&self.compilation.compiler.path).with_args(args)
    }

    pub fn run(&mut self, command: &Command) -> BuildResult<()> {
        match self.step.run_compiler(command) {
            Ok(_) => Ok(()),
            Err(BuildError::Compile(message)) => Err(BuildError::Compile(self.readable(&message))),
            Err(other) => Err(other),
        }
    }

    /// A compiler's message with the paths that the user knows, safe to show.
    fn readable(&self, message: &str) -> String {
        let message = match &self.copy {
            Some(copy) => with_original_path(message, copy, &self.compilation.source.path),
            None => message.to_owned(),
        };
        escape::lines_in_colour(files::shorten_paths(&message).trim_end())
    }

    fn add_dependencies(&mut self) {
        let listed = depinfo::read(&self.deps_file()).unwrap_or_default();
        let args = self.command().args;
        let step = &mut *self.step;
        let is_temporary = |path: &Path| path.starts_with(&step.scratch) || path.is_relative();
        step.dependencies.add_variables(listed.variables);
        for path in listed.files {
            if Some(&path) != self.copy.as_ref() && !is_temporary(&path) {
                step.dependencies.add_read(path);
            }
        }
        // The command itself may name a file: a script, a list of flags, a library.
        for arg in &args {
            for word in arg.to_string_lossy().split(['@', '=', ':', ',']) {
                let path = Path::new(word);
                let is_own = is_temporary(path) || path.starts_with(&step.state);
                // A program counts as one of the build's tools already.
                if !is_own && path.is_file() && files::find_program(word).is_none() {
                    step.dependencies.add_read(path.to_owned());
                }
            }
        }
    }
}

fn with_original_path(message: &str, copy: &Path, original: &Path) -> String {
    let name = files::name_of(copy);
    let spellings = [copy.to_string_lossy().into_owned(), format!("./{name}"), name];
    let mut renamed = String::new();
    for line in message.split_inclusive('\n') {
        match spellings.iter().find_map(|spelling| line.strip_prefix(spelling)) {
            Some(rest) => renamed += &format!("{}{rest}", files::shown(original)),
            None => renamed += line,
        }
    }
    renamed
}

/// The placeholders that a source fills by itself.
pub fn placeholders_of(source: &Source) -> Result<Placeholders> {
    let language = &source.language;
    let mut placeholders = Placeholders::default();
    placeholders.set("source", &source.path);
    let mut words = language.compile.iter().chain(&language.run).chain(&language.copy_as);
    if words.any(|word| word.contains("class}")) {
        let classes = classes::of(&files::read_text(&source.path)?);
        placeholders.set("class", classes.public);
        placeholders.set("main_class", classes.main);
    }
    Ok(placeholders)
}
