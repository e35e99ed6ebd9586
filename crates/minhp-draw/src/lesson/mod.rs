//! A small board to learn on.
//!
//! A [`Lesson`] gives the board's [`Solution`], plays a [`Game`] on it, and gives [`Feedback`] on a
//! need that a learner wrote. It keeps nothing: the caller says each time how far the learner is.

mod game;
mod quiz;

pub use game::{Ending, Game};
use minhp::{Board, Move, Rules};
pub use quiz::Feedback;

use crate::story::{Finding, Puzzle, Story, wording};
use crate::svg::{Diagram, Diagrams};
use crate::{Error, Options, html};

/// A board that is small enough for a number in every cell.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    puzzle: Puzzle<'a>,
    diagrams: Diagrams<'a>,
}

/// The answer, in pieces for a page to lay out.
pub struct Solution {
    /// The board with the best route.
    pub board: Diagram,
    /// The table of needs.
    pub needs: Diagram,
    /// Health along the route, as SVG, if there is a route.
    pub chart: Option<String>,
    /// The whole board in small, as SVG, if the diagrams have to scroll.
    pub overview: Option<String>,
    /// The route and the reasons, as HTML.
    pub caption: String,
}

impl<'a> Lesson<'a> {
    /// Fails with [`Error::TooLargeForTable`] on a board that can only be looked at.
    pub fn new(board: &'a Board<'a>, rules: Rules) -> Result<Self, Error> {
        let puzzle = Puzzle { board, rules };
        puzzle.check_cap(None)?;
        Ok(Self { puzzle, diagrams: Diagrams::new(puzzle)? })
    }

    /// The board, with no hint of the answer.
    pub fn board(self) -> Result<Diagram, Error> {
        self.diagrams.board(&Story::of(self.puzzle, Finding::Unsolved))
    }

    /// The board solved.
    pub fn solution(self) -> Result<Solution, Error> {
        let story = self.story()?;
        Ok(Solution {
            board: self.diagrams.board(&story)?,
            needs: self.diagrams.needs(&story)?,
            chart: Diagrams::chart(&story),
            overview: self.diagrams.overview(&story)?,
            caption: html::caption(&story),
        })
    }

    /// The board with a route across it, played from a start that it survives.
    pub fn route(self, moves: &[Move], start: u64) -> Result<Diagram, Error> {
        self.diagrams.route(moves, start)
    }

    /// What a need is, and how it is found.
    pub fn about_needs(self) -> String {
        wording::need(self.puzzle)
    }

    /// The same as HTML, with why needs are found backwards, to stand beside the player.
    pub fn preface(self) -> Result<String, Error> {
        html::preface(self.puzzle)
    }

    /// What the player loads, or why there is nothing for it.
    pub fn recording(self) -> Result<serde_json::Value, String> {
        html::record(self.puzzle)
    }

    fn story(self) -> Result<Story<'a>, Error> {
        Story::new(self.puzzle.board, Options { rules: self.puzzle.rules, ..Options::default() })
    }
}
