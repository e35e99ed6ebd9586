//! Bytes to boards.

use crate::Board;

/// Reads the boards of a judge file.
pub fn read_judge(text: &str) -> Option<Vec<Board<'static>>> {
    let mut values = text.split_whitespace().map(|word| word.parse::<i32>().ok());
    (0..values.next()??)
        .map(|_| {
            let (rows, cols) = (values.next()?? as usize, values.next()?? as usize);
            let cells = values.by_ref().take(rows * cols).collect::<Option<_>>()?;
            Board::new(rows, cols, cells).ok()
        })
        .collect()
}
