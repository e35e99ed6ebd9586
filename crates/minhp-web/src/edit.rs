//! The changes that a learner can make to a setup.

use minhp_draw::Cell;
use serde::Deserialize;

use crate::problem::{Problem, Result};
use crate::setup::{self, Setup};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// Types over a cell.
    Write {
        cell: Cell,
        text: String,
    },
    /// Puts a row of zeros below a cell's.
    AddRow {
        cell: Cell,
    },
    AddColumn {
        cell: Cell,
    },
    RemoveRow {
        cell: Cell,
    },
    RemoveColumn {
        cell: Cell,
    },
    /// Types over the floor or the cap, and leaves the other as it is.
    Limits {
        floor: Option<String>,
        cap: Option<String>,
    },
}

impl Edit {
    pub fn apply(self, setup: Setup) -> Result<Setup> {
        let cell = match self {
            Self::Limits { floor, cap } => {
                return setup.with_limits(floor.as_deref(), cap.as_deref());
            }
            Self::Write { cell, .. }
            | Self::AddRow { cell }
            | Self::AddColumn { cell }
            | Self::RemoveRow { cell }
            | Self::RemoveColumn { cell } => cell,
        };
        let (row, col) = on_board(&setup, cell)?;
        let mut rows = setup.rows();
        match self {
            Self::Write { text, .. } => rows[row][col] = setup::cell(&text)?,
            Self::AddRow { .. } => rows.insert(row + 1, vec![Some(0); setup.board.cols()]),
            Self::AddColumn { .. } => {
                rows.iter_mut().for_each(|cells| cells.insert(col + 1, Some(0)))
            }
            Self::RemoveRow { .. } => _ = rows.remove(row),
            Self::RemoveColumn { .. } => rows.iter_mut().for_each(|cells| _ = cells.remove(col)),
            Self::Limits { .. } => {}
        }
        let edited = setup
            .with_rows(&rows)
            .map_err(|_| Problem::new("a board keeps at least one row and one column"))?;
        // A board that outgrew the editor could not be made smaller again.
        edited.lesson()?;
        Ok(edited)
    }
}

pub fn on_board(Setup { board, .. }: &Setup, (row, col): Cell) -> Result<Cell> {
    let is_on = row < board.rows() && col < board.cols();
    is_on
        .then_some((row, col))
        .ok_or_else(|| Problem::new(format!("there is no cell ({row}, {col})")))
}
