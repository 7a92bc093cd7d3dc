//! The pipes to and from a program, which never make the judge wait, and waiting for any of them.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::platform;

#[derive(Clone, Copy)]
pub enum Readiness<'a> {
    Never,
    Readable(BorrowedFd<'a>),
    Writable(BorrowedFd<'a>),
}

impl<'a> Readiness<'a> {
    fn to_poll(self) -> Option<PollFd<'a>> {
        match self {
            Self::Never => None,
            Self::Readable(fd) => Some(PollFd::from_borrowed_fd(fd, PollFlags::IN)),
            Self::Writable(fd) => Some(PollFd::from_borrowed_fd(fd, PollFlags::OUT)),
        }
    }
}

/// Which of the events have come after at most `timeout`.
pub fn wait_for<const N: usize>(events: [Readiness; N], timeout: Duration) -> [bool; N] {
    let mut fds: Vec<_> = events.into_iter().filter_map(Readiness::to_poll).collect();
    // A failed poll finds nothing ready, and the caller comes round again.
    let _ = poll(&mut fds, Timespec::try_from(timeout).ok().as_ref());
    let mut have_come = fds.iter().map(|fd| !fd.revents().is_empty());
    events.map(|event| !matches!(event, Readiness::Never) && have_come.next() == Some(true))
}

/// Serves run after run. The keeper's reply ends a run, so nobody waits for the pipe to close.
pub struct OutputPipe {
    reader: PipeReader,
    writer: Option<PipeWriter>,
}

impl OutputPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer: Some(writer) })
    }

    pub fn large() -> io::Result<Self> {
        Self::new().inspect(|pipe| platform::enlarge_pipe(pipe.reader.as_fd()))
    }

    pub fn for_next_program(&mut self) -> io::Result<BorrowedFd<'_>> {
        let Some(writer) = self.writer.take() else {
            *self = Self::large()?;
            return self.for_next_program();
        };
        // The last program may have made it non-blocking, as Node.js does.
        rustix::io::ioctl_fionbio(&writer, false)?;
        Ok(PipeWriter::as_fd(self.writer.insert(writer)))
    }

    /// Leaves the running program as the only writer, so that it shows when that closes the pipe.
    pub fn leave_to_program(&mut self) {
        self.writer = None;
    }

    /// Whether a write to it would have to wait.
    pub fn is_full(&self) -> bool {
        let Some(writer) = &self.writer else { return false };
        wait_for([Readiness::Writable(writer.as_fd())], Duration::ZERO) == [false]
    }

    /// Reads what is there, without waiting. `None` means that the pipe is empty and closed.
    pub fn read_ready(&self, buffer: &mut [u8]) -> Option<usize> {
        match rustix::io::retry_on_intr(|| rustix::io::read(&self.reader, &mut *buffer)) {
            Ok(0) => None,
            length => Some(length.unwrap_or(0)),
        }
    }

    pub fn has_unread_bytes(&self) -> bool {
        has_unread_bytes(&self.reader)
    }

    pub fn event(&self) -> Readiness<'_> {
        Readiness::Readable(self.reader.as_fd())
    }
}

pub struct InputPipe {
    /// As the judge keeps it open too, no write raises a SIGPIPE.
    pub programs_end: File,
    writer: Option<PipeWriter>,
}

impl InputPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self { programs_end: OwnedFd::from(reader).into(), writer: Some(writer) })
    }

    /// Writes as much as there is room for, and gives how much that was.
    pub fn write_ready(&mut self, text: &[u8]) -> usize {
        self.writer.as_mut().and_then(|writer| writer.write(text).ok()).unwrap_or(0)
    }

    /// Comes when there is room again.
    pub fn event(&self) -> Readiness<'_> {
        self.writer.as_ref().map_or(Readiness::Never, |writer| Readiness::Writable(writer.as_fd()))
    }

    pub fn has_unread_bytes(&self) -> bool {
        has_unread_bytes(&self.programs_end)
    }

    pub fn is_open(&self) -> bool {
        self.writer.is_some()
    }

    pub fn close(&mut self) {
        self.writer = None;
    }
}

fn has_unread_bytes(pipe: impl AsFd) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|waiting| waiting > 0)
}
