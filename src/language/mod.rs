//! All that differs by language. Each has one file or folder, which implements `Support`.

mod bundling;
mod c;
mod compilation;
mod crash;
mod csharp;
mod custom;
pub mod folder;
mod go;
mod imports;
mod java;
mod javascript;
mod kotlin;
mod program;
mod project;
mod python;
mod reading;
mod registry;
pub mod rust;
pub mod scripts;
mod support;
pub mod template;
mod warnings;

pub use bundling::{BundleError, BundleRequest, Candidate, Part};
pub use crash::{Cause, Diagnosis};
pub use program::{build, find_signature, missing_tool};
pub use project::{Project, shared_dirs};
pub use python::is_python_2;
pub use registry::{PROXY_RESOLVERS, built_in, diagnose, support, without_runtime_frames};
