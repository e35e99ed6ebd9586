//! Looks at the start of a text, and returns a [`Plan`] for reading it.
//!
//! The head of the text becomes a few `Line`s. `literal` says whether they open brackets. If not,
//! `table` finds the first row among them and any header and index, and `spelling` questions numbers
//! that could mean two things. Where the rows are bare numbers, `choice` decides among judge, sized
//! and grid, and may ask for a `trial` of each.

mod choice;
mod heading;
mod line;
mod literal;
mod spelling;
mod table;
mod trial;

use choice::{Choice, Opening};
use line::Line;
use table::Table;
#[cfg(test)]
pub(crate) use trial::TRIAL_BYTES;

use super::doubt::{Doubt, Skipped};
use super::error::{ReadError, ReadErrorKind, Result};
use super::format::Format;
use super::options::Options;
use super::plan::{BoardCount, Layout, Plan};
use super::source::Seekable;
use super::text::{Grammar, Labels, Lexer, Window};

/// A page's first label must come this early.
const PAGE_HEAD: usize = 1 << 15;
/// The head grows from the first of these to the second, until it holds enough rows.
const MIN_HEAD: usize = 1 << 14;
const MAX_HEAD: usize = 1 << 22;
/// The rows that are needed, of which the last need not be whole, and the most that are looked at.
const NEEDED_ROWS: usize = 3;
const MAX_ROWS: usize = 10;
/// A text with more lines of prose than this at its top is no board.
const MAX_LINES: usize = 1000;

pub(super) struct Detector<'a> {
    /// The input, if offsets into it can be read again.
    pub file: Option<&'a Seekable<'a>>,
    pub options: &'a Options<'a>,
}

/// Which labels count in a text, and where its first part starts.
pub(super) struct Page {
    pub labels: Labels,
    pub start: u64,
    pub doubt: Option<Doubt>,
}

