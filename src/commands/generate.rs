//! `judge gen`: makes inputs, and may save them as cases.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::inputs::InputSource;
use super::reference::{self, Reference};
use super::stress::sizes;
use crate::build::Profile;
use crate::files::{name_of, shown};
use crate::model::Problem;
use crate::process::Cancel;
use crate::session::{Answer, Session, TempCase};
use crate::spec::Size;
use crate::workspace::store::{self, CaseContent};
use crate::workspace::{Location, OnNote, SKIP_EXTENSION, Workspace};

pub struct Options {
    /// The first input's. Each further input takes the next.
    pub seed: u64,
    pub count: u64,
    /// Make inputs at the limits, and not small ones.
    pub largest: bool,
    pub save: bool,
}

pub enum Made {
    Input(Vec<u8>),
    Saved { path: PathBuf, has_answer: bool },
}

pub fn generate(
    location: &Location,
    problem: &Problem,
    options: &Options,
    on_made: &mut dyn FnMut(Made),
    on_note: OnNote,
) -> Result<()> {
    for note in &problem.notes {
        on_note(note);
    }
    let session = Session::new(location.root(), Profile::Contest, Cancel::default())?;
    let mut inputs = InputSource::for_making(&session, problem)?;
    if options.largest {
        let spec = shown(&problem.dir.join("input.spec"));
        ensure!(inputs.spec.is_some(), "a generator knows no sizes; for --size max, write {spec}");
        inputs.generator = None;
    }
    // Only a validator or a reference needs the input as a file.
    if !options.save && inputs.validator.is_none() {
        for (seed, size) in seeds_and_sizes(options) {
            on_made(Made::Input(inputs.make(seed, size)?.text));
        }
        return Ok(());
    }

    let mut case = TempCase::new(problem)?;
    let saver = if options.save {
        Some(Saver::new(location.workspace(), &inputs, options, on_note)?)
    } else {
        None
    };
    for (seed, size) in seeds_and_sizes(options) {
        let text = inputs.make_valid(&mut case, seed, size)?.text;
        on_made(match &saver {
            Some(saver) => saver.save(&mut case, &text, seed)?,
            None => Made::Input(text),
        });
    }
    Ok(())
}

fn seeds_and_sizes(options: &Options) -> impl Iterator<Item = (u64, Size)> {
    (0..options.count).map(|number| {
        let seed = options.seed.wrapping_add(number);
        let size = match number {
            _ if !options.largest => sizes::small(seed),
            0 => Size::Largest,
            _ => Size::LargeAndBiased,
        };
        (seed, size)
    })
}

struct Saver<'a> {
    workspace: Option<&'a Workspace>,
    inputs: &'a InputSource<'a>,
    reference: Option<Reference>,
    prefix: &'static str,
    on_note: OnNote<'a>,
}

impl<'a> Saver<'a> {
    fn new(
        workspace: Option<&'a Workspace>,
        inputs: &'a InputSource,
        options: &Options,
        on_note: OnNote<'a>,
    ) -> Result<Self> {
        let problem = inputs.problem;
        let mut reference = None;
        if let Some(solution) = reference::find(workspace, problem)? {
            reference = Some(Reference::build(solution, inputs.session, problem)?);
        } else if !problem.interactive && problem.helpers.checker.is_none() {
            on_note(
                "there is no reference, so no answers are saved; add a variant named `brute`, or \
                 set `reference`",
            );
        }
        let prefix = if options.largest { "max" } else { "gen" };
        Ok(Self { workspace, inputs, reference, prefix, on_note })
    }

    /// `case` holds `input`.
    fn save(&self, case: &mut TempCase, input: &[u8], seed: u64) -> Result<Made> {
        let InputSource { session, problem, .. } = self.inputs;
        let mut too_large_for = None;
        let mut broken_limit = None;
        if let Some(reference) = &self.reference {
            match session.ask(problem, &reference.programs, case)? {
                Answer::Given => {}
                Answer::TooLarge(verdict) => {
                    too_large_for = reference.source_if_brute_force(self.workspace);
                    broken_limit = Some(verdict);
                }
                Answer::Crashed(result) => bail!(
                    "the reference gets {} on the input of seed {seed}, which is not saved: {}",
                    result.verdict,
                    result.message
                ),
            }
        }
        let answer = case.answer()?;
        let content = CaseContent { input, answer: answer.as_deref(), too_large_for };
        let path = store::save_numbered(&problem.dir, self.prefix, content)?;
        if let Some(verdict) = broken_limit {
            let mut note = format!("the reference gets {verdict}, so this input has no answer");
            if let Some(source) = too_large_for {
                let skip_file = shown(&path.with_extension(SKIP_EXTENSION));
                note += &format!("; {skip_file} makes {} skip it", name_of(source));
            }
            (self.on_note)(&note);
        }
        Ok(Made::Saved { path, has_answer: answer.is_some() })
    }
}
