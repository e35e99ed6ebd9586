//! The one board of a file that `explain` and `compare` look at.

use minhp::Board;
use minhp_draw::terminal;

pub struct Chosen {
    /// The file's path, safe to print, or `standard input`.
    pub name: String,
    pub board: Board<'static>,
    /// Which board this is, counted from 1, and how many the file has.
    pub case: usize,
    pub cases: usize,
}

impl Chosen {
    /// `boards.txt, board 2 of 5`.
    pub fn title(&self) -> String {
        let Self { name, case, cases, .. } = self;
        if *cases > 1 { format!("{name}, board {case} of {cases}") } else { name.clone() }
    }

    /// How to see the file's other boards.
    pub fn aside(&self) -> Option<&'static str> {
        (self.cases > 1).then_some("--case picks another")
    }

    pub fn heading(&self, width: usize) -> String {
        terminal::heading(&self.board, &self.title(), self.aside(), width)
    }
}
