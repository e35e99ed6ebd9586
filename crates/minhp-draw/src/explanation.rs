//! The crate's way in.

use minhp::{Board, Route, SolveError};

use crate::picture::Picture;
use crate::{html, png, svg, terminal, words};

/// What to explain about a board.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Where the board comes from, such as `boards.txt, board 2 of 5`.
    pub title: &'a str,
    /// A remark to follow the heading, in text alone.
    pub aside: Option<&'a str>,
    /// A starting health to judge.
    pub start: Option<u64>,
}

/// A solved board, ready to be shown.
pub struct Explanation<'a> {
    board: &'a Board<'a>,
    options: Options<'a>,
    route: Route,
}

impl<'a> Explanation<'a> {
    /// Solves the board.
    pub fn new(board: &'a Board<'a>, options: Options<'a>) -> Self {
        Self { board, options, route: board.route() }
    }

    /// The whole story for a terminal of `width` columns, with ANSI colours.
    pub fn text(&self, width: usize) -> Result<String, SolveError> {
        let (board, route, heading) = (self.board, &self.route, self.heading(width));
        Ok(match self.options.start {
            Some(start) => terminal::verdict(board, &heading, route, start, width),
            None => terminal::explanation(board, &heading, route, &minhp::table(board)?, width),
        })
    }

    /// The heading and the answer alone.
    pub fn summary(&self, width: usize) -> String {
        self.heading(width) + &terminal::paragraph(&words::answer(&self.route), width)
    }

    /// The picture.
    pub fn svg(&self) -> Vec<u8> {
        svg::file(&self.picture())
    }

    /// The heat map and the route, as pixels.
    pub fn png(&self) -> Vec<u8> {
        png::file(&self.picture())
    }

    /// A page with the picture, and a player for the approaches.
    pub fn html(&self) -> Vec<u8> {
        html::file(&self.picture())
    }

    fn heading(&self, width: usize) -> String {
        terminal::heading(self.board, self.options.title, self.options.aside, width)
    }

    fn picture(&self) -> Picture<'_> {
        Picture::new(self.board, self.options.title, &self.route)
    }
}
