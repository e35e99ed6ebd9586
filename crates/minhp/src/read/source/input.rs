//! A stream that is read once, or a file that can be read anywhere.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::memory;
use crate::read::options::Progress;
use crate::read::{Result, error};

/// So much of an input is looked at to choose its path.
pub const HEAD_BYTES: u64 = 1 << 16;

/// The bytes for a [`Reader`](crate::Reader), from their present position to their end.
///
/// A large stream is kept in a temporary file that has no name, so that it is read just as a file
/// is.
///
/// ```
/// # use std::io::Cursor;
/// use minhp::{Input, Reader};
///
/// let text = b"[[-3, 5]]";
/// for input in [Input::bytes(text), Input::stream(&text[..]), Input::seekable(Cursor::new(text))] {
///     assert_eq!(Reader::new().read(input)?.0[0].min_health(), 4);
/// }
/// # Ok::<(), minhp::ReadError>(())
/// ```
pub struct Input<'a>(pub(super) Access<'a>);

pub(super) enum Access<'a> {
    Stream(Box<dyn Read + 'a>),
    Seekable(Box<dyn ReadAt + 'a>),
}

impl<'a> Input<'a> {
    /// An open file. One that is not a regular file, such as a pipe, is read as a stream.
    pub fn file(file: File) -> Self {
        // Files such as those in `/proc` claim to be empty.
        match file.metadata() {
            #[cfg(unix)]
            Ok(about) if about.is_file() && about.len() > 0 => {
                Self(Access::Seekable(Box::new(file)))
            }
            #[cfg(not(unix))]
            Ok(about) if about.is_file() && about.len() > 0 => Self::seekable(file),
            _ => Self::stream(file),
        }
    }

    /// Bytes in memory.
    pub fn bytes(bytes: &'a [u8]) -> Self {
        Self::seekable(io::Cursor::new(bytes))
    }

    /// Any reader that can seek. It needs no buffering.
    pub fn seekable(reader: impl Read + Seek + Send + 'a) -> Self {
        Self(Access::Seekable(Box::new(Mutex::new(reader))))
    }

    /// Any reader, which is read once from start to end. It needs no buffering.
    pub fn stream(reader: impl Read + 'a) -> Self {
        Self(Access::Stream(Box::new(reader)))
    }
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}

/// Plain reads rather than a memory map, since a mapped file that shrinks kills the process.
pub(super) trait ReadAt: Sync {
    /// From the present position to the end.
    fn span(&self) -> io::Result<Range<u64>>;
    fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
}

#[cfg(unix)]
impl ReadAt for File {
    fn span(&self) -> io::Result<Range<u64>> {
        Ok((&mut &*self).stream_position()?..self.metadata()?.len())
    }

    fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, buffer, offset)
    }
}

impl<R: Read + Seek + Send> ReadAt for Mutex<R> {
    fn span(&self) -> io::Result<Range<u64>> {
        let mut reader = self.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(reader.stream_position()?..reader.seek(SeekFrom::End(0))?)
    }

    fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut reader = self.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_exact(buffer)
    }
}

/// Bytes that threads can read anywhere. Finding fewer than there were is an error, not their end.
pub struct Seekable<'a> {
    source: &'a dyn ReadAt,
    start: u64,
    len: AtomicU64,
    progress: Progress<'a>,
    /// How much of the head `progress` has been told of.
    head_told: AtomicU64,
}

impl<'a> Seekable<'a> {
    pub(super) fn new(source: &'a dyn ReadAt, progress: Progress<'a>) -> io::Result<Self> {
        let Range { start, end } = source.span()?;
        let len = end.saturating_sub(start).into();
        Ok(Self { source, start, len, progress, head_told: 0.into() })
    }

    pub fn len(&self) -> u64 {
        self.len.load(Ordering::Acquire)
    }

    /// More of a stream has come.
    pub(super) fn grow(&self, more: u64) {
        self.len.fetch_add(more, Ordering::Release);
    }

    fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        // The head is looked at several times to find the layout, but counts only once.
        let end = offset + buffer.len() as u64;
        let told = self.head_told.fetch_max(end.min(HEAD_BYTES), Ordering::Relaxed);
        (self.progress)(end - told.clamp(offset, end));
        self.source.fill_at(buffer, self.start + offset).map_err(|error| {
            if error.kind() == io::ErrorKind::UnexpectedEof { error::changed() } else { error }
        })
    }

    /// Makes these bytes the end of `buffer`, and gives where in it they start.
    pub fn read_range(&self, bytes: Range<u64>, buffer: &mut Vec<u8>) -> Result<usize> {
        // On AMD's Zen 3, the system's copy takes four times as long if it moves bytes forwards by
        // 1 to 31 places within their page, as it would from a file's start to a fresh buffer.
        const SLOW_SHIFTS: Range<u64> = 1..32;
        const PAGE: u64 = 4096;
        let most = (bytes.end - bytes.start + SLOW_SHIFTS.end) as usize;
        buffer.reserve(most.saturating_sub(buffer.len()));
        let shift = (buffer.as_ptr().addr() as u64).wrapping_sub(self.start + bytes.start) % PAGE;
        let at = if SLOW_SHIFTS.contains(&shift) { SLOW_SHIFTS.end as usize } else { 0 };
        self.read_range_at(bytes, buffer, at).map(|()| at)
    }

    /// Makes these bytes all of `buffer` from `at` on.
    pub fn read_range_at(&self, bytes: Range<u64>, buffer: &mut Vec<u8>, at: usize) -> Result<()> {
        memory::resize(buffer, at + (bytes.end - bytes.start) as usize)?;
        Ok(self.fill_at(&mut buffer[at..], bytes.start)?)
    }

    pub(super) fn check_unchanged(&self) -> io::Result<()> {
        let len = self.source.span()?.end.saturating_sub(self.start);
        if len == self.len() { Ok(()) } else { Err(error::changed()) }
    }
}
