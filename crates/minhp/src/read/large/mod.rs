//! Boards that stay in their file. The sweep wants the last row first, so they are read backwards,
//! in chunks that threads decode on their own.

mod clean;
pub(super) mod json;
mod pipeline;
mod stored;

pub(super) use clean::{CleanText, solve_clean};
pub(super) use stored::{Chunk, Decoder, Stored};

use super::input::Seekable;

/// A chunk, its cells and a strip should fit the second-level cache together. Tests use tiny
/// chunks, so that small inputs cross many of their edges.
pub(super) const CHUNK_BYTES: u64 = if cfg!(any(test, fuzzing)) { 64 } else { 1 << 17 };

/// The file, and what is wanted from it.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub file: &'a Seekable<'a>,
    /// `None` means one for each core.
    pub threads: Option<usize>,
    pub with_route: bool,
}
