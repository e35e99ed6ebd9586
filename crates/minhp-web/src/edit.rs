//! The changes that a learner can make to a setup.

use minhp_draw::Cell;
use serde::Deserialize;

use crate::problem::{Problem, Result};
use crate::setup::{self, Setup};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// Types over a cell.
    Write { cell: Cell, text: String },
    /// Puts a row of zeros below a cell.
    AddRow { cell: Cell },
    /// Puts a column of zeros right of a cell.
    AddColumn { cell: Cell },
    /// Removes a cell's row.
    RemoveRow { cell: Cell },
    /// Removes a cell's column.
    RemoveColumn { cell: Cell },
    /// Types over the floor or the cap, and leaves the other as it is.
    Limits { floor: Option<String>, cap: Option<String> },
}

impl Edit {
    pub fn apply(self, setup: Setup) -> Result<Setup> {
        let mut rows = setup.rows();
        match self {
            Self::Write { cell, text } => {
                let (row, col) = setup.on_board(cell)?;
                rows[row][col] = setup::cell(&text)?;
            }
            Self::AddRow { cell } => {
                rows.insert(setup.on_board(cell)?.0 + 1, vec![Some(0); setup.board.cols()]);
            }
            Self::AddColumn { cell } => {
                let (_, col) = setup.on_board(cell)?;
                rows.iter_mut().for_each(|cells| cells.insert(col + 1, Some(0)));
            }
            Self::RemoveRow { cell } => _ = rows.remove(setup.on_board(cell)?.0),
            Self::RemoveColumn { cell } => {
                let (_, col) = setup.on_board(cell)?;
                rows.iter_mut().for_each(|cells| _ = cells.remove(col));
            }
            Self::Limits { floor, cap } => {
                return setup.with_limits(floor.as_deref(), cap.as_deref());
            }
        }
        let edited = setup
            .with_rows(&rows)
            .map_err(|_| Problem::new("a board keeps at least one row and one column"))?;
        // A board that outgrew the editor could not be made smaller again.
        edited.lesson()?;
        Ok(edited)
    }
}
