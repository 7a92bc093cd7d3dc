//! Draws the README's picture from the judge's real output: `cargo run --example screenshot`.

use std::process::Command;

use anstyle_svg::{Term, WIN10_CONSOLE};

fn main() -> std::io::Result<()> {
    let root = env!("CARGO_MANIFEST_DIR");
    let args = ["test", "knightl", "knightl/four_moves"];
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--"])
        .args(args)
        .arg("--color=always")
        .env("COLUMNS", "80")
        .current_dir(root)
        .output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let screen = format!("$ judge {}\n{}", args.join(" "), String::from_utf8_lossy(&output.stdout));
    let picture = Term::new().palette(WIN10_CONSOLE).render_svg(&screen);
    std::fs::write(format!("{root}/docs/failure.svg"), picture)
}
