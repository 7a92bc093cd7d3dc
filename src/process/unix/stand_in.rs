//! For a program that insists on starting its partner itself. It starts a stand-in, which hands
//! its stdin and stdout to the judge. The real partner then runs on those, watched like any other.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::stdio;

use super::messages;
use super::pipes::{Readiness, wait_for};

const ARGUMENT: &str = "--stand-in";
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(20);

pub struct StandIn {
    listener: UnixListener,
    address: PathBuf,
}

/// The other program sees neither their end nor that of the stand-in until these are dropped.
pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    _connection: UnixStream,
}

impl StandIn {
    /// `address` is a private path, at which the two meet.
    pub fn new(address: PathBuf) -> Result<Self> {
        let _ = fs::remove_file(&address);
        let listener = UnixListener::bind(&address)
            .context("cannot make a socket; set TMPDIR to a folder with a short path")?;
        Ok(Self { listener, address })
    }

    /// The command that starts it.
    pub fn words(&self) -> Result<[OsString; 3]> {
        Ok([env::current_exe()?.into(), ARGUMENT.into(), self.address.clone().into()])
    }

    /// Waits until it has been started. `None` means that `is_too_late` came true first.
    pub fn streams(&self, is_too_late: impl Fn() -> bool) -> Result<Option<Streams>> {
        while wait_for([Readiness::Readable(self.listener.as_fd())], TIME_BETWEEN_LOOKS) != [true] {
            if is_too_late() {
                return Ok(None);
            }
        }
        let (connection, _) = self.listener.accept()?;
        // It may have been killed already.
        let Ok(((), fds)) = messages::receive(&connection) else { return Ok(None) };
        let Ok([stdin, stdout]) = <[_; 2]>::try_from(fds) else { return Ok(None) };
        Ok(Some(Streams { stdin: stdin.into(), stdout: stdout.into(), _connection: connection }))
    }
}

/// Gives an exit code if this process was started as a stand-in, after it has served as one.
pub fn serve_if_asked() -> Option<ExitCode> {
    if env::args_os().nth(1)? != ARGUMENT {
        return None;
    }
    let address = env::args_os().nth(2)?;
    Some(if stand_in(address.as_ref()).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn stand_in(address: &Path) -> io::Result<()> {
    let mut connection = UnixStream::connect(address)?;
    messages::send(&connection, &(), &[stdio::stdin(), stdio::stdout()])?;
    connection.read_to_end(&mut Vec::new()).map(drop)
}
