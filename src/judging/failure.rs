//! Why a program did not end well, in words.

use super::Ruling;
use crate::files;
use crate::model::Verdict;
use crate::model::units::{show_duration, show_size};
use crate::process::{Exceeded, Finished, ResourceLimits, Status};
use crate::text::escape;

/// What runtimes print when their stack, or their heap, is full.
const STACK_OVERFLOWS: [&str; 7] = [
    "has overflowed its stack",
    "StackOverflowError",
    "StackOverflowException",
    "Maximum call stack size exceeded",
    "goroutine stack exceeds",
    "AddressSanitizer: stack-overflow",
    "RecursionError: maximum recursion depth",
];
const OUT_OF_MEMORY: [&str; 6] = [
    "memory allocation of ",
    "std::bad_alloc",
    "OutOfMemoryError",
    "\nMemoryError",
    "heap out of memory",
    "runtime: out of memory",
];

const DEEP_RECURSION: &str = "look for recursion that never ends, or a huge local array";

/// `None` if the program ended by itself with code 0, within its limits.
pub fn failure_of(finished: &Finished, bounds: &ResourceLimits) -> Option<Ruling> {
    if finished.succeeded() {
        return None;
    }
    let Finished { usage, status, .. } = finished;
    let stderr = String::from_utf8_lossy(&finished.stderr.bytes);
    let says = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    let stack_is_full = finished.stack > bounds.stack / 2 || says(&STACK_OVERFLOWS);
    let memory_limit = show_size(bounds.memory);
    Some(match finished.exceeded {
        Some(Exceeded::Cpu) => Ruling::new(
            Verdict::Tle,
            format!("busy past the CPU time limit of {}", show_duration(bounds.cpu)),
        ),
        Some(Exceeded::Wall) => {
            let (wall, cpu) =
                (show_duration(bounds.wall.unwrap_or(usage.wall)), show_duration(usage.cpu));
            Ruling::new(
                Verdict::Tle,
                format!("idle past the wall time limit of {wall}, with {cpu} of CPU time used"),
            )
        }
        // A stack that fills the limit faults in the same instant, and may be too quick to be seen.
        Some(Exceeded::Memory) if stack_is_full || *status == Status::Signal(libc::SIGSEGV) => {
            Ruling::new(
                Verdict::Mle,
                format!("stack overflow: the stack grew to the memory limit of {memory_limit}"),
            )
            .hint(DEEP_RECURSION)
        }
        Some(Exceeded::Memory) => {
            Ruling::new(Verdict::Mle, format!("over the memory limit of {memory_limit}"))
        }
        Some(Exceeded::Output) if *status == Status::Signal(libc::SIGXFSZ) => Ruling::new(
            Verdict::Ole,
            format!("it wrote a file of more than {}", show_size(bounds.file_size)),
        ),
        Some(Exceeded::Output) => Ruling::new(
            Verdict::Ole,
            format!("over the output limit of {}", show_size(bounds.output)),
        ),
        None => {
            let headline = crash_headline(&finished.stderr.bytes);
            let is_stack_overflow = says(&STACK_OVERFLOWS)
                || (stack_is_full && *status == Status::Signal(libc::SIGSEGV));
            match headline {
                Some(headline) if is_stack_overflow => {
                    Ruling::new(Verdict::Re, format!("stack overflow: {headline}"))
                        .hint(DEEP_RECURSION)
                }
                None if is_stack_overflow => {
                    Ruling::new(Verdict::Re, "stack overflow").hint(DEEP_RECURSION)
                }
                _ if says(&OUT_OF_MEMORY) => Ruling::new(
                    Verdict::Mle,
                    format!("it ran out of memory; the limit is {memory_limit}"),
                ),
                Some(headline) => {
                    Ruling::new(Verdict::Re, format!("{}: {headline}", status_in_words(*status)))
                }
                None if *status == Status::Signal(libc::SIGSEGV) => {
                    Ruling::new(Verdict::Re, status_in_words(*status))
                        .hint("a bad index or pointer, or a stack overflow; --debug finds the line")
                }
                None => Ruling::new(Verdict::Re, status_in_words(*status)),
            }
        }
    })
}

