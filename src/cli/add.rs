//! `judge add`

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::place;
use crate::build::Profile;
use crate::files;
use crate::inputs::{InputSource, Reply, ask};
use crate::judging::{Programs, TempCase};
use crate::model::units::{GB, show_size};
use crate::model::{Problem, Solution};
use crate::process::Cancel;
use crate::report::{console, validate};
use crate::session::Session;
use crate::text::escape;
use crate::workspace::{new, store};

const STDIN: &str = "-";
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
        let problem = place::problem(&workspace, self.problem.as_deref())?;
        let name = self.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
        name.map(|name| new::check_name(name).and_then(|()| store::check_free(&problem.dir, name)))
            .transpose()?;
        let reference =
            if problem.interactive { None } else { workspace.reference(&problem, None)? };

        let (input, answer) = self.gather(&problem, reference.as_ref())?;
        let session = place::session(Some(&workspace), Profile::Contest, Cancel::default())?;
        let answer = match (answer, &reference) {
            (None, Some(reference)) => answer_of(&session, &problem, reference, &input),
            (given, _) => Ok(given),
        };
        // What was typed is saved all the same, as it exists nowhere else.
        if !self.is_typed()
            && let Err(error) = answer
        {
            return Err(error.context("nothing was saved"));
        }
        let known = answer.as_ref().ok().and_then(Option::as_deref);
        let path = match name {
            Some(name) => store::save_named(&problem.dir, name, &input, known)?,
            None => store::save_numbered(&problem.dir, "custom", &input, known)?,
        };
        place::print_saved(&path, known.is_some());
        if let Ok(Some(complaint)) =
            InputSource::for_checking(&session, &problem).and_then(|inputs| inputs.check(&path))
        {
            validate::print_note("the input is not valid", &path, &complaint, &problem);
        }
        answer.map(|_| 0)
    }

    fn input_path(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new(STDIN))
    }

    fn is_typed(&self) -> bool {
        is_stdin(self.input_path()) && io::stdin().is_terminal()
    }

    /// The input, and the answer if the user gives one.
    fn gather(
        &self,
        problem: &Problem,
        reference: Option<&Solution>,
    ) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let both_are_stdin =
            is_stdin(self.input_path()) && self.answer.as_ref().is_some_and(|path| is_stdin(path));
        ensure!(
            self.is_typed() || !both_are_stdin,
            "only one of the two can come from stdin; give the other as a file"
        );
        let input = read(self.input_path(), "Type the input, then Ctrl-D on a line of its own.")?;
        if let Some(path) = &self.answer {
            return Ok((input, Some(read(path, "Type the expected output, then Ctrl-D.")?)));
        }
        ensure!(!input.is_empty(), "the input is empty; pipe it in, or give --input FILE");
        if !self.is_typed() || problem.interactive {
            return Ok((input, None));
        }
        let otherwise = reference.map_or("for none".to_owned(), |reference| {
            format!("to ask {}", escape::line(&reference.variant))
        });
        let typed = read(
            Path::new(STDIN),
            &format!("Type the expected output, then Ctrl-D; or just Ctrl-D {otherwise}."),
        )?;
        Ok((input, Some(typed).filter(|typed| !typed.is_empty())))
    }
}

fn answer_of(
    session: &Session,
    problem: &Problem,
    reference: &Solution,
    input: &[u8],
) -> Result<Option<Vec<u8>>> {
    let (programs, mut draft) = (
        Programs::alone(place::reference_program(session, reference, problem)?),
        TempCase::new(problem)?,
    );
    draft.set_input(input)?;
    match ask(session, problem, &programs, &mut draft)? {
        Reply::Answered => draft.answer(),
        Reply::TooLarge(verdict) => {
            bail!("the reference, {}, gets {verdict}; give --answer FILE", reference.name())
        }
        Reply::Crashed(result) => {
            bail!(
                "the reference, {}, gets {}: {}",
                reference.name(),
                result.verdict,
                result.message
            )
        }
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

fn read(path: &Path, prompt: &str) -> Result<Vec<u8>> {
    if is_stdin(path) && io::stdin().is_terminal() {
        console::prompt(prompt);
    }
    let source: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(files::open(path)?) };
    let mut bytes = Vec::new();
    source.take(LARGEST + 1).read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
    ensure!(
        bytes.len() as u64 <= LARGEST,
        "it is over {}; copy such a file into the problem's folder yourself",
        show_size(LARGEST)
    );
    Ok(bytes)
}
