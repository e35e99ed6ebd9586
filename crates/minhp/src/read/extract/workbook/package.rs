//! What a workbook would take to unpack. calamine believes what a file claims, and ends the process
//! when memory runs out, so this is found out first.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::{MAX_CELLS, damaged, past_limit, too_large};
use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result};

/// The most that a workbook may be, packed or unpacked.
const MAX_BYTES: u64 = 128 << 20;
/// The most memory that calamine may be expected to take.
const MAX_MEMORY: u64 = 768 << 20;
/// What it keeps at most for a tag of the styles or the strings, and for a cell of an `.ods` file.
const BYTES_PER_TAG: u64 = 128;
const BYTES_PER_CELL: u64 = 168;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Package {
    Xlsx,
    Ods,
}

/// The kind of workbook and its bytes, if it is within the limits and there is the memory for it.
pub(super) fn check(source: impl Read) -> Result<(Package, Vec<u8>)> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(unpacks_too_far());
    }
    let no_workbook = || {
        ReadError::new(
            ReadErrorKind::Binary,
            "this is an archive, and no whole .xlsx or .ods workbook",
        )
        .with_remedy("save the sheet as CSV, or unpack the archive")
    };
    let mut archive = ZipArchive::new(Cursor::new(&bytes)).map_err(|_| no_workbook())?;
    let kind = [("xl/workbook.xml", Package::Xlsx), ("content.xml", Package::Ods)]
        .into_iter()
        .find_map(|(name, kind)| archive.index_for_name(name).map(|_| kind))
        .ok_or_else(no_workbook)?;

    let (mut unpacked, mut needed) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name().map_err(damaged)?.into_owned();
        if part.size() > MAX_BYTES - unpacked {
            return Err(unpacks_too_far());
        }
        // Its size may be a lie.
        let mut tally = Tally::default();
        io::copy(&mut part.take(MAX_BYTES - unpacked + 1), &mut tally).map_err(damaged)?;
        unpacked += tally.bytes;
        if unpacked > MAX_BYTES {
            return Err(unpacks_too_far());
        }
        let is_streamed = name.starts_with("xl/worksheets/") || name == "content.xml";
        needed += 3 * tally.longest_run
            + if is_streamed { 0 } else { tally.bytes + tally.tags * BYTES_PER_TAG };
    }
    expect_memory(needed)?;
    if kind == Package::Ods {
        let content = archive.by_name("content.xml").map_err(damaged)?;
        expect_memory(needed.saturating_add(expanded_size(content)?))?;
    }
    Ok((kind, bytes))
}

fn expect_memory(bytes: u64) -> Result<()> {
    if bytes > MAX_MEMORY {
        return Err(past_limit(format!("{} MiB of memory to read", MAX_MEMORY >> 20)));
    }
    std::hint::black_box(memory::with_capacity::<u8>(bytes as usize)?);
    Ok(())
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

/// The memory for the cells of an `.ods` file, in which one tag can repeat a row or a cell.
fn expanded_size(content: impl Read) -> Result<u64> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut earlier_cells, mut texts) = (Vec::new(), 0, 0u64);
    // How far the present table has got, and how far it has cells that are not empty.
    let ([mut rows, mut cols], [mut used_rows, mut used_cols]) = ([0u64; 2], [0u64; 2]);
    // The repeats of the present row, and the copies of the present cell.
    let (mut row_repeats, mut copies) = (1, 0u64);
    loop {
        buffer.clear();
        let text_len = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => {
                return Ok(
                    texts.saturating_add((earlier_cells + used_rows * used_cols) * BYTES_PER_CELL)
                );
            }
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    earlier_cells += used_rows * used_cols;
                    ([rows, used_rows, used_cols], copies) = ([0; 3], 0);
                    0
                }
                "table:table-row" => {
                    row_repeats = count_in(&tag, "table:number-rows-repeated");
                    (rows, cols) = (rows + row_repeats, 0);
                    texts = texts.saturating_add(BYTES_PER_TAG);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let repeats = count_in(&tag, "table:number-columns-repeated");
                    let is_used = tag.contains("value") || tag.contains("formula");
                    (cols, copies) =
                        (cols + repeats, if is_used { repeats * row_repeats } else { 0 });
                    if is_used {
                        (used_rows, used_cols) = (rows, used_cols.max(cols));
                    }
                    if used_rows.saturating_mul(used_cols).saturating_add(earlier_cells) > MAX_CELLS
                    {
                        return Err(too_large());
                    }
                    if tag.contains("formula") || tag.contains("string") {
                        tag.len() as u64
                    } else {
                        0
                    }
                }
                "text:s" => count_in(&tag, "text:c"),
                _ => 0,
            },
            Event::Text(text) => text.len() as u64,
            _ => 1,
        };
        texts = texts.saturating_add(text_len.saturating_mul(copies).saturating_mul(3));
    }
}

fn count_in(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.map_or(1, |value| value.value.parse().unwrap_or(u32::MAX).into())
}
