//! Watching an approach at work. With nobody watching, all of this compiles to nothing.

use super::need::{IMPOSSIBLE, possible};

/// One step of an approach, as [`Approach::trace`](crate::Approach::trace) reports it.
///
/// In the recursive approaches every `Call` is later closed by one of the other events, and the
/// right neighbour is called before the one below. The table reports `Computed` and
/// `Impossible` alone.
///
/// ```
/// use minhp::{Approach, Board, Event};
///
/// let mut events = Vec::new();
/// Approach::Memo.trace(&Board::from_rows([[-4]]).unwrap(), |event| events.push(event))?;
/// assert!(matches!(events[..], [Event::Call { .. }, Event::Computed { need: 5, .. }]));
/// # Ok::<(), minhp::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A call begins.
    Call {
        /// The row asked about, which may be just off the board.
        row: usize,
        /// The column asked about, which may be just off the board.
        col: usize,
    },
    /// The open call was off the board, and returns "impossible".
    OffBoard,
    /// The open call returns what the memo held.
    Remembered {
        /// The cell's need.
        need: u64,
    },
    /// A cell's need was worked out.
    Computed {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
        /// The cell's need.
        need: u64,
    },
    /// A cell was worked out, and no route from it keeps to the rules: it is a wall, both its
    /// neighbours are impossible, or its need would pass the cap. Never under the plain rules.
    Impossible {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
    },
    /// The open call returns "impossible", which the memo held. Never under the plain rules.
    RememberedImpossible,
}

/// Each method that takes a need hands it back, so that it can wrap a return value.
pub(super) trait Watch: Send {
    fn see(&mut self, event: Event);

    fn call(&mut self, row: usize, col: usize) {
        self.see(Event::Call { row, col });
    }

    fn off_board(&mut self) -> u64 {
        self.see(Event::OffBoard);
        IMPOSSIBLE
    }

    fn remembered(&mut self, need: u64) -> u64 {
        self.see(match possible(need) {
            Some(need) => Event::Remembered { need },
            None => Event::RememberedImpossible,
        });
        need
    }

    fn computed(&mut self, row: usize, col: usize, need: u64) -> u64 {
        self.see(match possible(need) {
            Some(need) => Event::Computed { row, col, need },
            None => Event::Impossible { row, col },
        });
        need
    }
}

pub(super) struct Unwatched;

impl Watch for Unwatched {
    fn see(&mut self, _: Event) {}
}

impl Watch for &mut (dyn FnMut(Event) + Send) {
    fn see(&mut self, event: Event) {
        self(event);
    }
}
