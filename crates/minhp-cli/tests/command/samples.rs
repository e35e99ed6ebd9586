//! Boards for the tests of `explain` and `compare`.

use std::ops::RangeInclusive;

use minhp::Board;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Seeded cells, spread over `values`.
pub fn noisy(rows: usize, cols: usize, values: RangeInclusive<i32>, seed: usize) -> Board<'static> {
    let mut random = Pcg32::new(seed as u64, 0);
    let span = values.end().abs_diff(*values.start()).saturating_add(1);
    let cell = |_| values.start().wrapping_add_unsigned(random.next_u32() % span);
    Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap()
}

pub fn judge_text(board: &Board) -> String {
    let line = |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let rows: String = board.iter_rows().map(line).collect();
    format!("1\n{} {}\n{rows}", board.rows(), board.cols())
}

/// Wrapped text with its line breaks undone.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
