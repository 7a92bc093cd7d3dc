//! Starts one program at a time, each in a job of its own.

use std::cell::RefCell;
use std::fs::{self, File};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, io};

use anyhow::{Context, Result};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job::Job;
use super::pipes::{OutputPipe, Readiness};
use super::process::Process;
use super::sys::is_on_disk;
use super::watch::Watch;
use super::{crash, home};
use crate::in_use::when_free;
use crate::model::Usage;
use crate::process::command::is_essential;
use crate::process::monitor::{Sample, TimedSleep};
use crate::process::outcome::Ending;
use crate::process::{Command, Input, Output, ResourceLimits, STDOUT_PATH, halt_if_interrupted};

/// The job's own CPU limit is checked only now and then, and is a backstop.
const CPU_MARGIN: Duration = Duration::from_secs(2);

pub struct Host {
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
    pub home: PathBuf,
    pub scratch: PathBuf,
    running: Option<Running>,
    /// Why the last program could not be started.
    start_error: String,
}

struct Running {
    job: Job,
    process: Process,
    started: Instant,
    watch: RefCell<Watch>,
    stdout: Stdout,
    largest_file: u64,
}

/// Where a running program's stdout goes.
enum Stdout {
    Pipe,
    File(File),
    Judges,
}

impl Host {
    pub fn open() -> Result<Self> {
        let home = home::make()
            .context("cannot make a scratch folder; set TMP to a folder that you can write to")?;
        Ok(Self {
            stdout: OutputPipe::default(),
            stderr: OutputPipe::default(),
            scratch: home::scratch_in(&home),
            home,
            running: None,
            start_error: String::new(),
        })
    }

    /// There is no process between the judge and its programs that one of them could kill.
    pub fn is_closed(&self) -> bool {
        false
    }

    pub fn start(
        &mut self,
        command: &Command,
        input: Input,
        output: Output,
        limits: &ResourceLimits,
    ) -> Result<()> {
        let mut program = self.prepare(command);
        (self.stdout, self.stderr) = Default::default();
        if self.named_stdout().exists() {
            when_free(|| fs::remove_file(self.named_stdout()))?;
        }
        self.connect(&mut program, input, output).context("cannot make a program's streams")?;
        match Running::start(program, output, limits) {
            Ok(running) => self.running = Some(running),
            Err(error) => self.start_error = error.to_string(),
        }
        Ok(())
    }

    pub fn stop(&mut self) {
        if let Some(running) = &self.running {
            running.job.terminate(crash::KILLED);
        }
    }

