//! A stack deep enough for a board, so that the recursive approaches can stay recursive.

use std::{panic, thread};

use super::error::SolveError;
use crate::memory;
use crate::model::Board;

/// Over twice the largest frame of either recursion, unoptimised. Untouched stack costs no memory.
const FRAME_BYTES: usize = 512;
/// A recursion no deeper than this takes at most 128 KiB, which any thread has.
const SHALLOW: usize = 256;
/// For the thread's own start-up, and whoever watches the deepest call.
const SPARE_BYTES: usize = 1 << 20;

/// Runs `work`, which recurses once for each cell of a route.
pub(super) fn with_room_for(
    board: &Board<'_>,
    work: impl FnOnce() -> u64 + Send,
) -> Result<u64, SolveError> {
    let depth = board.rows() + board.cols();
    if depth <= SHALLOW {
        return Ok(work());
    }
    if cfg!(target_family = "wasm") {
        // There is no thread to start, and the one stack cannot grow.
        return Err(SolveError::OutOfMemory);
    }
    let bytes = depth.saturating_mul(FRAME_BYTES).saturating_add(SPARE_BYTES);
    // A thread that gets its stack, but not the little more that it takes to start, aborts.
    memory::check_room(bytes.saturating_add(SPARE_BYTES))?;
    let builder = thread::Builder::new().stack_size(bytes);
    thread::scope(|scope| {
        let deep = builder.spawn_scoped(scope, work).map_err(|_| SolveError::OutOfMemory)?;
        Ok(deep.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
