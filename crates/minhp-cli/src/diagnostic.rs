//! A reader's errors and notes, worded for the command line.

use minhp::{Note, Place, ReadError, ReadErrorKind};
use unicode_width::UnicodeWidthStr;

/// The file, the place and the cause; then the place marked in its line; then the remedies.
pub fn error(name: &str, error: &ReadError) -> String {
    let mut text = match error.place() {
        Some(place @ Place { line, column, .. }) => {
            format!("{name}: line {line}, column {column}: {}\n{}", error.cause(), excerpt(place))
        }
        None => format!("{name}: {}", error.cause()),
    };
    let limit = (error.kind() == ReadErrorKind::TooManyCells)
        .then(|| "--max-cells N raises the limit".to_owned());
    let other =
        error.other_format().map(|format| format!("--format {format} reads it another way"));
    for remedy in [limit, error.remedy().map(str::to_owned), other].into_iter().flatten() {
        text += &format!("\nhelp: {remedy}");
    }
    text
}

fn excerpt(Place { line, excerpt, mark, .. }: &Place) -> String {
    let (gutter, indent) =
        (" ".repeat(line.to_string().len()), " ".repeat(excerpt[..mark.start].width()));
    let carets = "^".repeat(excerpt[mark.clone()].width().max(1));
    format!("  {line} | {excerpt}\n  {gutter} | {indent}{carets}")
}

pub fn note(name: &str, Note { message, other_format, .. }: &Note) -> String {
    match other_format {
        Some(format) => format!("{name}: {message}; --format {format} picks the other reading"),
        None => format!("{name}: {message}"),
    }
}
