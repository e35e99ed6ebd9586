//! Where bytes come from.
//!
//! An [`Input`] is a stream, which is read once, or a [`Seekable`], which threads can read
//! anywhere. `encoding` turns UTF-16 into UTF-8, and refuses what is no text.

pub(super) mod encoding;
mod input;

pub use input::Input;
pub(super) use input::{ReadWith, Seekable, Source};
