//! The judge's own signals. It ends only after its keepers have cleaned up, and on Ctrl-Z the
//! programs pause with it.

use std::ffi::c_int;
use std::io::{self, PipeReader};
use std::os::fd::IntoRawFd;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

use super::sys;

/// A closed stdout ends the judge in the same quiet way as the others.
pub const ENDING_SIGNALS: [c_int; 5] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE];

static LIFELINE: OnceLock<PipeReader> = OnceLock::new();
static LIFELINE_WRITER: AtomicI32 = AtomicI32::new(-1);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// How many [`Uninterrupted`] values live.
static HOLDS: AtomicUsize = AtomicUsize::new(0);
/// The signal that waits for them, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// The keepers' process ids, with 0 for a free place. A signal handler cannot take a lock.
static KEEPERS: [AtomicI32; 1024] = [const { AtomicI32::new(0) }; 1024];

/// Must come before the first launcher.
pub fn clean_up_on_signals() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    LIFELINE.get_or_init(|| reader);
    LIFELINE_WRITER.store(writer.into_raw_fd(), SeqCst);
    sys::on_signals(&ENDING_SIGNALS, on_ending_signal);
    sys::on_signals(&[libc::SIGTSTP], on_suspend);
    Ok(())
}

extern "C" fn on_ending_signal(signal: c_int) {
    PENDING.store(signal, SeqCst);
    if HOLDS.load(SeqCst) == 0 {
        IS_ENDING.store(true, SeqCst);
        sys::poke(LIFELINE_WRITER.load(SeqCst));
        sys::die_after_children(signal);
    }
}

extern "C" fn on_suspend(_: c_int) {
    signal_keepers(libc::SIGTSTP);
    sys::suspend_self();
    signal_keepers(libc::SIGCONT);
}

fn signal_keepers(signal: c_int) {
    for keeper in &KEEPERS {
        sys::send_signal(keeper.load(SeqCst), signal);
    }
}

/// Makes the keeper pause with the judge, until [`forget_keeper`].
pub fn remember_keeper(pid: i32) {
    replace_keeper(0, pid);
}

pub fn forget_keeper(pid: i32) {
    replace_keeper(pid, 0);
}

fn replace_keeper(old: i32, new: i32) {
    for place in &KEEPERS {
        if place.compare_exchange(old, new, SeqCst, SeqCst).is_ok() {
            return;
        }
    }
}

/// A pipe that becomes readable when the judge is interrupted or dead.
pub fn lifeline() -> io::Result<PipeReader> {
    LIFELINE.get().ok_or_else(|| io::Error::other("signals are not set up"))?.try_clone()
}

/// Never returns once the judge is on its way out: what fails then must not be reported.
pub fn halt_if_interrupted() {
    while IS_ENDING.load(SeqCst) {
        std::thread::park();
    }
}

/// Holds interrupts back for as long as it lives, so that work on the user's files ends tidily.
pub struct Uninterrupted(());

impl Uninterrupted {
    pub fn begin() -> Self {
        HOLDS.fetch_add(1, SeqCst);
        halt_if_interrupted();
        Self(())
    }

    /// Whether an interrupt is waiting, and the work should be given up.
    pub fn is_pending(&self) -> bool {
        PENDING.load(SeqCst) != 0
    }
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        let was_last = HOLDS.fetch_sub(1, SeqCst) == 1;
        if was_last && self.is_pending() {
            on_ending_signal(PENDING.load(SeqCst));
        }
    }
}
