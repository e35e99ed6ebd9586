//! Users' text, made safe to show.

use std::path::Path;

/// A path as text that is safe to show.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Users' text with its control characters replaced, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        // These have no width, and the last two ranges turn the direction of writing round.
        '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if c.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}
