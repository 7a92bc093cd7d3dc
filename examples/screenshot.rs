//! Draws the README's picture from the judge's real output: `cargo run --example screenshot`.

use std::process::Command;

fn main() -> std::io::Result<()> {
    let root = env!("CARGO_MANIFEST_DIR");
    let args = ["test", "knightl", "knightl/four_moves"];
    let mut judge = Command::new(env!("CARGO"));
    judge.args(["run", "--quiet", "--release", "--"]).args(args).arg("--color=always");
    let output = judge.env("COLUMNS", "80").current_dir(root).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let screen = format!("$ judge {}\n{}", args.join(" "), String::from_utf8_lossy(&output.stdout));
    let picture = anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE).render_svg(&screen);
    std::fs::write(format!("{root}/docs/failure.svg"), picture)
}
