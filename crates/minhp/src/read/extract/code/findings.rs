//! What a search of code has found. Its places are indexes in the text of that code.

use std::ops::Range;

use crate::read::ReadError;
use crate::read::extract::Aside;

#[derive(Default)]
pub struct Findings<'c> {
    /// In the order of the text.
    pub found: Vec<Found<'c>>,
    /// Where each row or record starts.
    pub rows: Vec<usize>,
    pub numbers: Vec<LooseNumber>,
    pub asides: Vec<Aside>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Structure {
    /// A list of cells that stands in no other list.
    Flat,
    /// A list of rows.
    Nested,
    /// Objects of numbers that stand in a list, or one after another.
    Records,
    /// One such object alone, which more often holds sizes or settings.
    LoneRecord,
    /// An object of such objects.
    Columns,
}

/// Something that may be a board.
pub struct Found<'c> {
    pub structure: Structure,
    pub text: Range<usize>,
    /// Its part of [`Findings::rows`].
    pub rows: Range<usize>,
    pub setting: Setting<'c>,
    /// Why it cannot be read. Only a value of an object is found in spite of that.
    pub fault: Option<ReadError>,
}

/// Where a list stands.
#[derive(Clone, Default)]
pub struct Setting<'c> {
    /// The outermost object around it, or else the outermost call or block. Empty if there is none.
    pub scope: Range<usize>,
    /// The key that it stands under, if the scope is an object.
    pub key: Option<&'c str>,
    /// Whether `=` or `:` has come since the list before it.
    pub is_named: bool,
    /// Whether it follows a word and a space, as it would in a sentence.
    pub is_in_prose: bool,
    pub is_in_string: bool,
    /// The blank lines above it.
    pub gap: u32,
}

/// A number outside the lists.
pub struct LooseNumber {
    pub at: usize,
    /// Its value and its side, if it may be a size.
    pub size: Option<(i32, Side)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Rows,
    Cols,
    Either,
    /// With no name. Two such in a row are the rows and the columns, in that order.
    Bare,
}
