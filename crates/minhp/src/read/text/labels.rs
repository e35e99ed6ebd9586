//! The labels of a pasted problem page, which say where its boards are.

use super::chars;
use super::grammar::Grammar;
use super::window::Window;
use crate::read::error::Result;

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
pub(in crate::read) enum Labels {
    /// None do.
    Off,
    /// `Output:` ends the boards, and `Example 2:` or `Input:` starts more.
    Plain,
    /// There are `Input:` labels. They alone start boards, and any label ends them.
    Labelled,
}

impl Labels {
    /// Judges by the first input or output label, and gives the length of the text above an input.
    pub(in crate::read) fn of(head: &[u8]) -> (Self, usize) {
        let line_starts = memchr::memchr2_iter(b'\n', b'\r', head).map(|at| at + 1);
        let first = [0].into_iter().chain(line_starts).find_map(|at| match label(&head[at..])?.0 {
            Label::Input => Some((Self::Labelled, at)),
            Label::Output => Some((Self::Plain, 0)),
            Label::Example | Label::Other => None,
        });
        first.unwrap_or((Self::Plain, 0))
    }

    /// Whether the window is at a label that ends the boards before it.
    pub(in crate::read) fn end_at(self, window: &Window<'_>, rows_are_named: bool) -> bool {
        let ends = |(label, len): (Label, usize)| {
            let text = &window.rest()[..len];
            let may_be_row = rows_are_named && chars::has_digit(text) && !has_colon(text);
            (label != Label::Other || self == Self::Labelled) && !may_be_row
        };
        self != Self::Off && label_at(window).is_some_and(ends)
    }

    /// Moves past the next label that starts boards, if there is one.
    pub(in crate::read) fn next_section(
        &mut self,
        window: &mut Window<'_>,
        skipped: &mut SkippedParts,
    ) -> Result<bool> {
        // A paste can lose its line breaks, so a line that has one label is searched for more.
        let mut line_has_label = false;
        // Explanations and constraints are full of numbers, unless one has cut an input short.
        let (mut is_first, mut is_prose) = (true, false);
        loop {
            window.fill(LABEL_BYTES + 1)?;
            let Some((first, len)) = chars::first(window.rest()) else { return Ok(false) };
            let near = chars::line(&window.rest()[..window.rest().len().min(LABEL_BYTES)]);
            match label_at(window) {
                _ if matches!(first, b'\n' | b'\r') => {
                    line_has_label = false;
                    window.advance(len);
                }
                Some((label, len)) => {
                    window.advance(len);
                    if label == Label::Input {
                        *self = Self::Labelled;
                    }
                    if label == Label::Input || (label, *self) == (Label::Example, Self::Plain) {
                        return Ok(true);
                    }
                    is_prose =
                        label == Label::Other && !is_first || label == Label::Output && is_prose;
                    (line_has_label, is_first) = (true, false);
                }
                None if line_has_label => {
                    let len = chars::word_len(window.rest(), Grammar::SPACES).max(len);
                    skipped.take(&window.rest()[..len], is_prose);
                    window.advance(len);
                }
                None => {
                    is_prose |= !is_first && near.trim_ascii_start().starts_with(b"Explanation");
                    skipped.take(near, is_prose);
                    window.skip_line()?;
                }
            }
        }
    }
}

/// What stood in the parts of a page that hold no boards.
#[derive(Default)]
pub(in crate::read) struct SkippedParts {
    pub numbers: u64,
    /// Whether any of it looks like cells, and not like an answer.
    pub has_cells: bool,
}

impl SkippedParts {
    fn take(&mut self, text: &[u8], is_prose: bool) {
        if !is_prose {
            let numbers = chars::count_numbers(text);
            let is_list = numbers > 1
                && (!chars::has_letter(text) || memchr::memmem::find(text, b"[[").is_some());
            self.numbers += numbers;
            self.has_cells |= is_list || chars::has_negative_number(text) && !text.contains(&b'<');
        }
    }
}

/// The label at the window's position. Within a line, one needs a capital and a colon.
fn label_at(window: &Window<'_>) -> Option<(Label, usize)> {
    let text = window.rest();
    label(text).filter(|&(_, len)| {
        let mut line =
            window.before(window.offset()).iter().rev().take_while(|c| !matches!(c, b'\n' | b'\r'));
        has_colon(&text[..len]) && !text[..len].trim_ascii_start()[0].is_ascii_lowercase()
            || line.all(|c| !c.is_ascii_alphanumeric())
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
