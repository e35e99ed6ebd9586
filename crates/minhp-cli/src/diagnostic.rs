//! A reader's errors and notes, worded for the command line.

use minhp::{Hint, Note, Place, ReadError, ReadErrorKind};
use unicode_width::UnicodeWidthStr;

/// Which flags a message may name.
#[derive(Clone, Copy, PartialEq)]
pub enum Remedies {
    All,
    /// The walls are marked already, or the command has none.
    AllButWall,
}

pub fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// The flag that a hint stands for, and what it does.
fn flag(hint: Option<&Hint>, remedies: Remedies) -> Option<String> {
    Some(match hint? {
        Hint::Header(true) => "--header yes skips the first row as names".to_owned(),
        Hint::Header(false) => "--header no reads it as cells".to_owned(),
        Hint::Index(true) => "--index yes skips the first column as names".to_owned(),
        Hint::Index(false) => "--index no reads it as cells".to_owned(),
        Hint::Wall(word) if remedies == Remedies::All => {
            let is_bare = |c: char| c.is_ascii_alphanumeric() || "-+./".contains(c);
            let quoted = match !word.is_empty() && word.chars().all(is_bare) {
                true => word.clone(),
                false => format!("'{}'", word.replace('\'', r"'\''")),
            };
            format!("--wall {quoted} reads such cells as walls")
        }
        _ => return None,
    })
}

/// The file, the place and the cause; then the place marked in its line; then the remedies.
pub fn error(name: &str, error: &ReadError, remedies: Remedies) -> String {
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
    for remedy in [limit, error.remedy().map(str::to_owned), flag(error.hint(), remedies), other]
        .into_iter()
        .flatten()
    {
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

pub fn note(
    name: &str,
    Note { message, other_format, hint, .. }: &Note,
    remedies: Remedies,
) -> String {
    let other = other_format.map(|format| format!("--format {format} picks the other reading"));
    match flag(hint.as_ref(), remedies).or(other) {
        Some(remedy) => format!("{name}: {message}; {remedy}"),
        None => format!("{name}: {message}"),
    }
}
