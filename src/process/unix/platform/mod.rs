//! What differs between systems. Both files offer the same items.
//!
//! `--cfg judge_portable` selects the portable one on Linux too, so that it is checked there.

#[cfg_attr(all(target_os = "linux", not(judge_portable)), path = "linux.rs")]
#[cfg_attr(any(not(target_os = "linux"), judge_portable), path = "portable.rs")]
mod system;

pub use system::*;

/// `ru_maxrss` counts bytes on Apple's systems and kilobytes elsewhere.
pub const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
