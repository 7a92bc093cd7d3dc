//! `judge add`

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::place;
use crate::build::Profile;
use crate::files;
use crate::judging::{Draft, Programs};
use crate::model::units::{GB, show_size};
use crate::model::{Case, Verdict};
use crate::process::Cancel;
use crate::report::{console, style, validate};
use crate::stress::Inputs;
use crate::workspace::{Settings, new, store};

const LARGEST: u64 = GB;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in]
    problem: Option<String>,
    /// The file with the input [default: stdin]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the expected output, or - for stdin [default: what the reference prints]
    #[arg(short, long, visible_alias = "output", alias = "expected", value_name = "FILE")]
    answer: Option<PathBuf>,
    /// The case's name [default: the next free custom-N]
    #[arg(long)]
    name: Option<String>,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let problem =
            workspace.problem(&place::problem_name(&workspace, self.problem.as_deref())?, &Settings::default())?;
        let name = self.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
        name.map(|name| new::check_name(name).and_then(|()| store::check_free(&problem.dir, name))).transpose()?;
        let reference = if problem.interactive { None } else { workspace.reference(&problem, None)? };

        let (stdin, is_typed) = (Path::new("-"), io::stdin().is_terminal());
        let input_path = self.input.as_deref().unwrap_or(stdin);
        ensure!(
            is_typed || input_path != stdin || self.answer.as_deref() != Some(stdin),
            "only one of the two can come from stdin; give the other as a file"
        );
        let input = read(input_path, "Type the input, then Ctrl-D on a line of its own.")?;
        let mut answer = match (&self.answer, &reference) {
            (Some(path), _) => Some(read(path, "Type the expected output, then Ctrl-D.")?),
            (None, _) if !is_typed || input_path != stdin || problem.interactive || input.is_empty() => None,
            (None, reference) => {
                let otherwise = reference
                    .as_ref()
                    .map_or("for none".to_owned(), |reference| format!("to ask {}", reference.variant));
                Some(read(stdin, &format!("Type the expected output, then Ctrl-D; or just Ctrl-D {otherwise}."))?)
                    .filter(|typed| !typed.is_empty())
            }
        };
        ensure!(!input.is_empty() || answer.is_some(), "the input is empty; pipe it in, or give --input FILE");

        let session = place::session(Some(&workspace), Profile::Contest, Cancel::default())?;
        let mut draft = Draft::new(&problem)?;
        draft.set_input(&input)?;
        let mut trouble = Ok(());
        if let Some(reference) = reference.filter(|_| answer.is_none()) {
            trouble = place::reference_program(&session, &reference, &problem).and_then(|program| {
                let result = session.share(|worker| draft.ask(worker, &problem, &Programs::alone(program))).0?;
                ensure!(
                    result.verdict == Verdict::Ran,
                    "the reference, {}, gets {}: {}",
                    reference.name(),
                    result.verdict,
                    result.message
                );
                Ok(())
            });
            answer = draft.answer()?;
            // What was typed is saved all the same, as it exists nowhere else.
            if !is_typed || input_path != stdin {
                std::mem::replace(&mut trouble, Ok(())).context("nothing was saved")?;
            }
        }
        let path = match name {
            Some(name) => store::save_named(&problem.dir, name, &input, answer.as_deref())?,
            None => store::save_numbered(&problem.dir, "custom", &input, answer.as_deref())?,
        };
        place::print_saved(&path, answer.is_some());
        if let Ok(Some(complaint)) = Inputs::for_checking(&session, &problem).and_then(|inputs| inputs.check(&path)) {
            let case = Case { input: path, ..draft.case };
            console::note(&format!(
                "the input is not valid:\n  {}",
                style::plain(&validate::explain(&case, &complaint, problem.spec.as_ref()))
            ));
        }
        trouble.map(|()| 0)
    }
}

fn read(path: &Path, prompt: &str) -> Result<Vec<u8>> {
    let is_stdin = path == Path::new("-");
    if is_stdin && io::stdin().is_terminal() {
        console::print_to_stderr(&format!("{}\n", style::paint(style::DIM, prompt)));
    }
    let source: Box<dyn Read> = if is_stdin { Box::new(io::stdin()) } else { Box::new(files::open(path)?) };
    let mut bytes = Vec::new();
    source.take(LARGEST + 1).read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
    ensure!(
        bytes.len() as u64 <= LARGEST,
        "it is over {}; copy such a file into the problem's folder yourself",
        show_size(LARGEST)
    );
    Ok(bytes)
}
