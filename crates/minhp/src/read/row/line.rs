//! What a line holds, and whether that could make it a row.

use super::fields::{Field, Separator};
use crate::read::Options;
use crate::read::number::{Spelling, is_missing, is_number};
use crate::read::text::{is_digit, leading};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Empty,
    /// In any spelling, or a wall.
    Number,
    /// It may have been meant for a cell, as `1O`, `€5`, `-` and `NaN` may.
    Damaged,
    Word,
}

#[derive(Clone, Copy)]
pub struct Entry<'t> {
    pub text: &'t str,
    pub is_quoted: bool,
    pub content: Content,
}

impl<'t> Entry<'t> {
    pub const BLANK: Self = Self { text: "", is_quoted: false, content: Content::Empty };

    pub fn new(Field { text, is_quoted }: Field<'t>, options: &Options<'_>) -> Self {
        let content = if text.is_empty() {
            Content::Empty
        } else if options.is_wall(text) || is_number(text) {
            Content::Number
        } else if is_word(text) && !is_missing(text) {
            Content::Word
        } else {
            Content::Damaged
        };
        Self { text, is_quoted, content }
    }

    pub fn is(&self, content: Content) -> bool {
        self.content == content
    }

    pub fn value(&self) -> Option<i64> {
        Spelling::TYPED.parse(self.text).ok().map(i64::from)
    }
}

fn is_word(text: &str) -> bool {
    let joins_digits =
        |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'-' | b'/' | b':', b'0'..=b'9']);
    let is_date = text.starts_with(is_digit) && text.as_bytes().windows(3).any(joins_digits);
    let is_label_of_r = text.starts_with("[,") || text.starts_with('[') && text.ends_with(",]");
    let first = text.chars().find(|c| c.is_alphanumeric());
    is_date
        || is_label_of_r
        || first.map_or(text.contains(char::REPLACEMENT_CHARACTER), char::is_alphabetic)
}

/// A line of dashes and the like, as Markdown and drawn boxes have. `- -` could be a row.
pub fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|+:=- ".contains(&byte))
        && ["---", "--  ", "-- |", "-|", "==", "-+", ":-", "-:"]
            .iter()
            .any(|part| line.contains(part))
}

/// Whether a line says that rows are left out, as R does below a long table.
pub fn is_elision(line: &str) -> bool {
    matches!(line.trim_ascii(), "..." | "…" | "⋮")
        || line.contains(is_digit)
            && [" more row", " more variable", " omitted"].iter().any(|it| line.contains(it))
}

/// What follows the mark of a comment.
pub fn comment<'t>(line: &'t str, options: &Options<'_>) -> Option<&'t str> {
    let line = line.trim_ascii_start();
    let mark = leading(line, |c| matches!(c, '#' | '%' | '/'));
    let first_word = leading(line, |c| !" \t,;|".contains(c));
    let is_cell = options.is_wall(mark) || is_missing(first_word) || mark == "/";
    let rest = &line[mark.len()..];
    let is_field = rest.trim_ascii().is_empty() || rest.starts_with([',', ';', '|', '\t']);
    (!mark.is_empty() && !is_cell && !is_field).then_some(rest)
}

/// How many fields the rows have, and how many of those are cells.
#[derive(Clone, Copy)]
pub struct Width {
    pub fields: usize,
    pub cells: usize,
}

pub struct Line<'t> {
    pub text: &'t str,
    /// Up to the last that is not empty. Those of a comment come after its mark.
    pub entries: Vec<Entry<'t>>,
    /// How many empty fields follow them.
    pub padding: usize,
    pub is_comment: bool,
    /// Whether it goes on past the sample.
    pub is_cut: bool,
    pub separator: Separator,
}

