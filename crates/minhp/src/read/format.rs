//! The names of the layouts.

use std::fmt;

/// A layout in which boards are written.
///
/// ```
/// assert_eq!(minhp::Format::Judge.to_string(), "judge");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The number of boards, then the sizes and cells of each.
    Judge,
    /// The sizes and cells of one board.
    Sized,
    /// A row on each line, split by spaces, tabs, commas, semicolons or bars; or a table in LaTeX.
    Grid,
    /// JSON, or an array literal or print-out.
    Brackets,
    /// NumPy's `.npy`.
    Npy,
}

impl Format {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::Judge, Self::Sized, Self::Grid, Self::Brackets, Self::Npy];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Judge => "judge",
            Self::Sized => "sized",
            Self::Grid => "grid",
            Self::Brackets => "brackets",
            Self::Npy => "npy",
        }
    }

    /// In words, for a message.
    pub(super) fn described(self) -> &'static str {
        match self {
            Self::Judge => "a judge file",
            Self::Sized => "sizes followed by cells",
            Self::Grid => "a grid of cells alone",
            Self::Brackets => "lists in brackets",
            Self::Npy => "a .npy file",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
