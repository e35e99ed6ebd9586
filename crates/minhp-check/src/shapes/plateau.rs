//! Boards on which every cell has the same need.

use minhp::Board;

use super::Size;

/// The losses that make a plateau's need, its need less 1, or its low point one of the values that
/// memos use for "unknown": -1, 0 and 1, and their neighbours.
pub const SMALL_LOSSES: [i32; 3] = [1, 0, 2];

/// Zeros that end in one loss. A memo that takes this result for "unknown" remembers nothing here.
pub fn plateau((rows, cols): Size, loss: i32) -> Board<'static> {
    let mut cells = vec![0; rows * cols];
    cells[rows * cols - 1] = -loss;
    Board::new(rows, cols, cells).expect("the cells fill the size")
}
