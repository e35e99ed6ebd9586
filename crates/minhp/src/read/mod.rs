//! Bytes in, boards out. Nothing here solves.
//!
//! ```text
//! source  →  text  →  detect  →  Plan  →  layout  →  Sink  →  Receiver
//!                                           ↕          ↓
//!                                              chunks
//! ```
//!
//! - `source` opens an [`Input`], and turns UTF-16 into UTF-8. `workbook` turns sheets into text.
//! - `text` cuts that into tokens, with a vector scanner where the numbers are plain.
//! - `detect` looks at the first lines and returns a `Plan`: the layout, its dialect, what to skip.
//! - `layout` carries the plan out, and puts cells in the `Sink`, which hands each board to the
//!   caller's [`Receiver`].
//! - `chunks` spreads large texts over threads, and reads boards that stay in their file.
//!
//! `pass` takes an input through those steps. A fault ends it with a [`ReadError`]. Whatever speaks
//! against a reading without ruling it out is a `Doubt`, and becomes a [`Note`].

mod chunks;
mod detect;
mod doubt;
mod error;
mod format;
mod layout;
mod options;
mod pass;
mod plan;
mod shape;
mod sink;
mod source;
mod strict;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

#[cfg(test)]
pub(crate) use chunks::CHUNK_BYTES;
pub(crate) use chunks::{Backwards, CleanText, Direction, Halt, IndexedBoard};
#[cfg(test)]
pub(crate) use detect::TRIAL_BYTES;
pub use doubt::Note;
pub(crate) use error::Result;
pub use error::{Hint, Place, ReadError, ReadErrorKind};
pub use format::Format;
pub use options::WALL_STAND_IN;
pub(crate) use options::{Options, WallWord};
pub(crate) use pass::read_into;
pub(crate) use shape::Shape;
pub(crate) use sink::{FileReceiver, Receiver};
pub use source::Input;
pub use text::number::cell_spelled;
