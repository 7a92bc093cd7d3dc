//! Times contenders in turn, and prints their medians against the first one's.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A slow contender stops after three rounds once it has taken so long.
const ENOUGH: Duration = Duration::from_secs(4);

/// Does its work once, and gives its peak memory in KB where that is known.
pub struct Contender<'a> {
    name: &'a str,
    work: Box<dyn FnMut() -> u64 + 'a>,
}

impl<'a> Contender<'a> {
    pub fn new(name: &'a str, work: impl FnMut() -> u64 + 'a) -> Self {
        Self { name, work: Box::new(work) }
    }

    pub fn command(name: &'a str, mut command: Command, exit_code: i32) -> Self {
        Self::new(name, move || run(&mut command, exit_code))
    }
}

/// Runs a command, which must end with `exit_code`, and gives the largest peak of its processes.
#[allow(unsafe_code, clippy::zombie_processes)]
pub fn run(command: &mut Command, exit_code: i32) -> u64 {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        usage
    };
    assert_eq!(status, exit_code << 8, "{command:?}");
    usage.ru_maxrss as u64
}

/// After one round to warm up, the contenders take turns, so that a noisy moment hits all alike.
pub fn compare(title: &str, rounds: usize, mut contenders: Vec<Contender>) {
    let mut samples = vec![(Vec::new(), 0); contenders.len()];
    for round in 0..=rounds {
        for (contender, (times, peak)) in contenders.iter_mut().zip(&mut samples) {
            if times.len() < 3 || times.iter().sum::<Duration>() < ENOUGH {
                let started = Instant::now();
                *peak = (contender.work)().max(*peak);
                times.extend((round > 0).then(|| started.elapsed()));
            }
        }
    }
    println!("{title}");
    let mut first = None;
    for (contender, (mut times, peak)) in contenders.iter().zip(samples) {
        times.sort();
        let median = times[times.len() / 2].as_secs_f64() * 1000.0;
        let ratio = median / *first.get_or_insert(median);
        let memory =
            if peak > 0 { format!("{:8.1} MB", peak as f64 / 1024.0) } else { String::new() };
        println!("  {:16} {median:9.1} ms {ratio:8.2}× {memory}", contender.name);
    }
}
