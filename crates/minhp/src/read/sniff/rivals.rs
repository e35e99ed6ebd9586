//! Choosing among `judge`, `sized` and `grid`, which can all be just numbers and white space.

use super::Head;
use crate::read::Format::{self, Grid, Judge, Sized};
use crate::read::error::{Notes, Result};

/// The most boards in a file of that judge.
const CODE360_BOARDS: i32 = 5;
/// On a stream too long to try, a first value above this is taken for a cell and not for T.
const LIKELY_BOARDS: i32 = 100;

/// How reading the whole text in one layout went.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Fit {
    Yes,
    /// The count of values is off, but most of a board was there.
    Nearly,
    No,
    /// No fault showed in as much of a stream as can be kept.
    Unknown,
}

/// The layout, and the runner-up for errors to name. Only a doubtful head leads to trials.
pub(in crate::read) fn settle(
    head: &Head,
    mut trial: impl FnMut(Format) -> Result<Fit>,
    notes: &mut Notes,
) -> Result<(Format, Option<Format>)> {
    let Head { ref values, first, second, .. } = *head;
    let starts_with_sizes =
        |count| values.get(..count).is_some_and(|sizes| sizes.iter().all(|&size| size > 0));
    let is_ragged = second.is_some_and(|second| second != first);
    match values[..] {
        [_, ..] if first == 1 && is_ragged => return Ok((Judge, None)),
        [_, cols, ..] if first == 2 && is_ragged && second == usize::try_from(cols).ok() => {
            return Ok((Sized, None));
        }
        // One number alone may be all that is left of a judge file.
        [1..=CODE360_BOARDS] if first == 1 => return Ok((Judge, Some(Grid))),
        [1..=CODE360_BOARDS, 1..=i32::MAX] if first == 1 => {
            notes.add("read as a column of two cells; a judge file would be cut short", None);
        }
        [1..=i32::MAX] if first == 1 => {
            notes.add("read as one cell; a judge file would be cut short", None)
        }
        _ => {}
    }

    let mut near_miss = None;
    let may_be_sized = starts_with_sizes(2) && (first == 2 || second.is_none());
    for (rival, is_possible) in [(Judge, starts_with_sizes(3)), (Sized, may_be_sized)] {
        // Lines that form a rectangle say more than a count that happens to fit.
        let is_rectangle = first > 1
            && second == Some(first)
            && (rival, first, values.get(1)) != (Sized, 2, Some(&2));
        let is_likely =
            || if rival == Judge { values[0] <= LIKELY_BOARDS && first != 2 } else { first == 2 };
        let fit = if is_possible { trial(rival)? } else { Fit::No };
        match fit {
            Fit::Nearly
                if (!is_rectangle || (first, values.get(2)) == (3, Some(&3)))
                    && !is_ragged
                    && is_likely() =>
            {
                near_miss = near_miss.or(Some(rival))
            }
            Fit::Unknown if !is_likely() => {}
            Fit::Yes | Fit::Unknown => {
                if is_ragged || trial(Grid)? == Fit::No {
                    return Ok((rival, None));
                }
                let (chosen, other) = if is_rectangle { (Grid, rival) } else { (rival, Grid) };
                let doubt =
                    if fit == Fit::Yes { "it also fits" } else { "it is too long to try as" };
                notes.add(
                    format!("read as {}, but {doubt} {}", describe(chosen), describe(other)),
                    Some(other),
                );
                return Ok((chosen, Some(other)));
            }
            Fit::Nearly | Fit::No => {}
        }
    }
    if first == 2 && is_ragged && values.len() > 1 && values[0] >= 0 && values[1] >= 0 {
        return Ok((Sized, None));
    }
    if let Some(rival) = near_miss {
        notes.add(
            format!(
                "read as a grid; it starts like {}, but the count of values is off",
                describe(rival)
            ),
            None,
        );
    }
    Ok((Grid, None))
}

fn describe(format: Format) -> &'static str {
    match format {
        Judge => "a judge file",
        Sized => "sizes followed by cells",
        _ => "a grid of cells alone",
    }
}
