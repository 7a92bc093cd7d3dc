//! The way from a bundle to the site: the user's own command, or the page to paste it into.

use anyhow::{Context, Result, ensure};

use super::{Bundle, Bundler, Subject};
use crate::build::Placeholders;
use crate::commands::users_command;
use crate::files;
use crate::text::url::Url;

impl Subject {
    /// Says what `submit` would lack, so that nobody waits for a proof in vain.
    pub fn ensure_can_submit(&self) -> Result<()> {
        self.ensure_is_written()?;
        let Self { site, problem, .. } = self;
        ensure!(
            !site.name.is_empty(),
            "cannot tell where to submit it; set `url` in its problem.toml, which names the site \
             too"
        );
        ensure!(
            !site.submit.is_empty(),
            "there is no command to submit with; put one under [judges.{}] in judge.toml, like \
 submit = \"oj submit {{url}} {{file}}\"",
            site.name
        );
        // Anything else could pass for one of the command's flags.
        let is_address =
            problem.url.as_ref().is_some_and(|url| url.starts_with(char::is_alphanumeric));
        ensure!(
            is_address || !site.submit.iter().any(|word| word.contains("{url}")),
            "the `submit` command needs the problem's address; set `url` in its problem.toml"
        );
        Ok(())
    }

    /// It is the problem's own page on a site that has the form there, or that we do not know.
    pub fn submit_page(&self) -> Option<String> {
        let address = self.problem.url.as_ref()?;
        let url = Url::parse(address);
        let path = match (self.site.name.as_str(), &url.path[..]) {
            ("codeforces", ["problemset", "problem", contest, letter]) => {
                format!("contest/{contest}/submit?submittedProblemIndex={letter}")
            }
            ("codeforces", [contest @ .., "problem", letter])
                if !contest.contains(&"problemset") =>
            {
                format!("{}/submit?submittedProblemIndex={letter}", contest.join("/"))
            }
            ("atcoder", ["contests", contest, "tasks", task]) => {
                format!("contests/{contest}/submit?taskScreenName={task}")
            }
            ("kattis", [.., "problems", _]) => format!("{}/submit", url.path.join("/")),
            ("cses", [place, "task", task]) => format!("{place}/submit/{task}/"),
            _ => return Some(address.clone()),
        };
        Some(format!("https://{}/{path}", url.host))
    }
}

impl Bundler {
    pub fn submit(&self, bundle: &Bundle) -> Result<()> {
        let Subject { site, source, problem, .. } = &self.subject;
        let name = match &site.java_class {
            Some(class) if files::extension_of(&source.path) == "java" => format!("{class}.java"),
            _ => files::name_of(&source.path),
        };
        let text = &bundle.file.text;
        let mut placeholders = Placeholders::default();
        placeholders.set("file", self.session.project.builder.lone_file(text, &name, text)?);
        placeholders.set("url", problem.url.as_deref().unwrap_or_default());
        let mut command =
            users_command::of(&site.submit, &placeholders).context("`submit` is empty")?;
        users_command::run(&mut command).context("it may not have been submitted")
    }
}
