//! What the commands do. Each takes plain options and a [`Context`], prints nothing, and returns
//! what it found.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod check;
mod context;
mod debugger;
pub mod draft;
pub mod generate;
mod history;
pub mod import;
pub mod infer;
pub mod init;
mod last_verdict;
pub mod libtest;
pub mod list;
pub mod listen;
mod manifest;
pub mod new;
pub mod practice;
mod prepare;
pub mod run;
mod scores;
pub mod stress;
pub mod test;
mod users_command;
pub mod validate;
pub mod watch;

pub use context::Context;
