//! The answer to the question that the options put.

use std::ops::RangeInclusive;

use minhp::Board;

use super::over_cap::OverCap;
use super::puzzle::{Cell, Puzzle};
use super::reach::Reach;
use super::trial::Trial;
use super::walk::Walk;
use crate::{Error, Options, Show};

pub struct Story<'a> {
    pub puzzle: Puzzle<'a>,
    pub options: Options<'a>,
    pub finding: Finding<'a>,
}

pub enum Finding<'a> {
    /// A worksheet.
    Unsolved,
    /// The best route from the least health, and how far routes get on one point less, if the
    /// floor allows that start.
    Best { walk: Walk<'a>, with_less: Option<Reach<'a>> },
    /// The start that was asked about suffices for the best route.
    Enough { least: u64, walk: Walk<'a> },
    /// It suffices for no route.
    TooLittle { least: u64, reach: Reach<'a> },
    /// The route that was asked about.
    Tried(Trial<'a>),
    /// A route that is being played, as far as it has got.
    Played(Walk<'a>),
    /// Walls leave no route.
    WalledOff(Reach<'a>),
    /// The cap leaves no route.
    OverCap(OverCap<'a>),
}

/// The cell that a story is about.
#[derive(Clone, Copy)]
pub struct Focus {
    pub cell: Cell,
    pub name: &'static str,
}

impl<'a> Story<'a> {
    pub fn new(board: &'a Board<'a>, options: Options<'a>) -> Result<Self, Error> {
        let puzzle = Puzzle { board, rules: options.rules };
        puzzle.check_cap(options.start)?;
        let finding = match (options.show, options.tried, options.start) {
            (Show::Blank, None, None) => Finding::Unsolved,
            (Show::Blank, ..) => return Err(Error::BlankWithAnswer),
            (_, Some(moves), start) => Finding::Tried(Trial::new(puzzle, moves, start)?),
            (_, None, start) => Finding::of_best_route(puzzle, start)?,
        };
        Ok(Self { puzzle, options, finding })
    }

    /// With no title, and no question but the one that the finding answers.
    pub fn of(puzzle: Puzzle<'a>, finding: Finding<'a>) -> Self {
        Self { puzzle, options: Options { rules: puzzle.rules, ..Options::default() }, finding }
    }

    /// Whether some route is known to survive.
    pub fn is_possible(&self) -> bool {
        match &self.finding {
            Finding::Best { .. } | Finding::Enough { .. } | Finding::TooLittle { .. } => true,
            Finding::Tried(trial) => trial.least.is_some(),
            _ => false,
        }
    }

    /// The route to draw.
    pub fn walk(&self) -> Option<&Walk<'a>> {
        match &self.finding {
            Finding::Best { walk, .. }
            | Finding::Enough { walk, .. }
            | Finding::Tried(Trial { walk, .. })
            | Finding::Played(walk)
            | Finding::OverCap(OverCap { walk, .. }) => Some(walk),
            Finding::Unsolved | Finding::TooLittle { .. } | Finding::WalledOff(_) => None,
        }
    }

    /// A best route to set beside the one that was tried, and the steps of it from the last cell
    /// before they part.
    pub fn better(&self) -> Option<(&Walk<'a>, RangeInclusive<usize>)> {
        let Finding::Tried(Trial { parting: Some(parting), .. }) = &self.finding else {
            return None;
        };
        Some((&parting.best, parting.last_shared.number..=self.puzzle.steps()))
    }

    /// How far routes get, where there is no one route to draw.
    pub fn reach(&self) -> Option<&Reach<'a>> {
        match &self.finding {
            Finding::TooLittle { reach, .. } | Finding::WalledOff(reach) => Some(reach),
            _ => None,
        }
    }

    /// The steps of the walk to blame: its lowest, or the stretch that the cap does not allow.
    pub fn blamed_steps(&self) -> Option<RangeInclusive<usize>> {
        let last = self.walk()?.lowest.number;
        match &self.finding {
            Finding::OverCap(over) => Some(over.stretch_start.number..=last),
            _ => Some(last..=last),
        }
    }

    pub fn focus(&self) -> Option<Focus> {
        if let Some(walk) = self.walk().filter(|walk| walk.has_ended()) {
            let name = if walk.is_fatal() { "fatal cell" } else { "bottleneck" };
            return Some(Focus { cell: walk.lowest.cell, name });
        }
        let furthest = self.reach()?.furthest?;
        Some(Focus { cell: furthest.cell, name: "furthest cell" })
    }
}

impl<'a> Finding<'a> {
    fn of_best_route(puzzle: Puzzle<'a>, start: Option<u64>) -> Result<Self, Error> {
        let Some((least, moves)) = puzzle.best_route()? else {
            return Ok(match OverCap::find(puzzle)? {
                Some(over) => Self::OverCap(over),
                None => Self::WalledOff(Reach::between_walls(puzzle)?),
            });
        };
        Ok(match start {
            None => {
                let with_less = (least > puzzle.floor()).then(|| Reach::new(puzzle, least - 1));
                let walk = Walk::new(puzzle, moves, least);
                Self::Best { walk, with_less: with_less.transpose()? }
            }
            Some(start) if start >= least => {
                Self::Enough { least, walk: Walk::new(puzzle, moves, start) }
            }
            Some(start) => Self::TooLittle { least, reach: Reach::new(puzzle, start)? },
        })
    }
}
