//! A family of processes as `ps` lists it, for systems with no `/proc`.

use std::process::Command;

use super::{Member, with_descendants};

/// How often to look. Each look starts a process.
#[cfg(not(target_os = "linux"))]
pub const INTERVAL: std::time::Duration = std::time::Duration::from_millis(200);

pub struct ProcessFamily {
    leader: u32,
}

impl ProcessFamily {
    pub fn of(leader: u32) -> Self {
        Self { leader }
    }

    pub(super) fn members(&mut self) -> Vec<Member> {
        let columns = ["pid=", "ppid=", "pgid=", "rss="].map(|column| ["-o", column]);
        let listed = Command::new("ps").arg("-A").args(columns.concat()).output();
        let listed = listed.map(|listed| listed.stdout).unwrap_or_default();
        let row = |line: &str| {
            Vec::from_iter(line.split_whitespace().flat_map(str::parse)).try_into().ok()
        };
        let rows: Vec<[u32; 4]> =
            String::from_utf8_lossy(&listed).lines().filter_map(row).collect();

        let group =
            rows.iter().filter(|[_, _, group, _]| *group == self.leader).map(|[id, ..]| *id);
        let children =
            |of| rows.iter().filter(|[_, parent, ..]| *parent == of).map(|[id, ..]| *id).collect();
        let family = with_descendants(group.collect(), children);
        let rows = rows.iter().filter(|[id, ..]| family.contains(id));
        rows.map(|&[id, .., resident]| Member {
            id,
            resident_kilobytes: resident.into(),
            ..Member::default()
        })
        .collect()
    }
}

/// `ps` does not tell.
#[cfg(not(target_os = "linux"))]
pub fn peak_kilobytes(_: u32) -> Option<u64> {
    None
}
