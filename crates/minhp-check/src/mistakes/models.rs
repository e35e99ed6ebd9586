//! Wrong solutions, as people write them. Each gives its answer to a board.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::iter;

use minhp::{Board, Move};

use crate::walk::Walk;

/// The right need on arriving at a cell, given the need after it.
pub fn need(after: i64, cell: i64) -> i64 {
    (after - cell).max(1)
}

/// The backward table, from a rule for the last cell and one for the others.
pub fn backward(board: &Board<'_>, last: fn(i64) -> i64, step: fn(i64, i64) -> i64) -> i64 {
    fill(board, |cell, _, right, below| match right.into_iter().chain(below).min() {
        Some(after) => step(after, cell),
        None => last(cell),
    })
}

/// Fills a table backwards. `rule` gets the cell, its place, and the needs to its right and below.
pub fn fill(
    board: &Board<'_>,
    rule: impl Fn(i64, (usize, usize), Option<i64>, Option<i64>) -> i64,
) -> i64 {
    let mut below = vec![None; board.cols()];
    for (row, cells) in board.iter_rows().enumerate().rev() {
        let mut right = None;
        for (col, &cell) in cells.iter().enumerate().rev() {
            right = Some(rule(cell.into(), (row, col), right, below[col]));
            below[col] = right;
        }
    }
    below[0].expect("the first cell is filled")
}

/// The right table, but for a step off the board costing only `infinity`. With `everywhere`, each
/// minimum starts from that value too.
pub fn small_infinity(board: &Board<'_>, infinity: i64, everywhere: bool) -> i64 {
    fill(board, |cell, _, right, below| {
        let after = right.unwrap_or(infinity).min(below.unwrap_or(infinity));
        let after = if everywhere { after.min(infinity) } else { after };
        need(if right.or(below).is_some() { after } else { 1 }, cell)
    })
}

/// On a tall board this reads past the last row's end, and has no answer.
pub fn last_column_from_last_row(board: &Board<'_>) -> Option<i64> {
    let (last_row, last_col) = (board.rows() - 1, board.cols() - 1);
    (last_row <= board.cols()).then(|| {
        fill(board, |cell, (row, col), right, below| {
            let misread = col == last_col && row < last_row;
            let cell = if misread { board[(last_row, row)].into() } else { cell };
            need(right.into_iter().chain(below).min().unwrap_or(1), cell)
        })
    })
}

/// The right table, but with no floor of 1 for a cell that has both neighbours.
pub fn clamped_on_edges(board: &Board<'_>) -> i64 {
    fill(board, |cell, _, right, below| match right.zip(below) {
        Some((right, below)) => right.min(below) - cell,
        None => need(right.or(below).unwrap_or(1), cell),
    })
}

/// The right table, but for taking the larger of two needs.
pub fn larger_need(board: &Board<'_>) -> i64 {
    fill(board, |cell, _, right, below| need(right.max(below).unwrap_or(1), cell))
}

/// The right table, but for leaving some cells at 0. `is_left` gets a cell's place, and whether it
/// has a neighbour to the right and one below.
pub fn unfilled(board: &Board<'_>, is_left: fn((usize, usize), bool, bool) -> bool) -> i64 {
    fill(board, |cell, place, right, below| {
        let after = right.into_iter().chain(below).min().unwrap_or(1);
        if is_left(place, right.is_some(), below.is_some()) { 0 } else { need(after, cell) }
    })
}

/// The right table, but `choose` picks an inner cell's way on from the needs to its right, below
/// it and diagonally between those.
pub fn with_diagonal(board: &Board<'_>, choose: fn(i64, i64, i64) -> i64) -> i64 {
    let last_below = Cell::new(None);
    fill(board, |cell, _, right, below| {
        let after = match (right, below, last_below.replace(below)) {
            (Some(right), Some(below), Some(diagonal)) => choose(right, below, diagonal),
            _ => right.or(below).unwrap_or(1),
        };
        need(after, cell)
    })
}

/// The usual table, edges first, in a single row. The last column then holds its top cell's need.
pub fn one_row_for_all(board: &Board<'_>) -> i64 {
    let last = board.cols() - 1;
    let edge = board.iter_rows().rev().fold(1, |after, cells| need(after, cells[last].into()));
    let mut needs = vec![i64::MAX; board.cols()];
    needs[last] = edge;
    for cells in board.iter_rows().rev() {
        for col in (0..last).rev() {
            needs[col] = need(needs[col].min(needs[col + 1]), cells[col].into());
        }
    }
    needs[0]
}

/// The cells of a route that steps to the neighbour with the higher value, and this way on a tie.
pub fn greedy_route(board: &Board<'_>, on_tie: Move) -> impl Iterator<Item = (usize, usize)> {
    iter::successors(Some((0, 0)), move |&(row, col)| {
        let right = (col + 1 < board.cols()).then(|| board[(row, col + 1)]);
        let below = (row + 1 < board.rows()).then(|| board[(row + 1, col)]);
        let goes_right = right > below || (right == below && on_tie == Move::Right);
        right.or(below).map(|_| if goes_right { (row, col + 1) } else { (row + 1, col) })
    })
}

/// What that route needs.
pub fn greedy(board: &Board<'_>, on_tie: Move) -> i64 {
    Walk::along(board, greedy_route(board, on_tie)).need()
}

