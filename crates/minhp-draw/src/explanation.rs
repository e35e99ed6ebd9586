//! The crate's entry point.

use minhp::Board;

use crate::story::{Story, wording};
use crate::{Error, Options, html, memory, svg, terminal, words};

/// Text and pictures are of a bounded size, whatever the board's. The largest, a page with a table
/// of 50×50 or the text of a row of 10,000, was measured to take under half of this.
const DRAWING_BYTES: usize = 24 << 20;

/// A question about a board, answered and ready to be shown in any form.
pub struct Explanation<'a> {
    story: Story<'a>,
}

impl<'a> Explanation<'a> {
    /// Solves the board, and judges any start or route that the options give.
    pub fn new(board: &'a Board<'a>, options: Options<'a>) -> Result<Self, Error> {
        Story::new(board, options).map(|story| Self { story })
    }

    /// The same under another title.
    pub fn titled(mut self, title: &'a str) -> Self {
        self.story.options.title = title;
        self
    }

    /// The finding in a few words: the picture's title.
    pub fn headline(&self) -> String {
        wording::headline(&self.story)
    }

    /// The reasons for it: the picture's caption.
    pub fn caption(&self) -> String {
        words::plain_spaces(&wording::caption(&self.story))
    }

    /// The rules in full, in two or three sentences.
    pub fn rules(&self) -> String {
        wording::full_rules(self.story.puzzle)
    }

    /// The whole story in under 150 lines of `width` columns, with ANSI colours that only repeat
    /// what the characters say.
    pub fn text(&self, width: usize) -> Result<String, Error> {
        terminal::report(self.ready()?, width.max(terminal::NARROWEST))
    }

    /// The first lines of [`text`](Self::text): which board this is, and the finding.
    pub fn summary(&self, width: usize) -> String {
        terminal::summary(&self.story, width.max(terminal::NARROWEST))
    }

    /// The picture, as a file or to put inline in a page. It has no ids, and its styles reach only
    /// pictures like it.
    pub fn svg(&self) -> Result<String, Error> {
        svg::file(self.ready()?)
    }

    /// The same picture as pixels, in a font that is embedded in this crate.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        #[cfg(feature = "png")]
        return crate::png::render(&svg::page(self.ready()?)?);
        #[cfg(not(feature = "png"))]
        Err(Error::BuiltWithoutPng)
    }

    /// A page that needs nothing else: the picture, and a player for the approaches.
    pub fn html(&self) -> Result<String, Error> {
        html::page(self.ready()?)
    }

    /// A file that prints as one A4 or Letter page for each of these.
    pub fn handout(all: &[Self]) -> Result<String, Error> {
        html::handout(&all.iter().map(Self::ready).collect::<Result<Vec<_>, _>>()?)
    }

    /// That page's picture and caption, for another page with its styles.
    pub fn figure(&self) -> Result<String, Error> {
        html::figure(self.ready()?)
    }

    /// The bytes of a file of this kind.
    pub fn file(&self, kind: FileKind) -> Result<Vec<u8>, Error> {
        match kind {
            FileKind::Svg => self.svg().map(String::into_bytes),
            FileKind::Png => self.png(),
            FileKind::Html => self.html().map(String::into_bytes),
        }
    }

    fn ready(&self) -> Result<&Story<'a>, Error> {
        memory::check_room(DRAWING_BYTES, "drawing").map(|()| &self.story)
    }
}

/// A kind of file in which to save a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// See [`Explanation::svg`].
    Svg,
    /// See [`Explanation::png`].
    Png,
    /// See [`Explanation::html`].
    Html,
}

impl FileKind {
    /// The kind that the end of a file's name stands for, such as `svg` or `PNG`.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}
