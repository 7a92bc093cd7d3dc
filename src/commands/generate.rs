//! `judge gen`: makes inputs, and may save them as cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Context;
use crate::build::Profile;
use crate::events::{Event, Events};
use crate::files::{name_of, shown};
use crate::outcome::{Generated, Outcome};
use crate::search::sources::InputOrigin;
use crate::search::{
    GUESSED_BOUNDS, Inputs, Reference, doubts, find_reference, random_seed, sizes,
};
use crate::session::{Answer, TempCase};
use crate::spec::Size;
use crate::workspace::store::{self, CaseContent};
use crate::workspace::{SKIP_EXTENSION, Workspace};

pub struct Options<'a> {
    pub problem: Option<&'a str>,
    pub cases_dir: Option<&'a Path>,
    /// In place of the problem's own, unless there are none.
    pub generator_args: &'a [String],
    /// The first input's. Each further input takes the next.
    pub seed: Option<u64>,
    pub count: u64,
    /// Make inputs at the limits, and not small ones.
    pub largest: bool,
    pub save: bool,
    /// Hold the inputs for the outcome, in place of sending each as an event.
    pub all_at_once: bool,
}

pub fn generate(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let location = context.location(None)?;
    let mut problem = location.one_problem(options.problem, options.cases_dir, events)?;
    if !options.generator_args.is_empty() {
        ensure!(
            problem.helpers.generator.is_some() && !options.largest,
            "only a generator takes arguments, and these inputs come from input.spec"
        );
        problem.generator_args = options.generator_args.to_vec();
    }
    events.notes(&problem.notes);
    let session = context.session(location.root(), Profile::Contest)?;
    let mut inputs = Inputs::for_making(&session, &problem)?;
    if options.largest {
        let spec = shown(&problem.dir.join("input.spec"));
        ensure!(inputs.spec.is_some(), "a generator knows no sizes; for --size max, write {spec}");
        inputs.generator = None;
    }
    if options.largest && inputs.are_bounds_guessed() {
        events.note(GUESSED_BOUNDS);
    }
    if options.save && doubts::about_input(&inputs, &InputOrigin::Random).is_some() {
        events.note("these inputs may be invalid, as input.spec has `# unmet:` lines");
    }
    let saver = options.save.then(|| Saver::new(location.workspace(), &inputs, options, events));
    let saver = saver.transpose()?;
    // Only a validator or a reference needs the input as a file.
    let needs_file = options.save || inputs.validator.is_some();
    let mut case = needs_file.then(|| TempCase::new(&problem)).transpose()?;

    let first_seed = options.seed.unwrap_or_else(random_seed);
    if options.seed.is_none() && !options.all_at_once {
        events.note(format!("seed {first_seed}"));
    }
    let (mut held, mut saved) = (Vec::new(), Vec::new());
    for number in 0..options.count {
        context.stop_if_cancelled()?;
        let seed = first_seed.wrapping_add(number);
        let size = match number {
            _ if !options.largest => sizes::small(seed),
            0 => Size::Largest,
            _ => Size::LargeAndBiased,
        };
        let input = match &mut case {
            Some(case) => inputs.make_valid(case, seed, size)?.text,
            None => inputs.make(seed, size)?.text,
        };
        match saver.as_ref().zip(case.as_mut()) {
            Some((saver, case)) => saved.push(saver.save(case, &input, seed)?),
            None if options.all_at_once => held.push(input),
            None => events.send(Event::Generated(&input)),
        }
    }
    let (problem, root) = (problem.name.clone(), location.root_or_here());
    Ok(Outcome::Generated(Generated { problem, seed: first_seed, inputs: held, saved, root }))
}

struct Saver<'a> {
    workspace: Option<&'a Workspace>,
    inputs: &'a Inputs<'a>,
    reference: Option<Reference>,
    prefix: &'static str,
    events: Events<'a>,
}

impl<'a> Saver<'a> {
    fn new(
        workspace: Option<&'a Workspace>,
        inputs: &'a Inputs,
        options: &Options,
        events: Events<'a>,
    ) -> Result<Self> {
        let problem = inputs.problem;
        let mut reference = None;
        if let Some(solution) = find_reference(workspace, problem)? {
            reference = Some(Reference::build(solution, inputs.session, problem)?);
        } else if !problem.interactive && problem.helpers.checker.is_none() {
            events.note(
                "there is no reference, so no answers are saved; add a variant named `brute` that \
                 is no draft, or set `reference`",
            );
        }
        let prefix = if options.largest { "max" } else { "gen" };
        Ok(Self { workspace, inputs, reference, prefix, events })
    }

    /// `case` holds `input`.
    fn save(&self, case: &mut TempCase, input: &[u8], seed: u64) -> Result<PathBuf> {
        let Inputs { session, problem, .. } = self.inputs;
        let mut too_large_for = None;
        let mut broken_limit = None;
        if let Some(reference) = &self.reference {
            match session.ask(problem, &reference.programs, case)? {
                Answer::Given => {}
                Answer::BrokeLimit(verdict) => {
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
            self.events.note(note);
        }
        self.events.send(Event::Saved { input: &path, has_answer: answer.is_some() });
        Ok(path)
    }
}