    pub fn end_event(&self) -> Readiness<'_> {
        self.running.as_ref().map_or(Readiness::Now, |it| Readiness::Signalled(it.process.handle()))
    }

    pub fn receive_end(&mut self) -> Ending {
        let Some(mut running) = self.running.take() else {
            return Ending::Failed(self.start_error.clone());
        };
        let wall = running.started.elapsed();
        running.job.terminate(crash::KILLED);
        running.job.end_processes();
        halt_if_interrupted();
        let watch = running.watch.get_mut();
        let memory = running.process.memory().peak.max(watch.peak());
        let usage = Usage { cpu: watch.cpu(&running.job), wall, memory };
        match self.pass_on_named_stdout(&mut running).and_then(|()| running.process.exit_code()) {
            Ok(_) if self.has_too_large_a_file(&running) => {
                Ending::Exited(crash::status(crash::FILE_TOO_LARGE), usage)
            }
            Ok(code) => Ending::Exited(crash::status(code), usage),
            Err(error) => Ending::Failed(error.to_string()),
        }
    }

    pub fn sample(&self, _limits: &ResourceLimits) -> Sample {
        let Some(running) = &self.running else { return Sample::default() };
        if self.has_too_large_a_file(running) {
            running.job.terminate(crash::FILE_TOO_LARGE);
        }
        running.watch.borrow_mut().sample(&running.job)
    }

    /// Most runtimes sleep by waiting for a timer, which looks like any other wait.
    pub fn timed_sleep(&self) -> Option<TimedSleep> {
        None
    }

    /// Windows does not count it. Without a figure, a dialogue with pauses could go on for ever.
    pub fn time_queued(&self, _cpu: Duration) -> Option<Duration> {
        Some(Duration::ZERO)
    }

    fn prepare(&self, command: &Command) -> std::process::Command {
        let mut program = std::process::Command::new(&command.program);
        program.args(&command.args).current_dir(command.dir.as_ref().unwrap_or(&self.scratch));
        if command.is_isolated {
            program.env_clear().envs(env::vars_os().filter(|(name, _)| is_essential(name)));
        }
        program.env("TMP", &self.home).env("TEMP", &self.home);
        for (name, value) in &command.env {
            program.env(
                name,
                if value == STDOUT_PATH { self.named_stdout().into() } else { value.clone() },
            );
        }
        program
    }

    /// No path leads to a program's stdout, so this file stands in, and follows at the end.
    fn named_stdout(&self) -> PathBuf {
        self.home.join("named-stdout")
    }

    fn pass_on_named_stdout(&mut self, running: &mut Running) -> io::Result<()> {
        let Ok(mut named) = File::open(self.named_stdout()) else { return Ok(()) };
        match &mut running.stdout {
            Stdout::Pipe => self.stdout.continue_with(named),
            Stdout::File(file) => drop(io::copy(&mut named, file)?),
            Stdout::Judges => drop(io::copy(&mut named, &mut io::stdout())?),
        }
        Ok(())
    }

    fn connect(
        &mut self,
        program: &mut std::process::Command,
        input: Input,
        output: Output,
    ) -> io::Result<()> {
        program.stdin(match input {
            Input::Nothing => Stdio::null(),
            Input::File(file) => file.try_clone()?.into(),
            Input::Inherited => Stdio::inherit(),
        });
        let stdout = match output {
            Output::Captured | Output::Merged => self.stdout.for_next_program()?,
            Output::File(file) | Output::Redirected(file) => file.try_clone()?,
            Output::Inherited => return Ok(()),
        };
        program.stderr(match output {
            Output::Captured | Output::File(_) => self.stderr.for_next_program()?.into(),
            Output::Merged => stdout.try_clone()?.into(),
            Output::Redirected(_) | Output::Inherited => Stdio::inherit(),
        });
        program.stdout(stdout);
        Ok(())
    }

    /// Windows has no limit on a file's size, so the judge has to look.
    fn has_too_large_a_file(&self, running: &Running) -> bool {
        let output = match &running.stdout {
            // A look at a pipe would wait for the program's write to it.
            Stdout::File(file) if is_on_disk(file) => file.metadata().map_or(0, |it| it.len()),
            _ => 0,
        };
        let sizes = [&self.scratch, &self.named_stdout()].map(|path| home::largest_file_in(path));
        sizes.into_iter().chain([output]).any(|size| size > running.largest_file)
    }
}

impl Running {
    fn start(
        mut program: std::process::Command,
        output: Output,
        limits: &ResourceLimits,
    ) -> io::Result<Self> {
        let stdout = match output {
            Output::Captured | Output::Merged => Stdout::Pipe,
            Output::File(file) | Output::Redirected(file) => Stdout::File(file.try_clone()?),
            Output::Inherited => Stdout::Judges,
        };
        let job = Job::for_program(limits.cpu.saturating_add(CPU_MARGIN))?;
        // In a group of its own it is deaf to Ctrl-C, which the judge alone answers.
        program.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let process = Process::from(program.spawn()?);
        let started = Instant::now();
        job.add(&process)
            .and_then(|()| process.resume())
            .inspect_err(|_| process.terminate(crash::KILLED))?;
        let watch = RefCell::new(Watch::new());
        Ok(Self { job, process, started, watch, stdout, largest_file: limits.file_size })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = home::remove(&self.home);
    }
}
