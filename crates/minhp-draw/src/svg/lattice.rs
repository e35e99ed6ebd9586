//! Where a board's cells go in a picture, and how large their numbers are.

use minhp::Move;

use super::palette::{PAPER, WALL};
use super::shapes::{
    Anchor, DIGIT_WIDTH, PROSE, Part, Point, TICK, TextStyle, label_stride, polyline, rectangle,
};
use crate::Error;
use crate::story::{Cell, Puzzle};

/// Font sizes for the values, each with the longest side that it may give the map.
const FONTS: [(f64, f64); 5] =
    [(24.0, 340.0), (18.0, 340.0), (15.0, 480.0), (12.0, 780.0), (10.0, 1280.0)];
/// A small board's cells grow until they, or the map's longer side, reach these sizes.
const LARGEST_CELL: f64 = 104.0;
const SMALL_MAP_SIDE: f64 = 310.0;
/// Beyond these, a table is of no use on a slide or on paper.
const MOST_TABLE_CELLS: usize = 2500;
const LONGEST_TABLE_SIDE: usize = 100;
const LARGEST_TABLE_FONT: f64 = 26.0;
/// A page shrinks no value below this font size.
const LEAST_READABLE: f64 = 10.0;
/// About what its heading, its numbers and the gap after it add to a table's width and height.
const TABLE_FRAME: Point = (46.0, 66.0);
/// The shorter side of a map without values is stretched to this.
const THINNEST: f64 = 48.0;

/// How much room a map may take.
#[derive(Clone, Copy)]
pub struct Room {
    /// The greatest width of a map with values.
    widest: f64,
    /// The longer side of a map without them, and the most tiles along it.
    long_side: f64,
    pub tiles: usize,
    /// Whether the legend and the chart take a wide map's whole width.
    pub spreads_notes: bool,
    /// The width and the height that a board and its table are to fill between them, if any.
    pub paper: Option<Point>,
}

impl Room {
    pub const DESK: Self =
        Self { widest: 1280.0, long_side: 750.0, tiles: 250, spreads_notes: true, paper: None };
    /// A browser shrinks the map to fit, as far as [`Lattice::least_scale`] allows.
    pub const PHONE: Self =
        Self { widest: 500.0, long_side: 300.0, tiles: 100, spreads_notes: false, paper: None };
    /// Too small for any values.
    pub const THUMBNAIL: Self = Self { widest: 0.0, long_side: 180.0, ..Self::PHONE };

    /// What a printed page's text leaves for the drawings, in pixels.
    pub const fn paper(space: Point) -> Self {
        Self { paper: Some(space), ..Self::DESK }
    }
}

/// Equal boxes in rows and columns.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub rows: usize,
    pub cols: usize,
    pub size: Point,
    /// For the number in each box, if there is room for one.
    pub text_style: Option<TextStyle>,
}

impl Lattice {
    /// A map within `room`, with numbers of up to `digits` characters if they fit.
    pub fn within(room: Room, puzzle: Puzzle<'_>, digits: usize) -> Self {
        let (rows, cols) = (puzzle.board.rows() as f64, puzzle.board.cols() as f64);
        // A flat board has the chart below it, and so can take the chart's place too.
        let long = if cols >= 3.0 * rows { cols / 2.0 } else { rows.max(cols) };
        let grown = (SMALL_MAP_SIDE / long).min(LARGEST_CELL).min(room.widest / cols);
        let with_values = FONTS.into_iter().find_map(|(font, longest)| {
            let text = (digits as f64 * DIGIT_WIDTH + 1.0) * font;
            let width = text.max(2.4 * font).max(grown).floor();
            let height = width.min(grown.max(2.8 * font)).floor();
            let size = (width * cols, height * rows);
            ((width * long).max(size.1) <= longest && size.0 <= room.widest)
                .then(|| Self::new(puzzle, size, Some(PROSE.sized(font))))
        });
        let side = |cells: f64| (cells * room.long_side / rows.max(cols)).max(THINNEST).round();
        with_values.unwrap_or(Self::new(puzzle, (side(cols), side(rows)), None))
    }

