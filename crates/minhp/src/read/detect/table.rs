//! Where the rows start, and whether a header stands above them and an index before them.

use super::line::{Counting, Kind, Line};
use crate::read::doubt::{Doubt, Skipped};
use crate::read::error::Hint;
use crate::read::options::Options;
use crate::read::plan::Dialect;
use crate::read::text::number::as_wall;
use crate::read::text::{Grammar, Notation, Window, chars};

/// The lines of a head, sorted.
pub(super) struct Table<'l> {
    above: &'l [Line],
    header: Header,
    /// Never empty. The last of them may be text below the table.
    pub rows: &'l [Line],
    index: Index,
}

/// What the last line above the rows is.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    /// A title, if there is any line.
    Absent,
    /// It spans the columns.
    Seen,
    /// The caller says that it is the header.
    Declared,
    /// It is `0,1,2` and so on, which pandas writes.
    Guessed,
}

/// Why the first column is skipped.
#[derive(Clone, Copy, PartialEq)]
enum Index {
    Absent,
    /// The header or the labels themselves leave no doubt, or the caller says so.
    Certain,
    /// It counts the rows.
    Guessed,
    /// The header has no name for it, but its numbers do not count.
    Unnamed,
}

/// The first line that is a row, sound or not.
pub(super) fn first_row(lines: &[Line], options: &Options<'_>) -> Option<usize> {
    (0..lines.len()).find(|&at| is_row(lines, at, options))
}

/// Whether line `at` is a row, given that those above it are headings.
fn is_row(lines: &[Line], at: usize, options: &Options<'_>) -> bool {
    let (line, later) = (&lines[at], &lines[at + 1..]);
    let mut sound = later.iter().filter(|line| line.is_numeric());
    let (first, second) = (sound.next(), sound.next());
    // Above lines of unequal length, it cannot be one of a grid's rows.
    let row = first.filter(|first| second.is_none_or(|second| second.width() == first.width()));
    let is_shaped_like_next = later.first().is_none_or(|next| line.is_shaped_like(next));
    if line.starts_with(Kind::Wall) && !line.has_assign
        || at > 0 && lines[at - 1].heads_labelled(&lines[at..])
    {
        return true;
    }
    if line.is_comment {
        return false;
    }
    let has_index = options.index == Some(true);
    let lacks_corner = later.first().is_some_and(|next| {
        line.fields + 1 == next.fields && (line.margin > next.margin || line.words == 0)
    });
    if line.heads_labelled(later) || has_index && lacks_corner {
        return options.header == Some(false);
    }
    line.is_numeric()
        || has_own_labels(&lines[at..])
        || has_index && line.is_named_row() && is_shaped_like_next
        || options.header == Some(false) && row.is_some_and(|row| line.is_shaped_like(row))
        || line.is_damaged_row(row)
}

/// Whether rows start with labels that need no header: R's `[1,]`, or quotes around them alone.
fn has_own_labels(lines: &[Line]) -> bool {
    let is_quoted = |row: &Line| {
        row.quoted == 1 && row.first_cell.as_ref().is_some_and(|first| first.is_quoted)
    };
    let rows = table_rows(lines);
    let are_labels = rows.iter().all(Line::is_named_row) || count_start(rows) == Some(1);
    lines[0].has_r_label()
        || rows.len() > 1 && rows[0].fields > 1 && rows.iter().all(is_quoted) && are_labels
}

/// The first of `lines` that have one shape, and hold numbers.
fn table_rows(lines: &[Line]) -> &[Line] {
    let is_row = |line: &&Line| line.width() == lines[0].width() && line.numeric_fields > 0;
    &lines[..lines.iter().take_while(is_row).count()]
}

/// The number from which the first column of `rows` counts, if it does.
fn count_start(rows: &[Line]) -> Option<i64> {
    let label = |row: &Line| match (row.first_cell.as_ref()?.kind, row.values.first()) {
        (Kind::Number, Some(&value)) => Some(i64::from(value)),
        (Kind::InParentheses, Some(&value)) => Some(-i64::from(value)),
        _ => None,
    };
    let mut counting = Counting::default();
    rows.iter().try_for_each(|row| label(row).map(|label| counting.take(label)))?;
    label(rows.first()?).filter(|_| counting.holds())
}

