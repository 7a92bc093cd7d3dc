//! Makes every solution and case of this workspace a test, by handing over to `judge libtest`.

use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Without both folders the judge would fail, or take a workspace further up.
    if !root.join("solutions").is_dir() || !root.join("cases").is_dir() {
        eprintln!("there is nothing to judge without both solutions/ and cases/");
        return Ok(ExitCode::SUCCESS);
    }
    let status = Command::new(env!("CARGO_BIN_EXE_judge"))
        .arg("libtest")
        .args(std::env::args_os().skip(1))
        .current_dir(root)
        .status()?;
    Ok(ExitCode::from(status.code().unwrap_or(101) as u8))
}
