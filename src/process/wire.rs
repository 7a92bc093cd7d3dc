//! What a launcher and its keeper say to each other over their socket.
//! A frame is a length and a body of numbers and byte strings; an empty one means "stop".

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::{FdFlags, retry_on_intr};
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};

use super::{Command, ResourceLimits, Status};
use crate::model::Usage;

/// A dead peer must be an error, not a SIGPIPE.
#[cfg(not(target_vendor = "apple"))]
const SEND_FLAGS: SendFlags = SendFlags::NOSIGNAL;
#[cfg(target_vendor = "apple")]
const SEND_FLAGS: SendFlags = SendFlags::empty();

const ROOM_FOR_STDIO: usize = rustix::cmsg_space!(ScmRights(3));

#[derive(Default)]
pub struct Frame {
    body: Vec<u8>,
    read: usize,
    pub fds: Vec<OwnedFd>,
}

impl Frame {
    pub fn is_stop(&self) -> bool {
        self.body.is_empty()
    }

    pub fn send(&self, socket: &UnixStream, fds: &[BorrowedFd]) -> io::Result<()> {
        let bytes = [&(self.body.len() as u32).to_ne_bytes(), &self.body[..]].concat();
        let mut space = [MaybeUninit::uninit(); ROOM_FOR_STDIO];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let mut sent = 0;
        while sent < bytes.len() {
            sent += retry_on_intr(|| {
                net::sendmsg(socket, &[IoSlice::new(&bytes[sent..])], &mut control, SEND_FLAGS)
            })?;
            control.clear();
        }
        Ok(())
    }

    pub fn receive(mut socket: &UnixStream) -> io::Result<Self> {
        let mut length = [0; 4];
        let mut space = [MaybeUninit::uninit(); ROOM_FOR_STDIO];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let got = retry_on_intr(|| {
            net::recvmsg(
                socket,
                &mut [IoSliceMut::new(&mut length)],
                &mut control,
                RecvFlags::empty(),
            )
        })?;
        socket.read_exact(&mut length[got.bytes..])?;
        let mut frame =
            Self { body: vec![0; u32::from_ne_bytes(length) as usize], ..Self::default() };
        socket.read_exact(&mut frame.body)?;
        if let Some(RecvAncillaryMessage::ScmRights(fds)) = control.drain().next() {
            frame.fds.extend(fds);
        }
        frame.fds.iter().try_for_each(|fd| rustix::io::fcntl_setfd(fd, FdFlags::CLOEXEC))?;
        Ok(frame)
    }

    fn put(&mut self, number: u64) {
        self.body.extend(number.to_ne_bytes());
    }

    fn put_bytes(&mut self, bytes: &[u8]) {
        self.put(bytes.len() as u64);
        self.body.extend(bytes);
    }

    fn take(&mut self) -> u64 {
        let number =
            self.body[self.read..].first_chunk().map_or(0, |bytes| u64::from_ne_bytes(*bytes));
        self.read += 8;
        number
    }

    fn take_bytes(&mut self) -> Vec<u8> {
        let length = self.take() as usize;
        self.read += length;
        self.body[self.read - length..self.read].to_vec()
    }

    /// A frame that holds the outcome of something that can fail.
    fn of<T>(outcome: &io::Result<T>, put: impl FnOnce(&mut Self, &T)) -> Self {
        let mut frame = Self::default();
        match outcome {
            Ok(value) => {
                frame.put(0);
                put(&mut frame, value);
            }
            Err(error) => {
                frame.put(1);
                frame.put_bytes(error.to_string().as_bytes());
            }
        }
        frame
    }

    fn outcome<T>(mut self, take: impl FnOnce(&mut Self) -> T) -> io::Result<T> {
        match self.take() {
            0 => Ok(take(&mut self)),
            _ => Err(io::Error::other(String::from_utf8_lossy(&self.take_bytes()))),
        }
    }
}

/// The keeper's first word.
pub struct Hello {
    pub pid: i32,
    pub home: PathBuf,
}

impl Hello {
    pub fn encode(hello: &io::Result<Self>) -> Frame {
        Frame::of(hello, |frame, hello| {
            frame.put(hello.pid as u64);
            frame.put_bytes(hello.home.as_os_str().as_bytes());
        })
    }

    pub fn decode(frame: Frame) -> io::Result<Self> {
        frame.outcome(|frame| Self {
            pid: frame.take() as i32,
            home: OsString::from_vec(frame.take_bytes()).into(),
        })
    }
}

/// A program to start. Its stdin, stdout and stderr travel with the frame.
pub struct Request {
    pub cpu_seconds: u64,
    pub stack: u64,
    pub file_size: u64,
    pub dir: Vec<u8>,
    pub words: Vec<Vec<u8>>,
    /// Each is `NAME=value`.
    pub env: Vec<Vec<u8>>,
}

impl Request {
    pub fn encode(command: &Command, dir: &Path, bounds: &ResourceLimits) -> Frame {
        let mut frame = Frame::default();
        // The kernel's CPU limit counts whole seconds, and is only a backstop.
        frame.put(bounds.cpu.as_secs() + 2);
        frame.put(bounds.stack);
        frame.put(bounds.file_size);
        frame.put_bytes(dir.as_os_str().as_bytes());
        frame.put(command.words.len() as u64);
        for word in &command.words {
            frame.put_bytes(word.as_bytes());
        }
        frame.put(command.env.len() as u64);
        for (name, value) in &command.env {
            frame.put_bytes(&[name.as_bytes(), b"=", value.as_bytes()].concat());
        }
        frame
    }

    pub fn decode(frame: &mut Frame) -> Self {
        Self {
            cpu_seconds: frame.take(),
            stack: frame.take(),
            file_size: frame.take(),
            dir: frame.take_bytes(),
            words: (0..frame.take()).map(|_| frame.take_bytes()).collect(),
            env: (0..frame.take()).map(|_| frame.take_bytes()).collect(),
        }
    }
}

/// How the program ended. It is sent once nothing that the program started is left.
#[derive(Clone, Copy)]
pub struct Exit {
    pub status: Status,
    pub usage: Usage,
}

impl Exit {
    pub fn encode(exit: &io::Result<Self>) -> Frame {
        Frame::of(exit, |frame, Self { status, usage }| {
            frame.put(match *status {
                Status::Code(code) => code as u64,
                Status::Signal(signal) => 256 + signal as u64,
            });
            frame.put(usage.cpu.as_nanos() as u64);
            frame.put(usage.wall.as_nanos() as u64);
            frame.put(usage.memory);
        })
    }

    pub fn decode(frame: Frame) -> io::Result<Self> {
        frame.outcome(|frame| Self {
            status: match frame.take() as i32 {
                code @ ..256 => Status::Code(code),
                signal => Status::Signal(signal - 256),
            },
            usage: Usage {
                cpu: Duration::from_nanos(frame.take()),
                wall: Duration::from_nanos(frame.take()),
                memory: frame.take(),
            },
        })
    }
}
