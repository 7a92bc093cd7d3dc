//! The compile cache, and running a compiler. It knows no language by name.

mod builder;
mod cache;
mod dependencies;
pub mod depinfo;
mod error;
mod placeholders;
mod program;
mod step;
mod tools;

pub use builder::Builder;
pub use cache::digest;
pub use dependencies::{Dependencies, stamp};
pub use error::{BuildError, BuildResult};
pub use placeholders::Placeholders;
pub use program::{Profile, Program, Style};
pub use step::BuildStep;
pub use tools::{Proxy, ProxyResolver, Tool};
