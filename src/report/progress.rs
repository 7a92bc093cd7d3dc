//! A progress bar on a terminal, shown only once the work has turned out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::model::{Event, Reporter};
use crate::text::escape;

const SHOWN_AFTER: Duration = Duration::from_millis(250);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// A bar that a thread of its own redraws, and that is erased when it is dropped.
struct LiveBar {
    bar: ProgressBar,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl LiveBar {
    /// Gives `None` where stderr is no terminal.
    fn start(template: &str) -> Option<Self> {
        if !std::io::stderr().is_terminal() {
            return None;
        }
        let style = ProgressStyle::with_template(template).ok()?.progress_chars("━╸─");
        let bar = ProgressBar::hidden().with_style(style);
        let (stop, stopped) = mpsc::channel();
        let painted = bar.clone();
        let thread = thread::spawn(move || redraw_until(&stopped, &painted));
        Some(Self { bar, painter: Some((stop, thread)) })
    }
}

fn redraw_until(stopped: &Receiver<()>, bar: &ProgressBar) {
    let goes_on_after = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if goes_on_after(SHOWN_AFTER) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
        while goes_on_after(REDRAWN_EVERY) {
            bar.tick();
        }
    }
}

impl Drop for LiveBar {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

/// Says on a terminal what is being done, until the returned function is dropped.
pub fn progress_line() -> impl Fn(String) + Sync {
    let line = LiveBar::start("{elapsed} {wide_msg}");
    move |message| {
        if let Some(line) = &line {
            line.bar.set_message(escape::line(&message));
        }
    }
}

/// Adds a progress bar to a reporter.
pub struct WithProgress {
    reporter: Box<dyn Reporter>,
    progress: Option<LiveBar>,
}

impl WithProgress {
    pub fn new(reporter: Box<dyn Reporter>) -> Self {
        Self { reporter, progress: LiveBar::start("{bar:24} {pos}/{len} {elapsed} {wide_msg}") }
    }
}

impl Reporter for WithProgress {
    fn report(&mut self, event: &Event) {
        if let Event::Finished(_) = event {
            self.progress = None;
        }
        let Some(LiveBar { bar, .. }) = &self.progress else { return self.reporter.report(event) };
        match event {
            Event::Started(entries) => {
                bar.set_length(entries.iter().map(|entry| entry.cases().len() as u64).sum());
                self.reporter.report(event);
            }
            Event::Building(entry) => {
                bar.set_message(format!("building {}", escape::line(entry.solution.name())));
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
