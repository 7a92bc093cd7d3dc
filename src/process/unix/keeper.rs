//! The keeper process: starts programs on request, and leaves nothing of them behind.
//!
//! Its stdin is the socket to its host. Its stdout is the judge's lifeline, a pipe that
//! becomes readable when the judge is interrupted or dead.

use std::ffi::{CString, OsString, c_int};
use std::io::{self, PipeReader, Read};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::{Duration, Instant};
use std::{env, fs};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, WaitOptions};

use super::environment::Environment;
use super::fork_server::ForkServer;
use super::job::{Job, end_descendants, end_descendants_of};
use super::messages::{self, Exit, Greeting, KeeperInfo, Launch, Reply, Request, ServerReply};
use super::signals::ENDING_SIGNALS;
use super::sys::{self, CStrings, Exec};
use super::{home, platform};

/// The first argument that makes `judge` a keeper.
pub const ARGUMENT: &str = "--keeper";

/// How long a fork server may take to start, or to answer.
const SERVER_PATIENCE: Duration = Duration::from_secs(10);

/// The pipe by which a signal wakes the keeper.
static WAKER: AtomicI32 = AtomicI32::new(-1);
static MUST_QUIT: AtomicBool = AtomicBool::new(false);
static MUST_PAUSE: AtomicBool = AtomicBool::new(false);

extern "C" fn on_signal(signal: c_int) {
    match signal {
        libc::SIGCHLD => {}
        libc::SIGTSTP => MUST_PAUSE.store(true, Relaxed),
        libc::SIGCONT => MUST_PAUSE.store(false, Relaxed),
        _ => MUST_QUIT.store(true, Relaxed),
    }
    sys::poke(WAKER.load(Relaxed));
}

/// Gives an exit code if this process was started as a keeper, after it has done that work.
pub fn serve_if_asked() -> Option<ExitCode> {
    if env::args_os().nth(1)? != ARGUMENT {
        return None;
    }
    Some(if start().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn start() -> io::Result<()> {
    platform::close_stray_descriptors();
    let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(io::stdin(), 3)?);
    // The host learns of a keeper's death by the socket closing, so no other copy may stay.
    rustix::stdio::dup2_stdin(fs::File::open("/dev/null")?)?;
    let wake_ups = listen_for_signals()?;
    let home = match home::make() {
        Ok(home) => home,
        Err(error) => return messages::send(&socket, &Greeting::Err(error.to_string()), &[]),
    };
    forbid_core_dumps();
    platform::adopt_orphans();
    platform::keep_code_out_of_memory();

    // The fork starts with almost nothing resident, which keeps it out of its programs' peaks.
    // This half stays to clean up, even after a program has killed the other.
    match sys::fork() {
        Ok(None) => {
            let environment = Environment::new(&home);
            Keeper { socket, wake_ups, environment, servers: Vec::new() }.serve(&home)
        }
        forked => {
            // The pipe that signals are written to must stay open, or each would raise a SIGPIPE.
            drop(socket);
            clean_up_after(forked.ok().flatten().and_then(Pid::from_raw), &home);
            Ok(())
        }
    }
}

fn listen_for_signals() -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    WAKER.store(writer.into_raw_fd(), Relaxed);
    sys::discard_blocked_suspend();
    // A handler, unlike ignoring, is not passed on to the programs.
    sys::on_signals(&ENDING_SIGNALS, on_signal);
    sys::on_signals(&[libc::SIGCHLD, libc::SIGTSTP, libc::SIGCONT], on_signal);
    Ok(reader)
}

fn forbid_core_dumps() {
    let mut limit = process::getrlimit(Resource::Core);
    limit.current = Some(platform::NO_CORE_DUMP);
    let _ = process::setrlimit(Resource::Core, limit);
}

fn clean_up_after(serving_half: Option<Pid>, home: &Path) {
    let _ = rustix::io::retry_on_intr(|| process::waitpid(serving_half, WaitOptions::empty()));
    // Its programs have fallen to this half, or else are still known as the other's.
    let parent = serving_half.filter(|_| !platform::ADOPTS_ORPHANS).unwrap_or(process::getpid());
    end_descendants_of(parent.as_raw_pid(), &[], drop);
    // The judge may still be writing a file there.
    for _ in 0..3 {
        if home::remove(home).is_ok() {
            return;
        }
    }
}

struct Keeper {
    socket: UnixStream,
    wake_ups: PipeReader,
    environment: Environment,
    servers: Vec<ForkServer>,
}

enum Wakeup {
    Request(Request, Vec<OwnedFd>),
    /// A child has ended, or the judge has been suspended or resumed.
    Signal,
    /// The fork server has something to say of its child.
    Server,
    Quit,
}

