//! Has the judge's browser extension fill in the site's form.
//!
//! The browser is sent to a page of ours whose address holds a secret, and which leads on to the form.
//! The extension sees that address, takes the source with it, and says what came of it.

use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use serde::Deserialize;
use serde_json::json;

use crate::commands::Context;
use crate::events::Event;
use crate::loopback::{self, Page, Post};
use crate::process;
use crate::text::escape;

const LANDING: &str = include_str!("../../../assets/submitting.html");

/// The `key` in extension/manifest.json gives it this name in every Chromium.
const IN_CHROMIUM: &str = "chrome-extension://kanjkoeoblloflefopbgnmoejnbdlkhp";
/// Firefox names each installation at random, so there only the secret tells ours from others.
const IN_FIREFOX: &str = "moz-extension://";

/// A browser may have to start first, and a form may be slow to load in a round.
const PATIENCE: Duration = Duration::from_secs(60);
/// From the time that our page is open.
const PATIENCE_WITH_EXTENSION: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(20);

/// Each comes after the one before.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Browser,
    Extension,
    /// The source has been given out, and is not given again.
    Report,
}

impl Awaited {
    fn deadline(self) -> Instant {
        Instant::now() + if self == Self::Extension { PATIENCE_WITH_EXTENSION } else { PATIENCE }
    }

    fn if_it_never_comes(self) -> &'static str {
        match self {
            Self::Browser => "no browser came",
            Self::Extension => "the judge's extension is not in the browser that opened",
            Self::Report => "the form did not load in time",
        }
    }
}

pub struct Offer<'a> {
    /// The address of the site's form, which is one of the web's.
    pub page: &'a str,
    /// As the form names it.
    pub language: Option<&'a str>,
    pub file_name: &'a str,
    pub source: &'a str,
}

#[derive(Deserialize)]
struct Report {
    /// Why the form is not filled in whole.
    trouble: Option<String>,
}

/// Gives the reason if the form is not filled in whole. Without `opens`, the front end is to open
/// the address that it is told.
pub fn fill_form(offer: &Offer, opens: bool, context: &Context) -> Result<Option<String>> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).ok().context("the system gives no random numbers")?;
    let path = format!("/judge-submit/{:032x}", u128::from_le_bytes(secret));
    let listener = loopback::bind(0).context("cannot listen for the browser")?;
    let address = format!("http://{}{path}", listener.local_addr()?);

    let is_open = Arc::new(AtomicBool::new(false));
    let landing = LANDING.replace("{page}", &quick_xml::escape::escape(offer.page));
    let (own_path, was_asked) = (path.clone(), is_open.clone());
    let posts = loopback::serve(listener, move |asked| {
        was_asked.fetch_or(asked == own_path, Ordering::Relaxed);
        (asked == own_path).then(|| Page::Html(landing.clone()))
    });
    context.events.send(Event::Submitting(&address));
    let opening = opens.then(|| thread::spawn(move || open_in_browser(&address)));
    Handover { offer, path, posts, is_open, opening }.wait(context)
}

struct Handover<'a> {
    offer: &'a Offer<'a>,
    path: String,
    posts: Receiver<Post>,
    is_open: Arc<AtomicBool>,
    /// It says whether a browser took the address, but may last as long as that does.
    opening: Option<JoinHandle<bool>>,
}

impl Handover<'_> {
    fn wait(mut self, context: &Context) -> Result<Option<String>> {
        let (mut awaited, mut deadline) = (Awaited::Browser, Awaited::Browser.deadline());
        while Instant::now() < deadline {
            context.stop_if_cancelled()?;
            if awaited == Awaited::Browser && self.is_open.load(Ordering::Relaxed) {
                (awaited, deadline) = (Awaited::Extension, Awaited::Extension.deadline());
            }
            let opened = self.opening.take_if(|it| it.is_finished()).map(JoinHandle::join);
            if awaited == Awaited::Browser && matches!(opened, Some(Ok(false))) {
                return Ok(Some("no browser could be opened".to_owned()));
            }
            let Ok(mut post) = self.posts.recv_timeout(PAUSE) else { continue };
            let is_ours = |name: &str| name == IN_CHROMIUM || name.starts_with(IN_FIREFOX);
            let step = post.path.strip_prefix(&self.path);
            match (step.filter(|_| post.origin.as_deref().is_some_and(is_ours)), &post.body) {
                (Some("/source"), Ok(_)) if awaited != Awaited::Report => {
                    let Offer { page, language, file_name, source } = self.offer;
                    let offer = json!({"page": page, "language": language, "file": file_name, "source": source});
                    post.answer("200 OK", &offer.to_string());
                    (awaited, deadline) = (Awaited::Report, Awaited::Report.deadline());
                }
                (Some("/report"), Ok(body)) => {
                    let report: Report = serde_json::from_slice(body)
                        .context("the browser's extension is of another version; load it again")?;
                    post.answer("200 OK", "");
                    return Ok(report.trouble.map(|words| escape::clip(words, 200)));
                }
                _ => post.answer("403 Forbidden", "there is nothing here for you"),
            }
        }
        Ok(Some(awaited.if_it_never_comes().to_owned()))
    }
}

fn open_in_browser(address: &str) -> bool {
    open::commands(address).into_iter().any(|mut opener| {
        process::let_outlive_judge(&mut opener);
        opener.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        opener.status().is_ok_and(|status| status.success())
    })
}
