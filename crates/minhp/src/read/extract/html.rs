//! HTML, rewritten as the text that a browser would show, with each table drawn in bars.

use crate::read::words::{self, is_among};
use crate::read::{Result, Text};

/// Tags that break the line, and others that show a line to be HTML if they start it.
const BLOCKS: &str = "p div pre br hr li ul ol h1 h2 h3 h4 h5 h6 blockquote section details summary \
                      html body caption";
const OTHERS: &str = "!doctype table tr strong b code meta style span img";
/// Tags whose content is not shown.
const HIDDEN: &str = "script style title";
const ENTITIES: [(&str, char); 7] = [
    ("nbsp ensp thinsp", ' '),
    ("minus ndash", '-'),
    ("lt", '<'),
    ("gt", '>'),
    ("amp", '&'),
    ("quot", '"'),
    ("apos", '\''),
];
/// Nothing that people write has a longer name, spans more columns or is indented further.
const MAX_NAME: usize = 32;
const MAX_SPAN: i32 = 1000;
const MAX_INDENT: usize = 200;

/// Whether a line of `head` starts with a tag. Code or JSON may hold HTML, and is none.
pub fn is_html(head: &str) -> bool {
    let starts_line = |at: usize| {
        head[..at]
            .trim_end_matches([' ', '\t'])
            .bytes()
            .next_back()
            .is_none_or(|c| b"\n\r".contains(&c))
    };
    let mut tags = head
        .match_indices('<')
        .filter(|&(at, _)| starts_line(at))
        .filter_map(|(at, _)| tag(&head[at..]));
    !head.trim_ascii_start().starts_with(['[', '{'])
        && tags.any(|tag| is_among(BLOCKS, &tag.name) || is_among(OTHERS, &tag.name))
}

struct Tag<'t> {
    name: String,
    is_closing: bool,
    /// From its `<` to its `>`.
    text: &'t str,
}

fn tag(text: &str) -> Option<Tag<'_>> {
    let rest = text.strip_prefix("</").or(text.strip_prefix('<'));
    let rest =
        rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!'))?;
    let name =
        words::leading(words::near(rest, MAX_NAME), |c| c.is_ascii_alphanumeric() || c == '!');
    // A stray `<` ends the search, so that many of them take linear time.
    let text = &text[..2 + text[1..].find(['>', '<'])?];
    text.ends_with('>').then(|| Tag {
        name: name.to_ascii_lowercase(),
        is_closing: text.starts_with("</"),
        text,
    })
}

/// The character that `&…;` at the start of `text` stands for, and its length.
fn entity(text: &str) -> Option<(char, usize)> {
    let (name, _) = words::near(text.strip_prefix('&')?, 10).split_once(';')?;
    let c = match name.strip_prefix('#') {
        Some(code) => char::from_u32(match code.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => code.parse().ok()?,
        })?,
        None => ENTITIES.iter().find(|(names, _)| is_among(names, name))?.1,
    };
    Some((c, name.len() + 2))
}

#[derive(Default)]
struct Browser {
    shown: Text,
    /// The columns that the open cell spans, or 0.
    open_cell: usize,
    is_in_table: bool,
}

pub fn shown(html: &Text) -> Result<Text> {
    let (mut browser, mut at, mut follows_break) = (Browser::default(), 0, false);
    while let Some(first) = html[at..].chars().next() {
        let (rest, from) = (&html[at..], html.offset(at));
        let past = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        at += if rest.starts_with("<!--") {
            past("-->")
        } else if let Some(tag) = tag(rest) {
            browser.take_tag(&tag, from)?;
            follows_break = browser.shown.ends_with('\n');
            let hides = is_among(HIDDEN, &tag.name) && !tag.is_closing;
            if hides { past(&format!("</{}>", tag.name)) } else { tag.text.len() }
        } else {
            let (c, len) = entity(rest).unwrap_or((first, first.len_utf8()));
            let c = if browser.is_in_table && matches!(c, '\n' | '|') { ' ' } else { c };
            // A tag that has broken the line is often followed by a break of the HTML's own.
            if !std::mem::take(&mut follows_break) || first != '\n' {
                browser.shown.push(c.encode_utf8(&mut [0; 4]), from)?;
            }
            len
        };
    }
    Ok(browser.shown)
}

impl Browser {
    fn take_tag(&mut self, tag: &Tag<'_>, from: u64) -> Result<()> {
        let name = tag.name.as_str();
        if is_among("td th tr table", name) {
            self.shown.push(&"|".repeat(std::mem::take(&mut self.open_cell)), from)?;
        }
        let last = self.shown.bytes().rev().take(MAX_INDENT).find(|&c| c != b' ');
        let text = match name {
            "td" | "th" if !tag.is_closing => {
                let span = tag
                    .text
                    .split_once("colspan=")
                    .and_then(|(_, value)| words::digit_runs(value).next());
                self.open_cell = span.map_or(1, |span| span.clamp(1, MAX_SPAN) as usize);
                if last == Some(b'|') { "" } else { "|" }
            }
            "table" => {
                self.is_in_table = !tag.is_closing;
                if last == Some(b'\n') { "\n" } else { "\n\n" }
            }
            // The digits of a power are no part of the number before them.
            "sup" | "sub" if !tag.is_closing => "^",
            _ if !is_among(BLOCKS, name) && name != "tr" => "",
            _ if self.open_cell > 0 => " ",
            _ if last == Some(b'\n') => "",
            _ => "\n",
        };
        Ok(self.shown.push(text, from)?)
    }
}
