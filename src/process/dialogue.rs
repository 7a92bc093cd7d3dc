//! Two programs talking to each other through the judge, which keeps the end of what they say.
//!
//! Who ended first must not depend on scheduling. So neither sees the end of its input until the
//! other has been collected, and neither is ever sent SIGPIPE.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags};

use super::run::wait_for;
use super::{Command, Finished, Launcher, ResourceLimits, Run, Status};
use crate::model::{Dialogue, Speaker};

/// After the solution has failed, an interactor that stays idle so long has said all it has to say.
const QUIET: Duration = Duration::from_millis(250);

const LINES_KEPT: usize = 100;
const BYTES_KEPT_OF_A_LINE: usize = 1024;

pub struct Conversation {
    pub solution: Finished,
    pub interactor: Finished,
    /// The interactor ended without having seen the end of the solution's output.
    pub interactor_ended_first: bool,
    pub dialogue: Dialogue,
}

/// Runs both to their ends. The solution is stopped if the interactor ends other than with `accept`.
pub fn converse(
    solution: (&mut Launcher, &Command, ResourceLimits),
    interactor: (&mut Launcher, &Command, ResourceLimits),
    accept: Status,
) -> Result<Conversation> {
    let (mut to_solution, mut to_interactor) =
        (Channel::new(Speaker::Interactor)?, Channel::new(Speaker::Solution)?);
    let mut interactor =
        interactor.0.start(interactor.1, to_interactor.reader.as_fd(), interactor.2)?;
    let mut solution = solution.0.start(solution.1, to_solution.reader.as_fd(), solution.2)?;
    let mut dialogue = Dialogue::default();
    let mut last_stirred = Instant::now();
    let mut interactor_ended_first = false;

    while !(solution.has_ended() && interactor.has_ended()) {
        let [a, b, c] = solution.poll_fds(to_interactor.is_idle());
        let [d, e, f] = interactor.poll_fds(to_solution.is_idle());
        let [g, h] = [&to_solution, &to_interactor]
            .map(|channel| channel.poll_fd().unwrap_or_else(|| b.clone()));
        let fds = [a, b, c, d, e, f, g, h];
        let ready = wait_for(fds, solution.until_tick().min(interactor.until_tick()));
        let interactor_was_running = !interactor.has_ended();
        solution.attend(ready[1], ready[2]);
        interactor.attend(ready[4], ready[5]);
        to_interactor.relay(&mut solution, interactor.has_ended(), &mut dialogue);
        to_solution.relay(&mut interactor, solution.has_ended(), &mut dialogue);

        if interactor_was_running && interactor.has_ended() {
            interactor_ended_first = to_interactor.writer.is_some();
            if interactor.own_status() != Some(accept) {
                solution.stop();
            }
        }
        if interactor.own_status() == Some(accept) && to_solution.is_drained {
            to_solution.writer = None;
        }
        if !solution.has_ended() {
            solution.excuse(interactor.cpu_so_far());
            interactor.excuse(interactor.wall_so_far());
            last_stirred = Instant::now();
        } else if to_interactor.is_drained && to_interactor.writer.is_some() {
            // The failure may be the solution's answer to a rejection that is still on its way out.
            let failed = solution.own_status() != Some(Status::Code(0));
            if failed && interactor.is_busy() {
                last_stirred = Instant::now();
            } else if !failed || last_stirred.elapsed() > QUIET {
                to_interactor.writer = None;
            }
        }
    }
    while !(to_interactor.is_drained && to_solution.is_drained) {
        to_interactor.relay(&mut solution, true, &mut dialogue);
        to_solution.relay(&mut interactor, true, &mut dialogue);
    }
    Ok(Conversation {
        solution: solution.finish()?,
        interactor: interactor.finish()?,
        interactor_ended_first,
        dialogue,
    })
}

/// One direction of the talk.
struct Channel {
    speaker: Speaker,
    /// The listener's stdin.
    reader: PipeReader,
    /// Dropping it is the listener's end of input.
    writer: Option<PipeWriter>,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    /// The speaker has ended and all that it said has been passed on.
    is_drained: bool,
}

impl Channel {
    fn new(speaker: Speaker) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self {
            speaker,
            reader,
            writer: Some(writer),
            buffer: vec![0; 32 << 10],
            unsent: 0..0,
            is_drained: false,
        })
    }

    fn is_idle(&self) -> bool {
        self.unsent.is_empty()
    }

    /// Ready when there is room for what waits to be sent; `None` when nothing waits.
    fn poll_fd(&self) -> Option<PollFd<'_>> {
        self.writer
            .as_ref()
            .filter(|_| !self.is_idle())
            .map(|writer| PollFd::new(writer, PollFlags::OUT))
    }

    fn relay(&mut self, speaker: &mut Run, listener_has_ended: bool, dialogue: &mut Dialogue) {
        loop {
            if self.is_idle() {
                self.unsent = 0..speaker.take_output(&mut self.buffer);
                self.is_drained = self.is_idle() && speaker.has_ended();
                record(dialogue, self.speaker, &self.buffer[self.unsent.clone()]);
            }
            if self.is_idle() {
                return;
            }
            self.unsent.start += match self.writer.as_mut().filter(|_| !listener_has_ended) {
                Some(writer) => writer.write(&self.buffer[self.unsent.clone()]).unwrap_or(0),
                None => self.unsent.len(),
            };
            // Only a speaker that has ended is sure to run dry.
            if !self.is_idle() || !speaker.has_ended() {
                return;
            }
        }
    }
}

fn record(dialogue: &mut Dialogue, speaker: Speaker, said: &[u8]) {
    for piece in said.split_inclusive(|&byte| byte == b'\n') {
        if !dialogue
            .lines
            .back()
            .is_some_and(|(last, line)| *last == speaker && !line.ends_with(b"\n"))
        {
            dialogue.lines.push_back((speaker, Vec::new()));
        }
        if let Some((_, line)) = dialogue.lines.back_mut() {
            let room = BYTES_KEPT_OF_A_LINE.saturating_sub(line.len());
            line.extend_from_slice(&piece[..piece.len().min(room)]);
            if piece.len() > room && piece.ends_with(b"\n") {
                line.push(b'\n');
            }
        }
        if dialogue.lines.len() > LINES_KEPT {
            dialogue.lines.pop_front();
            dialogue.earlier += 1;
        }
    }
}