    /// As large as it takes for every value and need, with arrows between them. A small board's
    /// longer side grows to `side`.
    pub fn for_table(puzzle: Puzzle<'_>, side: f64) -> Result<Self, Error> {
        let (rows, cols) = (puzzle.board.rows() as f64, puzzle.board.cols() as f64);
        let height = (side / rows.max(cols)).clamp(42.0, LARGEST_CELL).floor();
        let font = (height / 3.0).clamp(15.0, LARGEST_TABLE_FONT).floor();
        let width = (table_box_ems(puzzle)? * font).max(height).floor();
        Ok(Self::new(puzzle, (width * cols, height * rows), Some(PROSE.sized(font))))
    }

    /// For two tables that fill `paper`, side by side or one above the other: whichever gives the
    /// larger numbers. If those could not be read, the tables overflow, for the page to shrink.
    pub fn for_paper(puzzle: Puzzle<'_>, paper: Point) -> Result<Self, Error> {
        let (rows, cols) = (puzzle.board.rows() as f64, puzzle.board.cols() as f64);
        let ems = table_box_ems(puzzle)?;
        let fit = |(width, height): Point| {
            let width = ((width - TABLE_FRAME.0) / cols).min(LARGEST_CELL.max(ems * 15.0));
            let height = ((height - TABLE_FRAME.1) / rows).min(width).min(LARGEST_CELL);
            ((width / ems).min(height / 2.1).min(LARGEST_TABLE_FONT), width, height)
        };
        let (beside, below) = (fit((paper.0 / 2.0, paper.1)), fit((paper.0, paper.1 / 2.0)));
        let (font, width, height) = if beside.0 >= below.0 { beside } else { below };
        let zoom = (LEAST_READABLE / font).max(1.0);
        let size = ((width * zoom).floor() * cols, (height * zoom).floor() * rows);
        Ok(Self::new(puzzle, size, Some(PROSE.sized((font * zoom).round()))))
    }

    fn new(puzzle: Puzzle<'_>, size: Point, text_style: Option<TextStyle>) -> Self {
        Self { rows: puzzle.board.rows(), cols: puzzle.board.cols(), size, text_style }
    }

    /// The share of its size down to which the numbers can be read, if there are any.
    pub fn least_scale(self) -> Option<f64> {
        self.text_style.map(|style| (LEAST_READABLE / style.size).clamp(0.66, 1.0))
    }

    /// The width and the height of a box.
    pub fn pitch(self) -> Point {
        (self.size.0 / self.cols as f64, self.size.1 / self.rows as f64)
    }

    /// A box's top-left corner. The box may be just off the lattice.
    pub fn corner(self, (row, col): Cell) -> Point {
        (col as f64 * self.pitch().0, row as f64 * self.pitch().1)
    }

    pub fn centre(self, (row, col): Cell) -> Point {
        ((col as f64 + 0.5) * self.pitch().0, (row as f64 + 0.5) * self.pitch().1)
    }

    /// The point that is `along` past the middle of the side by which `way` leaves a box, and
    /// `aside` from the line of that move.
    pub fn edge_point(self, cell: Cell, way: Move, along: f64, aside: f64) -> Point {
        let ((x, y), (right, bottom)) = (self.centre(cell), self.corner((cell.0 + 1, cell.1 + 1)));
        match way {
            Move::Right => (right + along, y + aside),
            Move::Down => (x + aside, bottom + along),
        }
    }

    pub fn outline(self, (row, col): Cell) -> String {
        rectangle(self.corner((row, col)), self.corner((row + 1, col + 1)))
    }

    /// The lines between the boxes.
    pub fn seams(self) -> String {
        let line = |from, to| polyline([self.corner(from), self.corner(to)]);
        let level = (1..self.rows).map(|row| line((row, 0), (row, self.cols)));
        level.chain((1..self.cols).map(|col| line((0, col), (self.rows, col)))).collect()
    }

