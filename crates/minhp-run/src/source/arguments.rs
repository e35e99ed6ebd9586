//! What to pass to each parameter of a function.

use minhp_check::folded;

use super::definitions::Definition;
use super::signature::{Holds, Parameter};
use super::text::SourceCode;

const ROW_COUNTS: [&str; 8] = ["n", "m", "rows", "nrows", "numrows", "rowcount", "h", "height"];
const COL_COUNTS: [&str; 8] =
    ["cols", "columns", "ncols", "numcols", "colcount", "columncount", "w", "width"];

#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    Board,
    Rows,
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

    /// The arguments of a function that takes the board alone, or with its sizes before or after
    /// it.
    pub fn of(source: &SourceCode, function: &Definition) -> Option<Vec<Self>> {
        let (first, middle, last) = match &function.signature.parameters[..] {
            [only] if matches!(only.holds, Holds::Grid | Holds::Unknown) => {
                return Some(vec![Self::Board]);
            }
            [first, middle, last] => (first, middle, last),
            _ => return None,
        };
        if [first.holds, middle.holds, last.holds] == [Holds::BareGrid, Holds::Number, Holds::Row] {
            return Some(vec![Self::Board, Self::Rows, Self::Widths]);
        }
        let board_first = likeness_to_board(source, first) >= likeness_to_board(source, last);
        let (board, sizes) =
            if board_first { (first, [middle, last]) } else { (last, [first, middle]) };
        let can_be_size = |size: &&Parameter| matches!(size.holds, Holds::Number | Holds::Unknown);
        if board.holds < Holds::Unknown || !sizes.iter().all(can_be_size) {
            return None;
        }
        // The two numbers of a recursive helper are a place on the board.
        let [a, b] = sizes.map(|size| folded(&size.name));
        let is_place = matches!((&*a, &*b), ("i", "j") | ("x", "y"));
        if !is_size(&a) && source.calls(function, &function.name) >= if is_place { 1 } else { 2 } {
            return None;
        }
        let cols_first = COL_COUNTS.contains(&&*a);
        let mut order =
            if cols_first { vec![Self::Cols, Self::Rows] } else { vec![Self::Rows, Self::Cols] };
        order.insert(if board_first { 0 } else { 2 }, Self::Board);
        Some(order)
    }
}

fn is_size(folded_name: &str) -> bool {
    ROW_COUNTS.contains(&folded_name) || COL_COUNTS.contains(&folded_name)
}

/// The signs that a parameter is the board, the strongest first.
#[derive(PartialEq, PartialOrd)]
struct Likeness {
    holds: Holds,
    is_indexed: bool,
    is_not_named_as_size: bool,
    length_of_name: usize,
}

fn likeness_to_board(source: &SourceCode, Parameter { name, holds, .. }: &Parameter) -> Likeness {
    Likeness {
        holds: *holds,
        is_indexed: source.has(&format!(r"\b{}\s*\[", regex_lite::escape(name))),
        is_not_named_as_size: !is_size(&folded(name)),
        length_of_name: name.len(),
    }
}
