//! `judge bundle`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::options::{Format, Jobs, SettingFlags};
use super::surroundings::Surroundings;
use super::{clipboard, place};
use crate::build::Profile;
use crate::jobs::bundle::{Bundle, Proof, Request, bundle};
use crate::model::{Problem, Site, Solution};
use crate::process::Cancel;
use crate::report::bundle::{explain, print_bundle, print_refusal};
use crate::report::{console, print_json};
use crate::text::escape;
use crate::text::words::suggest;
use crate::workspace::{Config, directives};
use crate::{files, outline};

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
    /// Put it on the clipboard, and print the problem's URL
    #[arg(long)]
    copy: bool,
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
    pub fn run(&self) -> Result<u8> {
        let here = Surroundings::of(self.target.as_ref())?;
        let solution = here.one_solution(self.target.as_ref(), &|_| false)?;
        let problem =
            here.problem_of(&solution, self.cases.as_deref(), &self.settings.settings())?;
        let path = &solution.source().context("a command cannot be bundled")?.path;
        let text = files::read_text(path)?;
        let site = self.site(here.config(), &solution, &problem, &text)?;
        let request = Request {
            solution: &solution,
            expectation: &directives::read(path, &text)?.expectation,
            problem: &Arc::new(problem),
            site: &site,
            verify: !self.no_verify,
            jobs: self.jobs.count(),
        };
        let session = place::session(here.workspace(), Profile::Contest, Cancel::default())?;
        let mut document =
            json!({"problem": solution.problem, "solution": solution.variant, "judge": site.name});
        let outcome = bundle(&session, &request)?;
        match &outcome {
            Ok(bundle) => {
                let kept_folders = here
                    .workspace()
                    .into_iter()
                    .flat_map(|workspace| [workspace.solutions_dir(), workspace.cases_dir("")]);
                self.output
                    .iter()
                    .try_for_each(|path| write(path, bundle, kept_folders.clone()))?;
                print_bundle(&request, bundle);
                self.deliver(bundle, request.problem)?;
                document["bytes"] = json!(bundle.text.len());
                document["verified"] = json!(!matches!(bundle.proof, Proof::Skipped));
                document["cases"] =
                    json!(if let Proof::Cases(cases) = bundle.proof { cases } else { 0 });
                document["source"] = json!(String::from_utf8_lossy(&bundle.text));
            }
            Err(refusal) => {
                print_refusal(&request, refusal);
                let (reason, details) = explain(&request, refusal);
                document["message"] = json!(reason + &escape::without_colour(&details));
            }
        }
        if self.format == Format::Json {
            print_json(outcome.is_ok(), document);
        }
        Ok(u8::from(outcome.is_err()))
    }

    fn site(
        &self,
        config: &Config,
        solution: &Solution,
        problem: &Problem,
        text: &str,
    ) -> Result<Site> {
        let named =
            |name: &str| config.sites.iter().find(|site| site.name.eq_ignore_ascii_case(name));
        let site = match (&self.site, &problem.url) {
            (Some(name), _) => Some(named(name).with_context(|| {
                let known: Vec<_> = config.sites.iter().map(|site| &site.name).collect();
                format!("there is no online judge `{name}`; {}", suggest(name, &known))
            })?),
            (None, url) => {
                url.as_ref().and_then(|url| config.sites.iter().rfind(|site| site.serves(url)))
            }
        };
        let is_pasted = solution.source().is_some_and(|source| source.language.is_rust())
            && outline::is_leetcode_style(text);
        Ok(site.or_else(|| named("leetcode").filter(|_| is_pasted)).cloned().unwrap_or_default())
    }

    fn deliver(&self, bundle: &Bundle, problem: &Problem) -> Result<()> {
        if self.copy {
            console::note(clipboard::copy(&bundle.text)?);
            let url = problem.url.as_ref().filter(|_| self.format == Format::Human);
            url.iter().for_each(|url| console::print(&format!("{}\n", escape::line(url))));
        } else if self.output.is_none() && self.format == Format::Human {
            console::print_raw(&bundle.text);
        }
        Ok(())
    }
}

/// An earlier bundle may be replaced, but never what the user wrote.
fn write(
    path: &Path,
    bundle: &Bundle,
    mut kept_folders: impl Iterator<Item = PathBuf>,
) -> Result<()> {
    if let Ok(existing) = path.canonicalize() {
        let is_source = bundle
            .sources
            .iter()
            .any(|source| source.canonicalize().is_ok_and(|source| source == existing));
        ensure!(
            !is_source && !kept_folders.any(|dir| existing.starts_with(dir)),
            "{} is your own work; give -o another file",
            path.display()
        );
        // A device or a pipe is written to, not replaced.
        if !existing.is_file() {
            return std::fs::write(path, &bundle.text).with_context(|| files::cannot_write(path));
        }
    }
    files::replace(path, &bundle.text)
}
