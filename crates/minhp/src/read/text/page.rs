//! The labels of a pasted problem page, which say where its boards are.

use super::{Window, chars};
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
pub(in crate::read) enum Page {
    /// None do.
    Off,
    /// `Output:` ends the boards, and `Example 2:` or `Input:` starts more.
    Plain,
    /// There are `Input:` labels. They alone start boards, and any label ends them.
    Labelled,
}

impl Page {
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

    /// Whether `text` starts with a label that ends the boards before it.
    pub(in crate::read) fn ends_at(self, text: &[u8]) -> bool {
        self != Self::Off
            && label(text).is_some_and(|(label, _)| label != Label::Other || self == Self::Labelled)
    }

    /// Moves past the next label that starts boards, if there is one.
    pub(in crate::read) fn next_section(&mut self, window: &mut Window<'_>) -> Result<bool> {
        loop {
            window.fill(LABEL_BYTES + 1)?;
            let starts = match label(window.rest()) {
                Some((Label::Input, len)) => Some((Self::Labelled, len)),
                Some((Label::Example, len)) if *self == Self::Plain => Some((Self::Plain, len)),
                _ => None,
            };
            if let Some((page, len)) = starts {
                *self = page;
                window.advance(len);
                return Ok(true);
            }
            let Some((first, len)) = chars::first(window.rest()) else { return Ok(false) };
            // Only a label with a colon counts within a line, as when a paste loses its line breaks.
            window.advance(chars::word_len(window.rest(), true).max(len));
            if !matches!(first, b'\n' | b'\r') {
                let line = window.rest().iter().take(LABEL_BYTES).take_while(|&&c| c != b'\n');
                let near = &window.rest()[..line.count()];
                if near.len() < LABEL_BYTES
                    && !chars::folded(near).any(|(_, c)| matches!(c, b':' | b'\r'))
                {
                    window.skip_line()?;
                }
            }
        }
    }
}

/// The label that starts `text`, such as `**Sample Input 1 :**` or `示例 2：`, and its length.
fn label(text: &[u8]) -> Option<(Label, usize)> {
    const NAMES: [(&str, Label); 21] = [
        ("input", Label::Input),
        ("输入", Label::Input),
        ("輸入", Label::Input),
        ("output", Label::Output),
        ("expected", Label::Output),
        ("answer", Label::Output),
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
    let (mut at, mut found) = (0, None);
    loop {
        let named = |(name, _): &&(&str, Label)| {
            near[at..]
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
            Some((b'0'..=b'9' | b's', len))
                if found.is_some() && !NAMES.iter().any(|n| named(&n)) =>
            {
                len
            }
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