impl Detector<'_> {
    pub(super) fn page(&self, window: &mut Window<'_>) -> Result<Page> {
        window.fill(PAGE_HEAD)?;
        let head = &window.rest()[..window.rest().len().min(PAGE_HEAD)];
        let (labels, preamble) = Labels::of(head);
        let (lines, _) = self.lines_of(&head[..preamble], 0, Grammar::SPACES, Labels::Labelled)?;
        let has_data = table::first_row(&lines, self.options).is_some()
            || lines.iter().any(|line| line.has_literal || line.has_short_list);
        let doubt = has_data.then_some(Doubt::SkippedAboveInput);
        Ok(Page { labels, start: window.offset() + preamble as u64, doubt })
    }

    /// The plan for the text from the lexer's position to its next label.
    pub(super) fn plan(&self, lexer: &mut Lexer<'_>) -> Result<Plan> {
        let lines = match self.options.format {
            Some(Format::Brackets) => Vec::new(),
            _ => self.head(lexer, Grammar::SPACES)?,
        };
        let (start, first_row) = (lexer.window.offset(), table::first_row(&lines, self.options));
        let is_free = self.options.format.is_none_or(|format| format == Format::Grid);
        if is_free && lines.iter().any(|line| line.opens_latex) {
            return Ok(Plan::new(Layout::Latex, start));
        }
        let titles = match self.options.format {
            Some(Format::Brackets) => Some(0),
            None => literal::titles_above(&lines, first_row, lexer.labels),
            Some(_) => None,
        };
        if let Some(titles) = titles {
            let mut plan = Plan::new(
                Layout::Brackets,
                lines.get(titles).map_or(start, |line| line.span.start),
            );
            plan.doubts = skipped_headings(&lines[..titles], None, &mut lexer.window);
            plan.doubts.extend(spelling::doubt_in_brackets(&lines[titles..], &mut lexer.window));
            plan.doubts.extend(self.options.asks_for_table().then_some(Doubt::NoTable));
            return Ok(plan);
        }
        // Prose under a page's label is no board. Elsewhere, a layout can say what is amiss.
        let stray = lines.iter().position(|line| line.numbers > 0);
        let first_row = first_row.or(stray.filter(|_| lexer.labels != Labels::Labelled));
        if let Some([line]) = first_row.map(|first| &lines[first..])
            && let Some(numbers) = line.numbers_after_name()
        {
            let headings = skipped_headings(&lines[..lines.len() - 1], None, &mut lexer.window);
            lexer.move_to(numbers);
            let plan = self.plan(lexer)?;
            return Ok(Plan { doubts: headings.into_iter().chain(plan.doubts).collect(), ..plan });
        }
        let format = self.options.format.or(self.options.asks_for_table().then_some(Format::Grid));
        self.plan_rows(lexer, &lines, first_row, Grammar::SPACES, format)
    }

    /// The plan for a text that can only be a grid: a sheet, or a table in LaTeX.
    pub(super) fn plan_grid(&self, lexer: &mut Lexer<'_>, grammar: Grammar) -> Result<Plan> {
        let lines = self.head(lexer, grammar)?;
        let first_row = table::first_row(&lines, self.options);
        let first_row = first_row.or(lines.iter().position(|line| line.numeric_fields > 0));
        self.plan_rows(lexer, &lines, first_row, grammar, Some(Format::Grid))
    }

    fn plan_rows(
        &self,
        lexer: &mut Lexer<'_>,
        lines: &[Line],
        first_row: Option<usize>,
        grammar: Grammar,
        format: Option<Format>,
    ) -> Result<Plan> {
        let Some(table) = first_row.and_then(|first| Table::of(lines, first, self.options)) else {
            let end = lines.last().map_or(lexer.window.offset(), |line| line.span.end);
            let doubts = match lexer.labels {
                Labels::Labelled => Vec::new(),
                _ => skipped_headings(lines, None, &mut lexer.window),
            };
            return Ok(Plan { doubts, ..Plan::new(Layout::Nothing, end) });
        };
        let (rows, start) = (table.rows, table.rows[0].span.start);
        let dialect = table.dialect(grammar, self.options);
        let opening = Opening::of(rows, dialect, self.options);
        let mut doubts = skipped_headings(table.headings(), Some(&rows[0]), &mut lexer.window);
        let mut grid_doubts = table.doubts(&mut lexer.window, self.options);
        if self.options.format.is_none() {
            grid_doubts.extend(spelling::doubt(&table, dialect.grammar, &mut lexer.window));
        }

        let layout = |format| match format {
            Format::Judge => Layout::Judge(board_count(rows, &opening)),
            Format::Sized => Layout::Sized,
            _ => Layout::Grid(dialect),
        };
        lexer.move_to(start);
        let choice = match format {
            Some(format) => Choice::plain(format),
            None => opening.choose(|format, reach| {
                trial::run(
                    self.file,
                    self.options,
                    lexer,
                    layout(format),
                    opening.first_board(format),
                    reach,
                )
            })?,
        };
        doubts.extend(choice.doubt);
        match choice.format {
            Format::Grid => doubts.extend(grid_doubts),
            _ => doubts.extend(self.options.asks_for_table().then_some(Doubt::NoTable)),
        }
        Ok(Plan {
            layout: layout(choice.format),
            start,
            doubts,
            other_format: choice.other,
            hint: table.hint(self.options).filter(|_| choice.format == Format::Grid),
            is_untried: choice.is_untried,
        })
    }

    /// The first lines that are not blank. The lexer is left above them, and they stay in sight.
    fn head(&self, lexer: &mut Lexer<'_>, grammar: Grammar) -> Result<Vec<Line>> {
        let (window, mut len) = (&mut lexer.window, MIN_HEAD);
        loop {
            // Blank lines may go on for longer than any head.
            let keeps_tabs = self.options.walls_are_empty_cells();
            while window.fill(len).map(|()| blank_len(window.rest(), keeps_tabs))? > 0 {
                window.advance(blank_len(window.rest(), keeps_tabs));
            }
            window.fill(len + 1)?;
            let head = &window.rest()[..window.rest().len().min(len)];
            let (mut lines, is_enough) =
                self.lines_of(head, window.offset(), grammar, lexer.labels)?;
            let is_whole = head.len() == window.rest().len();
            if is_enough || is_whole || len >= MAX_HEAD {
                let is_cut =
                    |line: &Line| !is_whole && line.span.end == window.offset() + len as u64;
                let rows = lines.iter().skip_while(|line| !line.is_numeric()).count();
                lines.pop_if(|line| is_cut(line) && rows > NEEDED_ROWS);
                return Ok(lines);
            }
            len *= 4;
        }
    }

    /// The lines of `head` that a plan looks at, and whether more text would add none that it needs.
    fn lines_of(
        &self,
        head: &[u8],
        offset: u64,
        grammar: Grammar,
        labels: Labels,
    ) -> Result<(Vec<Line>, bool)> {
        let grammar = Grammar { accounting: true, ..grammar };
        let mut lexer = Lexer::new(Window::over(head), grammar, labels, self.options);
        let (mut lines, mut rows, mut empty_row) = (Vec::<Line>::new(), 0, None);
        loop {
            let (mut line, is_last) = Line::read(&mut lexer, offset)?;
            let is_blank = line.text.trim_ascii().is_empty();
            let is_empty_row = line.fields == 0
                && if is_blank {
                    self.options.walls_are_empty_cells()
                } else {
                    line.separator.is_some()
                };
            line.empty_row_above = empty_row;
            empty_row = if line.fields > 0 {
                None
            } else {
                empty_row.or(is_empty_row.then_some(line.span.start))
            };
            let ends_search = line.has_literal || line.opens_latex;
            let is_skipped = line.fields == 0
                || line.is_comment && rows > 0
                || lines.last().is_some_and(|above| line.underlines(above));
            if !is_skipped {
                // Whatever follows a row of numbers counts, so that the search ends.
                let is_named_row = line.is_named_row() && !lines.is_empty();
                let follows_numbers = rows > 0 && lines.iter().any(Line::is_numeric);
                rows += usize::from(line.is_numeric() || is_named_row || follows_numbers);
                lines.push(line);
            }
            let is_full =
                rows >= MAX_ROWS || rows >= NEEDED_ROWS && lexer.span.end > MIN_HEAD as u64;
            if is_last || ends_search || is_full || lines.len() == MAX_LINES {
                let has_stopped = !is_last || !lexer.window.rest().is_empty();
                return Ok((lines, has_stopped || ends_search || rows >= NEEDED_ROWS));
            }
        }
    }
}

