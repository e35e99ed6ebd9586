//! Putting boards to a running solution.
//!
//! A [`Runner`] takes boards and gives a [`Reply`] to each. [`FunctionRunner`] talks to a function
//! in its harness, and [`ProgramRunner`] starts a whole program, whose [`Habits`] say in which
//! layout. Both do so through a `Process`, which may run in a [`Scratch`] folder.

mod function;
mod guard;
mod habits;
mod process;
mod program;
mod scratch;

use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use minhp_check::{Attempt, Crash, Reply, Runner, TimeLimit};

pub use function::{FunctionRunner, MARK};
use guard::Excess;
pub use habits::{Habits, Reading, try_habits};
pub use process::{Launch, Purpose};
pub use program::ProgramRunner;
pub use scratch::Scratch;

/// The clock of every runner here.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn crash(status: ExitStatus, log: String) -> Reply {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    Reply::Crash(Crash { cause: ending(status), log, status: status.code(), signal, place: None })
}

fn stopped(excess: Excess, log: String) -> Reply {
    match excess {
        Excess::Memory(megabytes) => Reply::MemoryLimit(megabytes),
        _ => Reply::Crash(Crash { cause: format!("it {excess}"), log, ..Crash::default() }),
    }
}

/// How a process that gave no answer ended.
fn ending(status: ExitStatus) -> String {
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        Some(libc::SIGSEGV) => {
            return "a segmentation fault (a bad index or pointer, or endless recursion)".into();
        }
        Some(libc::SIGXFSZ) => return format!("it {}", Excess::Disk),
        _ => {}
    }
    match status.code() {
        Some(0) => "it exited without an answer".into(),
        Some(code) => format!("it exited with status {code}"),
        None => format!("it was ended by {status}").replace("signal:", "signal"),
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
