//! What the vector scanner allows between plain integers.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Grammar {
    /// If there is one, exactly one of it stands between the numbers of a line.
    pub separator: Option<u8>,
    /// Whether the scanner may pass over line breaks as if they were spaces.
    pub joins_lines: bool,
    /// A number that is no cell, since the wall's word is read as it.
    pub reserved: Option<i32>,
}

impl Grammar {
    pub(in crate::read) const SPACES: Self =
        Self { separator: None, joins_lines: false, reserved: None };
    pub(in crate::read) const CODE: Self =
        Self { separator: Some(b','), joins_lines: true, reserved: None };
}