impl Keeper {
    fn serve(mut self, home: &Path) -> io::Result<()> {
        // Without a controlling terminal, programs may read from one whatever their process group.
        let _ = process::setsid();
        platform::adopt_orphans();
        let info = KeeperInfo { pid: std::process::id() as i32, home: home.into() };
        messages::send(&self.socket, &Greeting::Ok(info), &[])?;
        loop {
            let (request, stdio) = match self.next_event(None) {
                Wakeup::Request(request, stdio) => (request, stdio),
                Wakeup::Signal | Wakeup::Server => continue,
                Wakeup::Quit => return Ok(()),
            };
            let started = Instant::now();
            let (pid, server) = match request {
                Request::Start(launch) => (self.spawn(launch, &stdio), None),
                Request::Fork(server, launch) => (self.fork(server, &launch, &stdio), Some(server)),
                Request::StartServer(launch) => {
                    let reply: ServerReply =
                        self.start_server(launch).map_err(|error| error.to_string());
                    messages::send(&self.socket, &reply, &[])?;
                    continue;
                }
                // A stop may cross with the program's own end.
                Request::Stop => continue,
            };
            drop(stdio);
            let reply: Reply = match pid {
                Ok(pid) => match self.supervise(Job::new(pid, started), server) {
                    Some(exit) => Ok(exit),
                    None => return Ok(()),
                },
                Err(error) => Err(error.to_string()),
            };
            messages::send(&self.socket, &reply, &[])?;
        }
    }

    /// `server` is the id of the fork server to listen to as well.
    fn next_event(&mut self, server: Option<i32>) -> Wakeup {
        let lifeline = rustix::stdio::stdout();
        let server = server.and_then(|pid| self.server(pid));
        let mut fds = [
            PollFd::new(&lifeline, PollFlags::IN),
            PollFd::new(&self.wake_ups, PollFlags::IN),
            PollFd::new(&self.socket, PollFlags::IN),
            PollFd::new(server.map_or(&self.socket, |server| &server.socket), PollFlags::IN),
        ];
        // Of a descriptor that is listed twice, macOS reports only the last.
        let count = fds.len() - usize::from(server.is_none());
        let polled = rustix::io::retry_on_intr(|| poll(&mut fds[..count], None));
        let [judge_is_gone, was_woken, _, server_speaks] = fds.map(|fd| !fd.revents().is_empty());
        if polled.is_err() || judge_is_gone || MUST_QUIT.load(Relaxed) {
            return Wakeup::Quit;
        }
        if was_woken {
            let _ = self.wake_ups.read(&mut [0; 64]);
            return Wakeup::Signal;
        }
        if server_speaks {
            return Wakeup::Server;
        }
        match messages::receive(&self.socket) {
            Ok((request, stdio)) => Wakeup::Request(request, stdio),
            Err(_) => Wakeup::Quit,
        }
    }

    fn spawn(&mut self, launch: Launch, stdio: &[OwnedFd]) -> io::Result<i32> {
        if stdio.len() != 3 {
            return Err(io::Error::other("too many open files; try fewer --jobs"));
        }
        let exec = Exec {
            words: &CStrings::new(launch.words.into_iter().map(OsString::into_vec))?,
            env: self.environment.with(launch.env)?,
            dir: &CString::new(launch.dir.into_vec())?,
            stdio,
            limits: launch.limits,
        };
        exec.spawn()
    }

    fn start_server(&mut self, launch: Launch) -> io::Result<i32> {
        let (socket, servers_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(SERVER_PATIENCE))?;
        let nowhere = || fs::File::create("/dev/null").map(OwnedFd::from);
        let pid = self.spawn(launch, &[servers_end.into(), nowhere()?, nowhere()?])?;
        self.servers.push(ForkServer { pid, socket });
        Ok(pid)
    }

    fn server(&self, pid: i32) -> Option<&ForkServer> {
        self.servers.iter().find(|server| server.pid == pid)
    }

    fn fork(&mut self, pid: i32, launch: &Launch, stdio: &[OwnedFd]) -> io::Result<i32> {
        let server = self.server(pid).ok_or_else(|| io::Error::other("its fork server is gone"))?;
        let forked = server.fork(launch, stdio);
        if forked.is_err() {
            self.servers.retain(|server| server.pid != pid);
            end_descendants(&self.server_ids(), drop);
        }
        forked
    }

    fn server_ids(&self) -> Vec<i32> {
        self.servers.iter().map(|server| server.pid).collect()
    }

    /// Waits for the program's end, and ends all that it started. `None` means that it is time
    /// to quit.
    fn supervise(&mut self, mut job: Job, server: Option<i32>) -> Option<Exit> {
        while !job.has_ended() {
            job.set_paused(MUST_PAUSE.load(Relaxed));
            match self.next_event(server) {
                Wakeup::Signal => job.collect_ended(),
                Wakeup::Server => self.hear_server(&mut job, server),
                Wakeup::Request(..) => job.kill(),
                Wakeup::Quit => {
                    self.servers.clear();
                    job.finish(&[]);
                    return None;
                }
            }
        }
        job.finish(&self.server_ids())
    }

    /// A server that has been killed leaves its child to the keeper, which kills that too.
    fn hear_server(&mut self, job: &mut Job, pid: Option<i32>) {
        let Some(server) = pid.and_then(|pid| self.server(pid)) else { return };
        match server.receive_end_of(job.pid) {
            Ok(child) => job.count(&child),
            Err(_) => {
                self.servers.retain(|server| Some(server.pid) != pid);
                job.give_up();
            }
        }
    }
}
