//! A temporary workspace with made-up problems.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::measure::Contender;

/// A solution that prints its input, in the same blocks as `cat`.
pub const COPY: &str = "use std::io::{Read, Write};
use std::os::fd::FromRawFd;
fn main() {
    let mut input = unsafe { std::fs::File::from_raw_fd(0) };
    let mut output = unsafe { std::fs::File::from_raw_fd(1) };
    let mut block = vec![0; 128 << 10];
    while let length @ 1.. = input.read(&mut block).unwrap() {
        output.write_all(&block[..length]).unwrap();
    }
}";

pub struct Workspace(TempDir);

impl Workspace {
    /// Its problem `p` is solved by `source`.
    pub fn new(source: &str) -> Self {
        let workspace = Self::empty();
        workspace.write("solutions/p.rs", source);
        workspace
    }

    pub fn empty() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("judge.toml", "[defaults]\ntime_limit = 60\n");
        fs::create_dir(workspace.path("cases")).unwrap();
        workspace
    }

    pub fn with_tiny_cases(count: usize) -> Self {
        let workspace = Self::new(COPY);
        for case in 0..count {
            workspace.write_echo_case(&format!("p/{case}"), &format!("{case} 7\n"));
        }
        workspace
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: &str) {
        self.write_items(relative, 1, |file, _| file.write_all(content.as_bytes()));
    }

    /// Writes a case, named like `p/1`, whose answer is its input.
    pub fn write_echo_case(&self, name: &str, text: &str) {
        self.write(&format!("cases/{name}.in"), text);
        self.write(&format!("cases/{name}.out"), text);
    }

    /// Streams, because a program started from here would inherit this process's peak memory.
    pub fn write_items(
        &self,
        relative: &str,
        count: u64,
        item: impl Fn(&mut BufWriter<File>, u64) -> io::Result<()>,
    ) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        let mut file =
            BufWriter::with_capacity(1 << 18, File::create(self.path(relative)).unwrap());
        for index in 0..count {
            item(&mut file, index).unwrap();
        }
        let file = file.into_inner().unwrap();
        // Otherwise the disk would be busy with it during the measurement.
        if count > 1 {
            file.sync_all().unwrap();
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shlex::split(args).unwrap())
            .current_dir(self.path(""))
            .env("XDG_CACHE_HOME", self.path("cache"));
        // Cargo sets this for us, and it would slow every start of a dynamic program.
        command.env_remove("LD_LIBRARY_PATH").env_remove("JUDGE_CACHE_DIR");
        command
    }

    pub fn judge(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_judge"), args)
    }

    pub fn judged<'a>(&self, name: &'a str, args: &str, exit_code: i32) -> Contender<'a> {
        Contender::command(name, self.judge(args), exit_code)
    }

    /// Builds `p` ahead of a measurement, so that the compiler's memory does not count.
    pub fn build(&self) {
        self.judge("run p").output().unwrap();
    }

    /// The very binary that the judge runs for `p`, which must be the only solution built so far.
    pub fn binary(&self) -> PathBuf {
        self.build();
        let mut files = walkdir::WalkDir::new(self.path("cache")).into_iter().flatten();
        files.find(|file| file.file_name() == "main").unwrap().into_path()
    }
}

/// The same well-mixed number for the same index, below a billion.
pub fn scatter(index: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&index.to_le_bytes()) % 1_000_000_000
}
