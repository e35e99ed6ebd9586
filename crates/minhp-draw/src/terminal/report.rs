//! A story as text: the finding, some grids, the health step by step, and the reasons.

use std::collections::HashMap;

use minhp::Board;

use super::columns::Column;
use super::grid::{self, Entry, Mark, Window};
use super::steps;
use super::style::{STRONG, WIDEST_PROSE, paragraph, styled};
use crate::story::{Cell, Finding, Story, Walk, wording};
use crate::{Error, Show, words};

/// Every report is shorter than this.
const LINE_LIMIT: usize = 150;
/// No board with more cells could be shown whole on a real terminal.
const MOST_CELLS: usize = 10_000;
/// The most rows, columns and steps around the cell that matters, when not all can be shown.
const WINDOW_SIDE: usize = 15;

/// Which board this is, its size, and any remark in brackets.
pub fn heading(board: &Board<'_>, title: &str, aside: Option<&str>, width: usize) -> String {
    let aside = aside.map(|aside| format!(" ({aside})")).unwrap_or_default();
    paragraph(&(words::source(board, title) + &aside), width)
}

/// The heading, any unusual rules, and the finding.
pub fn summary(story: &Story<'_>, width: usize) -> String {
    let heading = heading(story.puzzle.board, story.options.title, story.options.aside, width);
    let rules = wording::unusual_rules(story.puzzle).map(|rules| paragraph(&rules, width));
    let answer = wording::answer(story);
    let stop = if answer.is_some() { "." } else { "" };
    let finding = wording::verdict(story).unwrap_or_else(|| wording::headline(story) + stop);
    let finding = words::sentences([Some(styled(STRONG, &finding)), answer]);
    heading + &rules.unwrap_or_default() + &paragraph(&finding, width)
}

pub fn report(story: &Story<'_>, width: usize) -> Result<String, Error> {
    if story.reach().is_some_and(|reach| reach.furthest.is_none()) {
        return Ok(summary(story, width) + &paragraph(&wording::reasons(story), width));
    }
    Ok(Report::new(story)?.fitted(width))
}

struct Report<'a> {
    story: &'a Story<'a>,
    /// The cell that a window must hold, and its name.
    centre: Cell,
    centre_name: &'static str,
    /// The marked cells of every window that may be tried.
    marks: HashMap<Cell, Mark>,
    grids: Vec<TitledGrid<'a>>,
}

struct TitledGrid<'a> {
    title: &'static str,
    meaning: String,
    /// What to write for a cell that is not a wall. A cell with nothing gets an `x`.
    text: Box<dyn Fn(Cell) -> Option<String> + 'a>,
}

impl<'a> TitledGrid<'a> {
    fn new<T: ToString>(
        title: &'static str,
        meaning: &str,
        show: impl Fn(Cell) -> Option<T> + 'a,
    ) -> Self {
        let text = Box::new(move |cell| show(cell).map(|shown| shown.to_string()));
        Self { title, meaning: meaning.into(), text }
    }
}

impl<'a> Report<'a> {
    fn new(story: &'a Story<'a>) -> Result<Self, Error> {
        let board = story.puzzle.board;
        // With no cell to point at, show the last one: a worksheet is filled in from there.
        let last = (board.rows() - 1, board.cols() - 1);
        let (centre, centre_name) =
            story.focus().map_or((last, "last cell"), |focus| (focus.cell, focus.name));
        let widest = if is_small(board) {
            Window::whole(board)
        } else {
            Window::around(board, centre, WINDOW_SIDE, WINDOW_SIDE)
        };
        let (marks, grids) = (marks(story, &widest), grids(story, &widest)?);
        Ok(Self { story, centre, centre_name, marks, grids })
    }

    /// The fullest form that stays under the limit on lines.
    fn fitted(&self, width: usize) -> String {
        let board = self.story.puzzle.board;
        let whole = [usize::MAX, WINDOW_SIDE]
            .into_iter()
            .filter(|_| is_small(board))
            .map(|steps| self.draw(&Window::whole(board), steps, width));
        let partial =
            (1..=WINDOW_SIDE).rev().map(|side| self.draw(&self.window(side, width), side, width));
        let mut forms = whole.chain(partial);
        // Only a title that runs to pages leaves no form short enough.
        forms
            .find(|text| text.lines().count() < LINE_LIMIT)
            .unwrap_or_else(|| self.draw(&self.window(1, width), 1, width))
    }

    /// The widest window, up to `side`, in which every grid fits the width.
    fn window(&self, side: usize, width: usize) -> Window {
        let with_cols = |cols| Window::around(self.story.puzzle.board, self.centre, side, cols);
        let fits = |window: &Window| {
            self.grids.iter().all(|grid| grid::fits(&self.columns(grid, window), width))
        };
        (2..=side).rev().map(with_cols).find(fits).unwrap_or_else(|| with_cols(1))
    }

