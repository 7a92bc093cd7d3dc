//! `judge bundle`: one file to submit, with the proof that it still compiles and passes.

mod browser;
mod making;
mod output;
mod proof;
mod subject;
mod submit;

use std::path::Path;

use anyhow::Result;

pub(super) use making::Bundler;
pub use subject::Target;
pub(super) use subject::{ensure_is_written, find_subject};

use super::Context;
use super::last_verdict::Recorder;
use crate::build::Profile;
use crate::clipboard;
use crate::events::{Activity, Event};
use crate::outcome::{Bundle, Bundled, Outcome, Proof, Refusal};

pub struct Options<'a> {
    pub target: Target<'a>,
    /// Compile the bundle alone, and judge it on the cases.
    pub verify: bool,
    pub jobs: usize,
    pub output: Option<&'a Path>,
    pub copy: bool,
    pub submit: bool,
    /// Without it, the front end opens the page for submitting and fills the clipboard.
    pub opens_browser: bool,
}

pub fn bundle(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let location = context.location(options.target.word)?;
    let subject = find_subject(&options.target, &location, events)?;
    if options.submit {
        submit::ensure_possible(&subject)?;
    }
    let session = context.session(location.root(), Profile::Contest)?;
    let builder = &session.project.builder;
    events.progress(Activity::Proving);
    let bundler = Bundler { subject: &subject, session: &session, events, jobs: options.jobs };
    let recorder = Recorder::start(&location, options.target.cases_dir, &options.target.settings);
    let result = bundler.bundle(options.verify)?;
    match &result {
        Ok(Bundle { proof: Proof::Ran { verdict, .. }, .. }) => {
            recorder.add(&subject.solution, *verdict, None)
        }
        Err(Refusal::FailsCase(case)) => recorder.add(&subject.solution, case.verdict, None),
        _ => {}
    }
    if let Ok(bundle) = &result {
        if let Some(path) = options.output {
            let own_places = output::own_places(&subject.problem, location.workspace());
            output::write(bundle, &context.dir.join(path), &own_places, builder)?;
        }
        if let Some(fallback) = bundle.file.fallback {
            events.note(fallback);
        }
    }
    let uses_browser = options.submit && subject.problem.site.submit.is_empty();
    let mut bundled = Bundled {
        is_for_stdout: options.output.is_none() && !options.copy && !options.submit,
        is_to_be_pasted: options.copy || uses_browser,
        page: submit::page_of(&subject),
        is_filled: None,
        subject,
        result,
    };
    events.send(Event::Bundled(&bundled));
    if let Ok(bundle) = &bundled.result {
        if options.copy {
            events.note(clipboard::copy(&bundle.file.text)?);
        }
        if let Some(page) = bundled.page.as_ref().filter(|_| uses_browser) {
            let (subject, opens) = (&bundled.subject, options.opens_browser);
            bundled.is_filled = Some(submit::in_browser(subject, bundle, page, opens, context)?);
        } else if options.submit {
            submit::by_command(&bundled.subject, bundle, builder)?;
        }
    }
    Ok(Outcome::Bundled(Box::new(bundled)))
}
