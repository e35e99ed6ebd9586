//! Bytes in, boards out. Nothing here solves.
//!
//! ```text
//! source ─┬─ strict ─────────────────┬─ Sink ─ Receiver
//!         │     ↑ the plain rest     │
//!         └─ extract ─ interpret ────┘
//! ```
//!
//! There are two tiers. Machines write large, regular files, and people paste small, irregular ones.
//!
//! - `strict` reads judge files, plain grids, plain JSON and `.npy`, fast and with no guess. It works
//!   through `chunks`, which spreads a text over threads and reads boards that stay in their file.
//! - `extract` turns anything else into rows of fields. It knows syntax, and decides nothing.
//! - `interpret` decides what those rows mean, and hands a table's plain rest to `strict`. Whatever
//!   speaks against a reading without ruling it out is a `Doubt` there, and becomes a [`Note`].
//!
//! `source` opens an [`Input`], `text` has what both tiers know about characters and numbers, and
//! `pass` takes an input through all this. A fault ends it with a [`ReadError`].

mod chunks;
mod error;
mod extract;
mod format;
mod interpret;
mod options;
mod pass;
mod shape;
mod sink;
mod source;
mod strict;
mod text;

pub(crate) use chunks::{Backwards, CHUNK_BYTES, CleanText, Direction, Halt, IndexedBoard};
use error::ReadErrorKind as Kind;
pub(crate) use error::Result;
pub use error::{Hint, Place, ROUNDING_REMEDY, ReadError, ReadErrorKind};
pub use format::Format;
pub use interpret::Note;
use options::Progress;
pub use options::StandIn;
pub(crate) use options::{Options, WallWord};
pub(crate) use pass::read_into;
pub(crate) use shape::Shape;
use sink::Sink;
pub(crate) use sink::{FileReceiver, Receiver};
pub use source::Input;
use source::{Seekable, Source, Window};
pub use text::number::cell_spelled;
use text::{Dialect, Separator, Text, number, words};