    fn columns(&self, grid: &TitledGrid<'_>, window: &Window) -> Vec<Column> {
        grid::columns(window, |cell| {
            if self.story.puzzle.is_wall(cell) {
                return Entry::new('#', Mark::Faint);
            }
            let mark = self.marks.get(&cell).copied();
            match (grid.text)(cell) {
                Some(text) => Entry::new(text, mark.unwrap_or(Mark::Plain)),
                None => Entry::new('x', mark.unwrap_or(Mark::Faint)),
            }
        })
    }

    fn draw(&self, window: &Window, most_steps: usize, width: usize) -> String {
        let story = self.story;
        let prose = |text: &str| paragraph(text, width);
        let route = |name: &str, walk: &Walk<'_>| {
            let room = width.min(WIDEST_PROSE) - name.len();
            prose(&format!("{name}{}", words::moves(&walk.moves, room)))
        };
        let mut opening = summary(story, width);
        opening.extend(story.walk().map(|walk| route(wording::route_label(story), walk)));
        opening.extend(story.better().map(|(walk, _)| route("Best:  ", walk)));

        let mut parts = vec![opening, prose(&self.guide(window))];
        for grid in &self.grids {
            let title = prose(&(styled(STRONG, grid.title) + &grid.meaning));
            parts.push(title + &grid::draw(&self.columns(grid, window), width));
        }
        if let Some(walk) = story.walk() {
            let title = prose(&styled(STRONG, "Health step by step"));
            parts.push(title + &steps::draw(walk, most_steps, width));
        }
        parts.push(prose(&wording::reasons(story)));
        parts.join("\n")
    }

    /// How to read the grids.
    fn guide(&self, window: &Window) -> String {
        let (story, puzzle) = (self.story, self.story.puzzle);
        let mut lines = vec![words::COUNTING.to_owned()];
        lines.extend(match (&story.finding, story.walk()) {
            (Finding::Unsolved, _) => None,
            (Finding::OverCap(_), _) => Some(grid::route_key("the stretch that costs too much")),
            (_, Some(walk)) if walk.is_fatal() => Some(grid::route_key("where it dies")),
            (_, Some(_)) => Some(grid::route_key("its bottleneck")),
            (_, None) => Some(format!("{} is as far as any route gets.", Mark::Focus.around("n"))),
        });
        lines.extend(puzzle.has_walls().then(|| "# is a wall.".into()));
        if window.rows.len() * window.cols.len() < puzzle.board.cells().len() {
            let (name, part) = (self.centre_name, window.describe());
            let values = match puzzle.value_range() {
                Some(range) => format!("values run from {} to {}", range.start(), range.end()),
                None => "there are only walls".into(),
            };
            lines.push(format!(
                "The board is too large to show whole: this is a window around the {name}, {part}. \
                 Over the whole board, {values}; a picture shows it all."
            ));
        }
        lines.join("\n")
    }
}

fn is_small(board: &Board<'_>) -> bool {
    board.cells().len() <= MOST_CELLS
}

fn marks(story: &Story<'_>, window: &Window) -> HashMap<Cell, Mark> {
    let Some((walk, blamed)) = story.walk().zip(story.blamed_steps()) else {
        return story.focus().map(|focus| (focus.cell, Mark::Focus)).into_iter().collect();
    };
    let mark = |number| if blamed.contains(&number) { Mark::Focus } else { Mark::Route };
    let shown = walk.cells().zip(1..).filter(|&(cell, _)| window.contains(cell));
    shown.map(|(cell, number)| (cell, mark(number))).collect()
}

/// The board, and whatever else is known of each cell in the window.
fn grids<'a>(story: &'a Story<'a>, window: &Window) -> Result<Vec<TitledGrid<'a>>, Error> {
    const NEEDS: &str = ": the least health with which to arrive at each cell and still finish";
    let puzzle = story.puzzle;
    let mut grids = vec![TitledGrid::new("Board", "", move |cell| puzzle.value(cell))];
    if let Some(reach) = story.reach() {
        let health = reach.healths(window.rows.clone(), window.cols.clone())?;
        grids.push(if matches!(story.finding, Finding::WalledOff(_)) {
            let meaning = ": + if a route can get to the cell; x if none can";
            TitledGrid::new("Reach", meaning, move |cell| health(cell).map(|_| '+'))
        } else {
            let meaning = ": the most with which any route leaves each cell; x if none survives it";
            TitledGrid::new("Health", meaning, health)
        });
    }
    if story.options.show == Show::Blank {
        grids.push(TitledGrid::new("Needs", NEEDS, |_| Some("__")));
    } else if story.options.show == Show::Needs || matches!(story.finding, Finding::Best { .. }) {
        let needs = puzzle.needs()?;
        let meaning =
            NEEDS.to_owned() + if puzzle.has_dead_ends() { "; x if none is enough" } else { "" };
        grids.push(TitledGrid::new("Needs", &meaning, move |cell| needs.at(cell)));
    }
    Ok(grids)
}
