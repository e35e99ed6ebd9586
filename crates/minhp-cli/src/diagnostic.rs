//! A reader's errors and notes, worded for the command line.

use minhp::{Choice, Hint, Note, Place, ReadError, ReadErrorKind};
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

/// The flag that a hint stands for, if the command takes it.
fn flag(hint: &Hint, remedies: Remedies) -> Option<String> {
    Some(match hint {
        Hint::Header(header) => format!("--header {}", yes_or_no(*header)),
        Hint::Index(index) => format!("--index {}", yes_or_no(*index)),
        Hint::Format(format) => format!("--format {format}"),
        Hint::Wall(word) if remedies == Remedies::All => {
            let is_bare = |c: char| c.is_ascii_alphanumeric() || "-+./".contains(c);
            match !word.is_empty() && word.chars().all(is_bare) {
                true => format!("--wall {word}"),
                false => format!("--wall '{}'", word.replace('\'', r"'\''")),
            }
        }
        _ => return None,
    })
}

/// As in "3×3 with `--header yes`, 4×3 with `--header no`".
fn choices(error: &ReadError, remedies: Remedies) -> Option<String> {
    let worded = |choice: &Choice| {
        let flags: Option<Vec<_>> = choice.hints.iter().map(|hint| flag(hint, remedies)).collect();
        Some(format!("{choice} with `{}`", flags?.join(" ")))
    };
    error.choices().iter().filter_map(worded).reduce(|all, next| all + ", " + &next)
}

/// The file, the place and the cause; then the place marked in its line; then the remedies.
pub fn error(name: &str, error: &ReadError, remedies: Remedies) -> String {
    let mut text = match error.place() {
        Some(place @ Place { line, column, .. }) => {
            format!("{name}: line {line}, column {column}: {}\n{}", error.cause(), excerpt(place))
        }
        None => format!("{name}: {}", error.cause()),
    };
    let limit = match error.kind() {
        ReadErrorKind::TooManyCells => Some("--max-cells N raises the limit".to_owned()),
        ReadErrorKind::TooLong => Some("--max-bytes N raises the limit".to_owned()),
        _ => None,
    };
    for remedy in
        [limit, error.remedy().map(str::to_owned), choices(error, remedies)].into_iter().flatten()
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

pub fn note(name: &str, Note { message, other_format, .. }: &Note) -> String {
    let other = other_format.map(|format| format!("; --format {format} picks the other reading"));
    format!("{name}: {message}{}", other.unwrap_or_default())
}
