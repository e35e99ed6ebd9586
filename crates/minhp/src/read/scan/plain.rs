//! The scan a byte at a time: for processors without vectors, and for numbers too long for a word.

use super::Scan;

impl Scan {
    /// As `scan`, but line breaks after the last number are still listed.
    pub(super) fn scan_plainly(&mut self, text: &[u8], separator: Option<u8>) -> usize {
        self.clear();
        let (mut at, mut end) = (0, 0);
        let (mut after_number, mut after_separator) = (false, false);
        while let Some(&byte) = text.get(at) {
            match byte {
                _ if Some(byte) == separator && after_number => {
                    (after_number, after_separator) = (false, true);
                }
                _ if Some(byte) == separator => break,
                b' ' | b'\t' => {}
                b'\n' | b'\r' if after_separator => break,
                b'\n' if text[..at].ends_with(b"\r") => {}
                b'\n' | b'\r' => {
                    self.end_line(at);
                    after_number = false;
                }
                _ if after_number && separator.is_some() => break,
                _ => {
                    let Some((value, len)) = whole_cell(&text[at..], separator) else { break };
                    self.extend(&[value]);
                    (end, after_number, after_separator) = (at + len, true, false);
                    at = end - 1;
                }
            }
            at += 1;
        }
        end
    }
}

/// The cell that `text` starts with, and its length, if the byte after it shows that it is whole.
fn whole_cell(text: &[u8], separator: Option<u8>) -> Option<(i32, usize)> {
    let sign = usize::from(text[0] == b'-');
    let (mut len, mut size) = (sign, 0i64);
    while let Some(digit @ b'0'..=b'9') = text.get(len).filter(|_| size < 1 << 32) {
        (size, len) = (size * 10 + i64::from(digit - b'0'), len + 1);
    }
    let next = *text.get(len).filter(|_| len > sign)?;
    let is_whole = b" \t\r\n".contains(&next) || Some(next) == separator;
    let value = i32::try_from(if sign == 1 { -size } else { size }).ok()?;
    is_whole.then_some((value, len))
}
