//! Makes every solution and case of this workspace a test, by handing over to `judge libtest`.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let judge = option_env!("CARGO_BIN_EXE_judge")
        .map(Into::into)
        .or_else(|| std::env::var_os("JUDGE"))
        .unwrap_or_else(|| "judge".into());
    let status = Command::new(&judge)
        .arg("libtest")
        .args(std::env::args_os().skip(1))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    match status {
        Ok(status) => ExitCode::from(status.code().unwrap_or(101) as u8),
        Err(error) => {
            eprintln!("cannot run {}: {error}", judge.to_string_lossy());
            eprintln!(
                "install it with `cargo install --path .` in its repository, or set JUDGE to its path"
            );
            ExitCode::FAILURE
        }
    }
}
