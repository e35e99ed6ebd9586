//! Keeping a cap on memory, such as `ulimit -v`, from passing for a fault of the solution.

use std::process::ExitStatus;

use crate::Error;
use crate::examine::{Certainty, Verdict};
use crate::runner::Reply;
use crate::source::regex;

/// No judge's solution comes near a larger cap.
const TIGHT: u64 = 4 << 30;
/// A board of up to this many cells cannot be what exhausts the memory.
const SMALL: usize = 2500;
/// How runtimes and compilers say that they ran out.
const COMPLAINTS: &str = concat!(
    r"(?i)memory|bad_alloc|allocat(?:e|ion)\b|failed to map|temporarily unavailable",
    r"|(?:start|create|spawn).*thread|pthread_create|stack ?overflow|overflowed its stack",
    r"|call stack size|segmentation fault|signal|internal compiler error",
);

/// Fails if there is a tight cap, and it may be the cause of `verdict`. `file` is the solution's name.
pub fn rule_out(verdict: &Verdict, file: &str) -> Result<(), Error> {
    let Some(bytes) = cap().filter(|&bytes| bytes <= TIGHT) else { return Ok(()) };
    let complains = |text: &str| regex(COMPLAINTS).is_match(text);
    let is_doubtful = match verdict {
        Verdict::Accepted { .. } => false,
        Verdict::CompileError(messages) => complains(messages) || !messages.contains(file),
        Verdict::Failed(fault) => {
            let is_large = fault.board.cells().len() > SMALL;
            fault.certainty == Certainty::Unrepeatable
                || match &fault.attempt.reply {
                    Reply::Number(_) => false,
                    Reply::Other(_) => is_large || complains(&fault.attempt.printed),
                    // A collector that is short of room crawls.
                    Reply::Timeout(_) => is_large,
                    Reply::Crash(status, log) => {
                        let silent = was_refused_memory(*status);
                        is_large || silent || complains(log) || complains(&fault.attempt.printed)
                    }
                }
        }
    };
    if is_doubtful { Err(Error::MemoryCap { mebibytes: bytes >> 20 }) } else { Ok(()) }
}

#[cfg(unix)]
fn cap() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}

/// A stack, a static array or an unchecked `malloc` that does not fit ends in one of these signals.
#[cfg(unix)]
fn was_refused_memory(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGBUS, SIGKILL, SIGSEGV};
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(SIGSEGV | SIGBUS | SIGKILL)
    )
}

#[cfg(not(unix))]
fn cap() -> Option<u64> {
    None
}

#[cfg(not(unix))]
fn was_refused_memory(_: ExitStatus) -> bool {
    false
}
