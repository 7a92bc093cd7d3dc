//! What the commands do. A job takes plain options and prints nothing.

pub mod bench;
pub mod bundle;
pub mod import;
pub mod practice;
pub mod stress;
pub mod watch;
