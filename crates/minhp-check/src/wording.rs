//! Small pieces of text that errors and reports share.

use std::borrow::Borrow;
use std::time::Duration;

use minhp::internal::printable;

/// The most lines of a solution's or a compiler's own output that are shown.
const QUOTED_LINES: usize = 30;
const QUOTED_WIDTH: usize = 320;

/// A number with its noun: `1 board`, `2 boards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b or c`, where `conjunction` is `or`.
pub fn listed(items: &[impl Borrow<str>], conjunction: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {}", first.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

/// A time limit, as it was given.
pub fn limit_in_seconds(limit: Duration) -> String {
    format!("{} s", limit.as_millis() as f64 / 1e3)
}

/// Somebody else's output, cut to size and unable to steer a terminal.
pub fn quote(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim_end().trim_start_matches('\n').lines().collect();
    if lines.len() > QUOTED_LINES {
        lines.splice(QUOTED_LINES / 2..lines.len() - QUOTED_LINES / 2, ["..."]);
    }
    let show = |line: &str| {
        let mut line: Vec<char> = line.chars().collect();
        if line.len() > QUOTED_WIDTH {
            line.splice(QUOTED_WIDTH / 2..line.len() - QUOTED_WIDTH / 2, " ... ".chars());
        }
        String::from_iter(line).split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n"
    };
    lines.into_iter().map(show).collect()
}
