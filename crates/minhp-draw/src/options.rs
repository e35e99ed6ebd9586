//! The question to answer about a board.

use minhp::Rules;

/// What to explain. The default is the best route under the plain rules, with no title.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// A line to stand above a picture or a page, such as `Homework 3`.
    pub heading: Option<&'a str>,
    /// Where the board comes from, such as `boards.txt, board 2 of 5`. It may be empty.
    pub title: &'a str,
    /// A remark to follow the heading, in text alone.
    pub aside: Option<&'a str>,
    /// The wall, the floor and the cap. A wall's value is never shown.
    pub rules: Rules,
    /// A starting health to judge.
    pub start: Option<u64>,
    /// A route to judge, as moves such as `DDRR`.
    pub tried: Option<&'a str>,
    /// What goes beside the board.
    pub show: Show,
}

/// What goes beside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Show {
    /// The health along the route.
    #[default]
    Route,
    /// The table of needs, with an arrow from each cell to the neighbour that it chose.
    Needs,
    /// An empty table. The board is never solved, so no answer can leak into a worksheet.
    Blank,
}

impl Show {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Route, Self::Needs, Self::Blank];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Needs => "needs",
            Self::Blank => "blank",
        }
    }
}