impl<'l> Table<'l> {
    /// There is none if the first row is the header, and the last line too.
    pub(super) fn of(lines: &'l [Line], first_row: usize, options: &Options<'_>) -> Option<Self> {
        let (above, rows) = lines.split_at(first_row);
        let spans_rows = |line: &Line| {
            let lacks_corner = options.index == Some(true) && line.fields + 1 == rows[0].fields;
            !line.is_comment && (line.is_shaped_like(&rows[0]) || lacks_corner)
                || line.heads_labelled(rows)
        };
        let has_enough_names = |line: &Line| {
            line.names.count + usize::from(options.index == Some(true))
                >= rows[0].fields + usize::from(line.is_comment && line.separator.is_none())
        };
        let is_seen = above.last().is_some_and(spans_rows);
        let mut table = Self { above, header: Header::Absent, rows, index: Index::Absent };
        match options.header {
            Some(true) if is_seen => table.header = Header::Declared,
            Some(true)
                if matches!(table.counting_first_row(), Some(0 | 1))
                    || !rows[0].is_sound()
                    || above.is_empty() && rows[0].empty_row_above.is_none() =>
            {
                table.take_header(lines, Header::Declared);
            }
            // Either a line above is the header, or a note says that the first numbers were.
            Some(true) if above.iter().any(has_enough_names) => table.header = Header::Seen,
            Some(true) => table.take_header(lines, Header::Seen),
            _ if is_seen => table.header = Header::Seen,
            _ => {}
        }
        table.rows.first()?;
        table.index = table.find_index(options);
        // Naming the layout says that all the numbers are cells.
        let may_guess = options.header.is_none() && options.format.is_none() && !table.has_index();
        if may_guess
            && table.counting_first_row() == Some(0)
            && rows[0].fields > 2
            && rows[0].separator.is_some()
        {
            table.take_header(lines, Header::Guessed);
        }
        Some(table)
    }

    fn take_header(&mut self, lines: &'l [Line], header: Header) {
        ((self.above, self.rows), self.header) = (lines.split_at(self.above.len() + 1), header);
    }

    fn find_index(&self, options: &Options<'_>) -> Index {
        let (rows, header) = (table_rows(self.rows), self.above.last());
        let is_labelled = header.is_some_and(|header| {
            header.heads_labelled(self.rows)
                || self.header == Header::Declared && header.leaves_corner_above(&self.rows[0])
        });
        let has_numeric_labels =
            rows.iter().any(|row| row.starts_with(Kind::Number) && row.quoted == 0);
        match options.index {
            Some(true) => Index::Certain,
            Some(false) => Index::Absent,
            None if is_labelled && has_numeric_labels && count_start(rows).is_none() => {
                Index::Unnamed
            }
            None if is_labelled || self.rows[0].has_r_label() => Index::Certain,
            None if has_own_labels(self.rows) => {
                if rows[0].separator.is_none() || rows[0].is_named_row() {
                    Index::Certain
                } else {
                    Index::Guessed
                }
            }
            None if options.format.is_none()
                && self.above.iter().any(|line| heads_count(line, rows)) =>
            {
                Index::Guessed
            }
            None => Index::Absent,
        }
    }

    fn has_index(&self) -> bool {
        self.index != Index::Absent
    }

    pub(super) fn has_header(&self) -> bool {
        self.header != Header::Absent
    }

