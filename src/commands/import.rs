//! `judge import`: brings problems in, and opens the solution of one.

use std::path::Path;

use anyhow::Result;

use super::users_command::{self, Wait};
use super::{Context, manifest};
use crate::clipboard;
use crate::events::{Event, Events};
use crate::import::{Request, import_copied, import_path};
use crate::outcome::{Imported, Outcome};
use crate::text::shell::shell_word;
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The problem's name, in place of the one that its source suggests.
    pub name: Option<&'a str>,
    /// The language of the solution that is started.
    pub language: Option<&'a str>,
}

/// With no source it takes the clipboard, and with `-` stdin.
pub fn import(source: Option<&Path>, options: Options, context: &Context) -> Result<Outcome> {
    let bring_in = |request: &Request| match source {
        None => import_copied(request, clipboard::contents()),
        Some(path) if path == Path::new("-") => import_path(request, path),
        Some(path) => import_path(request, &context.dir.join(path)),
    };
    let (workspace, all) = import_with(bring_in, options, context)?;
    let are_several = all.len() > 1;
    let each = all.into_iter().zip(1..);
    let all: Vec<_> =
        each.map(|(it, place)| announce(it, place, are_several, context.events)).collect();
    if !are_several {
        open_solution(&workspace, &all[0], Wait::UntilItEnds, context.events);
    }
    Ok(Outcome::Imported(all))
}

/// The workspace is read anew each time, as it may change while a listener waits.
pub(super) fn import_with(
    bring_in: impl FnOnce(&Request) -> Result<Vec<Imported>>,
    Options { name, language }: Options,
    context: &Context,
) -> Result<(Workspace, Vec<Imported>)> {
    let (workspace, events) = (context.workspace()?, context.events);
    workspace.config.language_named(language)?;
    let all = bring_in(&Request {
        workspace: &workspace,
        name,
        language,
        events,
        cancel: &context.cancel,
    })?;
    manifest::update(&workspace.root, events);
    Ok((workspace, all))
}

/// `position` is its place among those that came together. With `is_brief` it gets only a line.
pub(super) fn announce(
    imported: Imported,
    position: usize,
    is_brief: bool,
    events: Events,
) -> Imported {
    let imported = Imported { position, ..imported };
    events.send(Event::Imported { imported: &imported, is_brief });
    let Imported { problem, notes, rules, .. } = &imported;
    // A problem's line names its rules, and its problem.toml has their sentences.
    let rules = rules.iter().filter(|_| !is_brief).map(ToString::to_string);
    for note in rules.chain(notes.clone()) {
        events.note(format!("{}: {note}", problem.name));
    }
    if problem.preparation.is_needed() {
        let name = shell_word(&problem.name);
        events.note(format!("nothing has been run; the first `judge test {name}` prepares it"));
    }
    imported
}

pub(super) fn open_solution(
    workspace: &Workspace,
    imported: &Imported,
    wait: Wait,
    events: Events,
) {
    // Several solutions are a package's own, and not for the user to write.
    if let [only] = &imported.new_solutions[..] {
        users_command::open(&workspace.config, only, wait, events);
    }
}
