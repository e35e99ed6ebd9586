//! What a stream has given so far: the latest part in memory, and the rest in a temporary file.
//!
//! The file has no name, so nothing is left behind however the process ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::input::ReadAt;
use crate::read::{Kind, Options, Result};

/// Reads grow with the stream: each may have to wait for a pipe's writer, but must stay in cache.
/// Tests start smaller, since zeroing the buffer would be much of their time.
const READ_BYTES: RangeInclusive<u64> =
    (if cfg!(any(test, fuzzing)) { 1 << 8 } else { 1 << 16 })..=1 << 19;
/// Enough for any board of the judges. Tests use less, so that small streams are spilled too.
#[cfg(not(target_family = "wasm"))]
const HELD_BYTES: usize = if cfg!(any(test, fuzzing)) { 1 << 12 } else { 8 << 20 };

#[derive(Default)]
pub(super) struct Spool(Mutex<Parts>);

#[derive(Default)]
struct Parts {
    /// Holds each byte before `held_from` at its own offset, unless that byte was released.
    file: Option<File>,
    held_from: u64,
    /// Only the first `len` count.
    held: Vec<u8>,
    len: usize,
}

impl Spool {
    fn parts(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds one read of `reader`, and gives its length.
    pub(super) fn fetch(&self, reader: &mut dyn Read, options: &Options<'_>) -> Result<usize> {
        let mut parts = self.parts();
        if parts.held_from + parts.len as u64 > options.max_stream_bytes {
            let cause = format!("the stream is longer than {} bytes", options.max_stream_bytes);
            return Err(Kind::TooLong.error(cause).with_remedy("a file may have any size"));
        }
        #[cfg(not(target_family = "wasm"))]
        if parts.len > HELD_BYTES {
            parts.spill().map_err(|error| {
                Kind::Io
                    .error(format!("this long stream cannot be kept in a temporary file: {error}"))
                    .with_remedy("set TMPDIR to a folder with room, or read the board from a file")
            })?;
        }
        let Parts { held_from, held, len, .. } = &mut *parts;
        let room =
            (*held_from + *len as u64).clamp(*READ_BYTES.start(), *READ_BYTES.end()) as usize;
        held.resize(held.len().max(*len + room), 0);
        let more = loop {
            match reader.read(&mut held[*len..][..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        (options.progress)(more as u64);
        *len += more;
        Ok(more)
    }

    pub(super) fn held_from(&self) -> u64 {
        self.parts().held_from
    }

    /// Forgets the bytes before `offset`. First `see` gets those in memory, and how many of them go.
    pub(super) fn release(&self, offset: u64, see: impl FnOnce(&[u8], usize)) {
        let Parts { held_from, held, len, .. } = &mut *self.parts();
        let gone = offset.saturating_sub(*held_from) as usize;
        see(&held[..*len], gone);
        held.copy_within(gone..*len, 0);
        (*held_from, *len) = (*held_from + gone as u64, *len - gone);
    }
}

#[cfg(not(target_family = "wasm"))]
impl Parts {
    fn spill(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.held_from))?;
        io::Write::write_all(file, &self.held[..self.len])?;
        self.held_from += std::mem::take(&mut self.len) as u64;
        Ok(())
    }
}

impl ReadAt for Spool {
    fn span(&self) -> io::Result<Range<u64>> {
        let parts = self.parts();
        Ok(0..parts.held_from + parts.len as u64)
    }

    fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut parts = self.parts();
        let spilled = parts.held_from.saturating_sub(offset).min(buffer.len() as u64);
        let (spilled, held) = buffer.split_at_mut(spilled as usize);
        if !spilled.is_empty() {
            let file = parts.file.as_mut().ok_or(io::ErrorKind::UnexpectedEof)?;
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(spilled)?;
        }
        let start = offset.saturating_sub(parts.held_from) as usize;
        parts.held.get(start..parts.len).unwrap_or_default().read_exact(held)
    }
}
