//! A table's header, index and dialect, and the doubts about them.

use super::counting::{self, could_label};
use super::doubt::{self, Doubt, Skipped};
use super::headings;
use super::index::Index;
use super::line::{Line, Sort, alike};
use crate::read::extract::Role;
use crate::read::words::{self, is_among};
use crate::read::{Dialect, Format, Hint, Options, Separator, number};

/// What people call a column that numbers the rows.
const INDEX_NAMES: &str = "id idx index key no nr row # ...1";

/// The lines of a head, sorted.
pub struct Outline<'h> {
    /// All above the rows, of which the last `header_lines` are the header.
    pub above: &'h [Line],
    pub header_lines: usize,
    header: Header,
    /// Never empty. The last of them may be text below the table.
    pub rows: &'h [Line],
    pub index: Option<Index>,
    pub dialect: Dialect,
    /// The cells of each row, if that shows.
    pub cols: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Header {
    Absent,
    /// It spans the columns, but any numbers in it could be cells.
    Seen,
    /// The caller, its syntax or the index below it leaves no doubt.
    Certain,
    /// It is `0,1,2` and so on, which pandas writes.
    Guessed,
}

impl Header {
    /// That of `rows`, and whether it is the first of them and not the last line `above`.
    fn of(
        above: &[Line],
        rows: &[Line],
        found: Option<Index>,
        options: &Options<'_>,
    ) -> (Self, bool) {
        let (first, labels) = (&rows[0], usize::from(options.index == Some(true)));
        let spans = |line: &Line| {
            line.is_shaped_like(first) || labels > 0 && line.fields + 1 == first.fields
        };
        let is_seen =
            found.is_some() || above.last().is_some_and(|line| !line.is_remark() && spans(line));
        let has_enough_names = |line: &Line| {
            let words = line.row.text().split(words::SEPARATORS);
            words.filter(|word| words::has_letter(word)).count() + labels >= first.fields
        };
        let is_certain = found.is_some_and(|index| index.is_certain)
            || above.last().is_some_and(|line| line.row.role == Role::Names);
        let numbering = counting_row(rows, 0).or(counting_row(rows, labels));
        let is_top = above.is_empty() && first.empty_row_above.is_none();
        let must_be_first = is_top || !first.is_sound() || matches!(numbering, Some(0 | 1));
        let is_from_pandas = numbering == Some(0) && first.fields > 2 && !first.is_spaced();
        // Naming the layout says that all the numbers are cells.
        let may_guess =
            options.format.is_none() && labels == 0 && Index::without_header(rows).is_none();
        match options.header {
            Some(true) if is_seen || must_be_first => (Self::Certain, !is_seen),
            // Either a line above is the header, or a note says that the first numbers were.
            Some(true) => (Self::Seen, !above.iter().any(has_enough_names)),
            _ if is_seen => (if is_certain { Self::Certain } else { Self::Seen }, false),
            None if is_from_pandas && may_guess => (Self::Guessed, true),
            _ => (Self::Absent, false),
        }
    }
}

impl<'h> Outline<'h> {
    /// There is none if no row is left below the header.
    pub fn of(
        lines: &'h [Line],
        (first_row, found): (usize, Option<Index>),
        options: &Options<'_>,
    ) -> Option<Self> {
        let (above, rows) = Some(lines.split_at(first_row)).filter(|(_, rows)| !rows.is_empty())?;
        let (header, is_first_row) = Header::of(above, rows, found, options);
        let (above, rows) = lines.split_at(first_row + usize::from(is_first_row));
        let first = rows.first()?;
        let has_corner =
            |header: &Line| header.width() == first.width() && header.margin == first.margin + 1;
        let is_unnamed = above.last().is_some_and(|header| header.margin > first.margin);
        let found =
            found.filter(|index| index.is_certain || is_unnamed || options.format.is_none());
        let declared =
            above.last().filter(|&line| options.header == Some(true) && has_corner(line));
        let index = match options.index {
            Some(true) => Some(Index { is_certain: true, ..found.unwrap_or(Index::of(1, true)) }),
            Some(false) => None,
            None => found.or(declared.map(|_| Index::of(1, true))).or(Index::without_header(rows)),
        };
        let has_header = header != Header::Absent;
        let header_lines =
            found.map_or(has_header.into(), |index| index.header_lines).min(above.len());
        let (dialect, cols) = dialect(rows, index, has_header, options);
        Some(Self { above, header_lines, header, rows, index, dialect, cols })
    }

