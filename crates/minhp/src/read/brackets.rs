//! Where a nested list starts, outside of comments.

pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_ascii_start().starts_with(['#', '%']))
}

/// The first bracket within which a number stands in another.
pub fn first_nested(text: &str) -> Option<&str> {
    let (mut first, mut opened) = (None, 0);
    for line in code_lines(text) {
        for (at, c) in line.char_indices() {
            match c {
                '[' | '{' | '(' if opened == 0 => (first, opened) = (Some(&line[at..]), 1),
                '[' | '{' | '(' => opened += 1,
                '0'..='9' if opened > 1 && !line[..at].ends_with(char::is_alphanumeric) => {
                    return first;
                }
                ']' | '}' | ')' => opened = 0.max(opened - 1),
                _ => {}
            }
        }
    }
    None
}
