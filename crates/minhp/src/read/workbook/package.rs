//! What a workbook would take to unpack. calamine believes what a file claims, and ends the process
//! when memory runs out, so this is found out first.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::worksheet::{damaged, past_limit};
use crate::memory;
use crate::read::{Kind, ReadError, Result};

/// The parts by which each kind of workbook is known.
pub const XLSX_PART: &str = "xl/workbook.xml";
pub const ODS_PART: &str = "content.xml";
/// The most that a workbook may be, packed or unpacked.
const MAX_BYTES: u64 = 128 << 20;
/// The most memory that calamine may be expected to take.
const MAX_MEMORY: u64 = 768 << 20;
/// What it keeps at most for a tag of the styles or the strings.
pub const BYTES_PER_TAG: u64 = 128;

/// A workbook's bytes and the memory that its parts need, if there is that much.
pub fn check(source: impl Read) -> Result<(Vec<u8>, u64)> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(unpacks_too_far());
    }
    let is_workbook = |archive: &ZipArchive<_>| {
        [XLSX_PART, ODS_PART].iter().any(|part| archive.index_for_name(part).is_some())
    };
    let Some(mut archive) = ZipArchive::new(Cursor::new(&bytes)).ok().filter(is_workbook) else {
        let error = Kind::Binary.error("this is an archive, and no whole .xlsx or .ods workbook");
        return Err(error.with_remedy("save the sheet as CSV, or unpack the archive"));
    };
    let (mut unpacked, mut needed) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name().map_err(damaged)?.into_owned();
        if part.size() > MAX_BYTES - unpacked {
            return Err(unpacks_too_far());
        }
        // The declared size may be false.
        let mut tally = Tally::default();
        io::copy(&mut part.take(MAX_BYTES - unpacked + 1), &mut tally).map_err(damaged)?;
        unpacked += tally.bytes;
        if unpacked > MAX_BYTES {
            return Err(unpacks_too_far());
        }
        let is_streamed = name.starts_with("xl/worksheets/") || name == ODS_PART;
        needed += 3 * tally.longest_run
            + if is_streamed { 0 } else { tally.bytes + tally.tags * BYTES_PER_TAG };
    }
    expect_memory(needed).map(|()| (bytes, needed))
}

pub fn expect_memory(bytes: u64) -> Result<()> {
    if bytes > MAX_MEMORY {
        return Err(past_limit(format!("{} MiB of memory to read", MAX_MEMORY >> 20)));
    }
    Ok(memory::check_room(bytes as usize)?)
}

fn unpacks_too_far() -> ReadError {
    past_limit(format!("{} MiB unpacked", MAX_BYTES >> 20))
}

/// Counts what is written to it.
#[derive(Default)]
struct Tally {
    bytes: u64,
    tags: u64,
    /// From one tag to the next, all of which a reader of XML holds at once.
    longest_run: u64,
    last_tag: u64,
}

impl io::Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for at in memchr::memchr_iter(b'<', bytes).map(|at| self.bytes + at as u64) {
            (self.tags, self.longest_run) =
                (self.tags + 1, self.longest_run.max(at - self.last_tag));
            self.last_tag = at;
        }
        self.bytes += bytes.len() as u64;
        self.longest_run = self.longest_run.max(self.bytes - self.last_tag);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