    pub fn has_header(&self) -> bool {
        self.header != Header::Absent
    }

    /// A doubt for each line above the rows that nothing accounts for.
    pub fn skipped_headings(&self) -> impl Iterator<Item = Doubt> {
        let is_accounted_for = matches!(self.header, Header::Certain | Header::Guessed);
        let headings =
            &self.above[..self.above.len() - if is_accounted_for { self.header_lines } else { 0 }];
        // Above a header that is certain, no line could be a row.
        let row = Some(&self.rows[0]).filter(|_| !is_accounted_for);
        headings.iter().filter_map(move |line| headings::skipped(line, row))
    }

    /// What the first row would say, if it were the number of rows below it.
    pub fn may_count_rows(&self, options: &Options<'_>) -> Option<u64> {
        let first = &self.rows[0];
        match first.sorts[first.margin..first.width()] {
            _ if options.format.is_some() || options.header.is_some() || self.has_header() => None,
            [Sort::Cell(rows @ 3..)] => Some(rows as u64),
            // Between spaces or tabs, sizes are a layout of their own.
            [Sort::Cell(rows @ 2..), Sort::Cell(2)]
                if !first.is_spaced() && first.row.separator != Separator::Tab =>
            {
                Some(rows as u64)
            }
            _ => None,
        }
    }

    /// What speaks against this header and index, if the rows are read as a grid. A setting
    /// silences the doubts about its own question only.
    pub fn doubts(&self, options: &Options<'_>) -> Vec<Doubt> {
        let (first, mut doubts) = (&self.rows[0], Vec::new());
        // Naming the layout turns the first two guesses off as well.
        if let (Header::Guessed, Some(header)) = (self.header, self.above.last()) {
            doubts.push(doubt::SKIPPED_COUNTING_ROW.at(header.row.at).or_as(Format::Grid));
        }
        if let Some(index) = self.index.filter(|index| !index.is_certain) {
            doubts.push(match counting::down(alike(self.rows), index.columns - 1) {
                Some(_) => doubt::SKIPPED_COUNTING_COLUMN.or_as(Format::Grid),
                None => doubt::SKIPPED_UNNAMED_COLUMN,
            });
        }
        if let Some(at) = first.empty_row_above.filter(|_| self.has_header()) {
            doubts.push(Skipped::Heading.line(at, false, Some(Hint::Wall(String::new()))));
        }
        if options.format.is_some() {
            return doubts;
        }
        let labels = self.index.map_or(0, |index| index.columns);
        let is_header = |skipped| {
            counting_row(self.rows, skipped)
                .is_some_and(|start| is_telling(start, first.fields - skipped, first))
        };
        if options.header.is_none() && !self.has_header() && (is_header(0) || is_header(labels)) {
            doubts.push(doubt::COUNTING_ROW.at(first.row.at));
        }
        doubts.extend(self.doubt_about_first_column(labels, options));
        doubts
    }

