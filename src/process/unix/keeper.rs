//! The keeper process: starts programs on request, and leaves nothing of them behind.
//!
//! Its stdin is the socket to its launcher. Its stdout is the judge's lifeline, a pipe that
//! becomes readable when the judge is interrupted or dead.

use std::ffi::{CString, OsString, c_int};
use std::io::{self, PipeReader, Read};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, WaitOptions};

use super::messages::{self, Exit, Greeting, KeeperInfo, Launch, Reply, Request, WaitStatus};
use super::signals::ENDING_SIGNALS;
use super::sys::{self, CStrings, Children, Exec, Reaped};
use super::{home, platform};
use crate::model::Usage;

/// The first argument that makes `judge` a keeper.
pub const ARGUMENT: &str = "--keeper";

/// How long a killed process may take to go. Only one stuck in the kernel takes so long.
const PATIENCE: Duration = Duration::from_secs(5);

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
    let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(io::stdin(), 3)?);
    // The launcher learns of a keeper's death by the socket closing, so no other copy may stay.
    rustix::stdio::dup2_stdin(fs::File::open("/dev/null")?)?;
    let wake_ups = listen_for_signals()?;
    let home = match home::make() {
        Ok(home) => home,
        Err(error) => return messages::send(&socket, &Greeting::Err(error.to_string()), &[]),
    };
    let keeper = Keeper { socket, wake_ups, environment: Environment::new(&home)? };
    forbid_core_dumps();
    platform::adopt_orphans();
    platform::keep_code_out_of_memory();

    // The fork starts with almost nothing resident, which keeps it out of its programs' peaks.
    // This half stays to clean up, even after a program has killed the other.
    match sys::fork() {
        Ok(None) => keeper.serve(&home),
        forked => {
            // The pipe that signals are written to must stay open, or each would raise a SIGPIPE.
            drop(keeper.socket);
            clean_up_after(forked.ok().flatten().and_then(Pid::from_raw), &home);
            Ok(())
        }
    }
}

fn listen_for_signals() -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    WAKER.store(writer.into_raw_fd(), Relaxed);
    // A handler, unlike ignoring, is not passed on to the programs.
    sys::on_signals(&ENDING_SIGNALS, on_signal);
    sys::on_signals(&[libc::SIGCHLD, libc::SIGTSTP, libc::SIGCONT], on_signal);
    Ok(reader)
}

fn forbid_core_dumps() {
    let mut limit = process::getrlimit(Resource::Core);
    limit.current = Some(platform::NO_CORE_DUMP.min(limit.maximum.unwrap_or(u64::MAX)));
    let _ = process::setrlimit(Resource::Core, limit);
}

fn clean_up_after(serving_half: Option<Pid>, home: &Path) {
    let _ = rustix::io::retry_on_intr(|| process::waitpid(serving_half, WaitOptions::empty()));
    end_descendants(drop);
    // The judge may still be writing a file there.
    for _ in 0..3 {
        if home::remove(home).is_ok() {
            return;
        }
    }
}

type Variables = Vec<(OsString, OsString)>;

/// The programs' environment. The last one is kept, as the next request's is mostly the same.
struct Environment {
    inherited: Variables,
    last_changes: Variables,
    last: CStrings,
}

impl Environment {
    fn new(home: &Path) -> io::Result<Self> {
        let mut inherited: Variables =
            env::vars_os().filter(|(name, _)| name != "TMPDIR").collect();
        inherited.push(("TMPDIR".into(), home.into()));
        let last = Self::entries(inherited.iter())?;
        Ok(Self { inherited, last_changes: Vec::new(), last })
    }

    fn with(&mut self, changes: Variables) -> io::Result<&CStrings> {
        if changes != self.last_changes {
            let is_changed = |name| changes.iter().any(|(changed, _)| changed == name);
            let kept = self.inherited.iter().filter(|(name, _)| !is_changed(name));
            self.last = Self::entries(kept.chain(&changes))?;
            self.last_changes = changes;
        }
        Ok(&self.last)
    }

    fn entries<'a>(
        variables: impl Iterator<Item = &'a (OsString, OsString)>,
    ) -> io::Result<CStrings> {
        CStrings::new(
            variables.map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
        )
    }
}

struct Keeper {
    socket: UnixStream,
    wake_ups: PipeReader,
    environment: Environment,
}

enum Event {
    Request(Request, Vec<OwnedFd>),
    /// A child has ended, or the judge has been suspended or resumed.
    Signal,
    Quit,
}

