//! Boards under their sizes, as judges write them.

use std::ops::ControlFlow;

use super::batches::whole_boards;
use super::prose::prose_below;
use crate::read::chunks::{Block, CleanText, Cursor, Fault, Lines, Piece, for_each_block};
use crate::read::error::count;
use crate::read::number::Spelling;
use crate::read::row::Dialect;
use crate::read::{Format, Hint, Kind, ReadError, Result, Shape, Sink, Source};

#[derive(Clone, Copy)]
pub struct SizedPlan {
    /// Where the first number's line starts.
    pub start: u64,
    pub spelling: Spelling,
    /// For `Judge`, that number counts the boards.
    pub format: Format,
    pub first: u64,
    /// Whether lines must agree with sizes: a row on each, a cell on each, or a board on one.
    pub checks_lines: bool,
    pub is_by_columns: bool,
}

pub fn read_sized(source: &Source<'_>, plan: SizedPlan, sink: &mut Sink<'_>) -> Result<()> {
    let dialect = Dialect { spelling: plan.spelling, ..Dialect::default() };
    let lines =
        Lines { file: &source.file, options: sink.options, start: plan.start, dialect, json: None };
    let is_judge = plan.format == Format::Judge;
    if source.is_whole() && !plan.is_by_columns {
        let sizes = Some((if is_judge { plan.first.max(1) } else { 1 }, is_judge));
        let text = CleanText { lines: &lines, sizes, cols: None };
        if sink.offer_file(|receiver| receiver.take_clean(&text))? {
            return Ok(());
        }
    }
    let next = if is_judge { Next::Count } else { Next::Rows };
    let line = LineState { after: plan.start, ..LineState::default() };
    let mut boards = SizedReader {
        source,
        plan,
        lines: &lines,
        next,
        left: 1,
        line,
        style: None,
        per_line: None,
        end: plan.start,
    };
    for_each_block(source, (&lines, plan.start), sink.options, &mut |block| {
        boards.take(block, sink)
    })?;
    boards.finish(sink)
}

/// What the next value is.
#[derive(Clone, Copy)]
enum Next {
    Count,
    Rows,
    Cols { rows: u64 },
    Cell(Shape),
}

#[derive(Default)]
struct LineState {
    /// Where the line before it ends.
    after: u64,
    cells: u64,
    sizes: usize,
    has_cells: bool,
    /// The board that has ended on it, if no more may follow.
    is_closed_by: Option<Shape>,
}

/// How sizes stand on their line. A value that is lost or doubled changes that.
#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    is_split: bool,
    has_cells: bool,
}

struct SizedReader<'a> {
    source: &'a Source<'a>,
    plan: SizedPlan,
    lines: &'a Lines<'a>,
    next: Next,
    /// The boards still to come, the present one included.
    left: u64,
    line: LineState,
    style: Option<Style>,
    /// The cells on the present board's first line, once that has ended.
    per_line: Option<u64>,
    /// Where the last line with values ends.
    end: u64,
}

