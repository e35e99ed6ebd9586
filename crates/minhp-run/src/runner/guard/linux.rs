//! A family of processes as `/proc` shows it.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use super::{Member, kill, with_descendants};

/// How often to look.
pub const INTERVAL: Duration = Duration::from_millis(20);

pub struct ProcessFamily {
    leader: u32,
    /// For each process of the machine, whether it was in the group when first seen.
    is_in_group: HashMap<u32, bool>,
}

impl ProcessFamily {
    pub fn of(leader: u32) -> Self {
        Self { leader, is_in_group: HashMap::new() }
    }

    pub(super) fn members(&mut self) -> Vec<Member> {
        let known = |id| self.is_in_group.get(&id).copied();
        let entry = |id| (id, known(id).unwrap_or_else(|| group_of(id) == Some(self.leader)));
        self.is_in_group = numbered_entries("/proc").map(entry).collect();
        let group = self.is_in_group.iter().filter_map(|(&id, is_in)| is_in.then_some(id));
        let member = |id| {
            let status = text(id, "status")?;
            let (resident_kilobytes, threads) =
                (number(&status, "VmRSS:")?, number(&status, "Threads:")?);
            Some(Member { id, resident_kilobytes, threads, unlinked_bytes: unlinked_bytes(id) })
        };
        with_descendants(group.collect(), children).into_iter().filter_map(member).collect()
    }
}

/// The most that this one process has ever had resident.
pub fn peak_kilobytes(id: u32) -> Option<u64> {
    number(&text(id, "status")?, "VmHWM:")
}

/// Killing a group would miss the descendants that have left it.
pub fn kill_descendants(leader: u32) {
    with_descendants(children(leader), children).into_iter().for_each(kill);
}

fn group_of(id: u32) -> Option<u32> {
    // After the name in brackets come the state, the parent and the group.
    text(id, "stat")?.rsplit_once(')')?.1.split_whitespace().nth(2)?.parse().ok()
}

fn children(id: u32) -> Vec<u32> {
    let threads = numbered_entries(&format!("/proc/{id}/task"));
    let lists: String =
        threads.filter_map(|thread| text(id, &format!("task/{thread}/children"))).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// The first three descriptors are ours, and standard input may be a large file.
fn unlinked_bytes(id: u32) -> u64 {
    let open = numbered_entries(&format!("/proc/{id}/fd")).filter(|&number| number > 2);
    let files = open.flat_map(|number| fs::metadata(format!("/proc/{id}/fd/{number}")));
    files
        .filter(|about| about.is_file() && about.nlink() == 0)
        .map(|about| about.blocks() * 512)
        .sum()
}

fn number(status: &str, key: &str) -> Option<u64> {
    status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// `None` once the process has gone. Its name may be any bytes.
fn text(id: u32, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).ok()?).into())
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