/// Recursion with a memo under `key`, which takes the row and the column. It tries `first` first.
pub fn shared_key(board: &Board<'_>, first: Move, key: impl Fn(usize, usize) -> usize) -> i64 {
    memoised(board, first, |row, col| Some(key(row, col)))
}

/// Recursion with a memo whose rows are all one list. The last cell returns before any lookup.
pub fn keyed_by_column(board: &Board<'_>, first: Move) -> i64 {
    let last = (board.rows() - 1, board.cols() - 1);
    memoised(board, first, |row, col| ((row, col) != last).then_some(col))
}

/// A cell with no key is not remembered.
fn memoised(board: &Board<'_>, first: Move, key: impl Fn(usize, usize) -> Option<usize>) -> i64 {
    struct Recursion<'a> {
        board: &'a Board<'a>,
        first: Move,
        key: &'a dyn Fn(usize, usize) -> Option<usize>,
        memo: HashMap<usize, i64>,
    }
    impl Recursion<'_> {
        fn need_at(&mut self, (row, col): (usize, usize)) -> Option<i64> {
            if row == self.board.rows() || col == self.board.cols() {
                return None;
            }
            let key = (self.key)(row, col);
            if let Some(&known) = key.and_then(|key| self.memo.get(&key)) {
                return Some(known);
            }
            let (right, below) = ((row, col + 1), (row + 1, col));
            let next = if self.first == Move::Right { [right, below] } else { [below, right] };
            let after = next.into_iter().filter_map(|place| self.need_at(place)).min();
            let need = need(after.unwrap_or(1), self.board[(row, col)].into());
            self.memo.extend(key.map(|key| (key, need)));
            Some(need)
        }
    }
    let mut recursion = Recursion { board, first, key: &key, memo: HashMap::new() };
    recursion.need_at((0, 0)).expect("the first cell is on the board")
}

/// The key `"{row}{col}"`, under which 1, 11 and 11, 1 meet. The 1 in front keeps a leading 0.
pub fn digits_joined(row: usize, col: usize) -> usize {
    let shift = |number: usize| 10usize.pow(number.checked_ilog10().unwrap_or(0) + 1);
    (shift(row) + row) * shift(col) + col
}

/// Fills a table forwards. `rule` gets the entries above and to the left, and the cell. On the
/// board's edge both entries are the same one.
fn sweep_forward<T: Clone>(board: &Board<'_>, start: T, rule: impl Fn(&T, &T, i64) -> T) -> T {
    let mut entries = vec![start; board.cols()];
    for (row, cells) in board.iter_rows().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            let left = &entries[col.saturating_sub(1)];
            entries[col] = rule(if row == 0 { left } else { &entries[col] }, left, cell.into());
        }
    }
    entries.pop().expect("a board has a column")
}

/// A forward table with one walk in each cell, made by `rule` from the two that arrive.
pub fn forward(board: &Board<'_>, rule: fn(Walk, Walk, i64) -> Walk) -> Walk {
    sweep_forward(board, Walk::default(), |&above, &left, cell| rule(above, left, cell))
}

/// The answer of such a table, if the low point leaves out the 0 at the start.
pub fn from_first_cell(board: &Board<'_>, rule: fn(Walk, Walk, i64) -> Walk) -> i64 {
    let start = Walk { low: i64::MAX, sum: 0 };
    sweep_forward(board, start, |&above, &left, cell| rule(above, left, cell)).need().max(1)
}

/// The walk with the larger key, and the first on a tie.
pub fn better<K: Ord>(first: Walk, second: Walk, key: fn(Walk) -> K) -> Walk {
    if key(second) > key(first) { second } else { first }
}

/// A forward table of the walks that no other beats in both ways, cut down by `prune`. They come
/// to it in order, from the best low point to the best sum.
pub fn pruned(board: &Board<'_>, prune: impl Fn(&mut Vec<Walk>)) -> i64 {
    let walks = sweep_forward(board, vec![Walk::default()], |above, left, cell| {
        let mut walks: Vec<_> = above.iter().chain(left).map(|walk| walk.enter(cell)).collect();
        walks.sort_by_key(|&walk| Reverse(walk));
        walks.dedup_by(|next, kept| next.sum <= kept.sum);
        prune(&mut walks);
        walks
    });
    walks[0].need()
}

/// Keeps the best low point and the best sum.
pub fn keep_both_ends(walks: &mut Vec<Walk>) {
    if walks.len() > 2 {
        walks.drain(1..walks.len() - 1);
    }
}

/// The cheapest way with moves in four directions. Solutions differ on whether a gain can be taken
/// twice, so a board with one has no answer.
pub fn four_directions(board: &Board<'_>) -> Option<i64> {
    if board.cells().iter().any(|&cell| cell > 0) {
        return None;
    }
    let mut seen = vec![false; board.cells().len()];
    let mut open = BinaryHeap::from([(i64::from(board[(0, 0)]), 0usize, 0usize)]);
    loop {
        let (sum, row, col) = open.pop()?;
        if (row + 1, col + 1) == (board.rows(), board.cols()) {
            return Some(1 - sum);
        }
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(row + 1, col), (row, col + 1), (up, col), (row, left)] {
            if row < board.rows() && col < board.cols() && !seen[row * board.cols() + col] {
                seen[row * board.cols() + col] = true;
                open.push((sum + i64::from(board[(row, col)]), row, col));
            }
        }
    }
}
