//! The keeper process: starts programs on request, and leaves nothing of them behind.
//!
//! Its stdin is the socket to its launcher. Its stdout is the judge's lifeline, a pipe that
//! becomes readable when the judge is interrupted or dead.

use std::ffi::{CString, c_int};
use std::io::{self, PipeReader, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Signal, WaitOptions};

use super::sys::{self, CStrings, Children, Exec, Reaped};
use super::wire::{Exit, Frame, Hello, Request};
use super::{Status, platform};
use crate::model::Usage;

/// The first argument that makes `judge` a keeper.
pub const ARGUMENT: &str = "--keeper";

/// The programs' working folder, inside the keeper's home.
pub(super) const SCRATCH: &str = "work";

/// How long a killed process may take to go. Only one stuck in the kernel takes so long.
const PATIENCE: Duration = Duration::from_secs(5);

static ALARM: AtomicI32 = AtomicI32::new(-1);
static TOLD_TO_QUIT: AtomicBool = AtomicBool::new(false);

extern "C" fn on_signal(signal: c_int) {
    if signal != libc::SIGCHLD {
        TOLD_TO_QUIT.store(true, Ordering::Relaxed);
    }
    sys::poke(ALARM.load(Ordering::Relaxed));
}

pub fn main() -> io::Result<()> {
    let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(io::stdin(), 3)?);
    // The launcher learns of a keeper's death by the socket closing, so no other copy may stay.
    rustix::stdio::dup2_stdin(fs::File::open("/dev/null")?)?;
    let (alarm, alarm_writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&alarm_writer, true)?;
    ALARM.store(alarm_writer.into_raw_fd(), Ordering::Relaxed);
    // A handler, unlike ignoring, is not passed on to the programs.
    let signals =
        [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE];
    sys::on_signals(&signals, on_signal);

    let home = match make_home() {
        Ok(home) => home,
        Err(error) => return Hello::encode(&Err(error)).send(&socket, &[]),
    };
    let own_tmp = [b"TMPDIR=", home.as_os_str().as_bytes()].concat();
    let inherited =
        env::vars_os().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
    let env = overlay(inherited, &[own_tmp]);
    let keeper =
        Keeper { socket, alarm, prepared_env: (Vec::new(), CStrings::new(env.clone())?), env };
    let mut core = process::getrlimit(Resource::Core);
    core.current = [core.maximum, Some(platform::NO_CORE_DUMP)].into_iter().flatten().min();
    let _ = process::setrlimit(Resource::Core, core);
    platform::adopt_orphans();
    platform::keep_code_out_of_memory();

    // The fork starts with almost nothing resident, which keeps it out of its programs' peaks.
    // This half stays to clean up, even after a program has killed the other.
    let forked = sys::fork();
    let Ok(None) = forked else {
        drop(keeper.socket);
        let worker = forked.ok().flatten().and_then(Pid::from_raw);
        let _ = rustix::io::retry_on_intr(|| process::waitpid(worker, WaitOptions::empty()));
        sweep(|_| ());
        // The judge may still be writing a file there.
        return (0..3).map(|_| remove_all(&home)).find(Result::is_ok).unwrap_or(Ok(()));
    };
    // Without a controlling terminal, programs may read from one whatever their process group.
    let _ = process::setsid();
    platform::adopt_orphans();
    Hello::encode(&Ok(Hello { pid: std::process::id() as i32, home })).send(&keeper.socket, &[])?;
    keeper.serve()
}

fn make_home() -> io::Result<std::path::PathBuf> {
    let home = tempfile::Builder::new()
        .prefix("judge-")
        .permissions(fs::Permissions::from_mode(0o700))
        .tempdir()?;
    fs::create_dir(home.path().join(SCRATCH))?;
    Ok(home.keep())
}

/// Removes a folder even if a program has taken away the permission to.
pub(super) fn remove_all(dir: &Path) -> io::Result<()> {
    fn unlock(dir: &Path) {
        let _ = fs::set_permissions(dir, fs::Permissions::from_mode(0o700));
        let inside = fs::read_dir(dir).into_iter().flatten().flatten();
        inside
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .for_each(|entry| unlock(&entry.path()));
    }
    fs::remove_dir_all(dir).or_else(|_| {
        unlock(dir);
        fs::remove_dir_all(dir)
    })
}

