//! Large inputs, cut into chunks that threads decode on their own and a `queue` puts back in order.
//!
//! - [`ReadAhead`] scans each `block` of a text ahead of the reader that takes its lines.
//! - An [`IndexedBoard`] has been checked once and left in its file. It gives its cells again in
//!   either direction, since the sweep wants the last row first.
//! - A [`CleanText`] is a file that looks plain enough to be read from its end with no check first.
//!
//! None of them words an error in the text. They [`Halt`], and the lenient tier takes over.

mod ahead;
mod backward;
mod block;
mod index;
pub mod json;
mod queue;

pub use ahead::{Lines, Piece, ReadAhead};
pub use backward::{Backwards, CleanLayout, CleanText};
pub use index::{Chunk, Decoder, Direction, IndexedBoard};

use super::ReadError;

/// A chunk, its cells and a strip should fit the second-level cache together. Tests use tiny
/// chunks, so that small inputs cross many of their edges.
pub const CHUNK_BYTES: u64 = if cfg!(any(test, fuzzing)) { 64 } else { 1 << 17 };

/// Why reading in chunks stopped.
pub enum Halt {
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
    pub fn unless(is_expected: bool) -> Result<(), Self> {
        if is_expected { Ok(()) } else { Err(Self::Unexpected) }
    }

    /// Whether the bytes were as expected.
    pub fn was_avoided(outcome: Result<(), Self>) -> Result<bool, ReadError> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
