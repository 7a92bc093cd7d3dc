//! C#, under Mono.

use super::crash::{CrashCause, Diagnosis, Stderr};
use super::support::{Support, language};
use crate::model::Language;
use crate::text::words_of;

const COMPILE: &str =
    "mcs -optimize+ -define:ONLINE_JUDGE -r:System.Numerics -out:{dir}/main.exe {source}";

pub struct CSharp;

impl Support for CSharp {
    fn defaults(&self) -> Language {
        let csharp = language("csharp", &["cs"], COMPILE, "mono {dir}/main.exe");
        Language { copy_as: Some("main.cs".to_owned()), ..csharp }
    }

    fn templates(&self) -> &'static [&'static str] {
        &[
            include_str!("../../assets/templates/main.cs"),
            include_str!("../../assets/templates/bare.cs"),
        ]
    }

    fn lacks_main(&self, text: &str) -> bool {
        text.contains("class") && !words_of(text).any(|word| word == "Main")
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        let cause = stderr.cause("StackOverflowException", "OutOfMemoryException");
        match stderr.after("[ERROR] FATAL UNHANDLED EXCEPTION: ") {
            Some((error, _)) => Some(Diagnosis::new(cause, error)),
            // The long trace of a stack overflow pushes that line out of what is kept.
            None if cause == CrashCause::StackOverflow => Some(Diagnosis::new(cause, "")),
            None => None,
        }
    }
}
