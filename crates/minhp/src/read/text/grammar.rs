//! How a text writes its numbers, and what stands between them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Grammar {
    pub notation: Notation,
    /// If there is one, exactly one of it stands between the numbers of a line.
    pub separator: Option<u8>,
    /// Whether the scanner may pass over line breaks as if they were spaces.
    pub joins_lines: bool,
    /// Whether `1 200` is one number.
    pub groups_by_spaces: bool,
    /// Whether `(5)` is -5.
    pub accounting: bool,
    /// A number that is no cell, since it stands for the walls.
    pub reserved: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Notation {
    Table,
    /// Source code and JSON.
    Code,
    /// The body of a matrix or table in LaTeX, whose rows end with `\\`.
    Latex,
}

impl Grammar {
    pub(in crate::read) const SPACES: Self = Self {
        notation: Notation::Table,
        separator: None,
        joins_lines: false,
        groups_by_spaces: false,
        accounting: false,
        reserved: None,
    };
    pub(in crate::read) const CODE: Self =
        Self { notation: Notation::Code, separator: Some(b','), joins_lines: true, ..Self::SPACES };
    pub(in crate::read) const LATEX: Self = Self {
        notation: Notation::Latex,
        separator: Some(b'&'),
        joins_lines: true,
        ..Self::SPACES
    };

    /// Whether a space inside a number groups its thousands, where `separator` stands between cells.
    pub(in crate::read) fn groups_between(separator: u8) -> bool {
        matches!(separator, b'\t' | b';' | b'|')
    }
}
