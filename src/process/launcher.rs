//! The judge's end of a keeper: one program at a time, with a scratch folder of its own.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Child;

use anyhow::{Context, Result};

use super::wire::{Frame, Hello, Request};
use super::{
    Cancel, Cancelled, Command, Finished, ResourceLimits, Run, interrupt, keeper, platform,
};

/// Serves run after run. The keeper's word ends a run, so nobody waits for the pipe to close.
pub(super) struct Pipe {
    pub reader: PipeReader,
    writer: PipeWriter,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer })
    }

    fn for_next_program(&self) -> io::Result<BorrowedFd<'_>> {
        // The last program may have made it non-blocking, as Node.js does.
        rustix::io::ioctl_fionbio(&self.writer, false)?;
        Ok(self.writer.as_fd())
    }
}

pub struct Launcher {
    process: Child,
    pub(super) socket: UnixStream,
    /// The parent of the programs.
    pub(super) keeper_pid: i32,
    pub(super) stdout: Pipe,
    pub(super) stderr: Pipe,
    pub(super) cancel: Cancel,
    home: PathBuf,
    scratch: PathBuf,
    is_down: bool,
}

/// A launcher that starts when first needed, and again if a program has killed its keeper.
pub struct LazyLauncher {
    cancel: Cancel,
    launcher: Option<Launcher>,
}

impl LazyLauncher {
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), launcher: None }
    }

    pub fn get(&mut self) -> Result<&mut Launcher> {
        let launcher = match self.launcher.take().filter(|launcher| !launcher.is_down) {
            Some(launcher) => Ok(launcher),
            None => Launcher::new(&self.cancel),
        };
        interrupt::halt_if_interrupted();
        Ok(self.launcher.insert(launcher?))
    }
}

impl Launcher {
    fn new(cancel: &Cancel) -> Result<Self> {
        let trouble = "cannot start a worker; try fewer --jobs";
        let (stdout, stderr) = (Pipe::new().context(trouble)?, Pipe::new().context(trouble)?);
        platform::enlarge_pipe(stdout.reader.as_fd());
        let (socket, keepers_end) = UnixStream::pair().context(trouble)?;
        let mut process = std::process::Command::new(platform::own_program()?)
            .arg0("judge")
            .arg(keeper::ARGUMENT)
            .stdin(OwnedFd::from(keepers_end))
            .stdout(interrupt::lifeline().context(trouble)?)
            // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()
            .context(trouble)?;
        let Hello { pid, home } = Frame::receive(&socket)
            .and_then(Hello::decode)
            .inspect_err(|_| drop(process.wait()))
            .context(
                "cannot make a scratch folder; set TMPDIR to a folder that you can write to",
            )?;
        let scratch = home.join(keeper::SCRATCH);
        Ok(Self {
            process,
            socket,
            keeper_pid: pid,
            stdout,
            stderr,
            cancel: cancel.clone(),
            home,
            scratch,
            is_down: false,
        })
    }

    /// The programs' working folder, emptied of whatever the last one left there.
    pub fn fresh_scratch(&self) -> Result<&Path> {
        if !fs::read_dir(&self.scratch).is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = keeper::remove_all(&self.scratch);
            let made = fs::create_dir(&self.scratch);
            interrupt::halt_if_interrupted();
            made.context("cannot empty the scratch folder")?;
        }
        Ok(&self.scratch)
    }

    /// A path outside the working folder, for a file that goes when the launcher does.
    pub fn private_path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    /// Starts a program whose stdout is read from the [`Run`].
    pub fn start(
        &mut self,
        command: &Command,
        stdin: BorrowedFd,
        bounds: ResourceLimits,
    ) -> Result<Run<'_>> {
        self.request(
            command,
            [stdin, self.stdout.for_next_program()?, self.stderr.for_next_program()?],
            &bounds,
        )?;
        Ok(Run::new(self, command, bounds))
    }

    /// Runs a program that reads nothing, or else `stdin`, to its end.
    pub fn run(
        &mut self,
        command: &Command,
        stdin: Option<&File>,
        bounds: ResourceLimits,
    ) -> Result<Finished> {
        match stdin {
            Some(stdin) => self.start(command, stdin.as_fd(), bounds)?.finish(),
            None => self.run(command, Some(&File::open("/dev/null")?), bounds),
        }
    }

    /// Runs a program that reads nothing, with its stderr as part of its stdout.
    pub fn run_merged(&mut self, command: &Command, bounds: ResourceLimits) -> Result<Finished> {
        let (nothing, output) = (File::open("/dev/null")?, self.stdout.for_next_program()?);
        self.request(command, [nothing.as_fd(), output, output], &bounds)?;
        Run::new(self, command, bounds).finish()
    }

    /// Runs a program on the given stdin, stdout and stderr.
    pub fn run_attached(
        &mut self,
        command: &Command,
        stdio: [BorrowedFd; 3],
        bounds: ResourceLimits,
    ) -> Result<Finished> {
        self.request(command, stdio, &bounds)?;
        Run::new(self, command, bounds).finish()
    }

    fn request(
        &self,
        command: &Command,
        stdio: [BorrowedFd; 3],
        bounds: &ResourceLimits,
    ) -> Result<()> {
        if self.cancel.is_set() {
            return Err(Cancelled.into());
        }
        let dir = command.dir.as_deref().unwrap_or(&self.scratch);
        let sent = Request::encode(command, dir, bounds).send(&self.socket, &stdio);
        interrupt::halt_if_interrupted();
        sent.context("the process that starts programs is gone")
    }

    pub(super) fn shut_down(&mut self) {
        self.is_down = true;
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
        interrupt::halt_if_interrupted();
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.shut_down();
    }
}
