//! A text as folded lines, and as the parts that the labels of a problem page cut it into.

use super::labels::{self, Label, Labels};
use crate::read::text::line_break;
use crate::read::{Options, Result, Source, Text, Window, error, words};

/// A line is read in growing tries, so that a page which has lost its breaks takes linear time.
const FIRST_TRY: usize = 1 << 10;
/// A longer line is searched for labels in pieces.
const MAX_LINE: usize = 1 << 20;

pub struct Page<'a> {
    pub labels: Labels,
    /// What has been read. The window's position is that of the next text.
    pub(super) text: Text,
    pub(super) window: Window<'a>,
    /// Whether more of its last line follows.
    pub(super) is_cut: bool,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a Source<'a>, labels: Labels) -> Self {
        Self { labels, text: Text::default(), window: Window::new(source, 0), is_cut: false }
    }

    pub(super) fn start_at(&mut self, position: u64) {
        self.text.truncate(0);
        self.window.position = position;
    }

    /// Gives back the text from `index` on, to be read again.
    pub(super) fn cut_at(&mut self, index: usize) -> Result<()> {
        self.window.position = self.text.offset(index);
        self.text.truncate(index);
        Ok(self.text.push("", self.window.position)?)
    }

    /// Adds up to `limit` bytes of a line. If they hold a label, it stops just past that, and gives
    /// the label and its index.
    fn append(&mut self, limit: usize) -> Result<Option<(Label, usize)>> {
        let (start, position, mut size) = (self.text.len(), self.window.position, FIRST_TRY);
        loop {
            // A break or a character may start at the edge.
            let bytes = self.window.peek(size + 3)?;
            let ending = line_break(bytes).unwrap_or(bytes.len()..bytes.len());
            self.is_cut = ending.start > size;
            let edge = || (size - 3..=size).rfind(|&at| bytes[at] & 0xc0 != 0x80).unwrap_or(size);
            let ending = if self.is_cut { edge()..edge() } else { ending };
            self.text.truncate(start);
            self.text.fold(&bytes[..ending.start], position)?;

            let starts_line = start == 0 || self.text[..start].ends_with('\n');
            if self.labels != Labels::Off
                && let Some((label, range)) = labels::first(&self.text[start..], starts_line)
            {
                self.is_cut = true;
                return self.cut_at(start + range.end).map(|()| Some((label, start + range.start)));
            } else if !self.is_cut || size >= limit {
                self.window.position += ending.end as u64;
                return Ok(None);
            }
            size = limit.min(size.saturating_mul(16));
        }
    }

    /// Adds about `limit` bytes of a line at most, as far as a label that ends the boards. Where
    /// `rows_are_named`, `sample 5` is none.
    pub(super) fn line(&mut self, limit: usize, rows_are_named: bool) -> Result<()> {
        while let Some((label, at)) = self.append(limit)? {
            let may_be_row = rows_are_named
                && words::has_digit(&self.text[at..])
                && !self.text[at..].contains(':');
            if self.labels.end_boards(label) && !may_be_row {
                self.is_cut = false;
                return self.cut_at(at);
            } else if self.text.len() >= limit {
                break;
            }
        }
        Ok(())
    }

    /// All from `position` to the label that ends its boards, with `\n` for each break.
    pub fn hold(&mut self, position: u64, options: &Options<'_>) -> Result<Text> {
        self.start_at(position);
        let mut braces = 0;
        while self.text.len() as u64 <= options.max_text().min(u32::MAX.into()) {
            let start = self.text.len();
            let label = self.append(MAX_LINE)?;
            let count =
                |brace| memchr::memchr_iter(brace, self.text[start..].as_bytes()).count() as i64;
            braces += count(b'{') - count(b'}');
            let end = self.text.offset(self.text.len());
            // Within braces, `output:` is a key, and a label may stand in a string.
            let is_heading = |at: usize| {
                (at == 0 || self.text[..at].ends_with('\n'))
                    && self.text[at..].starts_with(|c: char| c > ' ' && !c.is_ascii_lowercase())
            };
            match label.filter(|&(label, at)| {
                self.labels.end_boards(label) && (braces <= 0 || is_heading(at))
            }) {
                Some((_, at)) => return self.cut_at(at).map(|()| std::mem::take(&mut self.text)),
                None if self.is_cut => {}
                None if self.window.position > end => self.text.push("\n", end)?,
                None => return Ok(std::mem::take(&mut self.text)),
            }
        }
        Err(error::too_many_cells(options.max_cells))
    }

    /// The position past the next label that starts boards, if there is one.
    pub fn next_part(
        &mut self,
        mut position: u64,
        skipped: &mut SkippedParts,
    ) -> Result<Option<u64>> {
        let (mut is_first, mut follows_label) = (true, false);
        (skipped.is_prose, skipped.has_row) = (false, false);
        loop {
            self.start_at(position);
            let mut label = self.append(MAX_LINE)?;
            // A paste can lose its line breaks, so a line that starts with a label may hold more.
            while label.is_some_and(|(_, at)| at > 0 && !follows_label) {
                label = self.append(MAX_LINE)?;
            }
            if self.window.position == position {
                return Ok(None);
            }
            (position, follows_label) = (self.window.position, label.is_some());
            let text = &self.text[..label.map_or(self.text.len(), |(_, at)| at)];
            skipped.is_prose |= !is_first && text.trim_ascii_start().starts_with("Explanation");
            skipped.take(text);
            let Some((label, _)) = label else { continue };
            if label == Label::Input {
                self.labels = Labels::Labelled;
            }
            if self.labels.start_boards(label) {
                return Ok(Some(position));
            }
            // An output under numbers that were skipped is that of an example with no label.
            skipped.has_cells |= std::mem::take(&mut skipped.has_row) && label == Label::Output;
            // Explanations and constraints are full of numbers, unless one has cut an input short.
            skipped.is_prose =
                label == Label::Other && !is_first || label == Label::Output && skipped.is_prose;
            is_first = false;
        }
    }
}

/// What stood in the parts of a page that hold no boards.
#[derive(Default)]
pub struct SkippedParts {
    pub numbers: u64,
    /// Whether any of it looks like cells, and not like an answer or an explanation.
    pub has_cells: bool,
    /// Of the latest part: whether it is prose, and whether a line of it is just numbers.
    is_prose: bool,
    has_row: bool,
}

impl SkippedParts {
    fn take(&mut self, text: &str) {
        let (numbers, marks) = (words::numbers(text).count(), text.bytes().filter(|&c| c != b' '));
        let opens = |pair| matches!(pair, (b'[' | b'=', b'[') | (b'{' | b'=', b'{'));
        let opens_board = marks.clone().zip(marks.skip(1)).any(opens);
        let is_row = numbers > 1 && !words::has_letter(text) && !text.contains('<');
        let is_negative = words::has_negative_number(text) && !text.contains('<');
        self.has_cells |= match self.is_prose {
            true => opens_board || is_row && (is_negative || self.has_row),
            false => opens_board && numbers > 1 || is_row || is_negative,
        };
        self.numbers += if self.is_prose { 0 } else { numbers as u64 };
        self.has_row |= is_row;
    }
}
