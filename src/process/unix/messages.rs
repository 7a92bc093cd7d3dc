//! What a host and its keeper say to each other over their socket.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, retry_on_intr};
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::Usage;

/// The keeper's first message, or why it cannot work.
pub type Greeting = Result<KeeperInfo, String>;

#[derive(Serialize, Deserialize)]
pub struct KeeperInfo {
    pub pid: i32,
    pub home: OsString,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The program's stdin, stdout and stderr travel with the message.
    Start(Launch),
    /// Like `Start`, but the program is a fork of the server with this process id.
    Fork(i32, Launch),
    /// Starts a fork server. The answer is a [`ServerReply`].
    StartServer(Launch),
    Stop,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The program's path, then its arguments.
    pub words: Vec<OsString>,
    pub env: VariableChanges,
    pub dir: OsString,
    pub limits: KernelLimits,
}

/// How a program's variables differ from the judge's own.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableChanges {
    pub is_isolated: bool,
    pub set: Vec<(OsString, OsString)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KernelLimits {
    pub cpu_seconds: u64,
    pub stack: u64,
    pub file_size: u64,
}

/// The server's process id, or why it could not start.
pub type ServerReply = Result<i32, String>;

/// The answer to [`Request::Start`], once nothing that the program started is left. The error
/// says why it could not start.
pub type Reply = Result<Exit, String>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Exit {
    pub status: WaitStatus,
    pub usage: Usage,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum WaitStatus {
    Code(i32),
    Signal(i32),
}

/// A dead peer must be an error, not a SIGPIPE.
#[cfg(not(target_vendor = "apple"))]
const SEND_FLAGS: SendFlags = SendFlags::NOSIGNAL;
#[cfg(target_vendor = "apple")]
const SEND_FLAGS: SendFlags = SendFlags::empty();

const ROOM_FOR_STDIO: usize = rustix::cmsg_space!(ScmRights(3));

pub fn send(socket: &UnixStream, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
    let body = postcard::to_allocvec(message).map_err(io::Error::other)?;
    send_frame(socket, &body, fds)
}

/// A frame is its body's length, then the body.
pub fn send_frame(socket: &UnixStream, body: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
    #[cfg(target_vendor = "apple")]
    net::sockopt::set_socket_nosigpipe(socket, true)?;
    let frame = [&(body.len() as u32).to_ne_bytes(), body].concat();
    let mut space = [MaybeUninit::uninit(); ROOM_FOR_STDIO];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let mut sent = 0;
    while sent < frame.len() {
        let rest = [IoSlice::new(&frame[sent..])];
        sent += retry_on_intr(|| net::sendmsg(socket, &rest, &mut control, SEND_FLAGS))?;
        control.clear();
    }
    Ok(())
}

/// Gives a message with the descriptors that came with it.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); ROOM_FOR_STDIO];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        let buffers = &mut [IoSliceMut::new(&mut length)];
        net::recvmsg(socket, buffers, &mut control, RecvFlags::empty())
    })?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;

    let fds: Vec<OwnedFd> = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(fds)) => fds.collect(),
        _ => Vec::new(),
    };
    for fd in &fds {
        rustix::io::fcntl_setfd(fd, FdFlags::CLOEXEC)?;
    }
    Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, fds))
}
