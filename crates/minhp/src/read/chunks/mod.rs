//! Large inputs, cut into chunks that threads decode on their own and a `queue` puts back in order.
//!
//! - `ahead` scans whole lines ahead of a strict reader.
//! - An [`IndexedBoard`] has been checked once and left in its file. It gives its cells again in
//!   either direction, since the sweep wants the last row first.
//! - A [`CleanText`] is a file that looks plain enough to be read from its end with no check first.
//!
//! None of them words an error in the text. They [`Halt`], and the lenient tier takes over.

pub(super) mod ahead;
mod backward;
mod index;
pub(super) mod json;
mod queue;

pub(super) use backward::CleanLayout;
pub(crate) use backward::{Backwards, CleanText};
pub(super) use index::{Chunk, Decoder};
pub(crate) use index::{Direction, IndexedBoard};

use super::error::ReadError;

/// A chunk, its cells and a strip should fit the second-level cache together. Tests use tiny
/// chunks, so that small inputs cross many of their edges.
pub(crate) const CHUNK_BYTES: u64 = if cfg!(any(test, fuzzing)) { 64 } else { 1 << 17 };

/// Why reading in chunks stopped.
pub(crate) enum Halt {
    /// The bytes are not what they were taken for.
    Unexpected,
    Failed(ReadError),
}

impl<E: Into<ReadError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Halt {
    /// Whether the bytes were as expected.
    pub(super) fn was_avoided(outcome: Result<(), Self>) -> Result<bool, ReadError> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Self::Unexpected) => Ok(false),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}
