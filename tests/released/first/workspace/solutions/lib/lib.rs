//! `cplib`: your own shared code. `judge bundle` puts only what a solution reaches into its file.

mod input;

pub use input::Input;
