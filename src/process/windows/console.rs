//! Ends the judge tidily on Ctrl-C, on Ctrl-Break, and when its console is closed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{
    HANDLE_FLAG_INHERIT, STATUS_CONTROL_C_EXIT, SetHandleInformation,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

use super::home;
use super::job::Job;
use super::process::Process;
use super::sys::checked;
use crate::process::stopping;

/// Holds a program also in the moment between its creation and its joining a job of its own.
static JUDGES_JOB: OnceLock<Job> = OnceLock::new();

/// Must come before the first launcher.
pub fn clean_up_on_signals() -> io::Result<()> {
    let job = Job::for_judge()?;
    JUDGES_JOB.get_or_init(|| job).add(&Process::open(std::process::id())?)?;
    keep_streams_from_children();
    // Programs inherit it, and one that lacks a DLL then fails instead of waiting in a dialog.
    // SAFETY: it takes no pointers.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    stopping::end_judge_with(end_judge);
    // SAFETY: the handler is a plain function, which any thread may run.
    checked(unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) })
}

/// A child would hold them open unasked, and keep whoever reads the judge's output waiting.
fn keep_streams_from_children() {
    let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
    for stream in [stdin.as_raw_handle(), stdout.as_raw_handle(), stderr.as_raw_handle()] {
        // SAFETY: the system checks the handle.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// Runs in a thread of its own. A closed console ends the judge as soon as it returns.
extern "system" fn on_console_event(_event: u32) -> i32 {
    stopping::interrupt(STATUS_CONTROL_C_EXIT);
    loop {
        std::thread::park();
    }
}

fn end_judge(exit_code: i32) {
    if let Some(job) = JUDGES_JOB.get() {
        job.end_processes();
    }
    home::remove_those_of(|owner| owner == std::process::id());
    std::process::exit(exit_code);
}

/// Leaves Ctrl-C to the program that the judge has given the console to.
pub fn ignore_interrupts() {
    extern "system" fn ignore(_event: u32) -> i32 {
        1
    }
    // SAFETY: the handler is a plain function, which any thread may run.
    unsafe { SetConsoleCtrlHandler(Some(ignore), 1) };
}
