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
//! - `held` takes a text whole, removes its markup and cuts it at its labels. What is left is a
//!   `list` in brackets, or plain lines. A `workbook` is turned into plain lines too.
//! - `table` looks at the first plain lines, and there alone decides on sizes, header and index.
//! - `stream` follows that plan to the end in bounded memory, with the vector `scan` on threads.
//!
//! An error may name other settings. `choices` tries each, so that only those that work are offered.

mod choices;
mod error;
mod format;
mod held;
mod npy;
mod number;
mod options;
mod path;
mod scan;
mod sink;
mod source;
mod stream;
mod table;
mod text;
mod wall;
#[cfg(feature = "workbooks")]
mod workbook;

pub use choices::{Choice, Hint};
use error::ReadErrorKind as Kind;
pub(crate) use error::Result;
pub use error::{Note, Place, ROUNDING_REMEDY, ReadError, ReadErrorKind};
pub use format::Format;
pub use number::cell_spelled;
pub(crate) use options::Options;
pub(crate) use path::read_into;
use sink::Sink;
pub(crate) use sink::{FileReceiver, Receiver, Shape};
pub use source::Input;
use source::Source;
pub(crate) use stream::{Backwards, CHUNK_BYTES, CleanText, Direction, Halt, IndexedBoard};
use text::Text;
pub use wall::{stand_in, stand_ins};
