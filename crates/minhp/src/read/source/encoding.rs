//! Telling text from other files, and turning UTF-16 into UTF-8.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::read::{Kind, Result};

/// How much of the start is searched for signs of a binary file.
const SAMPLE: usize = 1024;

/// The kind of UTF-16 that `head` starts, if it does.
pub fn utf16_of(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Half a character becomes U+FFFD, which no layout takes for part of a number.
pub fn as_utf8(source: impl Read, encoding: &'static Encoding) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_sniffing(false).build(source)
}

pub fn refuse_binary(head: &[u8]) -> Result<()> {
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
    Err(Kind::Binary.error(cause).with_remedy(remedy))
}
