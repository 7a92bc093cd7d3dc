//! Builds that only make later compiles quicker, such as a precompiled header.
//!
//! Nobody waits for one. When a run ends, a detached judge makes those that were missing, at the
//! lowest priority and under a compiler's usual limits, and then exits.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::depinfo;
use super::error::{BuildError, BuildResult};
use super::placeholders::Placeholders;
use super::step::BuildStep;
use crate::process::{self, Command};

/// The first argument that makes `judge` follow the recipes in its other arguments.
pub const ARGUMENT: &str = "--prepare";

/// Setting it keeps the judge from starting anything that outlives it.
const OPT_OUT: &str = "JUDGE_NO_BACKGROUND";

/// In a recipe's output: the files that its compiler read, if it listed them.
pub const RECIPE_DEPS: &str = "deps.d";

/// One compiler run on one small source. It is its own key in the cache.
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    pub program: PathBuf,
    /// They may hold `{source}`, `{dir}` and `{deps}`.
    pub args: Vec<String>,
    /// Tells the versions of the tools apart.
    pub tools: String,
    pub source_name: String,
    /// The output gets a copy of it.
    pub source: String,
}

impl Recipe {
    /// One that the compiler rejects gives an empty output, so that it is not tried again.
    pub(super) fn follow(&self, step: &mut BuildStep) -> BuildResult<()> {
        // A compiler may look for the original later, so it lies where it will stay.
        let source = step.state.join(&self.source_name);
        if !fs::read(&source).is_ok_and(|text| text == self.source.as_bytes()) {
            fs::write(&source, &self.source)?;
        }
        let deps = step.output.join(RECIPE_DEPS);
        let mut placeholders = Placeholders::default();
        placeholders.set("source", &source);
        placeholders.set("dir", &step.output);
        placeholders.set("deps", &deps);
        let args = self.args.iter().map(|word| placeholders.fill(word));
        match step.run_compiler(&Command::new(&self.program).with_args(args).isolated()) {
            Ok(_) => fs::write(step.output.join(&self.source_name), &self.source)?,
            Err(BuildError::Compile(_)) => return Ok(empty_folder(&step.output)?),
            Err(other) => return Err(other),
        }
        for path in depinfo::read(&deps).unwrap_or_default().files {
            if path != source {
                step.dependencies.add_read(path);
            }
        }
        Ok(())
    }
}

fn empty_folder(dir: &Path) -> std::io::Result<()> {
    fs::remove_dir_all(dir)?;
    fs::create_dir(dir)
}

/// A failure to start costs only time, later. `temp_dir` takes the temporary files.
pub fn start(recipes: &[Recipe], temp_dir: &Path) {
    if recipes.is_empty() || env::var_os(OPT_OUT).is_some_and(|value| !value.is_empty()) {
        return;
    }
    let mut args = vec![ARGUMENT.to_owned()];
    args.extend(recipes.iter().filter_map(|recipe| serde_json::to_string(recipe).ok()));
    let _ = process::start_detached(&args, temp_dir);
}

/// The recipes that this process was started for, if it was.
pub fn from_arguments() -> Option<Vec<Recipe>> {
    let mut args = env::args_os().skip(1);
    if args.next()? != ARGUMENT {
        return None;
    }
    Some(args.filter_map(|arg| serde_json::from_slice(arg.as_encoded_bytes()).ok()).collect())
}
