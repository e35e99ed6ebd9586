//! Boards with a row on each line: the body of a table, or plain JSON once it is rewritten.

use std::ops::ControlFlow;

use super::prose::prose_below;
use crate::model::Member;
use crate::read::chunks::{Block, CleanText, Cursor, Fault, Lines, Nesting, Piece, for_each_block};
use crate::read::row::Dialect;
use crate::read::{Format, Hint, ReadError, Result, Shape, Sink, Source, error};

pub struct RowPlan {
    /// Where the first row starts.
    pub start: u64,
    pub dialect: Dialect,
    pub json: Option<Nesting>,
    /// Unless the first row is to show it.
    pub cols: Option<usize>,
    pub gaps: Gaps,
    /// Whether a rule stands under the first row, as in any table in Markdown.
    pub is_ruled: bool,
}

/// What empty lines between rows mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    /// Nothing, up to this many at a time. More are ambiguous.
    Skipped(u64),
    EndBoards,
}

pub fn read_rows(source: &Source<'_>, plan: &RowPlan, sink: &mut Sink<'_>) -> Result<()> {
    let &RowPlan { start, dialect, json, cols, .. } = plan;
    let lines = Lines { file: &source.file, options: sink.options, start, dialect, json };
    // A narrow table is held, so that the kernels for thin boards can take it.
    if source.is_whole() && cols.is_none_or(|cols| cols > 2) {
        let text = CleanText { lines: &lines, sizes: None, cols };
        if sink.offer_file(|receiver| receiver.take_clean(&text))? {
            return Ok(());
        }
    }
    let mut rows =
        RowReader { source, plan, lines: &lines, cols, rows: 0, on_line: 0, gap: 0, line: start };
    for_each_block(source, (&lines, start), sink.options, &mut |block| rows.take(block, sink))?;
    match rows.rows {
        0 if json.is_some() => Ok(()),
        0 => Err(error::no_board()),
        _ => sink.finish(rows.shape()?, Some(&lines)),
    }
}

struct RowReader<'a> {
    source: &'a Source<'a>,
    plan: &'a RowPlan,
    lines: &'a Lines<'a>,
    /// Of the present board.
    cols: Option<usize>,
    rows: u64,
    /// The cells of the present line, the empty lines just before it, and where the last line ended.
    on_line: usize,
    gap: u64,
    line: u64,
}

impl RowReader<'_> {
    fn shape(&self) -> Result<Shape> {
        Shape::new(self.rows, self.cols.unwrap_or(0) as u64)
    }

    fn take(&mut self, block: &mut Block, sink: &mut Sink<'_>) -> Result<ControlFlow<()>> {
        let (mut cursor, mut members) = (Cursor::default(), Vec::new());
        // The values of this block that belong to the present board.
        let (mut cells, mut fault) = (0..0, block.fault.take());
        while let Some(Piece { values, end }) = block.next_piece(&mut cursor) {
            self.on_line += values.len();
            if let Some(end) = end {
                let line = std::mem::replace(&mut self.line, end);
                if self.on_line > 0
                    && let Err(error) = self.end_row(line)
                {
                    let line = (self.on_line == values.len()).then_some(line);
                    fault = Some(Fault { error, line });
                    break;
                }
                self.gap = if std::mem::take(&mut self.on_line) > 0 { 0 } else { self.gap + 1 };
            }
            cells.end = values.end;
            if self.gap > 0 && self.rows > 0 && self.plan.gaps == Gaps::EndBoards {
                let shape = self.shape()?;
                if sink.can_pass_on(block) {
                    let (rows, cols) = (shape.rows as u32, shape.cols as u32);
                    members.push(Member { start: cells.start as u32, rows, cols });
                } else {
                    sink.extend(block, cells.clone())?;
                    sink.finish(shape, Some(self.lines))?;
                }
                (cells.start, self.rows, self.cols) = (cells.end, 0, None);
            }
        }
        sink.pass_on(block, &members)?;
        if sink.count == 0 && !sink.is_trial() && self.plan.gaps == Gaps::EndBoards {
            self.source.release(block.bytes.start)?;
        }
        sink.extend(block, cells)?;
        match fault {
            None => Ok(ControlFlow::Continue(())),
            Some(Fault { error, line: Some(line) })
                if self.rows > 0 && self.plan.json.is_none() =>
            {
                let table = self.cols.map(|cols| (cols, self.gap == 0));
                prose_below(self.source, line, self.plan.dialect, table, sink.options, error)?;
                Ok(ControlFlow::Break(()))
            }
            Some(Fault { error, .. }) => Err(error),
        }
    }

    /// The row follows the line break at `before`, and ends at `self.line`.
    #[inline]
    fn end_row(&mut self, before: u64) -> Result<()> {
        let cols = *self.cols.get_or_insert(self.on_line);
        if self.on_line != cols {
            return Err(self.ragged(before, cols)?);
        } else if let Gaps::Skipped(most) = self.plan.gaps
            && self.gap > most.max(u64::from(self.plan.is_ruled && self.rows == 1))
        {
            let error = error::gap_between_rows().offering([Hint::Format(Format::Grid)]);
            return Err(error.at(self.source.skip_space(before)?));
        }
        self.rows += 1;
        Ok(())
    }

    #[cold]
    fn ragged(&self, before: u64, cols: usize) -> Result<ReadError> {
        let end = self.source.bytes(self.line.saturating_sub(8).max(before)..self.line)?;
        let last = end.iter().rfind(|&&byte| byte != b' ').copied();
        let separator = self.plan.dialect.separator.byte();
        let lacks_last = last.is_some_and(|it| it != b'|' && last == separator);
        Ok(match self.on_line < cols && lacks_last && self.plan.json.is_none() {
            true => error::empty_cell().at(self.line),
            false if self.on_line < cols => error::ragged(self.on_line, cols).at(self.line),
            // The first row may end in an empty cell.
            false => error::ragged(self.on_line, cols)
                .offering(
                    separator
                        .filter(|_| self.rows == 1 && self.plan.json.is_none())
                        .map(|_| Hint::Wall(String::new())),
                )
                .at(self.source.skip_space(before)?),
        })
    }
}
