//! The table of needs as an exercise: what is wrong with a need that a learner wrote.

use std::collections::HashSet;

use minhp::Move;

use super::Lesson;
use crate::Error;
use crate::story::{Cell, Puzzle};
use crate::svg::Diagram;
use crate::words::{direction, place, sentences};

/// The reply to a need that a learner wrote.
#[derive(Debug, PartialEq, Eq)]
pub enum Feedback {
    /// It is right, for this reason.
    Right(String),
    /// It is wrong, for this reason, which does not give the right one away.
    Wrong(String),
}

impl Lesson<'_> {
    /// The table with the needs of these cells alone.
    pub fn table(self, known: &HashSet<Cell>) -> Result<Diagram, Error> {
        self.diagrams.some_needs(|cell| known.contains(&cell))
    }

    /// The cells that are still to be filled in, each after the two that it reads.
    pub fn unknown(self, known: &HashSet<Cell>) -> Vec<Cell> {
        let is_open = |cell: &Cell| !self.puzzle.is_wall(*cell) && !known.contains(cell);
        let mut cells: Vec<_> = self.puzzle.cells().filter(is_open).collect();
        cells.reverse();
        cells
    }

    /// How a cell's need is worked out.
    pub fn working(self, cell: Cell) -> Result<String, Error> {
        Ok(Question::new(self.puzzle, cell)?.working())
    }

    /// Marks `guess` as the need of `cell`. `None` stands for ∞.
    pub fn mark(
        self,
        cell: Cell,
        guess: Option<i64>,
        known: &HashSet<Cell>,
    ) -> Result<Feedback, Error> {
        let (puzzle, question) = (self.puzzle, Question::new(self.puzzle, cell)?);
        if guess.map(i128::from) == question.need.map(i128::from) {
            return Ok(Feedback::Right(question.working()));
        }
        let reads =
            [Move::Right, Move::Down].into_iter().filter_map(|way| puzzle.way_on(cell, way));
        let missing: Vec<_> = reads.filter(|cell| !known.contains(cell)).map(place).collect();
        Ok(Feedback::Wrong(match missing.join(" and ") {
            cells if cells.is_empty() => {
                sentences([Some(question.why_not(guess)), question.shut_by_cap()])
            }
            cells => format!(
                "A need comes from the cells to the right and below, so fill in {cells} first."
            ),
        }))
    }
}

/// One cell, with all that its need depends on.
struct Question<'a> {
    puzzle: Puzzle<'a>,
    cell: Cell,
    need: Option<u64>,
    /// The moves to neighbours with a need, and those needs, the smaller first.
    ways_on: Vec<(Move, u64)>,
    /// The moves to neighbours that would have a need but for the cap.
    ways_capped: Vec<Move>,
}

impl<'a> Question<'a> {
    fn new(puzzle: Puzzle<'a>, cell: Cell) -> Result<Self, Error> {
        let (needs, uncapped) = (puzzle.needs()?, puzzle.with_cap(u64::MAX).needs()?);
        let mut ways_on: Vec<_> = needs.ways_on(cell).collect();
        ways_on.sort_by_key(|&(_, need)| need);
        let is_shut = |way: &Move| ways_on.iter().all(|(open, _)| open != way);
        let ways_capped = uncapped.ways_on(cell).map(|(way, _)| way).filter(is_shut).collect();
        Ok(Self { puzzle, cell, need: needs.at(cell), ways_on, ways_capped })
    }

    fn the_cap(&self) -> String {
        format!("the cap of {}", self.puzzle.cap().unwrap_or(u64::MAX))
    }

    /// Says that a way on is missing because of the cap, if one is.
    fn shut_by_cap(&self) -> Option<String> {
        let ways = match self.ways_capped[..] {
            [] => return None,
            [way] => format!("the way {}", direction(way)),
            _ => "both ways".into(),
        };
        Some(format!("It is {} that rules out {ways}.", self.the_cap()))
    }

    /// The health that must be left after the cell, and the words for that.
    fn after(&self) -> Option<(u64, String)> {
        if self.puzzle.is_last(self.cell) {
            let floor = self.puzzle.floor();
            return Some((floor, format!("{floor} must be left after the last cell")));
        }
        let &(way, need) = self.ways_on.first()?;
        let which = if self.ways_on.len() == 1 { "only" } else { "best" };
        Some((need, format!("the {which} way on, {}, needs {need}", direction(way))))
    }

    fn working(&self) -> String {
        sentences([Some(self.sum()), self.shut_by_cap()])
    }

    fn sum(&self) -> String {
        let name = format!("need{}", place(self.cell));
        let Some(value) = self.puzzle.value(self.cell) else {
            return format!("{name} = ∞, since it is a wall.");
        };
        let Some((after, reason)) = self.after() else {
            return format!("{name} = ∞, since no way on is possible.");
        };
        let value = if value < 0 { format!("({value})") } else { value.to_string() };
        let sum = format!("{name} = max({}, {after} − {value})", self.puzzle.floor());
        match self.need {
            Some(need) => format!("{sum} = {need}, since {reason}."),
            None => format!("{sum} is above {}, and so counts as ∞.", self.the_cap()),
        }
    }

    fn why_not(&self, guess: Option<i64>) -> String {
        let (floor, cap) = (self.puzzle.floor(), self.puzzle.cap());
        let Some((value, (after, reason))) = self.puzzle.value(self.cell).zip(self.after()) else {
            return "There is no way on from here, whatever the health. Type x for ∞.".into();
        };
        let Some(guess) = guess.map(i128::from) else {
            return format!("Some health is enough here: {reason}.");
        };
        if guess < floor.into() {
            return format!(
                "Health must be at least {floor} on arriving, whatever the cell then gives. So no \
                 need is below {floor}."
            );
        }
        if let Some(cap) = cap.filter(|&cap| guess > cap.into()) {
            let advice = match self.need {
                Some(_) => format!("Less will do: {reason}."),
                None => "Where no allowed health is enough, type x for ∞.".into(),
            };
            return format!("Nobody can arrive with more than the cap of {cap}. {advice}");
        }
        let gained = guess + i128::from(value);
        let left = gained.min(cap.map_or(i128::MAX, i128::from));
        let leaves = match left < gained {
            true => format!("arrive with {guess} and this cell leaves only {}", self.the_cap()),
            false => format!("arrive with {guess} and this cell leaves {left}"),
        };
        let trial = match left < after.into() {
            true => format!("Too little: {leaves}, but {reason}."),
            false => format!("Less will do: {leaves}, and {reason}."),
        };
        let hint = match self.need {
            Some(_) => self.likely_mistake(guess, value.into(), after).map(str::to_owned),
            None => Some(format!("Where {} is too little too, type x for ∞.", self.the_cap())),
        };
        sentences([Some(trial), hint])
    }

    /// The common mistake that would give this guess, if there is one.
    fn likely_mistake(&self, guess: i128, value: i128, after: u64) -> Option<&'static str> {
        let gives = |after: u64, value: i128| {
            guess == (i128::from(after) - value).max(self.puzzle.floor().into())
        };
        if self.ways_on.get(1).is_some_and(|&(_, larger)| gives(larger, value)) {
            Some("You choose the way, so take the smaller of the two needs.")
        } else if gives(after, -value) {
            Some("Subtract the cell's value: a loss raises the need, and a gain lowers it.")
        } else {
            None
        }
    }
}
