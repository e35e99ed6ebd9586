//! Where bytes come from.
//!
//! An [`Input`] is opened as a [`Source`], which can be read at any offset and knows the line and
//! column of each. A file is that by nature, and a stream becomes so through a `spool`. Threads
//! read the source's [`Seekable`].

mod input;
mod open;
mod spool;

pub use input::{HEAD_BYTES, Input, Seekable};
pub use open::Source;
