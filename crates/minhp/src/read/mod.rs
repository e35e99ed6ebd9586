//! Bytes in, boards out. An input gives one reading, or an error that says what would settle it.
//!
//! ```text
//!                  ┌─ plain ──────────────────────┐
//! source ─ path ───┼─ held ─┬─ plain text ────────┴─ table ─ stream ─┬─ Sink ─ Receiver
//!                  │        └─ list ─────────────────────────────────┤
//!                  └─ npy ───────────────────────────────────────────┘
//! ```
//!
//! - `path` looks at the head of a `source`, and sends it one way for good.
//! - `held` takes a text whole, removes its markup and cuts it at its `labels`. What is left is a
//!   `list` in brackets, or plain lines. A `workbook` is turned into plain lines too.
//! - `table` looks at the first plain lines, and there alone decides on sizes, header and index.
//! - `stream` follows that plan to the end in bounded memory. It takes the text in `chunks`, which
//!   threads decode with the vector `scan`, or else `row` by row.
//!
//! An error may name other settings. `choices` tries each, so that only those that work are offered.

mod brackets;
mod choices;
mod chunks;
mod error;
mod format;
mod held;
mod hint;
mod labels;
mod npy;
mod number;
mod options;
mod path;
mod row;
mod scan;
mod shape;
mod sink;
mod source;
mod stream;
mod table;
mod text;
mod wall;
#[cfg(feature = "workbooks")]
mod workbook;

pub(crate) use chunks::{Backwards, CHUNK_BYTES, CleanText, Direction, Halt, IndexedBoard};
use error::ReadErrorKind as Kind;
pub(crate) use error::Result;
pub use error::{Note, Place, ROUNDING_REMEDY, ReadError, ReadErrorKind};
pub use format::Format;
pub use hint::{Choice, Hint};
pub use number::cell_spelled;
pub(crate) use options::Options;
pub(crate) use path::read_into;
pub(crate) use shape::Shape;
use sink::Sink;
pub(crate) use sink::{FileReceiver, Receiver};
pub use source::Input;
use source::Source;
use text::Text;
pub use wall::{stand_in, stand_ins};
