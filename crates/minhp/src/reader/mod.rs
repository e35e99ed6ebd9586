//! The public [`Reader`], the only place that joins reading and solving.
//!
//! `read` hands each board to a receiver. `holding` is the one that makes a [`Board`] of it, and
//! `solving` the one that makes an [`Outcome`].

mod answer;
mod holding;
mod solving;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::NonZeroUsize;

pub use answer::{Answer, Outcome};
use fearless_simd::Level;
use holding::Holding;
use solving::{Request, Solving};

use crate::memory;
use crate::model::{Board, Rules};
use crate::read::{Format, Input, Note, Options, ReadError, read_into};
use crate::solve::sweep::ALWAYS_A_ROUTE;

/// The boards in a text or a `.npy` file, whatever its layout. [`Reader`] has the options and notes.
///
/// ```
/// let boards = minhp::read("dungeon = [[-2,-3,3],[-5,-10,1],[10,30,-5]]")?;
/// assert_eq!(boards[0].min_health(), 7);
/// # Ok::<(), minhp::ReadError>(())
/// ```
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Board<'static>>, ReadError> {
    Ok(Reader::new().read(Input::bytes(bytes.as_ref()))?.0)
}

/// Reads boards in any [`Format`], or solves them as it reads.
///
/// Time is linear in the input, and nothing is allocated for a size that a header merely claims.
///
/// ```
/// use minhp::{Input, Reader};
///
/// let mut answers = Vec::new();
/// let judge_file = Input::bytes(b"2\n1 2\n-3 5\n1 1\n-4\n");
/// Reader::new().solve(judge_file, |answer| answers.push(answer.min_health))?;
/// assert_eq!(answers, [4, 5]);
/// # Ok::<(), minhp::ReadError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Reader<'a> {
    options: Options<'a>,
    with_route: bool,
}

impl<'a> Reader<'a> {
    /// The limit on cells in memory, unless [`max_cells`](Self::max_cells) sets another.
    pub const DEFAULT_MAX_CELLS: u64 = 1_000_000_000;
    /// The limit on a stream, unless [`max_stream_bytes`](Self::max_stream_bytes) sets another.
    pub const DEFAULT_MAX_STREAM_BYTES: u64 = 2_500_000_000;

