//! A progress bar on a terminal, shown only once the work has turned out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::model::{Event, Reporter};
use crate::text::escape;

const SHOWN_AFTER: Duration = Duration::from_millis(250);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

pub struct Progress {
    pub bar: ProgressBar,
    /// Dropping the sender ends the thread that draws.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `None` where stderr is no terminal.
    pub fn start(template: &str) -> Option<Self> {
        if !std::io::stderr().is_terminal() {
            return None;
        }
        let bar = ProgressBar::hidden()
            .with_style(ProgressStyle::with_template(template).ok()?.progress_chars("━╸─"));
        let ((sender, receiver), painted) = (mpsc::channel(), bar.clone());
        let painter = thread::spawn(move || {
            let goes_on = |time| receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on(SHOWN_AFTER) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(REDRAWN_EVERY) {
                    painted.tick();
                }
            }
        });
        Some(Self { bar, painter: Some((sender, painter)) })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.painter.take() {
            drop(sender);
            let _ = painter.join();
        }
        self.bar.finish_and_clear();
    }
}

/// Says on a terminal what is being done, for as long as the function lives.
pub fn progress_line() -> impl Fn(String) + Sync {
    let line = Progress::start("{elapsed} {wide_msg}");
    move |message| line.iter().for_each(|line| line.bar.set_message(escape::line(&message)))
}

/// Adds a progress bar to a reporter.
pub struct WithProgress {
    reporter: Box<dyn Reporter>,
    progress: Option<Progress>,
}

impl WithProgress {
    pub fn new(reporter: Box<dyn Reporter>) -> Self {
        Self { reporter, progress: Progress::start("{bar:24} {pos}/{len} {elapsed} {wide_msg}") }
    }
}

impl Reporter for WithProgress {
    fn report(&mut self, event: Event) {
        if let Event::Finished(_) = event {
            self.progress = None;
        }
        let Some(Progress { bar, .. }) = &self.progress else { return self.reporter.report(event) };
        match event {
            Event::Started(entries) => {
                bar.set_length(entries.iter().map(|entry| entry.cases().len() as u64).sum());
                self.reporter.report(event);
            }
            Event::Building(entry) => {
                bar.set_message(format!("building {}", escape::line(entry.solution.name())))
            }
            Event::Advanced(entry) => {
                bar.set_message(escape::line(entry.solution.name()));
                bar.inc(1);
            }
            // A reporter prints when a solution ends, and holds its cases until then.
            Event::Case(..) => self.reporter.report(event),
            Event::Solution(..) | Event::Finished(_) => bar.suspend(|| self.reporter.report(event)),
        }
    }
}
