//! The pipes to and from a program, which never make the judge wait, and waiting for any of them.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::BorrowedHandle;
use std::time::Duration;

use super::overlapped::{PIPE_SIZE, Pipe};
use super::sys::{is_signalled, wait_for_any};
use crate::text::line_ends::LineEnds;

#[derive(Clone, Copy)]
pub enum Readiness<'a> {
    Never,
    Now,
    Readable(&'a RefCell<Pipe>),
    Signalled(BorrowedHandle<'a>),
}

impl Readiness<'_> {
    fn has_come(self) -> bool {
        match self {
            Self::Never => false,
            Self::Now => true,
            Self::Readable(pipe) => pipe.borrow().unread_bytes() != Some(0),
            Self::Signalled(handle) => is_signalled(handle),
        }
    }
}

/// Which of the events have come after at most `timeout`.
pub fn wait_for<const N: usize>(events: [Readiness; N], timeout: Duration) -> [bool; N] {
    let have_come = events.map(Readiness::has_come);
    if timeout.is_zero() || have_come.contains(&true) {
        return have_come;
    }
    let (mut pipes, mut handles) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Readiness::Never | Readiness::Now => {}
            Readiness::Readable(pipe) => pipes.push(pipe.borrow_mut()),
            Readiness::Signalled(handle) => handles.push(handle),
        }
    }
    pipes.iter_mut().for_each(|pipe| pipe.start_waiting());
    // A wait that could not start has found its pipe closed.
    if pipes.iter().all(|pipe| pipe.is_transferring()) {
        handles.extend(pipes.iter().map(|pipe| pipe.done()));
        wait_for_any(&handles, timeout);
    }
    pipes.into_iter().for_each(|mut pipe| pipe.cancel());
    events.map(Readiness::has_come)
}

/// What a program prints, with `\r\n` read as the `\n` that its source has.
#[derive(Default)]
pub struct OutputPipe {
    /// `None` once it has been found closed.
    pipe: Option<RefCell<Pipe>>,
    /// What is read once the pipe is closed.
    sequel: Option<File>,
    line_ends: LineEnds,
}

impl OutputPipe {
    /// Becomes a new pipe, and gives the program's end of it.
    pub fn for_next_program(&mut self) -> io::Result<File> {
        let (pipe, programs_end) = Pipe::from_program()?;
        *self = Self { pipe: Some(RefCell::new(pipe)), ..Self::default() };
        Ok(programs_end)
    }

    pub fn continue_with(&mut self, sequel: File) {
        self.sequel = Some(sequel);
    }

    /// The program is the only writer from the start.
    pub fn leave_to_program(&mut self) {}

    /// Whether a write to it would have to wait.
    pub fn is_full(&self) -> bool {
        self.unread_bytes().is_some_and(|unread| unread >= PIPE_SIZE)
    }

    /// Reads what is there, without waiting. `None` means that the pipe is empty and closed.
    pub fn read_ready(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let mut read = |buffer: &mut [u8]| {
            if let Some(pipe) = self.pipe.as_mut().map(RefCell::get_mut) {
                match pipe.unread_bytes() {
                    Some(0) => return Some(0),
                    Some(_) => return Some(pipe.read(buffer)),
                    None => self.pipe = None,
                }
            }
            self.sequel.as_mut()?.read(buffer).ok().filter(|length| *length > 0)
        };
        self.line_ends.read(buffer, &mut read)
    }

    /// True also if only its closing is left to be read.
    pub fn has_unread_bytes(&self) -> bool {
        self.event().has_come()
    }

    pub fn event(&self) -> Readiness<'_> {
        self.pipe.as_ref().map_or(Readiness::Never, Readiness::Readable)
    }

    fn unread_bytes(&self) -> Option<usize> {
        self.pipe.as_ref()?.borrow().unread_bytes()
    }
}

pub struct InputPipe {
    /// As the judge keeps it open too, no write fails.
    pub programs_end: File,
    pipe: Option<Pipe>,
}

impl InputPipe {
    pub fn new() -> io::Result<Self> {
        let (pipe, programs_end) = Pipe::to_program()?;
        Ok(Self { programs_end, pipe: Some(pipe) })
    }

    /// Gives how much has been written. After a 0 it must be given the same text again.
    pub fn write_ready(&mut self, text: &[u8]) -> usize {
        let Some(pipe) = &mut self.pipe else { return 0 };
        if !pipe.is_transferring() {
            pipe.start_writing(text);
        }
        if is_signalled(pipe.done()) { pipe.finish() } else { 0 }
    }

    /// Comes when there is room again.
    pub fn event(&self) -> Readiness<'_> {
        self.pipe.as_ref().map_or(Readiness::Never, |pipe| Readiness::Signalled(pipe.done()))
    }

    /// Known only of a full pipe: a look at the program's end would wait for the program's read.
    pub fn has_unread_bytes(&self) -> bool {
        self.pipe.as_ref().is_some_and(Pipe::is_transferring)
    }

    pub fn is_open(&self) -> bool {
        self.pipe.is_some()
    }

    pub fn close(&mut self) {
        self.pipe = None;
    }
}
