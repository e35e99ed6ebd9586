//! Why there is no explanation.

/// A question that cannot be answered as it was put.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The moves to try are no route across the board. The text names the step and the cause.
    #[error("{0}")]
    BadMoves(String),
    /// The starting health to judge is more than the rules allow.
    #[error("a starting health of {start} is above the cap of {cap}")]
    StartAboveCap {
        /// The health asked about.
        start: u64,
        /// The most that there can be.
        cap: u64,
    },
    /// A game was to start with less than the rules allow.
    #[error("health must be at least {0} at the start")]
    StartBelowFloor(u64),
    /// No health lies between the floor and the cap.
    #[error("the cap is below the floor")]
    CapBelowFloor,
    /// A worksheet was asked for together with something that would give its answer away.
    #[error("a blank worksheet shows no starting health and no route to try")]
    BlankWithAnswer,
    /// The table of needs was asked for, and the board is too large to write a number in each cell.
    #[error(
        "a table is drawn for up to {most_cells} cells and {longest_side} a side, and this board \
         is {rows}×{cols}"
    )]
    TooLargeForTable {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
        /// The most cells in a table.
        most_cells: usize,
        /// The most rows or columns in a table.
        longest_side: usize,
    },
    /// There is not the memory for the table of needs, which takes 8 bytes a cell.
    #[error("out of memory for the table of needs")]
    NoRoomForNeeds,
    /// A PNG was asked of a build that cannot paint one.
    #[error("this minhp was built without the feature `png`, so it writes only .svg and .html")]
    BuiltWithoutPng,
    /// There is not the memory for the thing named.
    #[error("out of memory for {0}")]
    OutOfMemory(&'static str),
}
