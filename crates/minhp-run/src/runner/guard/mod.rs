//! Limits on the memory, the processes and the disk of a process with all that it has started.
//!
//! The system's own limits count the memory that is reserved, and Java, Go and the sanitizers
//! reserve far more than they use. Its limit on processes is the user's, and root has none. So a
//! [`Guard`] keeps asking. It asks about a `ProcessFamily`: the process group that the first process
//! leads, and any descendants that have left it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod ps;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs, io, thread};

#[cfg(target_os = "linux")]
pub use linux::kill_descendants;
#[cfg(target_os = "linux")]
use linux::{INTERVAL, ProcessFamily, peak_kilobytes};
#[cfg(not(target_os = "linux"))]
use ps::{INTERVAL, ProcessFamily, peak_kilobytes};

use crate::sandbox::MOST_DISK_BYTES;

const KILOBYTES_IN_A_MEGABYTE: u64 = 1024;
/// A file takes at least this much, so that their number is bounded too.
const FILE_BYTES: u64 = 16 << 10;
const MOST_PROCESSES: usize = 64;
const MOST_THREADS: u64 = 2048;

/// Kills a family that passes a limit, even while nobody is waiting for it.
pub struct Guard {
    megabytes: u64,
    leader: u32,
    excess: Arc<OnceLock<Excess>>,
    /// The guard's thread ends when this is dropped.
    _alive: Sender<()>,
}

#[derive(Clone, Copy)]
pub enum Excess {
    /// In megabytes.
    Memory(u64),
    Processes,
    Disk,
}

/// A living process.
#[derive(Default)]
struct Member {
    id: u32,
    resident_kilobytes: u64,
    threads: u64,
    /// The size of the deleted files that it has open.
    unlinked_bytes: u64,
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory(megabytes) => write!(f, "took more than {megabytes} MB of memory"),
            Self::Processes => write!(
                f,
                "started more than {MOST_PROCESSES} processes or {MOST_THREADS} threads, which only --no-sandbox allows"
            ),
            Self::Disk => write!(
                f,
                "wrote more than {} MB, which only --no-sandbox allows",
                MOST_DISK_BYTES >> 20
            ),
        }
    }
}

impl Guard {
    /// Only a confined family has a `scratch` folder, and limits beside that on memory.
    pub fn start(leader: u32, megabytes: u64, scratch: Option<PathBuf>) -> io::Result<Self> {
        let (alive, ended) = mpsc::channel();
        let excess = Arc::new(OnceLock::new());
        let found = excess.clone();
        thread::Builder::new().spawn(move || {
            let mut family = ProcessFamily::of(leader);
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let members = family.members();
                if let Some(excess) = excess_of(&members, megabytes, scratch.as_deref()) {
                    // First, so that whoever sees the death knows its cause.
                    found.get_or_init(|| excess);
                    kill_group(leader);
                    members.iter().for_each(|member| kill(member.id));
                }
            }
        })?;
        Ok(Self { megabytes, leader, excess, _alive: alive })
    }

    /// The limit that has been passed, if any ever was.
    pub fn excess(&self) -> Option<Excess> {
        // The peak shows a burst that came and went between two looks, and shows it at the board
        // that caused it.
        let has_peaked =
            peak_kilobytes(self.leader) > Some(self.megabytes * KILOBYTES_IN_A_MEGABYTE);
        self.excess.get().copied().or(has_peaked.then_some(Excess::Memory(self.megabytes)))
    }
}

fn excess_of(members: &[Member], megabytes: u64, scratch: Option<&Path>) -> Option<Excess> {
    let sum = |of: fn(&Member) -> u64| members.iter().map(of).sum::<u64>();
    if scratch.is_some()
        && (members.len() > MOST_PROCESSES || sum(|member| member.threads) > MOST_THREADS)
    {
        Some(Excess::Processes)
    } else if sum(|member| member.resident_kilobytes) > megabytes * KILOBYTES_IN_A_MEGABYTE {
        Some(Excess::Memory(megabytes))
    } else {
        let bytes = bytes_in(scratch?).saturating_add(sum(|member| member.unlinked_bytes));
        (bytes > MOST_DISK_BYTES).then_some(Excess::Disk)
    }
}

/// A folder that cannot be listed may hide any amount.
fn bytes_in(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(about) if about.is_dir() => FILE_BYTES.saturating_add(bytes_in(&entry.path())),
        about => about.map_or(0, |about| about.len().max(FILE_BYTES)),
    };
    match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(size).fold(0, u64::saturating_add),
        Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
        Err(_) => u64::MAX,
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

/// Unlike killing each member, this cannot miss one that is just being started.
#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = Pid::from_raw(leader as i32).map(|id| kill_process_group(id, Signal::KILL));
}

#[cfg(not(unix))]
use kill as kill_group;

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
