//! The small problem's checker, for boards of up to 1000 × 1000.

#[allow(dead_code, reason = "its own main is for the small boards")]
#[path = "../knights-tour/checker.rs"]
mod tour;

fn main() -> std::process::ExitCode {
    tour::run(1000)
}