/// The error for a stream that was too long to try, if its layout may be the cause of `error`.
pub(super) fn untried(error: ReadError, layout: Layout) -> ReadError {
    use ReadErrorKind::{Ambiguous, BadSize, TooFewValues, TooManyValues};
    if !matches!(error.kind(), TooFewValues | TooManyValues | BadSize) {
        return error;
    }
    let tried = if layout == Layout::Sized { Format::Sized } else { Format::Judge }.described();
    let cause =
        format!("this starts like {tried} but does not fit one, and is too long to read again");
    ReadError::new(Ambiguous, cause)
        .with_remedy("name its format, or save it in UTF-8 and give the file")
}

fn board_count(rows: &[Line], opening: &Opening) -> Option<BoardCount> {
    let boards = u64::try_from(opening.lone_first_value()?).ok().filter(|&boards| boards > 0)?;
    Some(BoardCount { boards, end: rows.get(1)?.span.start })
}

/// A doubt for each heading that holds numbers, or could be one more such `row`.
fn skipped_headings(headings: &[Line], row: Option<&Line>, window: &mut Window<'_>) -> Vec<Doubt> {
    let doubt = |line: &Line| {
        let could_be_row = row.is_some_and(|row| line.could_be_row_like(row));
        (line.has_numbers || could_be_row).then(|| Doubt::SkippedLine {
            place: window.place(line.excerpt_start()),
            role: Skipped::Heading,
            has_numbers: line.has_numbers,
            wall: line.wall(row),
        })
    };
    headings.iter().filter_map(doubt).collect()
}

/// The length of the blank lines that start `text`. Of a vast indent, two spaces are left.
fn blank_len(text: &[u8], keeps_tabs: bool) -> usize {
    let is_blank = |c: &&u8| c.is_ascii_whitespace() && !(keeps_tabs && **c == b'\t');
    let blank = &text[..text.iter().take_while(is_blank).count()];
    let lines = blank.iter().rposition(|c| matches!(c, b'\n' | b'\r')).map_or(0, |last| last + 1);
    if blank.len() - lines < MIN_HEAD / 2 { lines } else { blank.len() - 2 }
}
