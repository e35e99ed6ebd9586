//! Users' text, made safe to show.

use std::path::Path;

/// A path as text that is safe to show.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Users' text with its control characters replaced, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}
