//! The judge's own signals. It ends only after its keepers have cleaned up, and on Ctrl-Z the
//! programs pause with it.

use std::ffi::c_int;
use std::io::{self, PipeReader};
use std::os::fd::IntoRawFd;
use std::sync::OnceLock;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

use super::sys;
use crate::process::stopping;

/// A closed stdout ends the judge in the same quiet way as the others.
pub const ENDING_SIGNALS: [c_int; 5] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE];

static LIFELINE: OnceLock<PipeReader> = OnceLock::new();
static LIFELINE_WRITER: AtomicI32 = AtomicI32::new(-1);

/// The keepers' process ids, with 0 for a free place. A signal handler cannot take a lock.
static KEEPERS: [AtomicI32; 1024] = [const { AtomicI32::new(0) }; 1024];

/// Must come before the first launcher.
pub fn clean_up_on_signals() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    LIFELINE.get_or_init(|| reader);
    LIFELINE_WRITER.store(writer.into_raw_fd(), SeqCst);
    stopping::end_judge_with(end_judge);
    sys::on_signals(&ENDING_SIGNALS, on_ending_signal);
    sys::on_signals(&[libc::SIGTSTP], on_suspend);
    Ok(())
}

extern "C" fn on_ending_signal(signal: c_int) {
    stopping::interrupt(signal);
}

fn end_judge(signal: c_int) {
    sys::poke(LIFELINE_WRITER.load(SeqCst));
    sys::die_after_children(signal);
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