    /// The lines above the rows that nothing else accounts for.
    pub(super) fn headings(&self) -> &'l [Line] {
        &self.above[..self.above.len()
            - usize::from(matches!(self.header, Header::Declared | Header::Guessed))]
    }

    /// The first rows, as far as they have one shape.
    pub(super) fn sample(&self) -> &'l [Line] {
        table_rows(self.rows)
    }

    /// The number from which the first row counts, if it does, has rows below and no names above.
    fn counting_first_row(&self) -> Option<i32> {
        let [first, second, ..] = self.rows else { return None };
        let start = first.values.get(usize::from(self.has_index())).copied();
        let counts = first.is_numeric() && first.counting.holds() && first.fields == second.fields;
        start.filter(|_| counts && !self.has_header() && first.numbers == first.fields)
    }

    pub(super) fn dialect(&self, base: Grammar, options: &Options<'_>) -> Dialect {
        // Tabs separate cells only if spaces do not, and only then does a doubled one hide a cell.
        let suits_tabs = |line: &Line| !line.has_inner_space || line.words > 0;
        let separator =
            self.rows[0].separator.filter(|&c| c != b'\t' || self.rows.iter().all(suits_tabs));
        let separator = base.separator.or(separator);
        // Among cells with a minus sign, parentheses must mean something else.
        let has_minus = |row: &Line| row.words == 0 && chars::has_negative_number(&row.text);
        let grammar = Grammar {
            separator,
            groups_by_spaces: separator.is_some_and(Grammar::groups_between),
            accounting: base.notation == Notation::Table && !self.rows.iter().any(has_minus),
            ..base
        };
        let header_starts_panel =
            self.above.last().is_some_and(|line| line.starts_with(Kind::RLabel));
        let has_panels =
            options.index != Some(false) && (header_starts_panel || self.rows[0].has_r_label());
        // Between spaces, sizes are `choice`'s to find.
        let may_count_rows = match (self.rows[0].fields, &self.rows[0].values[..]) {
            _ if options.format.is_some() || options.header.is_some() || self.has_header() => None,
            (1, &[rows @ 3..=i32::MAX]) => Some(rows as u64),
            (2, &[rows @ 2..=i32::MAX, 2]) if matches!(separator, Some(b',' | b';')) => {
                Some(rows as u64)
            }
            _ => None,
        };
        Dialect { grammar, labelled: self.has_index(), has_panels, may_count_rows }
    }

    /// What speaks against this header and index, if the rows are read as a grid.
    pub(super) fn doubts(&self, window: &mut Window<'_>, options: &Options<'_>) -> Vec<Doubt> {
        let mut line_of = |line: &Line| window.place(line.excerpt_start()).line;
        let mut doubts = Vec::new();
        if let (Header::Guessed, Some(header)) = (self.header, self.above.last()) {
            doubts.push(Doubt::SkippedCountingRow { line: line_of(header) });
        }
        if matches!(self.index, Index::Guessed | Index::Unnamed) {
            doubts.push(Doubt::SkippedIndex { counts: self.index == Index::Guessed });
        }
        if let Some(offset) = self.rows[0].empty_row_above.filter(|_| self.has_header()) {
            let wall = Some(String::new());
            doubts.push(Doubt::SkippedLine {
                place: window.place(offset),
                role: Skipped::Heading,
                has_numbers: false,
                wall,
            });
        }
        let mut line_of = |line: &Line| window.place(line.excerpt_start()).line;
        if options.format.is_some() {
            return doubts;
        }
        // Fewer than three numbers count by chance too often, unless more speaks for it.
        let (first, rows) = (&self.rows[0], self.sample());
        let is_telling = |start: i64, len: usize| match len {
            ..2 => false,
            2 => start == 0 && first.separator.is_some(),
            _ => matches!(start, 0 | 1),
        };
        let row_start = self.counting_first_row().filter(|_| options.header.is_none());
        if row_start.is_some_and(|start| is_telling(start.into(), first.fields)) {
            doubts.push(Doubt::CountingRow { line: line_of(first) });
        }
        let names = self.above.last().filter(|line| line.numbers == 0 && !line.is_comment);
        let is_under_names = |start: i64| {
            names.is_some_and(|names| match start {
                0 => names.is_indented() && names.fields != first.fields || rows.len() > 1,
                _ => {
                    start == 1
                        && rows.len() > 1
                        && (self.has_header() || names.fields + 1 == first.fields)
                }
            })
        };
        let column_start = count_start(rows)
            .filter(|_| options.index.is_none() && !self.has_index() && first.fields > 1);
        if column_start.is_some_and(|start| is_telling(start, rows.len()) || is_under_names(start))
        {
            doubts.push(Doubt::CountingColumn);
        } else if options.index != Some(false) && names.is_some_and(|names| self.has_too_few(names))
        {
            doubts.push(Doubt::UnnamedColumn { has_index: self.has_index() });
        }
        doubts
    }

    /// Whether a line that is set off as a header, and no title, names one column too few.
    fn has_too_few(&self, names: &Line) -> bool {
        let first = &self.rows[0];
        let is_set_off = names.is_indented()
            || names.separator.is_some() && names.fields > 1
            || names.fields > 1 && names.names.numbered == names.fields;
        is_set_off
            && names.separator == first.separator
            && names.fields + 1 + usize::from(self.has_index()) == first.fields
    }

    /// The line above the rows, if there is one.
    pub(super) fn last_above(&self) -> Option<&'l Line> {
        self.above.last()
    }

    /// The setting that would mend a first row which is not sound.
    pub(super) fn hint(&self, options: &Options<'_>) -> Option<Hint> {
        let first = &self.rows[0];
        let second = self.rows.get(1);
        // One name above another is a label, where one alone could be a wall.
        let is_label = as_wall(first.first_word()).is_none()
            || second
                .is_some_and(|row| row.is_named_row() && row.first_word() != first.first_word());
        let has_corner =
            second.is_some_and(|row| first.leaves_corner_above(row) && row.is_named_row());
        match options {
            _ if self.has_index() => None,
            Options { index: None, .. } if first.is_named_row() && is_label || has_corner => {
                Some(Hint::Index(true))
            }
            Options { header: None, .. }
                if !first.is_sound() && !self.has_header() && second.is_some() =>
            {
                Some(Hint::Header(true))
            }
            _ => None,
        }
    }
}

/// Whether `line` heads `rows` whose first column counts them, as a named or sliced index does.
fn heads_count(line: &Line, rows: &[Line]) -> bool {
    let ([first, _, ..], Some(start)) = (rows, count_start(rows)) else { return false };
    let names_index = line.fields == first.fields && start == 0 && line.separator.is_some();
    // With nothing to set it off from a title, only names such as `V1 V2` make a header.
    let is_numbered = line.names.numbered == line.fields && line.names.counting.holds();
    let is_set_off = line.is_indented() || start == 1 && (is_numbered || line.separator.is_some());
    let is_names =
        line.numeric_fields == 0 && line.separator == first.separator && !line.is_comment;
    first.fields > 1
        && is_names
        && rows.iter().all(Line::is_numeric)
        && (names_index || line.fields + 1 == first.fields && is_set_off)
}
