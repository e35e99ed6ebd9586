//! What `minhp explain` prints.

use minhp::{Board, Route, Table};

use super::columns::Column;
use super::grid::{self, Mark, RouteMarks, Window};
use super::{STRONG, WIDEST_PROSE, paragraph, steps, styled};
use crate::words;
use minhp::internal::reach::{self, DEAD};

/// Every report is shorter than this.
const LINE_LIMIT: usize = 150;
/// No board with more cells could be shown whole on a real terminal.
const MOST_CELLS: usize = 10_000;
/// The most rows, columns and steps around the cell that matters, when not all can be shown.
const WINDOW_SIDE: usize = 15;

/// The board with its route, the needs, the health step by step, and why no less will do.
pub fn explanation(
    board: &Board<'_>,
    heading: &str,
    route: &Route,
    needs: &Table,
    width: usize,
) -> String {
    let marks = RouteMarks::of(route);
    let answer = styled(STRONG, &words::answer(route));
    Report {
        board,
        heading,
        opening: format!("{answer}\nRoute: {}", moves(route, width)),
        key: RouteMarks::key(),
        focus: route.bottleneck(),
        focus_name: "the bottleneck",
        grids: vec![
            Grid::of_board(board, |cell| marks.at(cell)),
            Grid {
                title: "Needs",
                meaning: ": the least health with which to arrive at each cell and still finish",
                columns: Box::new(|window| {
                    grid::columns(window, |cell| (needs[cell].to_string(), marks.at(cell)))
                }),
            },
        ],
        walk: Some((route, 0)),
        closing: words::reason(board, route),
    }
    .fitted(width)
}

/// Whether `start` suffices: the health to spare, or how far any route gets.
pub fn verdict(
    board: &Board<'_>,
    heading: &str,
    route: &Route,
    start: u64,
    width: usize,
) -> String {
    let Some(spare) = start.checked_sub(route.min_health()) else {
        return shortfall(board, heading, route.min_health(), start, width);
    };
    let marks = RouteMarks::of(route);
    let yes = styled(STRONG, &format!("Yes: {start} suffices, with {spare} to spare."));
    let (least, moves) = (route.min_health(), moves(route, width));
    Report {
        board,
        heading,
        opening: format!("{yes} The least starting health is {least}.\nRoute: {moves}"),
        key: RouteMarks::key(),
        focus: route.bottleneck(),
        focus_name: "the bottleneck",
        grids: vec![Grid::of_board(board, |cell| marks.at(cell))],
        walk: Some((route, spare)),
        closing: words::bottleneck(route, spare),
    }
    .fitted(width)
}

fn shortfall(board: &Board<'_>, heading: &str, least: u64, start: u64, width: usize) -> String {
    let no = styled(STRONG, &format!("No: {start} falls short by {}.", least - start));
    let opening = format!("{no} The least starting health is {least}.");
    let furthest = reach::furthest(board, start);
    let closing = match start {
        0 => "Every route fails, since health must be at least 1 at the start.".into(),
        _ => format!("Every route fails. {}", words::how_far(board, start, furthest)),
    };
    let Some(focus) = furthest.map(|furthest| furthest.cell) else {
        return heading.to_owned() + &paragraph(&format!("{opening}\n{closing}"), width);
    };

    let mark = |cell| if cell == focus { Mark::Focus } else { Mark::Plain };
    // One pass over the board serves every window that may be tried.
    let known = if is_small(board) {
        Window::whole(board)
    } else {
        Window::around(board, focus, WINDOW_SIDE, WINDOW_SIDE)
    };
    let healths = reach::most_health(board, start, known.rows.clone(), known.cols.clone());
    let health = |(row, col): (usize, usize)| match healths[row - known.rows.start]
        [col - known.cols.start]
    {
        DEAD => ("x".into(), Mark::Faint),
        health => (health.to_string(), mark((row, col))),
    };
    Report {
        board,
        heading,
        opening,
        key: format!("{} is as far as any route gets.", Mark::Focus.around("n")),
        focus,
        focus_name: "the furthest cell",
        grids: vec![
            Grid::of_board(board, mark),
            Grid {
                title: "Health",
                meaning: ": the most with which any route leaves each cell; x if none survives it",
                columns: Box::new(|window| grid::columns(window, health)),
            },
        ],
        walk: None,
        closing,
    }
    .fitted(width)
}

