//! Extractors: each knows one way of writing a table, and decides nothing about it.
//!
//! An extractor gives [`Rows`] of [`Field`]s, each with the offset of its text. `lines` does so for
//! delimited text, `latex` for LaTeX, `workbook` for sheets, and `code` for JSON and source code.
//! `html` turns a page into plain text for the others. `page` cuts a text into lines and into the
//! labelled parts of a problem page, and `syntax` says which extractor a part is for.

pub mod code;
pub mod html;
mod labels;
pub mod latex;
mod lines;
pub mod markings;
mod page;
mod row;
mod split;
pub mod syntax;
#[cfg(feature = "workbooks")]
pub mod workbook;

pub use labels::Labels;
pub use lines::TextLines;
pub use page::{Page, SkippedParts};
pub use row::{Aside, Field, Role, Row, Rows};
