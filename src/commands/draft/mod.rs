//! `judge draft`: has the user's own assistant write a brute force or a helper, tries that on the
//! samples, and saves it as a guess. No other command calls the assistant.

mod assistant;
mod prompt;
mod reply;
mod task;
mod trial;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Context, manifest};
use crate::build::Profile;
use crate::events::{Activity, Event};
use crate::files::{self, shown};
use crate::model::{CommandStatus, Role, Source};
use crate::outcome::Outcome;
use crate::process::Launcher;
use crate::session::Session;
use crate::text::shell::shell_word;
use crate::workspace::Workspace;
use assistant::Assistant;
use reply::Draft;
pub use task::Wanted;
use task::{SEEDS_SPEC, Task};

const MOST_ATTEMPTS: usize = 3;

pub struct Options<'a> {
    pub problem: &'a str,
    pub wanted: Wanted,
    pub language: Option<&'a str>,
}

/// What the command needs of whoever gave it.
pub trait User {
    /// An error if there is nobody to ask.
    fn agrees(&self, question: &str) -> Result<bool>;

    /// The reply of a chat to the prompt that has just been shown. `None` if no more will come.
    fn bring_reply(&self, prompt: &str) -> Result<Option<File>>;
}

pub fn draft(options: &Options, user: &dyn User, context: &Context) -> Result<Outcome> {
    let (workspace, events) = (context.workspace()?, context.events);
    let task = Task::new(options.problem, options.wanted, options.language, &workspace, events)?;
    let first_prompt = prompt::first(&task)?;
    let assistant = Assistant::of(&workspace)?;
    let session = context.session(Some(&workspace.root), Profile::Contest)?;
    let gives_up = |reason: &str| {
        events.note(format!("{reason}, so nothing was saved"));
        Ok(Outcome::FinishedWithCode(CommandStatus::SolutionFailed.exit_code()))
    };

    let place = match &assistant {
        Some(assistant) => format!("`{}`", assistant.command_line),
        None => "the chat that you paste the prompt into, as judge.toml sets no `assistant`".into(),
    };
    let name = &task.problem.name;
    events.note(format!("the statement, samples and spec of {name} go to {place}"));
    events.note("Codeforces and AtCoder forbid such help during a rated contest");
    if assistant.is_some() && !user.agrees("Send them?")? {
        return gives_up("you declined");
    }

    // Its files go when it does, however the judge ends.
    let mut scratch = Launcher::new(&context.cancel);
    let mut again: Option<String> = None;
    for attempt in 1..=MOST_ATTEMPTS {
        let reply = match (&assistant, &again) {
            (Some(assistant), None) => assistant.ask(&first_prompt, context)?,
            (Some(assistant), Some(again)) => {
                assistant.ask(&format!("{first_prompt}\n{again}"), context)?
            }
            // A chat remembers what it was asked.
            (None, _) => match relay(again.as_ref().unwrap_or(&first_prompt), user, context)? {
                Some(reply) => reply,
                None if attempt == 1 => return gives_up("there was no reply"),
                None => break,
            },
        };
        let draft = reply::draft_in(&reply, &task.language, &workspace.config)?;
        events.send(Event::Drafted(&draft.text));
        if !user.agrees("It will run with your rights, in no sandbox. Run it?")? {
            return gives_up("you declined");
        }
        events.progress(Activity::Building("and trying the draft"));
        let dir = scratch.private_path(&format!("draft-{attempt}"))?;
        match try_out(&task, &draft, &dir, &session)? {
            Ok(merit) => return save(&task, &draft, &merit, &workspace, context),
            Err(flaw) => {
                let brief = flaw.lines().next().unwrap_or_default();
                events.note(format!("draft {attempt} of {MOST_ATTEMPTS} will not do: {brief}"));
                again = Some(prompt::again(&draft, &flaw));
            }
        }
    }
    gives_up("no draft passed the samples")
}

fn relay(prompt: &str, user: &dyn User, context: &Context) -> Result<Option<String>> {
    context.events.send(Event::Prompt(prompt));
    let Some(file) = user.bring_reply(prompt)? else { return Ok(None) };
    let reply = reply::text_of(file)?;
    ensure!(
        reply.trim() != prompt.trim(),
        "that is the prompt itself; give the chat's reply to it"
    );
    Ok(Some(reply))
}

/// A draft stays out of the workspace until it has earned its place.
fn try_out(task: &Task, draft: &Draft, dir: &Path, session: &Session) -> Result<trial::Standing> {
    let source = Source::new(dir.join(draft.file_name(task.wanted.name())), &draft.language);
    files::make_dir(dir)?;
    fs::write(&source.path, &draft.text)?;
    trial::try_out(task, &source, session)
}

fn save(
    task: &Task,
    draft: &Draft,
    merit: &str,
    workspace: &Workspace,
    context: &Context,
) -> Result<Outcome> {
    let (problem, events) = (&task.problem, context.events);
    // The user may have written one during the wait.
    task::ensure_has_room(&problem.name, task.wanted, workspace)?;
    let dir = match task.wanted {
        Wanted::Brute => workspace.solutions_dir().join(&problem.name),
        Wanted::Helper(_) => problem.dir.clone(),
    };
    let path = dir.join(draft.file_name(task.wanted.name()));
    ensure!(files::create(&path, draft.text.as_bytes())?, "{} exists already", shown(&path));
    manifest::update(&workspace.root, events);
    events.send(Event::Made(&path));
    let spec = problem.dir.join("input.spec");
    if task.makes_up_secrets && files::create(&spec, SEEDS_SPEC.as_bytes())? {
        events.send(Event::Made(&spec));
    }
    events.note(format!(
        "{merit}. `judge check {}` now uses it, as a guess until you delete its `judge: draft` line",
        shell_word(&problem.name)
    ));
    events.notes(what_is_still_needed(task).as_slice());
    Ok(Outcome::Finished)
}

fn what_is_still_needed(Task { wanted, problem, .. }: &Task) -> Option<String> {
    let name = shell_word(&problem.name);
    match (wanted, problem.rules.comparison.several_answers) {
        (Wanted::Brute, true) if !problem.has_judge() => Some(format!(
            "several answers are right, so it needs a checker too: `judge draft {name} checker`"
        )),
        (Wanted::Helper(Role::Checker), false) => Some(format!(
            "a draft excuses no WA; if several answers are right, say so with \
             `judge test {name} --several-answers --save`"
        )),
        _ => None,
    }
}
