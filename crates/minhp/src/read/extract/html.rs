//! HTML, rewritten as the text that a browser would show, with each table drawn in bars.

use crate::memory;
use crate::read::error::{Locate, Place, Result};
use crate::read::text::chars::{self, is_among};

/// Tags that break the line, and others that show a line to be HTML if they start it.
const BLOCKS: &str = "p div pre br hr li ul ol h1 h2 h3 h4 h5 h6 blockquote section details summary \
                      html body caption";
const OTHERS: &str = "!doctype table tr strong b code meta style span img";
/// Tags whose content is not shown.
const HIDDEN: [&str; 3] = ["script", "style", "title"];
const ENTITIES: [(&str, char); 10] = [
    ("nbsp", ' '),
    ("ensp", ' '),
    ("thinsp", ' '),
    ("minus", '-'),
    ("ndash", '-'),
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
pub fn is_html(head: &[u8]) -> bool {
    let starts_line = |&at: &usize| {
        head[..at].iter().rfind(|c| !b" \t".contains(c)).is_none_or(|c| b"\n\r".contains(c))
    };
    let is_known = |tag: Tag<'_>| is_among(BLOCKS, &tag.name) || is_among(OTHERS, &tag.name);
    !matches!(head.trim_ascii_start(), [b'[' | b'{', ..])
        && memchr::memchr_iter(b'<', head)
            .filter(starts_line)
            .filter_map(|at| tag(&head[at..]))
            .any(is_known)
}

struct Tag<'t> {
    name: String,
    is_closing: bool,
    /// From its `<` to its `>`.
    text: &'t [u8],
}

fn tag(text: &[u8]) -> Option<Tag<'_>> {
    let (is_closing, rest) = match text {
        [b'<', b'/', rest @ ..] => (true, rest),
        [b'<', rest @ ..] => (false, rest),
        _ => return None,
    };
    rest.first().filter(|&&c| c.is_ascii_alphabetic() || c == b'!')?;
    let name = rest.iter().take(MAX_NAME).take_while(|c| c.is_ascii_alphanumeric() || **c == b'!');
    let name = name.map(|c| char::from(c.to_ascii_lowercase())).collect();
    // A stray `<` ends the search, so that many of them take linear time.
    let end = 1 + memchr::memchr2(b'>', b'<', &text[1..])?;
    (text[end] == b'>').then(|| Tag { name, is_closing, text: &text[..=end] })
}

/// The character that `&…;` at the start of `text` stands for, and its length.
fn entity(text: &[u8]) -> Option<(char, usize)> {
    let len = text.strip_prefix(b"&")?.iter().take(10).position(|&c| c == b';')?;
    let name = str::from_utf8(&text[1..=len]).ok()?;
    let c = match name.strip_prefix('#') {
        Some(code) => char::from_u32(match code.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => code.parse().ok()?,
        })?,
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    Some((c, len + 2))
}

pub struct Shown<'a> {
    pub text: Vec<u8>,
    /// Offsets in `text` and in the HTML, from which on the two run side by side.
    anchors: Vec<(u64, u64)>,
    html: &'a dyn Locate,
    /// The columns that the open cell spans, if one is open.
    open_cell: Option<usize>,
    is_in_table: bool,
}

impl<'a> Shown<'a> {
    /// `html` is `source` from `offset` on.
    pub fn of(html: &[u8], offset: u64, source: &'a dyn Locate) -> Result<Self> {
        let mut shown = Self {
            text: Vec::new(),
            anchors: Vec::new(),
            html: source,
            open_cell: None,
            is_in_table: false,
        };
        let (mut at, mut follows_break) = (0, false);
        while at < html.len() {
            let (rest, from) = (&html[at..], offset + at as u64);
            let past = |end: &str| {
                memchr::memmem::find(rest, end.as_bytes()).map_or(rest.len(), |at| at + end.len())
            };
            at += if rest.starts_with(b"<!--") {
                past("-->")
            } else if let Some(tag) = tag(rest) {
                shown.take_tag(&tag, from)?;
                follows_break = shown.text.ends_with(b"\n");
                let hides = HIDDEN.contains(&tag.name.as_str()) && !tag.is_closing;
                if hides { past(&format!("</{}>", tag.name)) } else { tag.text.len() }
            } else if let Some((c, len)) = entity(rest) {
                shown.put(c.encode_utf8(&mut [0; 4]).as_bytes(), from)?;
                len
            } else {
                // A tag that has broken the line is often followed by a break of the HTML's own.
                match (rest[0], std::mem::replace(&mut follows_break, false)) {
                    (b'\r', was) if rest.starts_with(b"\r\n") => follows_break = was,
                    (b'\n' | b'\r', true) => {}
                    (b'\n' | b'\r' | b'|', _) if shown.is_in_table => shown.put(b" ", from)?,
                    (c, _) => shown.put(&[c], from)?,
                }
                1
            };
        }
        Ok(shown)
    }

    fn take_tag(&mut self, tag: &Tag<'_>, from: u64) -> Result<()> {
        match tag.name.as_str() {
            "td" | "th" | "tr" | "table" => {
                let spanned = self.open_cell.take().unwrap_or(0);
                self.put(&b"|".repeat(spanned), from)?;
                if matches!(tag.name.as_str(), "tr" | "table") {
                    self.break_line(from)?;
                } else if !tag.is_closing {
                    let line = self.text.rsplit(|&c| c != b' ').next().map_or(0, <[u8]>::len);
                    if !self.text[..self.text.len() - line].ends_with(b"|") {
                        self.put(b"|", from)?;
                    }
                    self.open_cell = Some(colspan(tag.text));
                }
                if tag.name == "table" {
                    self.is_in_table = !tag.is_closing;
                    self.put(b"\n", from)?;
                }
                Ok(())
            }
            // The digits of a power are no part of the number before them.
            "sup" | "sub" if !tag.is_closing => self.put(b"^", from),
            name if is_among(BLOCKS, name) && self.open_cell.is_some() => self.put(b" ", from),
            name if is_among(BLOCKS, name) => self.break_line(from),
            _ => Ok(()),
        }
    }

    fn break_line(&mut self, from: u64) -> Result<()> {
        let mut last = self.text.iter().rev().take(MAX_INDENT).filter(|&&c| c != b' ');
        let has_text = last.next() != Some(&b'\n');
        if has_text { self.put(b"\n", from) } else { Ok(()) }
    }

    /// Adds what stands at offset `from` of the HTML.
    fn put(&mut self, text: &[u8], from: u64) -> Result<()> {
        let len = self.text.len() as u64;
        if self.anchors.last().is_none_or(|&(shown, html)| html + (len - shown) != from) {
            memory::push(&mut self.anchors, (len, from))?;
        }
        Ok(memory::extend(&mut self.text, text)?)
    }
}

fn colspan(tag: &[u8]) -> usize {
    let value = memchr::memmem::find(tag, b"colspan=").map(|at| &tag[at..]);
    let span = value.and_then(|value| chars::digit_runs(value).next());
    span.map_or(1, |span| span.clamp(1, MAX_SPAN) as usize)
}

impl Locate for Shown<'_> {
    fn place(&self, offset: u64) -> Result<Place> {
        let before = &self.anchors[..self.anchors.partition_point(|&(shown, _)| shown <= offset)];
        self.html.place(before.last().map_or(0, |&(shown, html)| html + (offset - shown)))
    }
}
