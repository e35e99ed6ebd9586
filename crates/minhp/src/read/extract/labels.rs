//! The labels of a pasted problem page, such as `**Sample Input 1 :**` or `示例 2：`.

use std::ops::Range;

use crate::read::{Text, words};

/// No label is longer.
const LABEL_BYTES: usize = 64;
const NAMES: [(Label, &str); 4] = [
    (Label::Input, "input 输入 輸入"),
    (Label::Output, "output expected answer stdout 输出 輸出 返回值"),
    (Label::Example, "example sample 示例 样例 範例"),
    (Label::Other, "explanation constraint note 解释 说明 提示 备注"),
];
/// What else may follow a name: a plural, or the caption of a button.
const ENDINGS: [&str; 3] = ["s", "Copy", "复制"];

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Input,
    Example,
    Output,
    Other,
}

/// Which labels count. A title such as `Note:` means more on a page than above a plain grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    /// None do.
    Off,
    /// `Output:` ends the boards, and `Example 2:` or `Input:` starts more.
    Plain,
    /// There are `Input:` labels. They alone start boards, and any label ends them.
    Labelled,
}

impl Labels {
    /// Judges by the first input or output label in `head`, and gives the offset to start at.
    pub fn of(head: &Text) -> (Self, u64) {
        let line_starts = memchr::memchr2_iter(b'\n', b'\r', head.as_bytes()).map(|at| at + 1);
        let labelled = |at: usize| Some((leading(&head[at..])?.0, at));
        let mut labels = [0].into_iter().chain(line_starts).filter_map(labelled);
        match labels.find(|(label, _)| matches!(label, Label::Input | Label::Output)) {
            Some((Label::Input, at)) => (Self::Labelled, head.offset(at)),
            _ => (Self::Plain, head.offset(0)),
        }
    }

    pub(super) fn start_boards(self, label: Label) -> bool {
        label == Label::Input || (label, self) == (Label::Example, Self::Plain)
    }

    pub(super) fn end_boards(self, label: Label) -> bool {
        label != Label::Other || self == Self::Labelled
    }
}

/// The first label in `text`. Unless it `starts_line`, it needs a capital and a colon.
#[inline]
pub fn first(text: &str, starts_line: bool) -> Option<(Label, Range<usize>)> {
    if let Some((label, len)) = leading(text).filter(|_| starts_line) {
        return Some((label, 0..len));
    }
    let (bytes, mut searched) = (text.as_bytes(), 0);
    let may_start = |&at: &usize| {
        matches!(bytes[at], b'A'..=b'Z' | b'*' | 0xc0..)
            && !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '"')
    };
    memchr::memchr_iter(b':', bytes).filter(|&at| !text[..at].ends_with('"')).find_map(|colon| {
        let from = std::mem::replace(&mut searched, colon).max(colon.saturating_sub(LABEL_BYTES));
        (from..colon).filter(may_start).find_map(|at| {
            let (label, len) = leading(&text[at..]).filter(|(_, len)| at + len > colon)?;
            Some((label, at..at + len))
        })
    })
}

/// The label that starts `text`, and its length.
fn leading(text: &str) -> Option<(Label, usize)> {
    let is_ornament =
        |c| matches!(c, ' ' | '\t' | '#' | '*' | '_' | '>') || c > '~' && !c.is_alphabetic();
    let near = words::near(text, LABEL_BYTES);
    let (mut rest, mut found, mut is_numbered) = (near, None, false);
    loop {
        rest = rest.trim_start_matches(is_ornament);
        if let Some((label, len)) = name(rest) {
            // In `Sample Input` and `输入样例` alike, the word "example" only qualifies.
            (found, rest) =
                (found.filter(|&found| found != Label::Example).or(Some(label)), &rest[len..]);
            continue;
        }
        let ending_before = |rest: &str| Some((found?, near.len() - rest.len()));
        rest = match found.map(|_| rest.chars().next())? {
            None if near.len() < text.len() => return None,
            None | Some('\n' | '\r') => return ending_before(rest),
            Some(':') => return ending_before(rest[1..].trim_start_matches(['*', '_'])),
            // A label has one number at most. With more, it is a row that has such a name.
            Some('0'..='9') if !std::mem::replace(&mut is_numbered, true) => {
                rest.trim_start_matches(words::is_digit)
            }
            _ => ENDINGS.iter().find_map(|ending| rest.strip_prefix(ending))?,
        };
    }
}

fn name(text: &str) -> Option<(Label, usize)> {
    let starts =
        |name: &&str| text.get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name));
    let mut names = NAMES.iter().take_while(|_| text.starts_with(char::is_alphabetic));
    names.find_map(|(label, names)| {
        Some((*label, names.split_ascii_whitespace().find(starts)?.len()))
    })
}