pub fn how_it_failed(finished: &Finished, bounds: &ResourceLimits) -> String {
    failure_of(finished, bounds).map(|ruling| ruling.message).unwrap_or_default()
}

fn status_in_words(status: Status) -> String {
    let signal = match status {
        Status::Code(code) => return format!("exit code {code}"),
        Status::Signal(signal) => signal,
    };
    let words = match signal {
        libc::SIGSEGV => "segmentation fault (SIGSEGV)",
        libc::SIGFPE => "division by zero, or a division that overflows (SIGFPE)",
        libc::SIGABRT => "aborted (SIGABRT)",
        libc::SIGBUS => "bad memory access (SIGBUS)",
        libc::SIGILL => "illegal instruction, often from undefined behaviour (SIGILL)",
        libc::SIGTRAP => "hit a trap, often from undefined behaviour (SIGTRAP)",
        libc::SIGKILL => "killed (SIGKILL)",
        libc::SIGTERM => "terminated (SIGTERM)",
        libc::SIGINT => "interrupted (SIGINT)",
        libc::SIGPIPE => "wrote to a closed pipe (SIGPIPE)",
        libc::SIGALRM => "its alarm went off (SIGALRM)",
        _ => return format!("ended by signal {signal}"),
    };
    words.to_owned()
}

/// The one line that says what went wrong and where, if a runtime reported a crash.
pub fn crash_headline(stderr: &[u8]) -> Option<String> {
    let text = files::shorten_paths(&String::from_utf8_lossy(stderr));
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // The rest of the first line with the sign, and the lines after that one.
    let after = |sign: &str| {
        lines
            .iter()
            .enumerate()
            .find_map(|(at, line)| Some((line.split_once(sign)?.1, &lines[at + 1..])))
    };
    let opening = |sign: &str| lines.iter().find_map(|line| line.strip_prefix(sign));

    let rust = || {
        after(" panicked at ")
            .map(|(place, rest)| format!("panicked at {place} {}", rest.first().unwrap_or(&"")))
    };
    let python = || {
        let (_, rest) = after("Traceback (most recent call last):")?;
        let (file, line) = rest
            .iter()
            .rev()
            .find_map(|line| line.strip_prefix("File \"")?.split_once("\", line "))?;
        Some(format!("{file}:{}: {}", line.split(',').next()?, rest.last()?))
    };
    let java = || {
        let (error, rest) = after("Exception in thread \"")?;
        let place = rest
            .iter()
            .find(|frame| frame.starts_with("at ") && !frame.starts_with("at java."))
            .unwrap_or(&"");
        Some(format!("{} {place}", error.split_once("\" ")?.1))
    };
    let cpp = || {
        let (error, rest) = after("terminate called after throwing an instance of ")?;
        Some(format!(
            "uncaught {error} {}",
            rest.first().and_then(|line| line.strip_prefix("what():")).unwrap_or_default().trim()
        ))
    };
    let go = || {
        after("[running]:")
            .and(opening("panic: ").or_else(|| opening("fatal error: ")))
            .map(str::to_owned)
    };
    let node = || {
        opening("Node.js v")
            .and(lines.iter().find(|line| {
                line.split(':')
                    .next()
                    .is_some_and(|name| name.contains("Error") && !name.contains('('))
            }))
            .map(|line| line.to_string())
    };
    let mono = || opening("[ERROR] FATAL UNHANDLED EXCEPTION: ").map(str::to_owned);
    let sanitizer = || opening("SUMMARY: AddressSanitizer: ").map(str::to_owned);
    let check = || {
        lines
            .iter()
            .find(|line| line.contains(": runtime error: ") || line.contains(": Assertion "))
            .map(|line| line.to_string())
    };

    let readers: [&dyn Fn() -> Option<String>; 9] =
        [&rust, &python, &java, &cpp, &go, &node, &mono, &sanitizer, &check];
    readers.iter().find_map(|read| read()).map(|headline| escape::clip(headline.trim_end(), 300))
}
