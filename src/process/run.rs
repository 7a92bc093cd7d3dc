//! A running program: its output as a stream, and the watch on its limits.
//! The watch is kept by whoever reads, so a run needs no thread.

use std::io::{self, PipeReader, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::platform::{self, Sample};
use super::wire::{Exit, Frame};
use super::{Cancelled, Command, Exceeded, Finished, Launcher, ResourceLimits, Status};
use crate::files::shown;
use crate::model::Snippet;

/// How often a program is measured. Its end is seen at once.
const TICK: Duration = Duration::from_millis(10);

/// How much of stderr's end is kept.
const STDERR_TAIL: usize = 64 << 10;

/// Past its wall limit, a program that only lacks a processor gets up to this many times as long.
const WALL_LIMITS_WHEN_BUSY: u32 = 5;

pub struct Run<'a> {
    launcher: &'a mut Launcher,
    program: PathBuf,
    bounds: ResourceLimits,
    started: Instant,
    next_tick: Instant,
    /// Since when the reader has been at its own work.
    away_since: Option<Instant>,
    /// Wall time that is not the program's fault.
    excused: Duration,
    sample: Sample,
    /// The most memory seen in two samples in a row; one alone may catch a fork halfway.
    steady_memory: u64,
    stopped_for: Option<Exceeded>,
    exit: Option<Result<Exit>>,
    stdout: Snippet,
    stderr: Snippet,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        launcher: &'a mut Launcher,
        command: &Command,
        bounds: ResourceLimits,
    ) -> Self {
        let started = Instant::now();
        Self {
            launcher,
            program: command.words.first().map(PathBuf::from).unwrap_or_default(),
            bounds,
            started,
            next_tick: started + TICK,
            away_since: None,
            excused: Duration::ZERO,
            sample: Sample::default(),
            steady_memory: 0,
            stopped_for: None,
            exit: None,
            stdout: Snippet::default(),
            stderr: Snippet::default(),
        }
    }

    /// Waits for the program's end, dropping the output that nobody has read.
    pub fn finish(mut self) -> Result<Finished> {
        self.drain();
        let exceeded = self.exceeded();
        let exit = self.exit.replace(Err(Cancelled.into())).context("the program has not ended")?;
        if self.launcher.cancel.is_set() {
            return Err(Cancelled.into());
        }
        let Exit { status, mut usage } = exit?;
        usage.memory = usage.memory.max(self.steady_memory);
        let (stdout, mut stderr) =
            (std::mem::take(&mut self.stdout), std::mem::take(&mut self.stderr));
        stderr.bytes.drain(..stderr.bytes.len().saturating_sub(STDERR_TAIL));
        Ok(Finished { status, usage, exceeded, stack: self.sample.stack, stdout, stderr })
    }

    fn drain(&mut self) {
        if self.read_some(&mut [0; 512]) > 0 {
            let mut buffer = vec![0; 64 << 10];
            while self.read_some(&mut buffer) > 0 {}
        }
    }

    /// Waits for output; 0 means that the program has ended and all of it has been read.
    fn read_some(&mut self, buffer: &mut [u8]) -> usize {
        loop {
            let mut has_output = true;
            if !self.has_ended() {
                let [output, stderr, ended] = wait_for(self.poll_fds(true), self.until_tick());
                self.attend(stderr, ended);
                has_output = output;
            }
            let length = if has_output { self.take_output(buffer) } else { 0 };
            if length > 0 || (has_output && self.has_ended()) {
                return length;
            }
        }
    }

    /// Stdout, stderr and the news of its end.
    pub(super) fn poll_fds(&self, wants_output: bool) -> [PollFd<'_>; 3] {
        let interest = |wanted| if wanted { PollFlags::IN } else { PollFlags::empty() };
        [
            PollFd::new(&self.launcher.stdout.reader, interest(wants_output)),
            PollFd::new(&self.launcher.stderr.reader, PollFlags::IN),
            PollFd::new(&self.launcher.socket, PollFlags::IN),
        ]
    }

    pub(super) fn until_tick(&self) -> Duration {
        if self.has_ended() {
            TICK
        } else {
            self.next_tick.saturating_duration_since(Instant::now())
        }
    }

    /// Acts on what a poll found, and on the time.
    pub(super) fn attend(&mut self, has_stderr: bool, has_news: bool) {
        if has_stderr {
            self.take_stderr();
        }
        if self.has_ended() {
            return;
        }
        if has_news {
            self.exit = Some(match Frame::receive(&self.launcher.socket) {
                Ok(frame) => Exit::decode(frame)
                    .with_context(|| format!("cannot start {}", shown(&self.program))),
                Err(_) => {
                    self.launcher.shut_down();
                    Err(anyhow!("the process that started {} was killed", shown(&self.program)))
                }
            });
            while self.take_stderr() {}
        } else if Instant::now() >= self.next_tick {
            self.check_limits();
            self.next_tick = Instant::now() + TICK;
        }
    }

    /// The output that is there, without waiting.
    pub(super) fn take_output(&mut self, buffer: &mut [u8]) -> usize {
        let length = read_ready(&self.launcher.stdout.reader, buffer);
        self.stdout.extend_head(&buffer[..length]);
        if self.stdout.size > self.bounds.output {
            self.stop_for(Exceeded::Output);
        }
        length
    }

    fn take_stderr(&mut self) -> bool {
        if !rustix::io::ioctl_fionread(&self.launcher.stderr.reader)
            .is_ok_and(|waiting| waiting > 0)
        {
            return false;
        }
        let tail = &mut self.stderr.bytes;
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
        let kept = tail.len();
        tail.resize(kept + STDERR_TAIL, 0);
        let length = read_ready(&self.launcher.stderr.reader, &mut tail[kept..]);
        tail.truncate(kept + length);
        self.stderr.size += length as u64;
        length > 0
    }

    fn check_limits(&mut self) {
        let sample = platform::sample(self.launcher.keeper_pid, self.bounds.memory);
        self.steady_memory = self.steady_memory.max(sample.memory.min(self.sample.memory));
        self.sample = Sample { stack: sample.stack.max(self.sample.stack), ..sample };
        let waited = self.started.elapsed().saturating_sub(self.excused);
        let is_idle_past =
            |wall| waited > wall && (waited > wall * WALL_LIMITS_WHEN_BUSY || !self.is_busy());
        if self.launcher.cancel.is_set() {
            self.stop();
        } else if self.steady_memory > self.bounds.memory {
            self.stop_for(Exceeded::Memory);
        } else if sample.cpu > self.bounds.cpu {
            self.stop_for(Exceeded::Cpu);
        } else if self.bounds.wall.is_some_and(is_idle_past) {
            self.stop_for(Exceeded::Wall);
        }
    }

    fn stop_for(&mut self, limit: Exceeded) {
        if self.stopped_for.is_none() {
            self.stopped_for = Some(limit);
            self.stop();
        }
    }

    pub(super) fn stop(&mut self) {
        if !self.has_ended() {
            // A keeper that is gone shows in the next poll.
            let _ = Frame::default().send(&self.launcher.socket, &[]);
        }
    }

    /// The limit that it broke, by the final figures where there are any.
    fn exceeded(&self) -> Option<Exceeded> {
        let Some(Ok(Exit { status, usage })) = &self.exit else { return self.stopped_for };
        let limits = [
            (usage.cpu > self.bounds.cpu, Exceeded::Cpu),
            (usage.memory > self.bounds.memory, Exceeded::Memory),
            (*status == Status::Signal(libc::SIGXFSZ), Exceeded::Output),
        ];
        let broken = limits.into_iter().find(|(broken, _)| *broken).map(|(_, limit)| limit);
        self.stopped_for.filter(|limit| *limit != Exceeded::Wall).or(broken).or(self.stopped_for)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// How it ended, if it has and within its limits.
    pub(super) fn own_status(&self) -> Option<Status> {
        let exit = self.exit.as_ref()?.as_ref().ok()?;
        self.exceeded().is_none().then_some(exit.status)
    }

    pub(super) fn is_busy(&self) -> bool {
        platform::is_busy(self.launcher.keeper_pid)
    }

    pub(super) fn cpu_so_far(&self) -> Duration {
        self.sample.cpu
    }

    pub(super) fn wall_so_far(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sets how much of its wall time the program has spent waiting for another.
    pub(super) fn excuse(&mut self, time: Duration) {
        self.excused = time;
    }
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A slow reader holds the program up, which must not count against it.
        self.excused += self.away_since.map_or(Duration::ZERO, |since| since.elapsed());
        let length = if buffer.is_empty() { 0 } else { self.read_some(buffer) };
        self.away_since = Some(Instant::now());
        Ok(length)
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        if !self.has_ended() {
            self.stop();
        }
        self.drain();
    }
}

fn read_ready(pipe: &PipeReader, buffer: &mut [u8]) -> usize {
    rustix::io::retry_on_intr(|| rustix::io::read(pipe, &mut *buffer)).unwrap_or(0)
}

/// Which of `fds` are ready after at most `timeout`.
pub(super) fn wait_for<const N: usize>(mut fds: [PollFd; N], timeout: Duration) -> [bool; N] {
    // A failed poll finds nothing ready, and the caller comes round again.
    let _ = poll(&mut fds, Timespec::try_from(timeout).ok().as_ref());
    fds.map(|fd| !fd.revents().is_empty())
}
