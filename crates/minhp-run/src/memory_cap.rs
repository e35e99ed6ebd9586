//! Keeping a cap on memory, such as `ulimit -v`, from passing for a fault of the solution.

use minhp::Board;
use minhp_check::{Certainty, Crash, Reply, Verdict};

use crate::Error;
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
/// What a check needs for itself, with the suite's largest boards.
const OWN_NEEDS: u64 = 80 << 20;

/// Makes sure that the check itself fits under a tight cap, with a copy of the user's boards.
pub fn make_room(boards: &[Board<'_>]) -> Result<(), Error> {
    let Some(bytes) = cap().filter(|&bytes| bytes <= TIGHT) else { return Ok(()) };
    share_one_heap();
    let held: usize = boards.iter().map(|board| size_of_val(board.cells())).sum();
    if OWN_NEEDS + 2 * held as u64 > bytes {
        return Err(Error::TooLittleMemory { mebibytes: bytes >> 20 });
    }
    Ok(())
}

/// glibc reserves 64 MiB for each thread that allocates, which a tight cap cannot spare.
#[allow(unsafe_code)]
fn share_one_heap() {
    // SAFETY: it takes two integers, and sets a number under the allocator's own lock.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Fails if a tight cap may be the cause of `verdict`. `file` is the solution's name.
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
                    Reply::Number(_) | Reply::MemoryLimit(_) => false,
                    Reply::Other(_) => is_large || complains(&fault.attempt.printed),
                    // A collector that is short of room crawls.
                    Reply::Timeout(_) => is_large,
                    Reply::Crash(crash) => {
                        is_large
                            || was_refused_memory(crash)
                            || complains(&crash.log)
                            || complains(&fault.attempt.printed)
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
fn was_refused_memory(crash: &Crash) -> bool {
    use signal_hook::consts::{SIGBUS, SIGKILL, SIGSEGV};
    matches!(crash.signal, Some(SIGSEGV | SIGBUS | SIGKILL))
}

#[cfg(not(unix))]
fn cap() -> Option<u64> {
    None
}

#[cfg(not(unix))]
fn was_refused_memory(_: &Crash) -> bool {
    false
}
