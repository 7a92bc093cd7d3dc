//! `judge bundle`: one file to submit, with the proof that it still compiles and passes.

mod browser;
mod deliver;
mod making;
mod proof;
mod subject;

use std::path::Path;

use anyhow::{Context as _, Result};

pub(super) use making::Bundler;
pub use subject::Target;
pub(super) use subject::{ensure_is_written, find_subject};

use super::Context;
use crate::build::Profile;
use crate::clipboard;
use crate::events::{Activity, Event};
use crate::outcome::{Bundle, Bundled, Outcome, Subject};
use browser::Offer;

pub struct Options<'a> {
    pub target: Target<'a>,
    /// Compile the bundle alone, and judge it on the cases.
    pub verify: bool,
    pub jobs: usize,
    pub output: Option<&'a Path>,
    pub copy: bool,
    pub submit: bool,
    /// In submitting through the browser, the front end opens the page and fills the clipboard.
    pub is_opened_by_front_end: bool,
}

pub fn bundle(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let location = context.location(options.target.word)?;
    let subject = find_subject(&options.target, &location, events)?;
    if options.submit {
        deliver::ensure_can_submit(&subject)?;
    }
    let session = context.session(location.root(), Profile::Contest)?;
    let builder = &session.project.builder;
    events.progress(Activity::Proving);
    let bundler = Bundler { subject: &subject, session: &session, events, jobs: options.jobs };
    let result = bundler.bundle(options.verify)?;
    if let Ok(bundle) = &result {
        if let Some(path) = options.output {
            let own_places = deliver::own_places(&subject.problem, location.workspace());
            deliver::write(bundle, &context.dir.join(path), &own_places, builder)?;
        }
        if let Some(fallback) = bundle.file.fallback {
            events.note(fallback);
        }
    }
    let uses_browser = options.submit && subject.problem.site.submit.is_empty();
    let mut bundled = Bundled {
        is_for_stdout: options.output.is_none() && !options.copy && !options.submit,
        submit_page: deliver::submit_page(&subject).filter(|_| options.copy || uses_browser),
        is_filled: None,
        subject,
        result,
    };
    events.send(Event::Bundled(&bundled));
    if let Ok(bundle) = &bundled.result {
        if options.copy {
            events.note(clipboard::copy(&bundle.file.text)?);
        }
        if let Some(page) = bundled.submit_page.as_ref().filter(|_| uses_browser) {
            let is_filled = submit_in_browser(&bundled.subject, bundle, page, options, context)?;
            bundled.is_filled = Some(is_filled);
        } else if options.submit {
            deliver::submit(&bundled.subject, bundle, builder)?;
        }
    }
    Ok(Outcome::Bundled(Box::new(bundled)))
}

/// Says whether the form is filled in. If not, the source is on the clipboard.
fn submit_in_browser(
    subject: &Subject,
    bundle: &Bundle,
    page: &str,
    options: &Options,
    context: &Context,
) -> Result<bool> {
    let source = str::from_utf8(&bundle.file.text).ok().context(
        "a form takes only UTF-8, so its letters would change; save the source as UTF-8, or write \
         the bundle with -o and upload that",
    )?;
    let opens = !options.is_opened_by_front_end;
    // It goes first, as the user may be at an empty form long before the judge knows.
    let copied = (opens && !options.copy).then(|| clipboard::copy(&bundle.file.text));
    let (language, file_name) = (bundle.fit.choice.as_deref(), &deliver::file_name(subject));
    let offer = Offer { page, language, file_name, source };
    let Some(trouble) = browser::fill_form(&offer, opens, context)? else { return Ok(true) };
    let trouble = format!("the form is not filled in: {trouble}");
    match copied.transpose().with_context(|| trouble.clone())? {
        Some(place) => context.events.note(format!("{trouble}; the source is {place}")),
        None => context.events.note(trouble),
    }
    Ok(false)
}
