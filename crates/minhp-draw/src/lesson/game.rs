//! A learner's walk across the board, which hides the answer until it is over.

use minhp::Move;

use super::Lesson;
use crate::Error;
use crate::story::{self, Cell, Finding, Parting, Story, Walk, wording};
use crate::svg::{Diagram, Diagrams};
use crate::words::place;

/// How a walk stands.
pub struct Game {
    /// The health now, or how the walk ended.
    pub headline: String,
    /// What the latest cell did.
    pub remark: String,
    /// The board with the route so far.
    pub board: Diagram,
    /// Health along that route, as SVG.
    pub chart: Option<String>,
    /// Where the learner stands.
    pub cell: Cell,
    /// The moves that can follow, each with the cell that it enters.
    pub ways_on: Vec<(Move, Cell)>,
    /// There is none while the walk can go on.
    pub ending: Option<Ending>,
}

/// A finished walk beside the answer.
pub struct Ending {
    /// The answer, and how the start compares with it.
    pub verdict: String,
    /// Where the route went wrong, if it did; or why every route does.
    pub reasons: String,
    /// A best route that keeps with the learner's for as long as any does, if there is one.
    pub best: Option<Diagram>,
    /// The last cell that the two routes share, if they part.
    pub turn: Option<Cell>,
}

impl<'a> Lesson<'a> {
    /// Plays `moves`, such as `RD`, from this starting health. They may stop anywhere.
    pub fn play(self, start: u64, moves: &str) -> Result<Game, Error> {
        let puzzle = self.puzzle;
        puzzle.check_cap(Some(start))?;
        if start < puzzle.floor() {
            return Err(Error::StartBelowFloor(puzzle.floor()));
        }
        if puzzle.is_wall((0, 0)) {
            return Ok(Game {
                headline: "You cannot enter the board".into(),
                remark: String::new(),
                board: self.board()?,
                chart: None,
                cell: (0, 0),
                ways_on: Vec::new(),
                ending: Some(self.impossible()?),
            });
        }
        let mut walk = Walk::new(puzzle, story::read_moves(puzzle, moves)?, start);
        walk.moves.truncate(walk.length() - 1);

        let cell = walk.latest().cell;
        let way_on = |way| Some((way, puzzle.way_on(cell, way).filter(|_| !walk.is_fatal())?));
        let ways_on: Vec<_> = [Move::Right, Move::Down].into_iter().filter_map(way_on).collect();
        let ending = ways_on.is_empty().then(|| self.ending(&walk)).transpose()?;
        let fate = ending.is_some().then(|| fate(&walk, puzzle.floor()));
        let story = Story::of(puzzle, Finding::Played(walk));
        Ok(Game {
            headline: fate.unwrap_or_else(|| wording::headline(&story)),
            remark: wording::reasons(&story),
            board: self.diagrams.board(&story)?,
            chart: Diagrams::chart(&story),
            cell,
            ways_on,
            ending,
        })
    }

    fn impossible(self) -> Result<Ending, Error> {
        let verdict =
            format!("{} No route survives, whatever the start.", wording::least_health(None));
        let reasons = wording::why_impossible(&self.story()?);
        Ok(Ending { verdict, reasons, best: None, turn: None })
    }

    fn ending(self, walk: &Walk<'a>) -> Result<Ending, Error> {
        let (puzzle, needs) = (self.puzzle, self.puzzle.needs()?);
        let Some(least) = needs.at((0, 0)) else { return self.impossible() };
        let answer = wording::least_health(Some(least));
        let start = match walk.start.checked_sub(least) {
            Some(0) => "You started with exactly that.".into(),
            Some(spare) => format!("You started with {spare} more than that."),
            None => format!("You started with {}, and on that every route fails.", walk.start),
        };
        let parting = Parting::find(puzzle, &needs, &walk.moves, least, least)?;
        let turn = parting.as_ref().map(|parting| parting.last_shared.cell);
        let (reasons, best) = match parting {
            Some(parting) => (wording::where_it_parts(puzzle, walk, &parting, least), parting.best),
            None => {
                let onward = needs.choices_from(walk.latest().cell);
                let moves = walk.moves.iter().copied().chain(onward).collect();
                let so_far = if walk.is_fatal() { " as far as it went" } else { "" };
                (format!("Your route was a best one{so_far}."), Walk::new(puzzle, moves, least))
            }
        };
        let best = self.diagrams.board(&Story::of(puzzle, Finding::Played(best)))?;
        Ok(Ending { verdict: format!("{answer} {start}"), reasons, best: Some(best), turn })
    }
}

fn fate(walk: &Walk<'_>, floor: u64) -> String {
    let cell = place(walk.latest().cell);
    match (walk.is_fatal(), walk.has_ended()) {
        (true, _) if floor > 1 => format!("Your health fell below {floor} at {cell}"),
        (true, _) => format!("Your health ran out at {cell}"),
        (false, true) => format!("You got across, starting with {}", walk.start),
        (false, false) => format!("Walls hem you in at {cell}"),
    }
}