/// `base` with the `NAME=value` entries of `changes` in place of its own.
fn overlay(base: impl Iterator<Item = Vec<u8>>, changes: &[Vec<u8>]) -> Vec<Vec<u8>> {
    fn name(entry: &[u8]) -> Option<&[u8]> {
        entry.split(|&byte| byte == b'=').next()
    }
    base.filter(|entry| changes.iter().all(|change| name(change) != name(entry)))
        .chain(changes.iter().cloned())
        .collect()
}

struct Keeper {
    socket: UnixStream,
    alarm: PipeReader,
    env: Vec<Vec<u8>>,
    /// The last request's changes and their result: the next request's are mostly the same.
    prepared_env: (Vec<Vec<u8>>, CStrings),
}

enum News {
    Frame(Frame),
    ChildEnded,
    Quit,
}

impl Keeper {
    fn serve(mut self) -> io::Result<()> {
        loop {
            match self.wait() {
                // A stop may cross with the program's own end.
                News::Frame(frame) if !frame.is_stop() => match self.run(frame).transpose() {
                    Some(exit) => Exit::encode(&exit).send(&self.socket, &[])?,
                    None => return Ok(()),
                },
                News::Frame(_) | News::ChildEnded => {}
                News::Quit => return Ok(()),
            }
        }
    }

    fn wait(&mut self) -> News {
        let lifeline = rustix::stdio::stdout();
        let mut fds = [
            PollFd::new(&lifeline, PollFlags::IN),
            PollFd::new(&self.alarm, PollFlags::IN),
            PollFd::new(&self.socket, PollFlags::IN),
        ];
        let polled = rustix::io::retry_on_intr(|| poll(&mut fds, None));
        let [judge_gone, alarmed, _] = fds.map(|fd| !fd.revents().is_empty());
        if polled.is_err() || judge_gone || TOLD_TO_QUIT.load(Ordering::Relaxed) {
            News::Quit
        } else if alarmed {
            let _ = self.alarm.read(&mut [0; 64]);
            News::ChildEnded
        } else {
            Frame::receive(&self.socket).map_or(News::Quit, News::Frame)
        }
    }

    /// `None` means that it is time to quit.
    fn run(&mut self, frame: Frame) -> io::Result<Option<Exit>> {
        let started = Instant::now();
        let pid = self.spawn(frame)?;
        let mut exit = Exit { status: Status::Signal(libc::SIGKILL), usage: Usage::default() };
        let mut account = |child: Reaped| {
            exit.usage.cpu += child.cpu;
            exit.usage.memory = exit.usage.memory.max(child.memory);
            if child.pid == pid {
                exit.status = child.status;
                exit.usage.wall = started.elapsed();
            }
            child.pid == pid
        };
        let quit = 'running: loop {
            match self.wait() {
                News::ChildEnded => {
                    while let Children::Ended(child) = sys::reap() {
                        if account(child) {
                            break 'running false;
                        }
                    }
                }
                News::Frame(_) => kill(pid),
                News::Quit => {
                    kill(pid);
                    break true;
                }
            }
        };
        if let Some(group) = Pid::from_raw(pid) {
            let _ = process::kill_process_group(group, Signal::KILL);
        }
        sweep(|child| _ = account(child));
        Ok((!quit).then_some(exit))
    }

    fn spawn(&mut self, mut frame: Frame) -> io::Result<i32> {
        let request = Request::decode(&mut frame);
        if frame.fds.len() != 3 {
            return Err(io::Error::other("too many open files; try fewer --jobs"));
        }
        if self.prepared_env.0 != request.env {
            let prepared = CStrings::new(overlay(self.env.iter().cloned(), &request.env))?;
            self.prepared_env = (request.env, prepared);
        }
        Exec {
            words: &CStrings::new(request.words)?,
            env: &self.prepared_env.1,
            dir: &CString::new(request.dir)?,
            stdio: &frame.fds,
            cpu_seconds: request.cpu_seconds,
            stack: request.stack,
            file_size: request.file_size,
        }
        .spawn()
    }
}

fn kill(pid: i32) {
    if let Some(pid) = Pid::from_raw(pid) {
        let _ = process::kill_process(pid, Signal::KILL);
    }
}

/// Ends and collects every process below this one.
fn sweep(mut collected: impl FnMut(Reaped)) {
    let started = Instant::now();
    loop {
        match sys::reap() {
            Children::Ended(child) => collected(child),
            Children::Running if started.elapsed() < PATIENCE => {
                platform::descendants(std::process::id() as i32).into_iter().for_each(kill);
                thread::sleep(Duration::from_micros(200));
            }
            _ => return,
        }
    }
}
