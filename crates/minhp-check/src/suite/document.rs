//! A file that is yet to be written.

use std::io::{self, Write};

use minhp::Format;

use crate::shapes::Boards;
use crate::write;

/// A file that is yet to be written.
pub struct Document {
    /// Its place in the folder, with `/` between names.
    pub path: String,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(String),
    /// These are only spelt out while they are written, which halves the memory needed.
    Boards(Format, Boards),
}

impl Document {
    pub(super) fn text(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), content: Content::Text(text.into()) }
    }

    /// Writes the whole content.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.content {
            Content::Text(text) => out.write_all(text.as_bytes()),
            Content::Boards(format, boards) => write::file(out, *format, boards),
        }
    }
}
