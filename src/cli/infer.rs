//! `judge infer`

use anyhow::Result;
use serde_json::json;

use super::exit::Exit;
use super::options::Format;
use crate::commands::infer;
use crate::files::shown;
use crate::report::{console, print_json};
use crate::text::escape;
use crate::workspace::{Settings, Workspace};

const NO_SPEC: &str = "no shape fits all the samples; write its input.spec by hand, or a generator";

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in]
    problem: Option<String>,
    /// Also write it as the problem's input.spec, unless it has one
    #[arg(long)]
    save: bool,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let workspace = Workspace::current()?;
        let name = workspace.problem_name(self.problem.as_deref(), &console::note)?;
        let problem = workspace.problem(&name, &Settings::default())?;
        let inferred = infer::spec_of(&problem)?;
        let spec = inferred.as_ref().map(|inferred| inferred.text.as_str());
        let to_save = spec.filter(|_| self.save);
        let saved = to_save.map(|spec| infer::save(&problem, spec)).transpose()?;

        match (&spec, self.format) {
            (_, Format::Json) => {
                let unmet = inferred.iter().flat_map(|inferred| &inferred.unmet);
                let unmet: Vec<_> = unmet.map(|line| &line.text).collect();
                let saved = saved.map(|path| workspace.relative(&path));
                let body = json!({"problem": name, "spec": spec, "unmet": unmet, "saved": saved});
                print_json(spec.is_some(), body);
            }
            (Some(spec), Format::Human) => {
                console::print(&escape::lines(spec));
                if let Some(path) = saved {
                    console::note(&format!("saved {}", shown(&path)));
                }
            }
            (None, Format::Human) => console::note(&format!("{name}: {NO_SPEC}")),
        }
        Ok(if spec.is_some() { Exit::Success } else { Exit::SolutionFailed })
    }
}
