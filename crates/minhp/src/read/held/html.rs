//! HTML. A table becomes lines with bars, and other tags become line ends or nothing.

use crate::read::Options;
use crate::read::text::{Edit, folded, is_among, is_digit, leading};

const SIGNS: [&str; 9] =
    ["<table", "<pre", "<br", "<p>", "</p>", "</td>", "</div>", "</code>", "</strong>"];
const BLOCKS: &str =
    "br p pre div li ul ol h1 h2 h3 h4 h5 h6 hr blockquote section caption body html head";
const INLINE: &str = "a b i u em strong span code font img tt var sub small meta link thead tbody tfoot col colgroup";
/// Each starts a field. A cell that spans rows or columns leaves the others empty.
const BARS: &str = " |  |  |  |  |  |  |  | ";

pub fn edits(text: &str, _: &Options<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let lower = if text.contains('<') { text.to_ascii_lowercase() } else { String::new() };
    if !SIGNS.iter().any(|sign| lower.contains(sign)) {
        return edits;
    }
    let (mut at, mut table) = (0, TableState::default());
    while let Some(start) = lower[at..].find(['<', '&', '\n', '\t']).map(|found| at + found) {
        let rest = &lower[start..];
        let edit = match rest.as_bytes()[0] {
            b'<' => table.tag(rest).map(|(len, new)| (len, new.into())),
            b'&' => entity(rest).map(|(len, c)| (len, folded(c).to_string().into())),
            _ => table.is_open.then(|| (1, " ".into())),
        };
        at = start + edit.as_ref().map_or(1, |(len, _)| *len);
        edits.extend(edit.map(|(_, new)| (start..at, new)));
    }
    edits
}

#[derive(Default)]
struct TableState {
    is_open: bool,
    /// Of the present row.
    cells: usize,
    headings: usize,
    last_span: usize,
    /// How many rows each cell with a `rowspan` has still to reach.
    spans: Vec<usize>,
}

impl TableState {
    /// The length of the tag that `text` starts with, and what takes its place.
    fn tag(&mut self, text: &str) -> Option<(usize, &'static str)> {
        let is_end = text.starts_with("</");
        let name =
            leading(&text[1 + usize::from(is_end)..], |c| c.is_ascii_alphanumeric() || c == '!');
        let past = |end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
        let span = |key: &str| {
            let value = text[..past(">")].split_once(key)?.1.trim_start_matches(['"', '\'']);
            leading(value, is_digit).parse().ok()
        };
        let new = match name {
            "!" if text.starts_with("<!--") => return Some((past("-->"), "")),
            "script" | "style" | "title" if !is_end => {
                return Some((past(&format!("</{name}>")), ""));
            }
            "td" | "th" if !is_end => {
                let bars = if self.cells == 0 { self.spans.len() + 1 } else { self.last_span };
                self.last_span = span("colspan=").filter(|_| name == "td").unwrap_or(1);
                self.spans.extend(span("rowspan=").filter(|_| self.spans.len() < BARS.len()));
                self.cells += 1;
                self.headings += usize::from(name == "th");
                BARS.get(..3 * bars.clamp(1, BARS.len())).unwrap_or(BARS)
            }
            "tr" | "table" => {
                let row = std::mem::take(self);
                let passed = usize::from(row.cells > 0);
                self.spans
                    .extend(row.spans.iter().filter(|&&it| it > passed).map(|it| it - passed));
                self.is_open = name == "tr" || !is_end;
                match row.cells {
                    0 if name == "tr" => "",
                    0 => "\n",
                    cells if cells == row.headings => " |\n|---|\n",
                    _ => " |\n",
                }
            }
            "sup" if !is_end => "^",
            "td" | "th" | "sup" | "!doctype" => "",
            _ if is_among(BLOCKS, name) && self.cells > 0 => " ",
            _ if is_among(BLOCKS, name) => "\n",
            _ if is_among(INLINE, name) => "",
            _ => return None,
        };
        Some((past(">"), new))
    }
}

fn entity(text: &str) -> Option<(usize, char)> {
    let name = leading(&text[1..], |c| c.is_ascii_alphanumeric() || c == '#');
    let c = match name {
        "nbsp" | "ensp" | "emsp" | "thinsp" => ' ',
        "minus" | "ndash" | "mdash" => '-',
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    text[1 + name.len()..].starts_with(';').then_some((name.len() + 2, c))
}
