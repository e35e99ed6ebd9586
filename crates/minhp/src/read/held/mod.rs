//! A text that is held whole, since it has markup, labels or lists.
//!
//! `html`, `latex` and `markup` each rewrite it, and `panels` joins what was printed in parts. No
//! later stage knows of those. It is then cut into `parts` at its labels, and each is plain lines for `table`,
//! or a `list`: a `literal` in brackets or JSON `objects`, with what may stand around them.

mod html;
mod latex;
mod list;
mod literal;
mod markup;
mod objects;
mod panels;
mod parts;
mod tokens;
mod types;

use std::ops::Range;

use super::table::{self, Origin};
use super::text::{Edit, is_digit, leading};
use super::{Format, Kind, Options, Result, Sink, Source, Text, error, labels};

pub const MAX_BYTES: u64 = 64 << 20;

/// Each finds the edits that rid a text of one kind of markup.
const STAGES: [fn(&str, &Options<'_>) -> Vec<Edit>; 4] =
    [html::edits, latex::edits, markup::margins, markup::marks];

/// Whether no stage would change a text that starts so.
pub fn is_plain(head: &str, options: &Options<'_>) -> bool {
    let is_bare = |byte: u8| {
        byte.wrapping_sub(b'+') <= b'9' - b'+' || matches!(byte, b' ' | b'\n' | b'\t' | b';' | b'e')
    };
    // With no early exit, many bytes are checked at a time.
    options.format != Some(Format::Brackets)
        && (head.bytes().fold(true, |all, byte| all & is_bare(byte)) && !head.contains('/')
            || STAGES.iter().all(|stage| stage(head, options).is_empty())
                && !panels::are_in(head)
                && labels::find(head).is_empty()
                && !is_list(head, options)
                && after_name(head).is_none())
}

pub fn read(source: &Source<'_>, start: u64, sink: &mut Sink<'_>) -> Result<()> {
    if source.exceeds(MAX_BYTES)? {
        let why = "a text with markup, labels or code is held in memory";
        let error =
            Kind::TooManyCells.error(format!("{why}, and this has over {} MiB", MAX_BYTES >> 20));
        return Err(error.with_remedy("save the board as CSV, plain JSON or .npy"));
    }
    let mut text = Text::folded(&source.bytes(start..MAX_BYTES)?, start);
    for stage in STAGES {
        let edits = stage(&text, sink.options);
        text = text.edited(edits);
    }
    let text = panels::joined(text)?;
    let Some(parts) = parts::inputs(&text)? else {
        return read_part(&text, 0..text.len(), Origin::Plain, sink);
    };
    if parts.is_empty() {
        return Err(error::no_board());
    }
    parts.into_iter().try_for_each(|(part, origin)| read_part(&text, part, origin, sink))
}

fn read_part(
    text: &Text,
    mut part: Range<usize>,
    origin: Origin,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let lines = &text[part.clone()];
    if is_list(lines, sink.options) {
        return list::read(text, lines, sink);
    }
    part.start = after_name(lines).map_or(part.start, |cells| text.range_of(cells).start);
    table::read_text(text, part, origin, sink)
}

fn is_list(text: &str, options: &Options<'_>) -> bool {
    options.format.map_or_else(|| list::is_in(text, options), |format| format == Format::Brackets)
}

/// The cells of a text that is one line such as `levels = 3, -5`.
fn after_name(text: &str) -> Option<&str> {
    let line = Some(text.trim_ascii())
        .filter(|line| line.starts_with(char::is_alphabetic) && !line.contains('\n'))?;
    let name = leading(line, |c| c.is_alphanumeric() || c == '_' || c == ' ');
    line[name.len()..].strip_prefix(['=', ':']).filter(|cells| cells.contains(is_digit))
}
