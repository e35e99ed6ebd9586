//! Where bytes come from.
//!
//! An [`Input`] is opened as a [`Source`], which can be read at any offset and knows the line and
//! column of each. A file is that by nature, and a stream becomes so through a `spool`. Threads
//! read the source's [`Seekable`], and all else reads forwards through a [`Window`].

pub mod encoding;
mod input;
mod open;
mod spool;
mod window;

pub use input::{Input, Seekable};
pub use open::Source;
pub use window::Window;
