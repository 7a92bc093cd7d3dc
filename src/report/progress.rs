//! Progress, at a pace that suits its reader.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::events::{Activity, Event};
use crate::outcome::Step;
use crate::text::escape;

const SHOWN_AFTER: Duration = Duration::from_millis(250);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// Lets a program hear of each new activity at once, and of the same one only now and then.
#[derive(Default)]
pub struct Throttle(Option<(&'static str, Instant)>);

impl Throttle {
    pub fn lets_through(&mut self, event: Event) -> bool {
        let Event::Progress(activity) = event else {
            // A step's beginning is news, though the last progress was another's.
            self.0.take_if(|_| matches!(event, Event::Step(..)));
            return true;
        };
        let is_stale =
            |(name, at): (_, Instant)| name != activity.name() || at.elapsed() >= REDRAWN_EVERY;
        let is_due = self.0.is_none_or(is_stale);
        if is_due {
            self.0 = Some((activity.name(), Instant::now()));
        }
        is_due
    }
}

/// A line on a terminal, shown only once the work has turned out to be long.
#[derive(Default)]
pub struct ProgressLine {
    /// It is made for the first activity. `Some(None)` where stderr is no terminal.
    live: Option<Option<LiveBar>>,
    step: Option<Step>,
    has_fraction: bool,
}

impl ProgressLine {
    pub fn show(&mut self, activity: Activity) {
        let Some(LiveBar { bar, .. }) = self.live.get_or_insert_with(LiveBar::start) else {
            return;
        };
        let fraction = activity.fraction();
        if let Some((done, of)) = fraction {
            bar.set_length(of as u64);
            bar.set_position(done as u64);
        }
        if self.has_fraction != fraction.is_some() {
            self.has_fraction = fraction.is_some();
            bar.set_style(style(self.has_fraction));
        }
        bar.set_message(escape::line(match (activity, self.step) {
            (Activity::Checking(step), _) => self.step.insert(step).name().to_owned(),
            (_, Some(step)) => format!("{}: {activity}", step.name()),
            (_, None) => activity.to_string(),
        }));
    }

    pub fn hidden_for(&self, print: impl FnOnce()) {
        match &self.live {
            Some(Some(LiveBar { bar, .. })) => bar.suspend(print),
            _ => print(),
        }
    }
}

fn style(has_fraction: bool) -> ProgressStyle {
    let bar = if has_fraction { "{bar:24} {pos}/{len} " } else { "" };
    let style = ProgressStyle::with_template(&format!("{bar}{{elapsed}} {{wide_msg}}"));
    style.expect("the template is valid").progress_chars("━╸─")
}

/// A bar that a thread of its own redraws, and that is erased when it is dropped.
struct LiveBar {
    bar: ProgressBar,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl LiveBar {
    /// Gives `None` where stderr is no terminal.
    fn start() -> Option<Self> {
        if !std::io::stderr().is_terminal() {
            return None;
        }
        let bar = ProgressBar::hidden().with_style(style(false));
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
