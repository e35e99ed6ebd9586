//! One board in plain JSON, rewritten as CSV in place so that the backward pass can take it.

/// The length of the `[[` that starts `text`, if a number follows.
pub fn opening_len(text: &[u8]) -> Option<usize> {
    let rest = past(text, b"[[")?;
    matches!(rest, [b'0'..=b'9' | b'-', ..]).then_some(text.len() - rest.len())
}

/// Turns each `],[` into a line break, and line breaks into spaces. `text` runs from a number up to
/// another, or else through the closing `]]` if it `ends_file`. Gives `None` at any other `]`.
pub(super) fn rewrite(text: &mut [u8], ends_file: bool) -> Option<()> {
    for byte in text.iter_mut() {
        *byte = if matches!(*byte, b'\n' | b'\r') { b' ' } else { *byte };
    }
    let mut at = 0;
    while let Some(found) = memchr::memchr(b']', &text[at..]) {
        let start = at + found;
        let is_closed = ends_file && past(&text[start..], b"]]").is_some_and(<[u8]>::is_empty);
        at = match past(&text[start..], b"],[") {
            _ if is_closed => text.len(),
            Some([b']', ..]) | None => return None,
            Some(rest) => text.len() - rest.len(),
        };
        text[start..at].fill(b' ');
        text[start] = b'\n';
        if is_closed {
            return Some(());
        }
    }
    (!ends_file || text.is_empty()).then_some(())
}

/// What follows `marks`, which may have white space around and among them.
fn past<'a>(text: &'a [u8], marks: &[u8]) -> Option<&'a [u8]> {
    marks.iter().try_fold(text.trim_ascii_start(), |rest, &mark| {
        Some(rest.strip_prefix(&[mark])?.trim_ascii_start())
    })
}
