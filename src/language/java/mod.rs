//! Java.

pub mod classes;

use std::env;

use walkdir::WalkDir;

use super::compilation::{Attempt, Compilation, Compiled};
use super::crash::{Diagnosis, Stderr};
use super::support::{Support, language};
use crate::build::BuildResult;
use crate::model::Language;
use crate::process::Launcher;

pub const JVM: &str = "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{memory_mb}m -Xss{stack_mb}m \
    -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true";

const JAVAC: &str = "javac -J-XX:-UsePerfData -encoding UTF-8 -d {dir} {source}";

const BUILD_VARIABLES: [&str; 3] = ["CLASSPATH", "JAVA_HOME", "JDK_JAVAC_OPTIONS"];

pub struct Java;

impl Support for Java {
    fn defaults(&self) -> Language {
        let java = language("java", &["java"], JAVAC, &format!("{JVM} -cp {{dir}} {{main_class}}"));
        Language { copy_as: Some("{class}.java".to_owned()), ..java }
    }

    fn templates(&self) -> &'static [&'static str] {
        &[include_str!("../../../assets/templates/main.java")]
    }

    fn compile(&self, compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<Compiled> {
        compilation.run((), launcher, |attempt| {
            attempt.step.dependencies.add_variables(BUILD_VARIABLES);
            attempt.run(&attempt.command())?;
            add_class_path(attempt);
            Ok(())
        })
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        let (thread_and_error, trace) = stderr.after_words("Exception in thread \"")?;
        let (_, error) = thread_and_error.split_once("\" ")?;
        let is_users = |frame: &&&str| frame.starts_with("at ") && !frame.starts_with("at java.");
        let place = trace.iter().find(is_users).unwrap_or(&"");
        let cause = stderr.cause("StackOverflowError", "OutOfMemoryError");
        Some(Diagnosis::new(cause, &format!("{error} {place}")))
    }
}

/// javac compiles, or takes constants from, whatever it finds on its search paths.
fn add_class_path(attempt: &mut Attempt) {
    let args = attempt.command().args;
    let flags = ["-cp", "-classpath", "--class-path", "-sourcepath", "--source-path"];
    let given = args.windows(2).filter(|pair| flags.iter().any(|flag| pair[0] == *flag));
    let lists = given.map(|pair| pair[1].clone()).chain(env::var_os("CLASSPATH"));
    for list in lists {
        for root in env::split_paths(&list).filter(|root| root.is_absolute()) {
            for entry in WalkDir::new(root).follow_links(true).into_iter().flatten() {
                if ["java", "class", "jar"].contains(&&*crate::files::extension_of(entry.path())) {
                    attempt.step.dependencies.add_read(entry.into_path());
                }
            }
        }
    }
}
