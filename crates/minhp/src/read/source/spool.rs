//! What a stream has given so far: the latest part in memory, and the rest in a temporary file.
//!
//! The file has no name, so nothing is left behind however the process ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::input::ReadAt;
use crate::memory;
use crate::read::error::{Result, too_many_cells};
use crate::read::options::Options;

/// Enough for any board of the judges. Tests use less, so that small streams are spilled too.
const HELD_BYTES: usize = if cfg!(any(test, fuzzing)) { 1 << 12 } else { 8 << 20 };

#[derive(Default)]
pub(super) struct Spool(Mutex<Parts>);

#[derive(Default)]
struct Parts {
    /// Holds each byte before `held_from` at its own offset, unless that byte was released.
    file: Option<File>,
    held_from: u64,
    held: Vec<u8>,
    /// Whether there was no folder to write in, or no room there.
    cannot_spill: bool,
}

impl Spool {
    fn parts(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn append(&self, bytes: &[u8], options: &Options<'_>) -> Result<()> {
        let mut parts = self.parts();
        if parts.held.len() + bytes.len() > HELD_BYTES && !parts.cannot_spill {
            parts.cannot_spill = parts.spill().is_err();
        }
        if parts.held.len() as u64 > options.max_text() {
            return Err(too_many_cells(options.max_cells));
        }
        Ok(memory::extend(&mut parts.held, bytes)?)
    }

    /// Forgets the bytes before `offset`.
    pub(super) fn release(&self, offset: u64) {
        let mut parts = self.parts();
        let len = offset.saturating_sub(parts.held_from);
        parts.held.drain(..len as usize);
        parts.held_from += len;
    }
}

impl Parts {
    fn spill(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(temporary_file()?),
        };
        file.seek(SeekFrom::Start(self.held_from))?;
        file.write_all(&self.held)?;
        self.held_from += self.held.len() as u64;
        self.held.clear();
        Ok(())
    }
}

fn temporary_file() -> io::Result<File> {
    #[cfg(target_family = "wasm")]
    return Err(io::ErrorKind::Unsupported.into());
    #[cfg(not(target_family = "wasm"))]
    tempfile::tempfile()
}

impl ReadAt for Spool {
    fn span(&self) -> io::Result<Range<u64>> {
        let parts = self.parts();
        Ok(0..parts.held_from + parts.held.len() as u64)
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
        parts.held.get(start..).unwrap_or_default().read_exact(held)
    }
}
