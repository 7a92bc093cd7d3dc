//! Go.

use std::env;

use super::compilation::{Compilation, Compiled};
use super::crash::{Diagnosis, Stderr};
use super::support::{Support, language};
use crate::build::BuildResult;
use crate::model::Language;
use crate::process::Launcher;

const BUILD_VARIABLES: [&str; 7] =
    ["GOFLAGS", "GOROOT", "GOTOOLCHAIN", "GOARCH", "GOAMD64", "GOEXPERIMENT", "CGO_ENABLED"];

pub struct Go;

impl Support for Go {
    fn defaults(&self) -> Language {
        let go = language("go", &["go"], "go build -o {binary} {source}", "{binary}");
        Language { copy_as: Some("main.go".to_owned()), ..go }
    }

    fn templates(&self) -> &'static [&'static str] {
        &[include_str!("../../assets/templates/main.go")]
    }

    fn compile(&self, compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<Compiled> {
        // Go takes no flag after the source.
        let mut compilation = compilation.clone();
        if let Some(at) = compilation.args.iter().position(|arg| arg == "{source}") {
            compilation.args[at..].rotate_left(1);
        }
        compilation.run((), launcher, |attempt| {
            attempt.step.dependencies.add_variables(BUILD_VARIABLES);
            // A package outside the standard library may change unseen.
            if env::var_os("GO111MODULE").is_some_and(|value| value != "on") {
                attempt.step.dependencies.mark_incomplete();
            }
            attempt.run(&attempt.command())
        })
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        stderr.after("goroutine ")?;
        let (error, _) = stderr.after("panic: ").or_else(|| stderr.after("fatal error: "))?;
        Some(Diagnosis::new(stderr.cause("goroutine stack exceeds", "out of memory"), error))
    }
}
