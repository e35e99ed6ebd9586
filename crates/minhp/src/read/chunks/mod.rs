//! An input of any size, in chunks that threads decode side by side.
//!
//! A [`Chunked`] input turns each chunk into a [`Block`] of values and line breaks: `lines` does so
//! for text, with JSON rewritten first by its `nesting`. The `queue` puts the blocks back in order.
//! A board that is too large to hold becomes an [`IndexedBoard`], which gives its cells again from
//! the last row up. A file that is a [`CleanText`] is read only that way.

mod backward;
mod block;
mod index;
mod lines;
mod nesting;
mod queue;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub use backward::{Backwards, CleanText};
pub use block::{Block, Chunked, Cursor, Fault, Piece};
pub use index::{Chunk, Direction, IndexedBoard};
pub use lines::Lines;
pub use nesting::{Nesting, past};

use super::{Options, ReadError, Result, Source};

/// A chunk, its cells and a strip should fit the L2 cache together. Tests use tiny
/// chunks, so that small inputs cross many of their edges.
pub const CHUNK_BYTES: u64 = if cfg!(any(test, fuzzing)) { 64 } else { 1 << 17 };
/// A chunk of text ends with its line if that ends within so many bytes, and else with a field that
/// ends within as many more. So no field, and no row's label, may be longer.
pub const SLACK: u64 = if cfg!(any(test, fuzzing)) { 128 } else { 1 << 10 };

/// Why reading in chunks stopped.
pub enum Halt {
    /// The input does not fit this path, or has changed since it was indexed.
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

    /// Whether the reading ran to its end. Only `Failed` is an error.
    pub fn completed(outcome: Result<(), Self>) -> Result<bool, ReadError> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }
}

/// Gives `take` each block of an input whose chunks begin at `start`, until it breaks off.
pub fn for_each_block(
    source: &Source<'_>,
    (input, start): (&dyn Chunked, u64),
    options: &Options<'_>,
    take: &mut dyn FnMut(&mut Block) -> Result<ControlFlow<()>>,
) -> Result<()> {
    source.reach(start + queue::JOBS_PER_THREAD * CHUNK_BYTES)?;
    let (threads, chunks) = if source.is_whole() {
        (options.threads, (source.file.len() - start).div_ceil(CHUNK_BYTES))
    } else {
        // Whatever writes the stream needs a core too.
        let all_but_one = NonZeroUsize::new(queue::cores().get() - 1).unwrap_or(NonZeroUsize::MIN);
        (options.threads.or(Some(all_but_one)), u64::MAX)
    };
    let exists = |number: u64| {
        let from = start + number * CHUNK_BYTES;
        Ok(source.reach(from + CHUNK_BYTES + 2 * SLACK + 1)? > from)
    };
    let decode = |number, block: &mut Block, buffer: &mut _| Ok(block.load(input, number, buffer)?);
    let take = |block: &mut Block| Halt::unless(take(block)?.is_continue());
    Halt::completed(queue::in_order(threads, chunks, exists, decode, take)).map(drop)
}
