//! Extractors: each knows one way of writing a table, and decides nothing about it.
//!
//! An extractor gives [`Rows`] of [`Field`]s, each with the offset of its text. `lines` does so for
//! delimited text, `latex` for LaTeX, `workbook` for sheets, and `code` for JSON and source code.
//! `html` turns a page into plain text for the others. `page` finds the labelled parts of a problem
//! page, and `syntax` says which extractor a part is for.

pub(super) mod code;
pub(super) mod html;
pub(super) mod latex;
pub(super) mod lines;
pub(super) mod markings;
pub(super) mod page;
mod row;
mod split;
pub(super) mod syntax;
#[cfg(feature = "workbooks")]
pub(super) mod workbook;

pub(super) use row::{Aside, Field, Role, Row, Rows};
