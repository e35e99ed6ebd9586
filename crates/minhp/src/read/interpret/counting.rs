//! What tells the numbers of a header or an index from cells.

use super::line::{Line, Sort};
use crate::read::words;

/// The first of some numbers, if each of the others is one more than the last.
fn start_of(mut numbers: impl Iterator<Item = Option<i64>>) -> Option<i64> {
    let start = numbers.next()??;
    numbers.zip(start + 1..).all(|(number, expected)| number == Some(expected)).then_some(start)
}

fn value(sort: Sort) -> Option<i64> {
    if let Sort::Cell(value) = sort { Some(value.into()) } else { None }
}

/// The number from which these fields count, if they do.
pub fn across(sorts: &[Sort]) -> Option<i64> {
    start_of(sorts.iter().copied().map(value))
}

/// The number from which a column counts, if it does. `(2)` may be the number of an item.
pub fn down(rows: &[Line], column: usize) -> Option<i64> {
    start_of(rows.iter().map(|row| {
        let sign = if row.field(column).text.starts_with('(') { -1 } else { 1 };
        value(row.sort(column)).map(|value| sign * value)
    }))
}

/// The number from which names such as `V1`, `V2` count, if they do. `x1`, `y1`, `x2` count too.
pub fn in_names<'n>(names: impl Iterator<Item = &'n str>) -> Option<i64> {
    let mut last = None;
    let numbers = names.map(|name| words::digit_runs(name).next_back().map(i64::from));
    start_of(numbers.filter(|&number| last.replace(number) != Some(number)))
}

/// Whether the first `columns` fields could tell `rows` apart: none is negative, and no two are alike.
pub fn could_label(rows: &[Line], columns: usize) -> bool {
    let is_label = |row: &Line| {
        (0..columns).all(|at| matches!(row.sort(at), Sort::Cell(0..) | Sort::Name | Sort::Empty))
    };
    let are_alike =
        |a: &Line, b: &Line| (0..columns).all(|at| a.field(at).text == b.field(at).text);
    rows.iter()
        .enumerate()
        .all(|(at, row)| is_label(row) && !rows[..at].iter().any(|above| are_alike(row, above)))
}