    /// Fills these boxes with bricks, or plainly if they are too small for that.
    pub fn draw_walls(self, part: &mut Part, walls: impl Iterator<Item = Cell>) {
        let (width, height) = self.pitch();
        let (mut blocks, mut mortar) = (String::new(), String::new());
        for cell in walls {
            blocks += &self.outline(cell);
            let (left, top) = self.corner(cell);
            let at =
                |across: f64, course: f64| (left + across * width, top + course * height / 3.0);
            for course in [1.0, 2.0] {
                mortar += &polyline([at(0.0, course), at(1.0, course)]);
            }
            for (across, course) in [(0.5, 0.0), (0.25, 1.0), (0.75, 1.0), (0.5, 2.0)] {
                mortar += &polyline([at(across, course), at(across, course + 1.0)]);
            }
        }
        part.fill(WALL, &blocks);
        if self.text_style.is_some() {
            part.stroke(PAPER, height / 60.0 + 0.3, &mortar);
        }
    }

    /// Without values the bottleneck has a ring, which needs room at the edge.
    fn margin(self) -> f64 {
        if self.text_style.is_some() { 9.0 } else { 19.0 }
    }

    /// Where the first box starts in a [`numbered`](Self::numbered) drawing.
    pub fn origin(self) -> Point {
        ((widest(self.rows) + self.margin()).ceil(), TICK.size + self.margin())
    }

    /// The drawing of this lattice, with row and column numbers around it.
    pub fn numbered(self, drawing: &Part) -> Part {
        // Without values, a few labels are enough.
        let space = if self.text_style.is_some() { 6.0 } else { 30.0 };
        let (margin, (left, top)) = (self.margin(), self.origin());
        let mut framed = Part::new(left + self.size.0 + margin, top + self.size.1 + margin);
        framed.place((left, top), drawing);

        for col in (0..self.cols).step_by(label_stride(widest(self.cols) + space, self.pitch().0)) {
            let x = left + self.centre((0, col)).0;
            if x + widest(self.cols) / 2.0 <= framed.width {
                framed.text(TICK, (x, TICK.size), Anchor::Middle, &col.to_string());
            }
        }
        for row in (0..self.rows).step_by(label_stride(TICK.size + space, self.pitch().1)) {
            let at = TICK.level_with((left - margin, top + self.centre((row, 0)).1));
            framed.text(TICK, at, Anchor::End, &row.to_string());
        }
        framed
    }
}

/// The width of a table's box, in ems: enough for any value or need, and an arrow.
fn table_box_ems(puzzle: Puzzle<'_>) -> Result<f64, Error> {
    let (rows, cols) = (puzzle.board.rows(), puzzle.board.cols());
    let (most_cells, longest_side) = (MOST_TABLE_CELLS, LONGEST_TABLE_SIDE);
    if rows * cols > most_cells || rows.max(cols) > longest_side {
        return Err(Error::TooLargeForTable { rows, cols, most_cells, longest_side });
    }
    // No need passes this. A worksheet has boxes of the same size as its key, and they do not hint
    // at the answer.
    let worst = puzzle.value_range().map_or(0, |range| range.start().min(&0).unsigned_abs());
    let bound = puzzle.floor() + u64::from(worst) * puzzle.steps() as u64;
    Ok(value_digits(puzzle).max(digits(bound)) as f64 * DIGIT_WIDTH + 1.8)
}

/// The width of the last of `count` row or column numbers.
fn widest(count: usize) -> f64 {
    TICK.number_width(&(count - 1).to_string())
}

pub fn digits(number: impl ToString) -> usize {
    number.to_string().len()
}

pub fn value_digits(puzzle: Puzzle<'_>) -> usize {
    puzzle.value_range().map_or(1, |range| digits(range.start()).max(digits(range.end())))
}
