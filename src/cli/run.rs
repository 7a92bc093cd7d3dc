//! `judge run`

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::options::{Build, LimitFlags};
use crate::build::Profile;
use crate::commands::run::{Options, debug, run};
use crate::report::console;

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// Read this case's input instead of stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Take the case from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Open the debug build in gdb or lldb, with that input
    #[arg(long)]
    debugger: bool,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            target: self.target.as_deref(),
            case: self.case.as_deref(),
            cases_dir: self.cases.as_deref(),
            profile: if self.debugger { Profile::Stepping } else { self.build.profile() },
            settings: self.limits.settings(),
        };
        if self.debugger {
            match debug(&options, &console::note)? {}
        }
        let ran = run(&options, &console::note)?;
        if let Some(mut file) = ran.output_file {
            io::copy(&mut file, &mut io::stdout())?;
        }
        if let Some(explanation) = &ran.explanation {
            console::note(explanation);
        }
        Ok(Exit::Code(ran.exit_code))
    }
}
