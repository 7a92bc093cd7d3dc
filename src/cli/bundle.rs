//! `judge bundle`

use std::path::PathBuf;

use anyhow::Result;

use super::clipboard;
use super::exit::Exit;
use super::options::{Format, Jobs, SettingFlags};
use crate::commands::bundle::{Bundle, Bundler, Options, Outcome};
use crate::report::bundle::{print_as_json, print_bundle, print_refusal};
use crate::report::console;
use crate::text::escape;

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// The online judge: codeforces, atcoder, hackerrank, kattis, cses, library-checker, leetcode,
    /// or one from judge.toml [default: by the problem's url]
    #[arg(long = "for", value_name = "JUDGE")]
    site: Option<String>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard, and print the address to submit it at
    #[arg(long)]
    copy: bool,
    /// After the proof, hand it to the site's `submit` command from judge.toml
    #[arg(long, conflicts_with = "no_verify")]
    submit: bool,
    /// Do not compile and judge the bundle first
    #[arg(long)]
    no_verify: bool,
    /// Take the cases from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            target: self.target.as_deref(),
            site: self.site.as_deref(),
            cases_dir: self.cases.as_deref(),
            settings: self.settings.settings(),
        };
        let bundler = Bundler::prepare(&options, &console::note)?;
        if self.submit {
            bundler.subject.ensure_can_submit()?;
        }
        let outcome = bundler.bundle(!self.no_verify, self.jobs.count())?;
        let exit = match &outcome {
            Outcome::Bundled(bundle) => {
                self.deliver(&bundler, bundle)?;
                Exit::Success
            }
            Outcome::Refused(refusal) => {
                print_refusal(&bundler.subject, refusal);
                Exit::SolutionFailed
            }
        };
        if self.format == Format::Json {
            print_as_json(&bundler.subject, &outcome);
        }
        Ok(exit)
    }

    fn deliver(&self, bundler: &Bundler, bundle: &Bundle) -> Result<()> {
        if let Some(path) = &self.output {
            bundler.write(bundle, path)?;
        }
        print_bundle(&bundler.subject, bundle);
        let is_human = self.format == Format::Human;
        if self.copy {
            console::note(clipboard::copy(&bundle.file.text)?);
            if is_human && let Some(url) = bundler.subject.submit_page() {
                console::print(&format!("{}\n", escape::line(url)));
            }
        } else if is_human && self.output.is_none() && !self.submit {
            console::print_raw(&bundle.file.text);
        }
        if self.submit {
            bundler.submit(bundle)?;
        }
        Ok(())
    }
}
