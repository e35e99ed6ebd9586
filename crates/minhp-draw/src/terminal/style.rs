//! Colours, and prose within a width.

use anstyle::{AnsiColor, Style};

use crate::words;

/// For headings.
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
pub const ALARM: Style = AnsiColor::Magenta.on_default().bold();

/// The least width to ask for. Below it, hardly a number fits beside its label.
pub const NARROWEST: usize = 20;
/// Longer lines of prose are hard to read.
pub const WIDEST_PROSE: usize = 100;

/// The text in this style.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Wrapped text that ends in a newline.
pub fn paragraph(text: &str, width: usize) -> String {
    words::wrap(text, width.min(WIDEST_PROSE)).join("\n") + "\n"
}
