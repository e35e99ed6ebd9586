//! Which way an input goes. Its head decides, and no other way is tried after it.

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;

use super::source::HEAD_BYTES;
use super::table::{self, Origin};
use super::{Format, Hint, Input, Kind, Note, Options, Receiver, Result, Sink, Source, Text};
use super::{choices, held, npy, stream};

/// Gives `receiver` every board of `input`.
pub(crate) fn read_into(
    receiver: &mut dyn Receiver,
    input: Input<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    Source::open(input, options, |source| match Encoding::for_bom(&source.bytes(0..3)?) {
        Some((encoding, _)) if encoding != UTF_8 => {
            let text = Input::stream(DecodeReaderBytes::new(source.reader()));
            Source::open(text, &options.unobserved(), |text| read_or_ask(receiver, text, options))
        }
        _ => read_or_ask(receiver, source, options),
    })
}

fn read_or_ask(
    receiver: &mut dyn Receiver,
    source: &Source<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    let mut sink = Sink::new(Some(receiver), options);
    let Err(mut error) = read(source, &mut sink) else { return Ok(sink.notes) };
    let trial = |options: &Options<'_>| {
        let mut sink = Sink::new(None, options);
        read(source, &mut sink).map(|()| (sink.boards, sink.last_shape))
    };
    let can_try = |source: &Source<'_>| source.exceeds(held::MAX_BYTES).is_ok_and(|is| !is);
    if !matches!(error.kind(), Kind::Io | Kind::TooLong | Kind::TooManyCells | Kind::OutOfMemory)
        && source.is_kept_whole()
        && can_try(source)
    {
        if error.kind() != Kind::Ambiguous {
            error = error.offering(Format::ALL.iter().copied().map(Hint::Format));
        }
        error = choices::tried(error, *options, &trial, 2);
    }
    Err(error.located(|offset| source.place(offset)))
}

fn read(source: &Source<'_>, sink: &mut Sink<'_>) -> Result<()> {
    let (head, format) = (source.bytes(0..HEAD_BYTES)?, sink.options.format);
    if format.map_or(head.starts_with(npy::MAGIC), |format| format == Format::Npy) {
        return npy::read(source, sink);
    }
    #[cfg(feature = "workbooks")]
    if head.starts_with(b"PK\x03\x04") {
        return super::workbook::read(source, sink);
    }
    refuse_binary(&head)?;
    let start = Encoding::for_bom(&head).map_or(0, |(_, len)| len);
    if matches!(format, None | Some(Format::Brackets))
        && !sink.options.asks_for_table()
        && let Some(plan) = stream::json::plan(source, start as u64, &head[start..], sink.options)?
    {
        return stream::read_rows(source, &plan, sink);
    }
    let head = Text::folded(&head[start..], start as u64);
    if held::is_plain(&head, sink.options) {
        table::read(source, head, Origin::Plain, sink)
    } else {
        held::read(source, start as u64, sink)
    }
}

fn refuse_binary(head: &[u8]) -> Result<()> {
    let (cause, remedy) = match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => (
            "this is a workbook or an archive, not text",
            "save the sheet as CSV, or unpack the archive",
        ),
        [0x1f, 0x8b, ..] => ("this file is compressed", "unpack it first"),
        _ if head.starts_with(b"%PDF") || head[..head.len().min(1024)].contains(&0) => (
            "this is a binary file, not text",
            "save the board as CSV or text in UTF-8, or as .npy",
        ),
        _ => return Ok(()),
    };
    Err(Kind::Binary.error(cause).with_remedy(remedy))
}
