//! What to pass to each parameter of a function.

use super::signature::{Holds, Parameter, Signature};
use crate::folded;

const ROW_COUNTS: [&str; 8] = ["n", "m", "rows", "nrows", "numrows", "rowcount", "h", "height"];
const COL_COUNTS: [&str; 8] =
    ["cols", "columns", "ncols", "numcols", "colcount", "columncount", "w", "width"];

/// What a parameter gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    /// The board.
    Board,
    /// The number of its rows.
    Rows,
    /// The number of its columns.
    Cols,
    /// The length of every row, which LeetCode gives to C in place of `Cols`.
    Widths,
}

impl Argument {
    /// What the harnesses call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Widths => "widths",
        }
    }

    /// The arguments of a function of which only the parameters' names are known.
    pub fn for_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Vec<Self>> {
        Self::in_order(&Signature::untyped(names).parameters, |_| false)
    }

    /// A function takes the board alone, or with its sizes before or after it.
    pub(super) fn in_order(
        parameters: &[Parameter],
        is_list: impl Fn(&str) -> bool,
    ) -> Option<Vec<Self>> {
        let (first, middle, last) = match parameters {
            [only] if matches!(only.holds, Holds::Grid | Holds::Unknown) => {
                return Some(vec![Self::Board]);
            }
            [first, middle, last] => (first, middle, last),
            _ => return None,
        };
        if [first.holds, middle.holds, last.holds] == [Holds::BareGrid, Holds::Number, Holds::Row] {
            return Some(vec![Self::Board, Self::Rows, Self::Widths]);
        }
        // The signs that a parameter is the board, the strongest first.
        let likeness = |Parameter { name, holds, .. }: &Parameter| {
            (*holds, is_list(name), !is_size(&folded(name)), name.len())
        };
        let board_first = likeness(first) >= likeness(last);
        let (board, sizes) =
            if board_first { (first, [middle, last]) } else { (last, [first, middle]) };
        let can_be_size = |size: &&Parameter| matches!(size.holds, Holds::Number | Holds::Unknown);
        if board.holds < Holds::Unknown || !sizes.iter().all(can_be_size) {
            return None;
        }
        let cols_first = COL_COUNTS.contains(&&*folded(&sizes[0].name));
        let mut order =
            if cols_first { vec![Self::Cols, Self::Rows] } else { vec![Self::Rows, Self::Cols] };
        order.insert(if board_first { 0 } else { 2 }, Self::Board);
        Some(order)
    }
}

pub fn is_size(folded_name: &str) -> bool {
    ROW_COUNTS.contains(&folded_name) || COL_COUNTS.contains(&folded_name)
}
