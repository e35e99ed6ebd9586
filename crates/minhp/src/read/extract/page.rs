//! The labels of a pasted problem page, which say where its boards are.

use crate::read::error::Result;
use crate::read::source::Window;
use crate::read::text::chars;

/// A page's first label must come this early.
const PAGE_HEAD: usize = 1 << 15;
/// A longer line is searched for labels in pieces.
const MAX_LINE: usize = 1 << 22;
/// So much of a long line is searched for the start of another part, before the line's end is.
const NEAR: usize = 1 << 10;
/// No label is longer.
const LABEL_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Label {
    Input,
    Example,
    Output,
    Other,
}

/// Which labels count. A title such as `Note:` means more on a page than above a plain grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    /// None do.
    Off,
    /// `Output:` ends the boards, and `Example 2:` or `Input:` starts more.
    Plain,
    /// There are `Input:` labels. They alone start boards, and any label ends them.
    Labelled,
}

impl Labels {
    /// Judges by the first input or output label, and gives the length of the text above an input.
    pub fn of(window: &mut Window<'_>) -> Result<(Self, usize)> {
        window.fill(PAGE_HEAD)?;
        let head = &window.rest()[..window.rest().len().min(PAGE_HEAD)];
        let line_starts = memchr::memchr2_iter(b'\n', b'\r', head).map(|at| at + 1);
        let first = [0].into_iter().chain(line_starts).find_map(|at| match label(&head[at..])?.0 {
            Label::Input => Some((Self::Labelled, at)),
            Label::Output => Some((Self::Plain, 0)),
            Label::Example | Label::Other => None,
        });
        Ok(first.unwrap_or((Self::Plain, 0)))
    }

    fn starts_boards(self, label: Label) -> bool {
        label == Label::Input && self != Self::Off || (label, self) == (Label::Example, Self::Plain)
    }

    /// As [`Window::line`], if the line is short or another part starts early in it. It then ends
    /// with that label, so that a page which has lost its line breaks takes linear time.
    pub(super) fn short_line(
        self,
        window: &mut Window<'_>,
        from: usize,
    ) -> Result<Option<(usize, usize)>> {
        let (end, next) = window.line(from, NEAR)?;
        if end - from < NEAR {
            return Ok(Some((end, next)));
        }
        let mut past = from;
        while let Some((at, label, len)) = first_label(&window.rest()[past..end], false) {
            past += at + len;
            if self.starts_boards(label) && past + LABEL_BYTES < end {
                return Ok(Some((past, past)));
            }
        }
        Ok(None)
    }

    fn line(self, window: &mut Window<'_>, from: usize) -> Result<(usize, usize)> {
        self.short_line(window, from)?.map_or_else(|| window.line(from, MAX_LINE), Ok)
    }

    /// Where in `line` a label ends the boards before it. Where `rows_are_named`, `sample 5` is none.
    #[inline]
    pub(super) fn end_in(self, line: &[u8], rows_are_named: bool) -> Option<usize> {
        if self == Self::Off {
            return None;
        }
        let (at, label, len) = first_label(line, true)?;
        let text = &line[at..at + len];
        let may_be_row = rows_are_named && chars::has_digit(text) && !has_colon(text);
        ((label != Label::Other || self == Self::Labelled) && !may_be_row).then_some(at)
    }

    /// Brings all the text up to the next label into sight, and gives its length. It stops early,
    /// once that is over `limit`.
    pub fn hold_part(self, window: &mut Window<'_>, limit: u64) -> Result<usize> {
        let (mut start, mut braces) = (0, 0);
        while start as u64 <= limit {
            let (end, next) = self.line(window, start)?;
            let line = &window.rest()[start..end];
            let opened = |text| {
                let count = |brace| memchr::memchr_iter(brace, text).count() as i64;
                count(b'{') - count(b'}')
            };
            if let Some(at) = self.end_in(line, false) {
                // Within braces, `output:` is a key, and a label may stand in a string.
                let is_heading = at == 0 && !line[0].is_ascii_lowercase() && line[0] > b' ';
                if is_heading || braces + opened(&line[..at]) <= 0 {
                    return Ok(start + at);
                }
            }
            if next == start {
                break;
            }
            (start, braces) = (next, braces + opened(line));
        }
        Ok(start)
    }

    /// Moves past the next label that starts boards, if there is one.
    pub fn next_part(
        &mut self,
        window: &mut Window<'_>,
        skipped: &mut SkippedParts,
    ) -> Result<bool> {
        let (mut is_first, mut part) = (true, SkippedPart::default());
        loop {
            let (end, next) = self.line(window, 0)?;
            if next == 0 {
                return Ok(false);
            }
            // A paste can lose its line breaks, so a line may hold several labels.
            let mut from = 0;
            while let Some((at, label, len)) = first_label(&window.rest()[from..end], from == 0)
                .filter(|&(at, ..)| at == 0 || from > 0)
            {
                part.take(&window.rest()[from..from + at], skipped);
                from += at + len;
                if label == Label::Input {
                    *self = Self::Labelled;
                }
                if self.starts_boards(label) {
                    window.advance(from);
                    return Ok(true);
                }
                // An output under numbers that were skipped is that of an example with no label.
                skipped.has_cells |= label == Label::Output && part.has_row;
                // Explanations and constraints are full of numbers, unless one has cut an input short.
                let is_prose =
                    label == Label::Other && !is_first || label == Label::Output && part.is_prose;
                (is_first, part) = (false, SkippedPart { is_prose, ..SkippedPart::default() });
            }
            let rest = &window.rest()[from..end];
            part.is_prose |= !is_first && rest.trim_ascii_start().starts_with(b"Explanation");
            part.take(rest, skipped);
            window.advance(next);
        }
    }
}