    fn doubt_about_first_column(&self, labels: usize, options: &Options<'_>) -> Option<Doubt> {
        let (first, rows) = (&self.rows[0], alike(self.rows));
        let names = self.above.last().filter(|line| {
            (line.numbers == 0 || line.row.role == Role::Names) && !line.is_remark()
        });
        let is_open = options.index.is_none() && labels == 0 && first.fields > 1;
        let is_under = |names: &Line, start: i64| match start {
            0 => names.row.indent() > 0 && names.fields != first.fields || rows.len() > 1,
            1 if rows.len() == 2 => {
                names.row.role != Role::Names
                    && (self.has_header() || names.fields + 1 == first.fields)
            }
            _ => start > 0 && rows.len() > 2 && self.has_header(),
        };
        let is_under_names = |start| {
            names.is_some_and(|names| names.sort(0) == Sort::Name && is_under(names, start))
        };
        if is_open
            && counting::down(rows, 0)
                .is_some_and(|start| is_telling(start, rows.len(), first) || is_under_names(start))
        {
            return Some(doubt::COUNTING_COLUMN);
        }
        let names = names?;
        let is_named = names.fields == first.fields && options.index != Some(false);
        // One level of such an index repeats, and both together tell the rows apart.
        if is_named
            && labels < 2
            && rows.len() > 2
            && first.fields > 2
            && names.sort(1) == Sort::Name
            && rows[0].field(0).text == rows[1].field(0).text
            && could_label(rows, 2)
            && !could_label(rows, 1)
        {
            return Some(doubt::TWO_LEVELS);
        }
        // R calls an index `X` when it loads one as cells.
        let is_loaded = |name: &str| name == "X" && counting::down(rows, labels) == Some(1);
        if labels == 1 && first.fields > 2 && names.margin == 1 && is_loaded(names.field(0).text) {
            return Some(doubt::TWO_LEVELS);
        }
        if is_open && is_named && !rows.is_empty() {
            let stands_out = names.fields > 2
                && counting::in_names(names.texts().skip(1)).is_some()
                && !words::has_digit(names.field(0).text);
            if (stands_out || is_among(INDEX_NAMES, names.field(0).text)) && could_label(rows, 1) {
                return Some(doubt::NAMED_AS_INDEX.with(words::shortened(names.field(0).text, 30)));
            }
        }
        // A line that is set off as a header, and no title, names one column too few.
        let is_set_off = names.row.indent() > 0
            || names.fields > 1 && (!names.is_spaced() || names.texts().all(words::has_digit));
        let has_too_few = names.row.separator == first.row.separator
            && names.fields + 1 + labels == first.fields
            && self.header_lines < 2;
        let doubt = doubt::TOO_FEW_NAMES.hinting((labels == 0).then_some(Hint::Index(true)));
        (options.index != Some(false) && is_set_off && has_too_few).then_some(doubt)
    }

    /// The setting that would mend a first row which is not sound.
    pub fn hint(&self, options: &Options<'_>) -> Option<Hint> {
        let (first, second) = (&self.rows[0], self.rows.get(1));
        // One name above another is a label, where one alone could be a wall.
        let is_label = number::as_wall(first.field(0).text).is_none()
            || second
                .is_some_and(|row| row.is_named_row() && row.field(0).text != first.field(0).text);
        match options {
            _ if self.index.is_some() => None,
            Options { index: None, .. } if first.is_named_row() && is_label => {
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

/// How the rows are written, and how many cells each has, if that shows.
fn dialect(
    rows: &[Line],
    index: Option<Index>,
    has_header: bool,
    options: &Options<'_>,
) -> (Dialect, Option<usize>) {
    let (first, separator) = (&rows[0], rows[0].row.separator);
    let (labels, label_fields) =
        index.map(|index| (index.labels, index.columns)).unwrap_or_default();
    // Tabs separate cells only if spaces do not, and only then does a doubled one hide a cell.
    let has_spaces =
        rows.iter().any(|line| line.is_spaced() && line.is_numeric() && line.fields > 1);
    if first.is_spaced() || separator == Separator::Tab && has_spaces {
        let heading_indent = index.filter(|_| first.is_spaced()).map(|_| first.field(0).end_column);
        return (Dialect { labels, heading_indent, ..Dialect::default() }, None);
    }
    // An empty cell at the edge of the first row is a fault if a later row has a cell there.
    let alike =
        rows.iter().take_while(|line| line.numbers > 0 && line.row.len() == first.row.len());
    let width = alike.clone().map(Line::width).fold(first.width(), usize::max);
    let is_alone = rows.get(1).is_none_or(|line| line.numbers == 0) && !has_header;
    let margin = match is_alone && !matches!(separator, Separator::Tab | Separator::Bar) {
        true => 0,
        false => alike.map(|line| line.margin).fold(first.margin, usize::min),
    };
    let cols = width.saturating_sub(margin + label_fields);
    let is_known = !first.row.goes_on && !options.walls_are_empty_cells() && cols > 0;
    (Dialect { margin, labels, ..Dialect::of(separator) }, is_known.then_some(cols))
}

/// The number from which the first of `rows` counts after `skipped` fields, if a row is below it.
fn counting_row(rows: &[Line], skipped: usize) -> Option<i64> {
    let [first, second, ..] = rows else { return None };
    counting::across(first.sorts.get(first.margin + skipped..first.width())?)
        .filter(|_| first.fields == second.fields)
}

/// Fewer than three numbers count by chance too often, unless more speaks for it.
fn is_telling(start: i64, len: usize, row: &Line) -> bool {
    match len {
        ..2 => false,
        2 => start == 0 && !row.is_spaced(),
        _ => matches!(start, 0 | 1),
    }
}