impl<'t> Line<'t> {
    pub fn new(text: &'t str, separator: Separator, options: &Options<'_>) -> Self {
        let comment = comment(text, options);
        let inner = if is_rule(text) { "" } else { comment.unwrap_or(text) };
        let entry = |field| Entry::new(field, options);
        let spaced =
            (separator == Separator::Spaces).then(|| spaced_names(inner, options)).flatten();
        let mut entries = spaced.unwrap_or_else(|| separator.split(inner).map(entry).collect());
        if options.is_wall("") {
            mark_empty_walls(&mut entries, separator);
        }
        if let [only @ Entry { text: "", is_quoted: true, content: Content::Empty }] =
            &mut entries[..]
        {
            only.content = Content::Damaged;
        }
        let padding = entries.iter().rev().take_while(|entry| entry.is(Content::Empty)).count();
        entries.truncate(entries.len() - padding);
        Self { text, entries, padding, is_comment: comment.is_some(), is_cut: false, separator }
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn count(&self, content: Content) -> usize {
        self.entries.iter().filter(|entry| entry.is(content)).count()
    }

    /// As it would be in a table of such rows.
    pub fn width(&self) -> Width {
        let cells = self.entries.iter().rev().take_while(|entry| entry.is(Content::Number)).count();
        Width { fields: self.entries.len() - self.count(Content::Empty), cells }
    }

    /// Whether it ends or starts as `Level 2:`, `n = 3` and `Answer: 7` do.
    pub fn is_caption(&self) -> bool {
        self.entries.iter().any(|entry| entry.text.ends_with([':', '=']))
    }

    /// Whether it could be a row of a table so wide, even a damaged one.
    pub fn could_be_row(&self, rows: Width) -> bool {
        let [numbers, damaged, words] =
            [Content::Number, Content::Damaged, Content::Word].map(|content| self.count(content));
        let (own, cells) = (self.width(), numbers + damaged);
        let mut runs = self.entries.split(|entry| !entry.is(Content::Number));
        let has_row = own.cells >= rows.cells || runs.any(|run| run.len() >= rows.cells.max(2));
        if self.is_comment {
            // Its mark may be a wall.
            words == 0 && cells > 0 && (numbers == rows.cells || cells + 1 == rows.cells)
        } else if words == 0 {
            numbers > 0
                || damaged >= rows.cells.min(2)
                || damaged > 0
                    && self.text.contains(is_digit)
                    && self.text.matches(char::is_alphabetic).count() < 3
        } else if has_row || self.is_caption() {
            has_row
        } else {
            let is_delimited = self.separator != Separator::Spaces && numbers > 0;
            let is_mostly_cells = cells > words || cells == words && (numbers > 0 || cells == 1);
            numbers > words || is_delimited || own.fields == rows.fields && is_mostly_cells
        }
    }
}

/// The names of a header such as `room 1  room 2`, where one space stands within a name.
fn spaced_names<'t>(line: &'t str, options: &Options<'_>) -> Option<Vec<Entry<'t>>> {
    let parts = line.split("  ").map(str::trim_ascii).filter(|part| !part.is_empty());
    let name = |text: &'t str| {
        let first = Entry::new(Separator::Spaces.first_field(text)?.0, options);
        let has_more_cells =
            text.contains(" -") || text.split(' ').filter(|word| is_number(word)).count() > 1;
        (first.is(Content::Word) && !first.is_quoted && !has_more_cells)
            .then_some(Entry { text, ..first })
    };
    parts.map(name).collect::<Option<Vec<_>>>().filter(|names| names.len() > 1)
}

/// Empty fields are walls, but for those of a frame of bars and of a header's corner.
fn mark_empty_walls(entries: &mut [Entry<'_>], separator: Separator) {
    let is_framed =
        separator == Separator::Bar && entries.first().is_some_and(|first| first.text.is_empty());
    let mut range = usize::from(is_framed)..entries.len().saturating_sub(usize::from(is_framed));
    if entries.iter().any(|entry| entry.is(Content::Word)) {
        range.start = entries.iter().take_while(|entry| entry.text.is_empty()).count();
    }
    let has_several = entries.len() > 1;
    for entry in entries.get_mut(range).unwrap_or_default() {
        if has_several && entry.text.is_empty() {
            entry.content = Content::Number;
        }
    }
}
