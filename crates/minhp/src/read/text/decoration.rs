//! Lines that may stand among rows without being one.

use super::chars;
use super::grammar::Notation;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Decoration {
    /// `|---|---|`, `+===+` or `├───┤`.
    Rule,
    /// `# text`, or in LaTeX `% text`.
    Comment,
    /// A Markdown fence, a console's last prompt, or the caption of a page's copy button.
    Fence,
}

impl Decoration {
    /// Judges the line that `text` starts.
    pub(in crate::read) fn of(text: &[u8], notation: Notation) -> Option<Self> {
        let text = &text[text.iter().take_while(|c| matches!(c, b' ' | b'\t')).count()..];
        let is_alone = |word: &str| {
            text.strip_prefix(word.as_bytes())
                .is_some_and(|rest| chars::line(rest).trim_ascii().is_empty())
        };
        let is_remark = notation == Notation::Latex && text.starts_with(b"%");
        if text.starts_with(b"# ") || is_alone("#") || is_remark {
            Some(Self::Comment)
        } else if text.starts_with(b"```")
            || ["Copy", "复制", ">", ">>", ">>>", "julia>"].into_iter().any(is_alone)
        {
            Some(Self::Fence)
        } else {
            is_rule(text).then_some(Self::Rule)
        }
    }
}

fn is_rule(text: &[u8]) -> bool {
    let (mut has_stroke, mut previous) = (false, b' ');
    for (_, c) in chars::folded(text).take_while(|(_, c)| !matches!(c, b'\n' | b'\r')) {
        // Dashes between tabs are missing cells.
        if !b"-=:+| \t".contains(&c) || previous == b'\t' && c == b'-' && has_stroke {
            return false;
        }
        has_stroke |= matches!(&[previous, c], b"--" | b"==" | b":-" | b"-:");
        previous = c;
    }
    has_stroke
}
