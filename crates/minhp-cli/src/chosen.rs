//! The one board of a file that `explain` and `compare` look at.

use std::path::is_separator;

use minhp::{Board, Rules};
use minhp_draw::terminal;

pub struct Chosen {
    /// The file's path, safe to print, or `standard input`.
    pub name: String,
    pub board: Board<'static>,
    pub rules: Rules,
    /// Which board this is, counted from 1, and how many the file has.
    pub case: usize,
    pub cases: usize,
}

impl Chosen {
    /// `week-3/boards.txt, board 2 of 5`.
    pub fn title(&self) -> String {
        self.name.clone() + &self.which()
    }

    /// The title without the file's folders.
    pub fn short_title(&self) -> String {
        self.name.rsplit(is_separator).next().unwrap_or_default().to_owned() + &self.which()
    }

    fn which(&self) -> String {
        let Self { case, cases, .. } = self;
        if *cases > 1 { format!(", board {case} of {cases}") } else { String::new() }
    }

    /// How to see the file's other boards.
    pub fn aside(&self) -> Option<&'static str> {
        (self.cases > 1).then_some("--case picks another")
    }

    pub fn heading(&self, width: usize) -> String {
        terminal::heading(&self.board, &self.title(), self.aside(), width)
    }
}
