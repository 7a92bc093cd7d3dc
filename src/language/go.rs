//! Go.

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
        compilation.run((), launcher, |attempt| {
            attempt.step.dependencies.add_variables(BUILD_VARIABLES);
            attempt.run(&attempt.command())
        })
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        stderr.after("goroutine ")?;
        let (error, _) = stderr.after("panic: ").or_else(|| stderr.after("fatal error: "))?;
        Some(Diagnosis::new(stderr.cause("goroutine stack exceeds", "out of memory"), error))
    }
}
