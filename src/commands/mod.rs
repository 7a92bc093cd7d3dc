//! What the commands do. A job takes plain options, prints nothing, and returns what it found.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod check;
pub mod compile_failure;
mod debugger;
pub mod generate;
pub mod infer;
pub mod init;
pub mod inputs;
pub mod libtest;
pub mod list;
pub mod listen;
pub mod manifest;
pub mod new;
pub mod open;
pub mod practice;
mod prepare;
mod reference;
pub mod run;
mod scores;
pub mod stress;
pub mod test;
mod users_command;
pub mod validate;
pub mod watch;

/// Takes a few words on what is being done.
pub type OnProgress<'a> = &'a (dyn Fn(String) + Sync);
