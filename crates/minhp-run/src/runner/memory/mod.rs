//! A limit on the resident memory of a process with all that it has started.
//!
//! The system's own limits count the memory that is reserved, and Java, Go and the sanitizers
//! reserve far more than they use. So a [`MemoryGuard`] keeps asking what is resident. It asks about
//! a `ProcessFamily`: the process group that the first process leads, and any descendants that have left it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod ps;

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;

#[cfg(target_os = "linux")]
pub use linux::kill_descendants;
#[cfg(target_os = "linux")]
use linux::{INTERVAL, ProcessFamily};
#[cfg(not(target_os = "linux"))]
use ps::{INTERVAL, ProcessFamily};

const KILOBYTES_IN_A_MEGABYTE: u64 = 1024;

/// Kills a family that passes the limit, even while nobody is waiting for it.
pub struct MemoryGuard {
    pub megabytes: u64,
    #[cfg(target_os = "linux")]
    leader: u32,
    has_killed: Arc<AtomicBool>,
    /// The guard's thread ends when this is dropped.
    _alive: Sender<()>,
}

/// A living process.
struct Relative {
    id: u32,
    resident_kilobytes: u64,
}

impl MemoryGuard {
    pub fn start(leader: u32, megabytes: u64) -> io::Result<Self> {
        let (alive, ended) = mpsc::channel();
        let has_killed = Arc::new(AtomicBool::new(false));
        let flag = has_killed.clone();
        thread::Builder::new().spawn(move || {
            let mut family = ProcessFamily::of(leader);
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let members = family.members();
                let resident: u64 = members.iter().map(|member| member.resident_kilobytes).sum();
                if resident > megabytes * KILOBYTES_IN_A_MEGABYTE {
                    // First, so that whoever sees the death knows its cause.
                    flag.store(true, Ordering::SeqCst);
                    members.iter().for_each(|member| kill(member.id));
                }
            }
        })?;
        Ok(Self {
            megabytes,
            #[cfg(target_os = "linux")]
            leader,
            has_killed,
            _alive: alive,
        })
    }

    /// Whether the limit has ever been passed.
    pub fn is_passed(&self) -> bool {
        // The peak shows a burst that came and went between two looks, and shows it at the board
        // that caused it.
        #[cfg(target_os = "linux")]
        if linux::peak_kilobytes(self.leader) > Some(self.megabytes * KILOBYTES_IN_A_MEGABYTE) {
            return true;
        }
        self.has_killed.load(Ordering::SeqCst)
    }
}

fn with_descendants(mut waiting: Vec<u32>, children: impl Fn(u32) -> Vec<u32>) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(children(id));
        }
    }
    found
}

#[cfg(unix)]
fn kill(id: u32) {
    use rustix::process::{Pid, Signal, kill_process};
    // It fails only if the process has gone already.
    let _ = Pid::from_raw(id as i32).map(|id| kill_process(id, Signal::KILL));
}

/// Only Unix is given a limit.
#[cfg(not(unix))]
fn kill(_: u32) {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn both_ways_of_asking_find_a_child_an_orphan_and_one_that_left_the_group() {
        if ["ps", "setsid"].iter().any(|program| which::which(program).is_err()) {
            assert!(!std::env::var("CI").is_ok_and(|ci| ci == "true"), "ps or setsid is missing");
            return writeln!(io::stderr(), "skipped: ps or setsid is not installed").unwrap();
        }
        let script =
            "sleep 60 & echo $!; setsid sleep 60 & echo $!; echo $(sleep 60 >&- & echo $!); wait";
        let mut shell = Command::new("sh");
        let mut shell =
            shell.args(["-c", script]).stdout(Stdio::piped()).process_group(0).spawn().unwrap();
        let lines = BufReader::new(shell.stdout.take().unwrap()).lines().take(3);
        let started: BTreeSet<u32> =
            lines.map(|line| line.unwrap().parse().unwrap()).chain([shell.id()]).collect();

        let found = [
            linux::ProcessFamily::of(shell.id()).members(),
            ps::ProcessFamily::of(shell.id()).members(),
        ];
        started.iter().copied().for_each(kill);
        shell.wait().unwrap();
        for members in found {
            assert_eq!(BTreeSet::from_iter(members.iter().map(|member| member.id)), started);
            assert!(
                members.iter().any(|member| (100..100_000).contains(&member.resident_kilobytes))
            );
        }
    }
}
