//! Chunks of text. The vector scanner takes one that is all plain integers, and any other is read
//! field by field, up to the first that is no cell.

use super::nesting::Nesting;
use super::{Block, CHUNK_BYTES, Chunked, Fault, SLACK};
use crate::read::error::malformed;
use crate::read::row::Dialect;
use crate::read::scan::Scan;
use crate::read::source::Seekable;
use crate::read::text::{plain_len, range_in};
use crate::read::{Options, ReadError, Result, Text};

/// For a shorter line, starting the scanner takes longer than reading each field.
const SCANNED_LINE: usize = 100;

pub struct Lines<'a> {
    pub file: &'a Seekable<'a>,
    pub options: &'a Options<'a>,
    /// Where the first chunk starts, at the start of a line.
    pub start: u64,
    pub dialect: Dialect,
    /// How deep the boards lie, if the text is JSON.
    pub json: Option<Nesting>,
}

impl Chunked for Lines<'_> {
    fn decode(&self, block: &mut Block, buffer: &mut Vec<u8>) -> Result<()> {
        let from = self.start + block.number * CHUNK_BYTES;
        // Where to cut depends on the two bytes before it too.
        let base = from.saturating_sub(2).max(self.start);
        let last = self.file.len().min(from + CHUNK_BYTES + 2 * SLACK + 1);
        let first = self.file.read_range(base..last, buffer)?;
        let (index, len) = (|offset: u64| first + (offset - base) as usize, buffer.len());
        let cut = |edge| self.cut(buffer, index(edge));
        let start = if block.number == 0 { first } else { cut(from).unwrap_or(len) };
        let (end, ends_file) = (cut(from + CHUNK_BYTES), last <= from + CHUNK_BYTES + 2 * SLACK);
        let starts_line = block.number == 0 || is_line_end(buffer[start - 1]);
        buffer.truncate(end.unwrap_or(len));
        block.bytes = base + (start - first) as u64..base + (buffer.len() - first) as u64;
        if start == buffer.len() {
            return Ok(());
        }

        let ends_file = block.bytes.end == last && ends_file;
        let mut stop = (end.is_none() && !ends_file).then(|| {
            let rest = buffer.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |at| at + 1);
            let error = malformed("this line has a field that is too long to be a cell");
            (rest.max(start) - start, error)
        });
        if let Some(nesting) = self.json {
            stop = nesting.rewrite(&mut buffer[start..], ends_file).err().or(stop);
        }
        if let Some((len, _)) = stop {
            buffer.truncate(start + len);
        } else if ends_file && !buffer.last().copied().is_some_and(is_line_end) {
            buffer.push(b'\n');
        }
        if !self.scan_whole(block, buffer, start) {
            self.read_lines(block, &buffer[start..], starts_line);
        }
        if let (None, Some((len, error))) = (&block.fault, stop) {
            let at = block.bytes.start + len as u64;
            let line = Some(at).filter(|_| len > 0 || starts_line);
            block.fault = Some(Fault { error: error.at(at), line });
        }
        Ok(())
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Lines<'_> {
    /// Where the chunk with this edge ends and the next one starts.
    fn cut(&self, bytes: &[u8], edge: usize) -> Option<usize> {
        let [near, far] = [1, 2].map(|slacks| bytes.len().min(edge + slacks * SLACK as usize));
        if self.json.is_some() {
            let is_mark = |byte: u8| b"[],".contains(&byte) || byte.is_ascii_whitespace();
            return (edge..far).find(|&at| is_mark(bytes[at - 1]) && !is_mark(bytes[at]));
        }
        let starts_line = |at: usize| is_line_end(bytes[at - 1]) && bytes[at - 1..=at] != *b"\r\n";
        let separator = self.dialect.separator.byte().unwrap_or(b' ');
        let starts_field = |at: usize| {
            let (before, next) = (bytes[at - 2], bytes[at]);
            let may_group =
                self.dialect.has_quotes && before.is_ascii_digit() && next.is_ascii_digit();
            let may_be_padding =
                next == separator && separator != b' ' && !self.options.is_wall("");
            let follows = bytes[at - 1] == separator || separator == b' ' && bytes[at - 1] == b'\t';
            follows && !(may_group && separator == b',' || may_be_padding || is_line_end(next))
        };
        let line_end = memchr::memchr2(b'\n', b'\r', bytes.get(edge - 1..near)?);
        (line_end.map_or(near, |at| edge + at)..far)
            .find(|&at| starts_line(at) || line_end.is_none() && starts_field(at))
    }

    /// Whether the scanner has taken all from `start` on.
    fn scan_whole(&self, block: &mut Block, buffer: &mut Vec<u8>, start: usize) -> bool {
        let Some(level) = self.options.level.filter(|_| self.dialect.is_plain()) else {
            return false;
        };
        // A scan ends with a number, so one more has it check all that comes before.
        buffer.extend_from_slice(b"0 ");
        let len = block.scan.scan(level, &buffer[start..], self.dialect.separator.byte());
        buffer.truncate(buffer.len() - 2);
        let is_whole = start + len == buffer.len() + 1;
        if is_whole {
            block.scan.resize(block.values().len() - 1)
        } else {
            block.scan.clear()
        }
        is_whole
    }

    fn read_lines(&self, block: &mut Block, text: &[u8], mut starts_line: bool) {
        let (mut at, mut scan) = (0, Scan::default());
        while at < text.len() {
            let end = memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len);
            let (values, offset) = (block.values().len(), block.bytes.start + at as u64);
            let edges = [starts_line, end < text.len()];
            if let Err(error) = self.read_line(block, &mut scan, &text[at..end], offset, edges) {
                block.scan.resize(values);
                block.walls.retain(|&wall| wall < values);
                block.fault = Some(Fault { error, line: starts_line.then_some(offset) });
                return;
            }
            if end < text.len() {
                block.scan.end_line(end);
            }
            (at, starts_line) = (end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 }, true);
        }
    }

    /// Adds the cells of a line, or of a part that lacks its start or its end.
    fn read_line(
        &self,
        block: &mut Block,
        scan: &mut Scan,
        bytes: &[u8],
        offset: u64,
        edges: [bool; 2],
    ) -> Result<()> {
        let text = (plain_len(bytes) < bytes.len()).then(|| Text::folded(bytes, offset));
        let line = text.as_deref().unwrap_or_else(|| str::from_utf8(bytes).unwrap_or_default());
        let placed = |error: ReadError, part: &str| {
            let index = range_in(line, part).start;
            error.at(text.as_ref().map_or(offset + index as u64, |text| text.offset(index)))
        };
        let Dialect { separator, spelling, .. } = self.dialect;
        let cells = self.dialect.cells_of(line, edges, self.options);
        // JSON has neither rules nor comments.
        let unskipped =
            Some(line).filter(|_| self.json.is_some() && !bytes.trim_ascii().is_empty());
        let cells = cells.map_err(|(error, part)| placed(error, part))?.or(unskipped);
        let Some(mut cells) = cells else { return Ok(()) };
        if let Some(level) =
            self.options.level.filter(|_| cells.len() > SCANNED_LINE && !spelling.is_accounting)
        {
            let len = scan.scan(level, cells.as_bytes(), separator.byte());
            // The last number waits for the byte after it, so some field is always left.
            if let Some(rest) = separator.after_field(&cells[len..]).filter(|_| len > 0) {
                block.scan.extend(scan.values());
                cells = rest;
            }
        }
        for field in separator.split(cells) {
            let is_wall = self.options.is_wall(field.text);
            block.walls.extend(is_wall.then_some(block.values().len()));
            match spelling.parse(field.text) {
                Ok(cell) => block.scan.extend(&[cell]),
                Err(_) if is_wall => block.scan.extend(&[0]),
                Err(flaw) => return Err(placed(flaw.error(field.text), field.text)),
            }
        }
        Ok(())
    }
}
