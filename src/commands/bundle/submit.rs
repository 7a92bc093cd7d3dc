//! Takes a bundle to its site: by the user's own command, or into the form in their browser.

use anyhow::{Context as _, Result, ensure};

use super::browser::{self, Offer};
use super::subject::ensure_is_written;
use crate::build::{Builder, Placeholders};
use crate::commands::{Context, users_command};
use crate::outcome::{Bundle, Subject};
use crate::text::regex;
use crate::text::url::Url;
use crate::{clipboard, files};

/// Says what submitting would lack, so that nobody waits for a proof in vain.
pub fn ensure_possible(subject: &Subject) -> Result<()> {
    ensure_is_written(subject)?;
    let (problem, site) = (&subject.problem, &subject.problem.site);
    if site.submit.is_empty() {
        return page_of(subject)
            .map(drop)
            .context("cannot tell where to submit it; set `url` in its problem.toml");
    }
    // Anything else could pass for one of the command's flags.
    let is_address = problem.url.as_ref().is_some_and(|url| url.starts_with(char::is_alphanumeric));
    ensure!(
        is_address || !site.submit.iter().any(|word| word.contains("{url}")),
        "the `submit` command needs the problem's address; set `url` in its problem.toml"
    );
    Ok(())
}

/// It is the problem's own page on a site that has the form there, or that we do not know.
pub fn page_of(subject: &Subject) -> Option<String> {
    let address = subject.problem.url.as_ref()?;
    let url = Url::parse(address);
    let path = match (subject.problem.site.name.as_str(), &url.path[..]) {
        ("codeforces", ["problemset", "problem", contest, letter]) => {
            format!("contest/{contest}/submit?submittedProblemIndex={letter}")
        }
        ("codeforces", ["problemset", "gymProblem", contest, letter]) => {
            format!("gym/{contest}/submit?submittedProblemIndex={letter}")
        }
        ("codeforces", [contest @ .., "problem", letter]) if !contest.contains(&"problemset") => {
            format!("{}/submit?submittedProblemIndex={letter}", contest.join("/"))
        }
        ("atcoder", ["contests", contest, "tasks", task]) => {
            format!("contests/{contest}/submit?taskScreenName={task}")
        }
        ("kattis", [.., "problems", _]) => format!("{}/submit", url.path.join("/")),
        ("cses", [place, "task", task]) => format!("{place}/submit/{task}/"),
        // A browser is sent there, so it must be a page of the web.
        _ if regex!("^(?i)https?://").is_match(address) => return Some(address.clone()),
        _ => return (!address.contains(':')).then(|| format!("https://{address}")),
    };
    Some(format!("https://{}/{path}", url.host))
}

/// What the site wants the file to be called.
fn file_name(Subject { source, problem, .. }: &Subject) -> String {
    match &problem.site.java_class {
        Some(class) if files::extension_of(&source.path) == "java" => format!("{class}.java"),
        _ => files::name_of(&source.path),
    }
}

pub fn by_command(subject: &Subject, bundle: &Bundle, builder: &Builder) -> Result<()> {
    let (problem, site, name) = (&subject.problem, &subject.problem.site, file_name(subject));
    let text = &bundle.file.text;
    let mut placeholders = Placeholders::default();
    placeholders.set("file", builder.lone_file(text, &name, text)?);
    placeholders.set("url", problem.url.as_deref().unwrap_or_default());
    let mut command =
        users_command::of(&site.submit, &placeholders).context("`submit` is empty")?;
    users_command::run(&mut command).context("it may not have been submitted")
}

/// Says whether the form is filled in. If not, the source is on the clipboard. Unless it
/// `opens` the page, that and the clipboard are left to the front end.
pub fn in_browser(
    subject: &Subject,
    bundle: &Bundle,
    page: &str,
    opens: bool,
    context: &Context,
) -> Result<bool> {
    let source = str::from_utf8(&bundle.file.text).ok().context(
        "a form takes only UTF-8, so its letters would change; save the source as UTF-8, or write \
         the bundle with -o and upload that",
    )?;
    // It goes first, as the user may be at an empty form long before the judge knows.
    let copied = opens.then(|| clipboard::copy(&bundle.file.text));
    let (language, file_name) = (bundle.fit.choice.as_deref(), &file_name(subject));
    let offer = Offer { page, language, file_name, source };
    let Some(trouble) = browser::fill_form(&offer, opens, context)? else { return Ok(true) };
    let trouble = format!("the form is not filled in: {trouble}");
    match copied.transpose().with_context(|| trouble.clone())? {
        Some(place) => context.events.note(format!("{trouble}; the source is {place}")),
        None => context.events.note(trouble),
    }
    Ok(false)
}