/// What stood in the parts of a page that hold no boards.
#[derive(Default)]
pub struct SkippedParts {
    pub numbers: u64,
    /// Whether any of it looks like cells, and not like an answer or an explanation.
    pub has_cells: bool,
}

/// The text since the latest label.
#[derive(Default)]
struct SkippedPart {
    is_prose: bool,
    /// Whether a line of it is just numbers.
    has_row: bool,
}

impl SkippedPart {
    fn take(&mut self, text: &[u8], skipped: &mut SkippedParts) {
        let (numbers, has_letter) = (chars::numbers(text).count(), chars::has_letter(text));
        let marks = chars::folded(text).map(|(_, c)| c).filter(|&c| c != b' ');
        let opens_board = marks
            .clone()
            .zip(marks.skip(1))
            .any(|pair| matches!(pair, (b'[' | b'=', b'[') | (b'{' | b'=', b'{')));
        let is_row = numbers > 1 && !has_letter && !text.contains(&b'<');
        let is_negative = chars::has_negative_number(text) && !text.contains(&b'<');
        skipped.has_cells |= opens_board && (numbers > 1 || is_negative || self.is_prose)
            || match self.is_prose {
                true => is_row && (is_negative || self.has_row),
                false => is_row || is_negative,
            };
        skipped.numbers += if self.is_prose { 0 } else { numbers as u64 };
        self.has_row |= is_row;
    }
}

/// Where the first label of `text` starts, what it is, and its length. Unless it `starts_line`,
/// it needs a capital and a colon.
#[inline]
fn first_label(text: &[u8], starts_line: bool) -> Option<(usize, Label, usize)> {
    if let Some((label, len)) = label(text).filter(|_| starts_line) {
        return Some((0, label, len));
    }
    // The second is the last byte of a full-width colon.
    let colons = memchr::memchr2_iter(b':', 0x9a, text).filter(|&at| !text[..at].ends_with(b"\""));
    let mut searched = 0;
    colons.into_iter().find_map(|colon| {
        let from = std::mem::replace(&mut searched, colon).max(colon.saturating_sub(LABEL_BYTES));
        let may_start = |&at: &usize| {
            matches!(text[at], b'A'..=b'Z' | b'*' | 0xc0..)
                && text[..at].last().is_none_or(|c| !c.is_ascii_alphanumeric() && *c != b'"')
        };
        (from..colon).filter(may_start).find_map(|at| {
            let (label, len) = label(&text[at..]).filter(|(_, len)| at + len > colon)?;
            Some((at, label, len))
        })
    })
}

fn has_colon(text: &[u8]) -> bool {
    chars::folded(text).any(|(_, c)| c == b':')
}

/// The label that starts `text`, such as `**Sample Input 1 :**` or `示例 2：`, and its length.
fn label(text: &[u8]) -> Option<(Label, usize)> {
    const NAMES: [(&str, Label); 22] = [
        ("input", Label::Input),
        ("输入", Label::Input),
        ("輸入", Label::Input),
        ("output", Label::Output),
        ("expected", Label::Output),
        ("answer", Label::Output),
        ("stdout", Label::Output),
        ("输出", Label::Output),
        ("輸出", Label::Output),
        ("返回值", Label::Output),
        ("example", Label::Example),
        ("sample", Label::Example),
        ("示例", Label::Example),
        ("样例", Label::Example),
        ("範例", Label::Example),
        ("explanation", Label::Other),
        ("constraint", Label::Other),
        ("note", Label::Other),
        ("解释", Label::Other),
        ("说明", Label::Other),
        ("提示", Label::Other),
        ("备注", Label::Other),
    ];
    if let [b'0'..=b'9' | b'-', ..] = text {
        return None;
    }
    let near = &text[..text.len().min(LABEL_BYTES)];
    let (mut at, mut found, mut is_numbered) = (0, None, false);
    loop {
        let named = |(name, _): &&(&str, Label)| {
            near[at].to_ascii_lowercase() == name.as_bytes()[0]
                && near[at..]
                    .get(..name.len())
                    .is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        at += match chars::first(&near[at..]) {
            None if near.len() < text.len() => return None,
            None | Some((b'\n' | b'\r', _)) => return Some((found?, at)),
            Some((b':', len)) => {
                let markup = near[at + len..].iter().take_while(|c| b"*_".contains(c)).count();
                return Some((found?, at + len + markup));
            }
            Some((b' ' | b'\t' | b'#' | b'*' | b'_' | b'>', len)) => len,
            // A label has one number at most. With more, it is a row that has such a name.
            Some((b'0'..=b'9', len)) if found.is_some() && !is_numbered => {
                is_numbered =
                    !chars::first(&near[at + len..]).is_some_and(|(c, _)| c.is_ascii_digit());
                len
            }
            Some((b's', len)) if found.is_some() && !NAMES.iter().any(|n| named(&n)) => len,
            // The caption of a button beside the label.
            Some((b'C', _)) if found.is_some() && near[at..].starts_with(b"Copy") => 4,
            Some(_) if found.is_some() && near[at..].starts_with("复制".as_bytes()) => 6,
            // A star or another ornament.
            Some((0xff, len)) if !chars::has_letter(&near[at..at + len]) => len,
            Some((b'A'.., _)) => {
                let (name, label) = NAMES.iter().find(named)?;
                // In `Sample Input` and `输入样例` alike, the word "example" only qualifies.
                found = found.filter(|&found| found != Label::Example).or(Some(*label));
                name.len()
            }
            Some(_) => return None,
        };
    }
}
