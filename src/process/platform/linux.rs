//! Linux: adopts orphans, spawns without copying memory, and watches programs through `/proc`.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{self, Signal};

use super::Sample;

/// Too small for a core file, and the one value that also keeps a system crash handler away.
pub const NO_CORE_DUMP: u64 = 1;

/// This program, even if a rebuild has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes this process the parent of every descendant that loses its own.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Touching one page of code makes up to megabytes around it resident, but never across the edge
/// of a mapping. So this cuts the mappings of code into stripes, by a flag that has no other effect.
pub fn keep_code_out_of_memory() {
    const STRIPE: usize = 32 << 10;
    for line in
        read("/proc/self/maps").lines().filter(|line| line.contains('/') && !line.contains(" rw"))
    {
        let mut ends = line.split(['-', ' ']).map(|address| usize::from_str_radix(address, 16));
        let (Some(Ok(start)), Some(Ok(end))) = (ends.next(), ends.next()) else { continue };
        for stripe in (start..end).step_by(2 * STRIPE) {
            // SAFETY: the range is mapped, and the advice only concerns core dumps.
            unsafe {
                libc::madvise(stripe as *mut c_void, STRIPE.min(end - stripe), libc::MADV_DONTDUMP)
            };
        }
    }
}

/// A larger pipe means fewer switches between writer and reader. The system may refuse.
pub fn enlarge_pipe(pipe: BorrowedFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// Runs `child` in a new process that shares our memory until it execs or returns.
pub fn spawn(mut child: &dyn Fn()) -> io::Result<i32> {
    extern "C" fn start(child: *mut c_void) -> c_int {
        let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
        // SAFETY: this is the pointer that `spawn` passed, and `spawn` is suspended meanwhile.
        unsafe { (*child.cast::<&dyn Fn()>())() };
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends us until the child has done with `stack` and `child`.
    match unsafe {
        libc::clone(start, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut child).cast())
    } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(pid),
    }
}

/// Every process below `root`, whatever its group or session.
pub fn descendants(root: i32) -> Vec<i32> {
    let listed = Path::new("/proc/thread-self/children").exists();
    let children = if listed { listed_children } else { scanned_children };
    let mut found = children(root);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found
}

fn listed_children(parent: i32) -> Vec<i32> {
    let lists: Vec<_> =
        entries(format!("/proc/{parent}/task")).map(|task| read(task.join("children"))).collect();
    lists.iter().flat_map(|list| list.split(' ')).filter_map(|pid| pid.parse().ok()).collect()
}

/// For kernels built without the `children` file.
fn scanned_children(parent: i32) -> Vec<i32> {
    let pids = entries("/proc").filter_map(|dir| dir.file_name()?.to_str()?.parse().ok());
    pids.filter(|pid| {
        stat_fields(&read(format!("/proc/{pid}/stat"))).nth(1) == Some(&parent.to_string())
    })
    .collect()
}

/// Measures everything below `keeper`. Memory is exact where that decides whether it is over `limit`.
pub fn sample(keeper: i32, limit: u64) -> Sample {
    let pids = descendants(keeper);
    let mut sample = Sample::default();
    let mut largest = 0;
    for pid in &pids {
        // User and system time, its own and that of the children it has waited for.
        let stat = read(format!("/proc/{pid}/stat"));
        let ticks: u64 =
            stat_fields(&stat).skip(11).take(4).filter_map(|field| field.parse::<u64>().ok()).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        let status = read(format!("/proc/{pid}/status"));
        let resident = size_in(&status, "VmRSS:");
        sample.memory += resident;
        sample.stack = sample.stack.max(size_in(&status, "VmStk:"));
        largest = largest.max(resident);
    }
    if pids.len() > 1 {
        // Pages that a fork left shared must count once, and finding them is slow.
        let share = |pid| size_in(&read(format!("/proc/{pid}/smaps_rollup")), "Pss:");
        let together = if sample.memory > limit { pids.iter().map(share).sum() } else { 0 };
        sample.memory = largest.max(together);
    }
    sample
}

/// Whether a thread below `keeper` is running, or waits only for a processor or the disk.
pub fn is_busy(keeper: i32) -> bool {
    let mut threads =
        descendants(keeper).into_iter().flat_map(|pid| entries(format!("/proc/{pid}/task")));
    threads.any(|thread| matches!(stat_fields(&read(thread.join("stat"))).next(), Some("R" | "D")))
}

fn entries(dir: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A process may end at any moment, and then its files are as good as empty.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The fields after the program's name, which may itself hold spaces and brackets.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

fn size_in(table: &str, label: &str) -> u64 {
    let row = table.lines().find_map(|line| line.strip_prefix(label));
    row.and_then(|row| row.split_whitespace().next()?.parse::<u64>().ok()).unwrap_or(0) * 1024
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_find_a_child() {
        let mut child =
            std::process::Command::new("cat").stdin(std::process::Stdio::piped()).spawn().unwrap();
        let (parent, pid) = (std::process::id() as i32, child.id() as i32);
        assert!(listed_children(parent).contains(&pid));
        assert!(scanned_children(parent).contains(&pid));
        child.wait().unwrap();
    }
}
