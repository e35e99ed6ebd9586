//! Bytes to boards, or straight to answers.

mod answer;
mod error;
mod format;
mod input;
mod large;
mod layout;
mod pass;
mod sink;
mod sniff;
#[cfg(test)]
mod tests;
mod text;

use std::cell::RefCell;
use std::fmt;
use std::num::NonZeroUsize;

pub use answer::Answer;
pub use error::{Note, Place, ReadError, ReadErrorKind};
use error::{Notes, Result};
use fearless_simd::Level;
pub use format::Format;
pub use input::Input;
use input::{Progress, ReadWith, Seekable, Source};
use large::Job;
use pass::{Pass, Shortcut};
use sink::{Found, Keep, Shape, Sink};
use text::Window;

use crate::solve::sweep;
use crate::{Board, memory};

/// Up to this size, holding a board of a file costs less than reading it twice.
const HELD_CELLS: u64 = 1 << 22;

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
    format: Option<Format>,
    max_cells: u64,
    threads: Option<NonZeroUsize>,
    with_route: bool,
    progress: Progress<'a>,
    #[cfg(test)]
    level: Option<Level>,
}

impl<'a> Reader<'a> {
    /// The limit on cells in memory, unless [`max_cells`](Self::max_cells) sets another.
    pub const DEFAULT_MAX_CELLS: u64 = 1_000_000_000;

    /// A reader that finds the layout by itself.
    ///
    /// ```
    /// let (boards, _) = minhp::Reader::new().read(minhp::Input::bytes(b"1;-2\n3;-4"))?;
    /// assert_eq!(boards[0].cells(), [1, -2, 3, -4]);
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn new() -> Self {
        Self {
            format: None,
            max_cells: Self::DEFAULT_MAX_CELLS,
            threads: None,
            with_route: false,
            progress: &|_| {},
            #[cfg(test)]
            level: Some(Level::new()),
        }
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
        Self { format: format.into(), ..self }
    }

    /// The most cells to hold in memory. A board that is solved within its file does not count.
    ///
    /// ```
    /// use minhp::{Input, Reader};
    ///
    /// assert!(Reader::new().max_cells(2).read(Input::bytes(b"[1, 2, 3]")).is_err());
    /// ```
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self { max_cells, ..self }
    }

    /// The most threads with which to solve a large input that can seek. `None` means one for each
    /// core, up to 8, and over 32 are never used. Results and errors are the same for any number.
    ///
    /// ```
    /// let reader = minhp::Reader::new().threads(std::num::NonZeroUsize::MIN);
    /// ```
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: threads.into(), ..self }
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

    /// Tells `progress` the length of each read, from any thread. Bytes read twice count twice.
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
        Self { progress, ..self }
    }

    /// Every board, and the notes on how they were read. All count against the limit together.
    ///
    /// ```
    /// let input = minhp::Input::bytes(b"Level 2\n1,-2\n3,-4");
    /// let (boards, notes) = minhp::Reader::new().read(input)?;
    /// assert_eq!((boards.len(), notes.len()), (1, 1));
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn read(&self, input: Input<'_>) -> Result<(Vec<Board<'static>>, Vec<Note>), ReadError> {
        let mut boards = Vec::new();
        let notes = self.hold(input, Keep::All, |board| {
            memory::reserve(&mut boards, 1)?;
            boards.push(board);
            Ok(())
        })?;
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
        self.hold(input, Keep::Each, |board| {
            each(board);
            Ok(())
        })
    }

    /// Hands over each board's answer in order, and gives the notes. An error may follow some
    /// answers, and those are then not to be trusted.
    ///
    /// From an input that can seek, a judge, sized, grid or `.npy` board takes memory for a few
    /// rows only, so it can be larger than memory.
    ///
    /// ```no_run
    /// let file = std::fs::File::open("raster.npy")?;
    /// minhp::Reader::new().solve(minhp::Input::file(file), |answer| println!("{}", answer.min_health))?;
    /// # Ok::<(), minhp::ReadError>(())
    /// ```
    pub fn solve(
        &self,
        input: Input<'_>,
        each: impl FnMut(Answer),
    ) -> Result<Vec<Note>, ReadError> {
        let (each, level) = (RefCell::new(each), Level::new());
        self.open(input, |window, file| {
            let threads = self.threads.map(NonZeroUsize::get);
            let job = file.map(|file| Job { file, threads, with_route: self.with_route });
            let mut deliver = |found: Found<'_>| {
                each.borrow_mut()(match (found, job) {
                    (Found::Held(shape, cells), _) => self.solve_held(shape, cells, level)?,
                    (Found::Stored(stored), Some(job)) => stored.solve(job)?,
                    (Found::Stored(_), None) => unreachable!("a stream's boards are held"),
                });
                Ok(())
            };
            let mut shortcut = |shortcut: Shortcut<'_>| {
                let answers = job.map(|job| shortcut.solve(job)).transpose()?.flatten();
                Ok(answers
                    .map(|answers| answers.into_iter().for_each(&mut *each.borrow_mut()))
                    .is_some())
            };
            let keep = if file.is_some() { Keep::UpTo(HELD_CELLS) } else { Keep::Each };
            Pass::run(
                self,
                window,
                file,
                Sink::new(keep, self.max_cells, &mut deliver),
                &mut shortcut,
            )
        })
    }

    #[inline]
    fn solve_held(&self, shape: Shape, cells: &[i32], level: Level) -> Result<Answer> {
        let board =
            Board::from_slice(shape.rows, shape.cols, cells).expect("the layouts count cells");
        Ok(if self.with_route {
            let route = sweep::route(&board, shape.transposed, level)?;
            Answer::new(shape, route.min_health(), Some(route))
        } else {
            Answer::new(shape, sweep::min_health(&board, level)?, None)
        })
    }

    fn hold(
        &self,
        input: Input<'_>,
        keep: Keep,
        mut each: impl FnMut(Board<'static>) -> Result<()>,
    ) -> Result<Vec<Note>> {
        let mut deliver = |found: Found<'_>| match found {
            Found::Held(shape, cells) => each(shape.board(std::mem::take(cells))?),
            Found::Stored(_) => unreachable!("only solving leaves boards in their file"),
        };
        self.open(input, |window, file| {
            Pass::run(
                self,
                window,
                file,
                Sink::new(keep, self.max_cells, &mut deliver),
                &mut |_| Ok(false),
            )
        })
    }

    fn open(
        &self,
        input: Input<'_>,
        run: impl FnOnce(Window<'_>, Option<&Seekable<'_>>) -> Result<Notes>,
    ) -> Result<Vec<Note>> {
        let notes = match input.0 {
            Source::Stream(mut stream) => {
                let counted = |buffer: &mut [u8]| {
                    stream.read(buffer).inspect(|&len| (self.progress)(len as u64))
                };
                run(Window::new(ReadWith(counted)), None)?
            }
            Source::Seekable(source) => {
                let file = Seekable::new(&*source, self.progress)?;
                let notes = run(Window::new(file.reader(0)), Some(&file))?;
                file.check_unchanged()?;
                notes
            }
        };
        Ok(notes.0)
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
            .field("format", &self.format)
            .field("max_cells", &self.max_cells)
            .field("threads", &self.threads)
            .field("route", &self.with_route)
            .finish_non_exhaustive()
    }
}