impl SizedReader<'_> {
    /// Whether sizes come next, and have had a line to themselves so far.
    #[inline]
    fn is_between_plain_boards(&self) -> bool {
        matches!(self.line, LineState { cells: 0, sizes: 0, is_closed_by: None, .. })
            && matches!(self.next, Next::Rows)
            && self.style == Some(Style::default())
            && !self.plan.is_by_columns
    }

    fn take(&mut self, block: &mut Block, sink: &mut Sink<'_>) -> Result<ControlFlow<()>> {
        let mut cursor = Cursor::default();
        loop {
            if self.is_between_plain_boards() && sink.can_pass_on(block) {
                let members = whole_boards(block, &mut cursor, self.left);
                if !members.is_empty() {
                    sink.pass_on(block, &members)?;
                    self.left -= members.len() as u64;
                    self.end = block.bytes.start + block.breaks()[cursor.line - 1].offset() as u64;
                    self.line.after = self.end;
                    continue;
                }
            }
            let Some(piece) = block.next_piece(&mut cursor) else { break };
            self.take_piece(block, piece, sink)?;
        }
        let is_needed_again = matches!(self.next, Next::Cell(shape) if sink.will_hold(shape.cells()).is_ok_and(|holds| !holds));
        if !is_needed_again && !sink.is_trial() {
            self.source.release(block.bytes.start)?;
        }
        match block.fault.take() {
            None => Ok(ControlFlow::Continue(())),
            Some(Fault { error, line: Some(line) }) if self.left == 0 => {
                prose_below(self.source, line, self.lines.dialect, None, sink.options, error)?;
                Ok(ControlFlow::Break(()))
            }
            Some(Fault { error, .. }) => Err(error),
        }
    }

    fn take_piece(
        &mut self,
        block: &Block,
        Piece { mut values, end }: Piece,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let has_values = !values.is_empty() || self.line.cells > 0 || self.line.sizes > 0;
        while !values.is_empty() {
            if let Some(shape) = self.line.is_closed_by {
                return Err(self.contradicted(Kind::TooManyValues, shape)?);
            }
            let Next::Cell(shape) = self.next else {
                let size = Some(block.values()[values.start])
                    .filter(|_| block.walls.binary_search(&values.start).is_err());
                self.take_size(size.unwrap_or(0), sink)?;
                values.start += 1;
                continue;
            };
            if self.plan.checks_lines && self.line.sizes == 1 {
                return Err(self.contradicted(Kind::TooManyValues, shape)?);
            }
            self.line.has_cells = true;
            let len = (shape.cells() - sink.count).min(values.len() as u64);
            sink.extend(block, values.start..values.start + len as usize)?;
            (values.start, self.line.cells) = (values.start + len as usize, self.line.cells + len);
            if sink.count == shape.cells() {
                self.end_board(shape, sink)?;
            }
        }
        let Some(end) = end else { return Ok(()) };
        if let Next::Cell(shape) = self.next
            && self.line.cells > 0
        {
            self.check_line(shape)?;
        }
        let is_count = self.line.sizes == 1
            && self.style.is_none()
            && matches!(self.next, Next::Rows)
            && !self.line.has_cells;
        let style = Style { is_split: self.line.sizes == 1, has_cells: self.line.has_cells };
        if self.line.sizes > 0
            && !is_count
            && *self.style.get_or_insert(style) != style
            && self.plan.checks_lines
        {
            let error =
                Kind::Malformed.error("these sizes do not stand as those of the first board do");
            return Err(error.at(self.source.skip_space(self.line.after)?));
        }
        self.end = if has_values || self.line.is_closed_by.is_some() { end } else { self.end };
        self.line = LineState { after: end, ..LineState::default() };
        Ok(())
    }

    fn take_size(&mut self, size: i32, sink: &mut Sink<'_>) -> Result<()> {
        let at_line = |error: ReadError| {
            self.source.skip_space(self.line.after).map_or_else(|io| io, |at| error.at(at))
        };
        if self.left == 0 {
            let cause = "values are left over after the last board";
            return Err(at_line(Kind::TooManyValues.error(cause)));
        } else if size < 1 {
            let what = if let Next::Count = self.next { "the number of boards" } else { "a size" };
            let cause = format!("{what} must be a number of 1 or more");
            return Err(at_line(Kind::BadSize.error(cause)));
        }
        let size = size as u64;
        self.next = match self.next {
            Next::Count => {
                self.left = size;
                Next::Rows
            }
            Next::Cols { rows } => {
                let shape = if self.plan.is_by_columns { Shape::by_columns } else { Shape::new };
                let shape = shape(rows, size).map_err(at_line)?;
                // In so short a file, "cut short" is a better error than "too many cells".
                if !self.source.is_whole() || shape.cells() < self.source.file.len() {
                    sink.will_hold(shape.cells())?;
                }
                Next::Cell(shape)
            }
            _ => Next::Cols { rows: size },
        };
        self.line.sizes += 1;
        Ok(())
    }

    fn end_board(&mut self, shape: Shape, sink: &mut Sink<'_>) -> Result<()> {
        if self.per_line.is_some() {
            self.check_line(shape)?;
        }
        let is_flat = self.per_line.take().is_none() && self.line.sizes > 0;
        self.line.is_closed_by = (self.plan.checks_lines && !is_flat).then_some(shape);
        (self.next, self.left, self.line.cells) = (Next::Rows, self.left - 1, 0);
        sink.finish(shape, Some(self.lines))
    }

    fn check_line(&mut self, shape: Shape) -> Result<()> {
        let cells = self.line.cells;
        let wanted = *self.per_line.get_or_insert(if cells == 1 { 1 } else { shape.cols as u64 });
        match cells.cmp(&wanted) {
            order if order.is_eq() || !self.plan.checks_lines => Ok(()),
            order if order.is_lt() => Err(self.contradicted(Kind::TooFewValues, shape)?),
            _ => Err(self.contradicted(Kind::TooManyValues, shape)?),
        }
    }

    #[cold]
    fn contradicted(&self, kind: Kind, shape: Shape) -> Result<ReadError> {
        let (rows, cols) = shape.upright();
        let how = if kind == Kind::TooFewValues { "few" } else { "many" };
        let cause = format!("this line has too {how} values for a board of {rows}×{cols}");
        let remedy = "mend the line, or the sizes, which are rows and then columns";
        let error =
            kind.error(cause).with_remedy(remedy).offering([Hint::Format(self.plan.format)]);
        Ok(error.at(self.source.skip_space(self.line.after)?))
    }

    fn finish(self, sink: &Sink<'_>) -> Result<()> {
        let cause = match self.next {
            _ if self.left == 0 => return Ok(()),
            Next::Cell(shape) => {
                let ((rows, cols), found) = (shape.upright(), count(sink.count, "cell"));
                format!("the text ends after {found} of a board of {rows}×{cols}")
            }
            _ => format!("the text ends with {} still to come", count(self.left, "board")),
        };
        Err(Kind::TooFewValues.error(cause).at(self.end))
    }
}
