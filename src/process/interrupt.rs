//! Ends the judge on a signal only after its keepers have cleaned up.

use std::ffi::c_int;
use std::io::{self, PipeReader};
use std::os::fd::IntoRawFd;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use super::sys;

static LIFELINE: OnceLock<PipeReader> = OnceLock::new();
static LIFELINE_WRITER: AtomicI32 = AtomicI32::new(-1);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While an [`Uninterrupted`] lives: 0, or the signal that has come. Otherwise negative.
static HELD_BACK: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_signal(signal: c_int) {
    if HELD_BACK
        .fetch_update(Ordering::SeqCst, Ordering::SeqCst, |held| (held >= 0).then_some(signal))
        .is_ok()
    {
        return;
    }
    INTERRUPTED.store(true, Ordering::SeqCst);
    sys::poke(LIFELINE_WRITER.load(Ordering::Relaxed));
    sys::die_after_children(signal);
}

/// Must come before the first launcher. A closed stdout ends the judge the same quiet way.
pub fn clean_up_on_signals() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    LIFELINE.get_or_init(|| reader);
    LIFELINE_WRITER.store(writer.into_raw_fd(), Ordering::Relaxed);
    sys::on_signals(
        &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE],
        on_signal,
    );
    Ok(())
}

/// A pipe that becomes readable when the judge is interrupted or dead.
pub fn lifeline() -> io::Result<PipeReader> {
    LIFELINE.get().ok_or_else(|| io::Error::other("signals are not set up"))?.try_clone()
}

/// Never returns once the judge is on its way out: what fails then must not be reported.
pub fn halt_if_interrupted() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// Holds signals back for as long as it lives, so that work on the user's files can end tidily.
pub struct Uninterrupted(());

impl Uninterrupted {
    pub fn begin() -> Self {
        HELD_BACK.store(0, Ordering::SeqCst);
        Self(())
    }

    /// Whether a signal is waiting, and the work should be given up.
    pub fn is_pending(&self) -> bool {
        HELD_BACK.load(Ordering::SeqCst) > 0
    }
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        if let signal @ 1.. = HELD_BACK.swap(-1, Ordering::SeqCst) {
            on_signal(signal);
        }
    }
}
