//! How the rows of one table are written.

use super::Grammar;
use super::number::Spelling;

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Separator {
    #[default]
    Spaces,
    Tab,
    Comma,
    Semicolon,
    Bar,
    /// The fields are no line of text, but come from a sheet, LaTeX or JSON.
    Markup,
}

impl Separator {
    pub fn byte(self) -> Option<u8> {
        match self {
            Self::Spaces | Self::Markup => None,
            Self::Tab => Some(b'\t'),
            Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Bar => Some(b'|'),
        }
    }
}

/// Which fields at the start of a row name it, and are no cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowLabels {
    #[default]
    None,
    Fields(usize),
    /// Those that end before this column of a print-out, where the first cell ends.
    LeftOf(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dialect {
    pub separator: Separator,
    /// The empty fields before each row.
    pub margin: usize,
    pub labels: RowLabels,
    /// A line of a print-out that is indented this far has no label, and so is no row.
    pub heading_indent: Option<u32>,
    pub spelling: Spelling,
}

impl Dialect {
    pub fn of(separator: Separator) -> Self {
        Self { separator, ..Self::default() }
    }

    pub fn starts_with_cells(self) -> bool {
        self.margin == 0 && self.labels == RowLabels::None
    }

    /// The scanner's grammar for the cells, if [`Self::make_plain`] can leave just them.
    pub fn grammar(self, reserved: Option<i32>) -> Option<Grammar> {
        let is_plain = self.margin == 0
            && !matches!(self.labels, RowLabels::LeftOf(_))
            && self.separator != Separator::Markup;
        is_plain.then(|| Grammar { separator: self.separator.byte(), reserved, joins_lines: false })
    }

    /// Blanks the labels of whole lines, so that the scanner takes them as rows of plain integers.
    /// A line that may be something else is spoilt instead, so that the scanner stops there.
    pub fn make_plain(self, text: &mut [u8]) {
        let RowLabels::Fields(count) = self.labels else { return };
        let mut rest = text;
        while !rest.is_empty() {
            let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let line;
            (line, rest) = rest.split_at_mut(rest.len().min(len + 1));
            match self.labels_len(&line[..len], count) {
                Some(len) => line[..len].fill(b' '),
                None if len > 0 => return line[0] = b'?',
                None => {}
            }
        }
    }

    /// The length of `count` labels that need no closer look, if a number follows them.
    fn labels_len(self, line: &[u8], count: usize) -> Option<usize> {
        let spaces = |at: usize| line[at..].iter().take_while(|&&c| c == b' ').count();
        let mut len = spaces(0);
        if self.heading_indent.is_some_and(|indent| len >= indent as usize) {
            return None;
        }
        let separator = self.separator.byte().unwrap_or(b' ');
        for _ in 0..count {
            let label = &line[len..][..line[len..].iter().position(|&c| c == separator)?];
            let bare = if let [b'"', bare @ .., b'"'] = label { bare } else { label };
            // Each of the others may start a comment, a quote, a page's label or a separator.
            let is_plain = |&c: &u8| {
                c.is_ascii_alphanumeric()
                    || b" _-+./".contains(&c)
                    || c == b':' && bare[0].is_ascii_digit()
                    || matches!(c, 0x80..=0xbf | 0xc3..=0xe1 | 0xe4..=0xed)
            };
            if !bare.first()?.is_ascii_alphanumeric() && bare[0] < 0xc0
                || !bare.iter().all(is_plain)
            {
                return None;
            }
            len += label.len() + 1;
            len += spaces(len);
        }
        matches!(line.get(len), Some(b'0'..=b'9' | b'-')).then_some(len)
    }
}
