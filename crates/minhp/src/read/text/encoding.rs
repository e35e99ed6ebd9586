//! Telling text from other files, and turning UTF-16 into UTF-8.

use std::io::{self, BufReader, Read};

use super::Window;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::input::ReadWith;

/// How much of the start is searched for signs of a binary file.
pub(in crate::read) const SAMPLE: usize = 1024;

/// Gives the window at the start of its text in UTF-8, and whether its offsets are still the file's.
pub(in crate::read) fn decode(mut window: Window<'_>) -> Result<(Window<'_>, bool)> {
    let unit: Option<fn([u8; 2]) -> u16> = match window.rest() {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    if let Some(unit) = unit {
        window = Window::new(utf8_from_utf16(window, unit));
        window.fill(SAMPLE)?;
    }
    refuse_binary(window.rest())?;
    window.start_text(if window.rest().starts_with("\u{feff}".as_bytes()) { 3 } else { 0 });
    Ok((window, unit.is_none()))
}

fn refuse_binary(head: &[u8]) -> Result<()> {
    let (cause, remedy) = match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => (
            "this is a workbook or an archive, not text",
            "save the sheet as CSV, or unpack the archive",
        ),
        [0x1f, 0x8b, ..] => ("this file is compressed", "unpack it first"),
        _ if head.starts_with(b"%PDF") || head.iter().take(SAMPLE).any(|&byte| byte == 0) => {
            ("this is a binary file, not text", "save the board as CSV, as text or as .npy")
        }
        _ => return Ok(()),
    };
    Err(ReadError::new(ReadErrorKind::Binary, cause).with_remedy(remedy))
}

/// Half a character becomes U+FFFD, which no layout takes for part of a number.
fn utf8_from_utf16(source: impl Read, unit: fn([u8; 2]) -> u16) -> impl Read {
    let mut bytes = BufReader::with_capacity(1 << 16, source).bytes().fuse();
    let mut next_unit = move || -> io::Result<Option<u16>> {
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        Ok(Some(bytes.next().transpose()?.map_or(0xfffd, |second| unit([first, second]))))
    };
    // The window always asks for far more than the two characters that a step can give.
    ReadWith(move |buffer: &mut [u8]| {
        let mut len = 0;
        while len + 8 <= buffer.len() {
            let Some(first) = next_unit()? else { break };
            let second = if (0xd800..0xdc00).contains(&first) { next_unit()? } else { None };
            for c in char::decode_utf16([first].into_iter().chain(second)) {
                len +=
                    c.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut buffer[len..]).len();
            }
        }
        Ok(len)
    })
}