fn moves(route: &Route, width: usize) -> String {
    words::moves(route, width.min(WIDEST_PROSE) - "Route: ".len())
}

fn is_small(board: &Board<'_>) -> bool {
    board.cells().len() <= MOST_CELLS
}

struct Report<'a> {
    board: &'a Board<'a>,
    heading: &'a str,
    opening: String,
    /// What the marks in the grids mean.
    key: String,
    /// The cell that a window must hold.
    focus: (usize, usize),
    focus_name: &'a str,
    grids: Vec<Grid<'a>>,
    /// The route to follow step by step, and the health to spare on it.
    walk: Option<(&'a Route, u64)>,
    closing: String,
}

type Columns<'a> = Box<dyn Fn(&Window) -> Vec<Column> + 'a>;

struct Grid<'a> {
    title: &'a str,
    meaning: &'a str,
    columns: Columns<'a>,
}

impl<'a> Grid<'a> {
    fn of_board(board: &'a Board<'_>, mark: impl Fn((usize, usize)) -> Mark + 'a) -> Self {
        let show = move |cell| (board[cell].to_string(), mark(cell));
        let columns = Box::new(move |window: &Window| grid::columns(window, &show));
        Self { title: "Board", meaning: "", columns }
    }
}

impl Report<'_> {
    /// The fullest form that stays under the limit on lines.
    fn fitted(&self, width: usize) -> String {
        let board = self.board;
        let whole = [usize::MAX, WINDOW_SIDE]
            .into_iter()
            .filter(|_| is_small(board))
            .map(|steps| self.draw(&Window::whole(board), steps, width));
        let partial =
            (1..=WINDOW_SIDE).rev().map(|side| self.draw(&self.window(side, width), side, width));
        let mut forms = whole.chain(partial);
        // Only a file's name that runs to pages leaves no form short enough.
        forms
            .find(|text| text.lines().count() < LINE_LIMIT)
            .unwrap_or_else(|| self.draw(&self.window(1, width), 1, width))
    }

    /// The widest window, up to `side`, in which every grid fits the width.
    fn window(&self, side: usize, width: usize) -> Window {
        let with_cols = |cols| Window::around(self.board, self.focus, side, cols);
        let fits = |window: &Window| {
            self.grids.iter().all(|grid| grid::fits(&(grid.columns)(window), width))
        };
        (2..=side).rev().map(with_cols).find(fits).unwrap_or_else(|| with_cols(1))
    }

    fn draw(&self, window: &Window, most_steps: usize, width: usize) -> String {
        let board = self.board;
        let prose = |text: &str| paragraph(text, width);
        let mut parts = vec![self.heading.to_owned() + &prose(&self.opening)];

        let mut guide = format!("{}\n{}", words::COUNTING, self.key);
        if window.rows.len() * window.cols.len() < board.cells().len() {
            let (name, part) = (self.focus_name, window.describe());
            let (low, high) = words::value_range(board);
            guide += &format!(
                "\nThe board is too large to show whole: this is a window around {name}, {part}. \
                 Over the whole board, values run from {low} to {high}; -o FILE draws it all."
            );
        }
        parts.push(prose(&guide));

        for Grid { title, meaning, columns } in &self.grids {
            let title = prose(&(styled(STRONG, title) + meaning));
            parts.push(title + &grid::draw(&columns(window), width));
        }
        if let Some((route, spare)) = self.walk {
            let title = prose(&styled(STRONG, "Health step by step"));
            parts.push(title + &steps::draw(board, route, spare, most_steps, width));
        }
        parts.push(prose(&self.closing));
        parts.join("\n")
    }
}