impl Keeper {
    fn serve(mut self, home: &Path) -> io::Result<()> {
        // Without a controlling terminal, programs may read from one whatever their process group.
        let _ = process::setsid();
        platform::adopt_orphans();
        let info = KeeperInfo { pid: own_pid(), home: home.into() };
        messages::send(&self.socket, &Greeting::Ok(info), &[])?;
        loop {
            let (launch, stdio) = match self.next_event() {
                Event::Request(Request::Start(launch), stdio) => (launch, stdio),
                // A stop may cross with the program's own end.
                Event::Request(Request::Stop, _) | Event::Signal => continue,
                Event::Quit => return Ok(()),
            };
            let started = Instant::now();
            let reply: Reply = match self.spawn(launch, stdio) {
                Ok(pid) => match self.supervise(Job::new(pid, started)) {
                    Some(exit) => Ok(exit),
                    None => return Ok(()),
                },
                Err(error) => Err(error.to_string()),
            };
            messages::send(&self.socket, &reply, &[])?;
        }
    }

    fn next_event(&mut self) -> Event {
        let lifeline = rustix::stdio::stdout();
        let mut fds = [
            PollFd::new(&lifeline, PollFlags::IN),
            PollFd::new(&self.wake_ups, PollFlags::IN),
            PollFd::new(&self.socket, PollFlags::IN),
        ];
        let polled = rustix::io::retry_on_intr(|| poll(&mut fds, None));
        let [judge_is_gone, was_woken, _] = fds.map(|fd| !fd.revents().is_empty());
        if polled.is_err() || judge_is_gone || MUST_QUIT.load(Relaxed) {
            return Event::Quit;
        }
        if was_woken {
            let _ = self.wake_ups.read(&mut [0; 64]);
            return Event::Signal;
        }
        match messages::receive(&self.socket) {
            Ok((request, stdio)) => Event::Request(request, stdio),
            Err(_) => Event::Quit,
        }
    }

    fn spawn(&mut self, launch: Launch, stdio: Vec<OwnedFd>) -> io::Result<i32> {
        if stdio.len() != 3 {
            return Err(io::Error::other("too many open files; try fewer --jobs"));
        }
        let exec = Exec {
            words: &CStrings::new(launch.words.into_iter().map(OsString::into_vec))?,
            env: self.environment.with(launch.env)?,
            dir: &CString::new(launch.dir.into_vec())?,
            stdio: &stdio,
            limits: launch.limits,
        };
        exec.spawn()
    }

    /// Waits for the program's end, and ends all that it started. `None` means that it is time
    /// to quit.
    fn supervise(&mut self, mut job: Job) -> Option<Exit> {
        while job.status.is_none() {
            job.set_paused(MUST_PAUSE.load(Relaxed));
            match self.next_event() {
                Event::Signal => job.collect_ended(),
                Event::Request(..) => sys::send_signal(job.pid, libc::SIGKILL),
                Event::Quit => break,
            }
        }
        let status = job.status;
        sys::send_signal(-job.pid, libc::SIGKILL);
        end_descendants(|child| job.count(&child));
        Some(Exit { status: status?, usage: job.usage })
    }
}

/// A running program with all that it has started.
struct Job {
    /// The program's id, which is also that of its process group.
    pid: i32,
    /// Moved forward by each pause, so that pauses are no part of the wall time.
    started: Instant,
    paused_at: Option<Instant>,
    usage: Usage,
    status: Option<WaitStatus>,
}

impl Job {
    fn new(pid: i32, started: Instant) -> Self {
        Self { pid, started, paused_at: None, usage: Usage::default(), status: None }
    }

    fn set_paused(&mut self, must_pause: bool) {
        if must_pause == self.paused_at.is_some() {
            return;
        }
        match self.paused_at.take() {
            Some(paused_at) => self.started += paused_at.elapsed(),
            None => self.paused_at = Some(Instant::now()),
        }
        let signal = if must_pause { libc::SIGSTOP } else { libc::SIGCONT };
        sys::send_signal(-self.pid, signal);
        signal_descendants(signal);
    }

    fn collect_ended(&mut self) {
        while let Children::Ended(child) = sys::reap() {
            self.count(&child);
            if self.status.is_some() {
                return;
            }
        }
    }

    fn count(&mut self, child: &Reaped) {
        self.usage.cpu += child.cpu;
        self.usage.memory = self.usage.memory.max(child.memory);
        if child.pid == self.pid {
            self.status = Some(child.status);
            self.usage.wall = self.started.elapsed();
        }
    }
}

fn own_pid() -> i32 {
    std::process::id() as i32
}

fn signal_descendants(signal: c_int) {
    for pid in platform::descendants(own_pid()) {
        sys::send_signal(pid, signal);
    }
}

/// Ends and collects every process below this one.
fn end_descendants(mut on_collected: impl FnMut(Reaped)) {
    let started = Instant::now();
    loop {
        match sys::reap() {
            Children::Ended(child) => on_collected(child),
            Children::Running if started.elapsed() < PATIENCE => {
                signal_descendants(libc::SIGKILL);
                thread::sleep(Duration::from_micros(200));
            }
            Children::Running | Children::None => return,
        }
    }
}