    /// A reader that finds the layout by itself.
    ///
    /// ```
    /// let (boards, _) = minhp::Reader::new().read(minhp::Input::bytes(b"1;-2\n3;-4"))?;
    /// assert_eq!(boards[0].cells(), [1, -2, 3, -4]);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn new() -> Self {
        let options = Options {
            format: None,
            header: None,
            index: None,
            wall_word: None,
            stand_in: None,
            wall_cell: None,
            max_cells: Self::DEFAULT_MAX_CELLS,
            max_stream_bytes: Self::DEFAULT_MAX_STREAM_BYTES,
            threads: None,
            progress: &|_| {},
            level: Some(Level::new()),
        };
        Self { options, with_route: false }
    }

    /// Reads in this layout only. `None` has the reader find it.
    ///
    /// ```
    /// use minhp::{Format, Input, Reader};
    ///
    /// let (boards, _) = Reader::new().format(Format::Grid).read(Input::bytes(b"1 2\n-3 5"))?;
    /// assert_eq!(boards[0].rows(), 2);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { options: Options { format: format.into(), ..self.options }, ..self }
    }

    /// Whether the first row of a grid names its columns. `None` has the reader find out.
    ///
    /// ```
    /// use minhp::{Input, Reader};
    ///
    /// let (boards, _) = Reader::new().header(true).read(Input::bytes(b"2025,2026\n-3,5"))?;
    /// assert_eq!(boards[0].cells(), [-3, 5]);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { options: Options { header: header.into(), ..self.options }, ..self }
    }

    /// Whether the first column of a grid names its rows. `None` has the reader find out.
    ///
    /// ```
    /// use minhp::{Input, Reader};
    ///
    /// let (boards, _) = Reader::new().index(true).read(Input::bytes(b"top,-3\nbottom,5"))?;
    /// assert_eq!(boards[0].cells(), [-3, 5]);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn index(self, index: impl Into<Option<bool>>) -> Self {
        Self { options: Options { index: index.into(), ..self.options }, ..self }
    }

    /// Reads each cell that holds `word`, in either case, as `value`, for [`Rules::wall`] to make a
    /// wall of. A cell that holds that number itself is refused. A word that spells a cell, such as
    /// `-9999`, stays that cell.
    ///
    /// An empty word means an empty cell. In a `.npy` file, the word can be `nan` or another number
    /// that is no cell, such as `-3.4028235e38`.
    ///
    /// ```
    /// use minhp::{Input, Reader, Rules};
    ///
    /// let (boards, _) = Reader::new().wall_word("#", i32::MIN).read(Input::bytes(b"0 #\n-4 0"))?;
    /// assert_eq!(Rules::new().wall(i32::MIN).min_health(&boards[0]), Some(5));
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn wall_word(self, word: &'a str, value: i32) -> Self {
        Self { options: Options { stand_in: Some(value), ..self.options.with_wall(word) }, ..self }
    }

    /// As `wall_word`, but each board's walls become a cell that it does not hold. Solving makes
    /// walls of those by itself, and `for_each_walled` tells which cell it is.
    #[doc(hidden)]
    pub fn walls(self, word: &'a str) -> Self {
        Self { options: Options { stand_in: None, ..self.options.with_wall(word) }, ..self }
    }

    /// The most cells to hold in memory. A board that is solved within its file does not count.
    ///
    /// ```
    /// use minhp::{Input, Reader};
    ///
    /// assert!(Reader::new().max_cells(2).read(Input::bytes(b"[1, 2, 3]")).is_err());
    /// ```
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self { options: Options { max_cells, ..self.options }, ..self }
    }

    /// The most bytes to take from a stream, which may never end. A file may have any size.
    ///
    /// ```
    /// use minhp::{Input, ReadErrorKind, Reader};
    ///
    /// let endless = Input::stream(std::io::repeat(b' '));
    /// let error = Reader::new().max_stream_bytes(100_000).read(endless).unwrap_err();
    /// assert_eq!(error.kind(), ReadErrorKind::TooLong);
    /// ```
    pub fn max_stream_bytes(self, max_stream_bytes: u64) -> Self {
        Self { options: Options { max_stream_bytes, ..self.options }, ..self }
    }

    /// The most threads with which to read a large input. `None` means one for each
    /// core, up to 8, and over 32 are never used. Results and errors are the same for any number.
    ///
    /// ```
    /// let reader = minhp::Reader::new().threads(std::num::NonZeroUsize::MIN);
    /// ```
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { options: Options { threads: threads.into(), ..self.options }, ..self }
    }

    /// Whether [`solve`](Self::solve) finds each route too. It then reads a large board twice.
    ///
    /// ```
    /// use minhp::{Input, Reader};
    ///
    /// Reader::new().route(true).solve(Input::bytes(b"0 -5\n-9 0"), |answer| {
    ///     assert_eq!(answer.route.unwrap().to_string(), "RD");
    /// })?;
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn route(self, with_route: bool) -> Self {
        Self { with_route, ..self }
    }

    /// Tells `progress` the length of each read, from any thread. Bytes read twice count twice,
    /// but for the first 64 KiB.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    ///
    /// let bytes = AtomicU64::new(0);
    /// let count = |len| _ = bytes.fetch_add(len, Relaxed);
    /// minhp::Reader::new().progress(&count).read(minhp::Input::bytes(b"-3 5"))?;
    /// assert_eq!(bytes.into_inner(), 4);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { options: Options { progress, ..self.options }, ..self }
    }

    /// Every board, and the notes on how they were read. All count against the limit together.
    ///
    /// ```
    /// let input = minhp::Input::bytes(b"Level 2\n1,-2\n3,-4");
    /// let (boards, notes) = minhp::Reader::new().read(input)?;
    /// assert_eq!((boards.len(), notes.len()), (1, 0));
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn read(&self, input: Input<'_>) -> Result<(Vec<Board<'static>>, Vec<Note>), ReadError> {
        let mut boards = Vec::new();
        let each = |board, _| {
            memory::reserve(&mut boards, 1)?;
            boards.push(board);
            Ok(())
        };
        let notes = read_into(&mut Holding { each, keeps_all: true }, input, &self.options)?;
        Ok((boards, notes))
    }

    /// Hands over one board at a time, and gives the notes. An error may follow some boards, and
    /// those may then have been misread.
    ///
    /// ```
    /// let mut cells = 0;
    /// let input = minhp::Input::bytes(b"[[1, 2]]\n[[3]]");
    /// minhp::Reader::new().for_each(input, |board| cells += board.cells().len())?;
    /// assert_eq!(cells, 3);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn for_each(
        &self,
        input: Input<'_>,
        mut each: impl FnMut(Board<'static>),
    ) -> Result<Vec<Note>, ReadError> {
        self.for_each_walled(input, false, |board, _| each(board))
    }

    /// The same, with the cell that each board's walls became. If the caller `keeps_all` boards,
    /// they count against the limit together.
    #[doc(hidden)]
    pub fn for_each_walled(
        &self,
        input: Input<'_>,
        keeps_all: bool,
        mut each: impl FnMut(Board<'static>, Option<i32>),
    ) -> Result<Vec<Note>, ReadError> {
        let each = |board, stand_in| {
            each(board, stand_in);
            Ok(())
        };
        read_into(&mut Holding { each, keeps_all }, input, &self.options)
    }

    /// Hands over each board's answer in order, and gives the notes. An error may follow some
    /// answers, and those are then not to be trusted.
    ///
    /// A judge, sized, grid, plain JSON or `.npy` board takes memory for a few rows only, so it can
    /// be larger than memory.
    ///
    /// ```no_run
    /// let file = std::fs::File::open("raster.npy")?;
    /// minhp::Reader::new().solve(minhp::Input::file(file), |answer| println!("{}", answer.min_health))?;
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn solve(
        &self,
        input: Input<'_>,
        mut each: impl FnMut(Answer),
    ) -> Result<Vec<Note>, ReadError> {
        self.solve_each(input, Rules::new(), |Outcome { rows, cols, min_health, route }| {
            let min_health = min_health.expect(ALWAYS_A_ROUTE);
            each(Answer { rows: *rows, cols: *cols, min_health, route: route.take() });
        })
    }

    /// As [`solve`](Self::solve), under walls, a cap or another floor, and in as little memory.
    ///
    /// ```
    /// use minhp::{Input, Reader, Rules};
    ///
    /// let (raster, rules) = (Input::bytes(b"0 -9999\n-4 0"), Rules::new().wall(-9999).floor(0));
    /// Reader::new().solve_under(raster, rules, |outcome| assert_eq!(outcome.min_health, Some(4)))?;
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn solve_under(
        &self,
        input: Input<'_>,
        rules: Rules,
        mut each: impl FnMut(&Outcome),
    ) -> Result<Vec<Note>, ReadError> {
        self.solve_each(
            input,
            rules,
            #[inline(always)]
            |outcome| each(outcome),
        )
    }

    fn solve_each(
        &self,
        input: Input<'_>,
        rules: Rules,
        each: impl FnMut(&mut Outcome),
    ) -> Result<Vec<Note>, ReadError> {
        let level = self.options.level.unwrap_or_else(Level::new);
        let request = Request {
            rules,
            with_route: self.with_route,
            level,
            makes_walls: self.options.stand_in.is_none(),
        };
        let wall_cell = rules.get_wall().or(self.options.wall_cell);
        let options = Options { wall_cell, ..self.options };
        read_into(&mut Solving::new(request, each), input, &options)
    }
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("format", &self.options.format)
            .field("header", &self.options.header)
            .field("index", &self.options.index)
            .field("wall_word", &self.options.wall_word.zip(self.options.stand_in))
            .field("max_cells", &self.options.max_cells)
            .field("threads", &self.options.threads)
            .field("route", &self.with_route)
            .finish_non_exhaustive()
    }
}
