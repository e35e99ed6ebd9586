//! Which columns label the rows, by what a header has above them.
//!
//! A column is an index where the header leaves it unnamed, or names it as programs name an index.
//! How sure that is depends on how the names stand, and on whether the column looks like labels.

use super::counting::{self, could_label};
use super::line::{Line, Sort, alike};
use crate::read::extract::Role;
use crate::read::extract::markings::is_r_label;
use crate::read::text::RowLabels;
use crate::read::{Options, words};

/// Enough for the numbers of ten thousand columns.
const MAX_PADDING: u32 = 3;

#[derive(Clone, Copy)]
pub struct Index {
    /// The fields that it takes of the first row.
    pub columns: usize,
    pub labels: RowLabels,
    pub is_certain: bool,
    /// The lines of its header: two where the index has its own name on the second.
    pub header_lines: usize,
}

/// How a header's names stand above the columns.
#[derive(Clone, Copy, PartialEq)]
enum Stance {
    /// One above each.
    Full,
    /// With empty fields above the first.
    Corner,
    /// Each ends where its column does, as in a print-out, and none stands above the first.
    Aligned,
    /// They are one too few, as R writes them.
    Short,
}

/// A name for each field of the first row, of which the first `unnamed` are empty.
struct Names {
    stance: Stance,
    names: Vec<String>,
    unnamed: usize,
}

impl Index {
    pub fn of(columns: usize, is_certain: bool) -> Self {
        Self { columns, labels: RowLabels::Fields(columns), is_certain, header_lines: 1 }
    }

    /// That of rows whose labels need no header: R's `[1,]`, or quotes around them alone.
    pub fn without_header(lines: &[Line]) -> Option<Self> {
        let (first, rows) = (&lines[0], alike(lines));
        let are_named = rows.iter().all(Line::is_named_row);
        let are_quoted = rows.len() > 1 && rows.iter().all(Line::has_quoted_label);
        let has_r_label = is_r_label(first.field(0).text) && !first.field(0).text.starts_with("[,");
        let are_labels = are_quoted && (are_named || counting::down(rows, 0) == Some(1));
        let is_certain = has_r_label || are_named || first.is_spaced();
        (first.fields > 1 && (has_r_label || are_labels)).then(|| Self::of(1, is_certain))
    }

    /// That of the rows below the first of `lines`, if that line heads rows with an index.
    pub fn under(lines: &[Line], options: &Options<'_>) -> Option<Self> {
        let (header, below) = lines.split_first().filter(|(header, _)| !header.is_remark())?;
        // pandas writes the name of an index on a line of its own.
        let name = below.first().filter(|name| name.numbers == 0 && name.row.indent() == 0);
        let below = &below[usize::from(name.is_some())..];
        let first = below.first().filter(|row| row.fields > 1 && row.numbers > 0)?;
        // The name of the columns may then stand in the corner.
        let has_corner_name = name.is_some() && header.sort(0) == Sort::Name;
        let mut stances = (0..=usize::from(has_corner_name))
            .filter_map(|from| Names::aligned(header, below, from))
            .chain(Names::counted(header, first));
        stances.find_map(|names| {
            let names_index = |name: &Line| match names.stance {
                Stance::Aligned => name.last_column() < first.field(names.unnamed).end_column,
                Stance::Corner => {
                    name.width() < first.width() && name.row.len() == header.row.len()
                }
                _ => false,
            };
            if name.is_some_and(|name| !names_index(name)) {
                return None;
            }
            let mut index = names.index(header, alike(below), name.is_some(), options)?;
            index.header_lines += usize::from(name.is_some());
            // Labels in a print-out may hold spaces, and a level that repeats is left out.
            let is_uneven = |row: &Line| {
                row.width() != first.width() && row.last_column() == first.last_column()
            };
            if names.stance == Stance::Aligned && (index.columns > 1 || below.iter().any(is_uneven))
            {
                index.labels = RowLabels::LeftOf(first.field(index.columns).end_column);
            }
            Some(index)
        })
    }
}

impl Names {
    /// By the columns at which they end, from the header's field `from` on.
    fn aligned(header: &Line, rows: &[Line], from: usize) -> Option<Self> {
        let first = &rows[0];
        let name =
            header.row.fields().nth(from).filter(|_| header.is_spaced() && first.is_spaced())?;
        // A paste often loses the indent of its first line.
        let is_stripped = header.row.indent() == 0
            && header.fields > 1
            && header.fields != first.fields
            && from == 0
            && matches!(header.sort(0), Sort::Name | Sort::Cell(0))
            && counting::down(alike(rows), 0) == Some(0);
        let lost = first.last_column().saturating_sub(header.last_column());
        let shift = if is_stripped { lost } else { 0 };
        let left = name.start_column() + shift;
        let names_above = |row: &Line| {
            let mut names = header.row.fields().skip(from);
            let name_ending_at = |end: u32| {
                let mut name = String::new();
                loop {
                    let word = names.next().filter(|word| word.end_column + shift <= end)?;
                    name += word.text;
                    // pandas pads the numbers of columns on their right, to one length.
                    let is_number = name.chars().all(words::is_digit);
                    if word.end_column + shift + if is_number { MAX_PADDING } else { 0 } >= end {
                        return Some(name);
                    }
                    name.push(' ');
                }
            };
            let ends = row.row.fields().map(|field| field.end_column).filter(|&end| end > left);
            let above: Vec<_> = ends.map(name_ending_at).collect::<Option<_>>()?;
            (names.next().is_none() && above.len() < row.row.len()).then_some(above)
        };
        let above = names_above(first).filter(|_| first.margin == 0)?;
        let is_row = |row: &&Line| row.numbers > 1 && row.row.indent() < first.field(0).end_column;
        if rows.get(1).filter(is_row).is_some_and(|row| names_above(row).as_ref() != Some(&above)) {
            return None;
        }
        let unnamed =
            first.fields.checked_sub(above.len()).filter(|&count| count == 1 || shift == 0)?;
        // Two numbers are never one name.
        if header.is_numeric() && header.fields != above.len() {
            return None;
        }
        let names = [vec![String::new(); unnamed], above].concat();
        Some(Self { stance: Stance::Aligned, names, unnamed })
    }

    /// By their number.
    fn counted(header: &Line, first: &Line) -> Option<Self> {
        let fields = header.row.fields().take(header.width()).skip(first.margin);
        let is_short = header.margin == first.margin && header.fields + 1 == first.fields;
        let corner = is_short.then(String::new);
        let names: Vec<_> =
            corner.into_iter().chain(fields.map(|name| name.text.to_owned())).collect();
        let unnamed = names.iter().take_while(|name| name.is_empty()).count();
        let stance = match unnamed {
            0 => Stance::Full,
            _ if is_short => Stance::Short,
            _ => Stance::Corner,
        };
        let fits = header.row.separator == first.row.separator || is_short && header.fields == 1;
        let spans = header.margin >= first.margin && names.len() == first.fields;
        (fits && spans && unnamed < names.len()).then_some(Self { stance, names, unnamed })
    }

    /// The columns before the first that has a name of its own. An index that was saved, and loaded
    /// again as cells, has been given one.
    fn labels(&self, rows: &[Line], sorts: &[Sort]) -> usize {
        let is_made_up = |name: &String| name.is_empty() || name.starts_with("Unnamed: ");
        let has_real_name = !self.names.iter().all(is_made_up);
        let is_label = |&(column, name): &(usize, &String)| match &name[..] {
            _ if column < self.unnamed || name.starts_with("Unnamed: 0") => true,
            "index" | "level_0" | "level_1" => counting::down(rows, column) == Some(0),
            _ => column > self.unnamed && has_real_name && is_made_up(name),
        };
        let labels =
            self.names[..self.names.len() - 1].iter().enumerate().take_while(is_label).count();
        // `id,0,1,2` is a named index beside the columns that pandas numbers.
        let words = sorts.iter().take_while(|&&sort| sort == Sort::Name).count();
        let is_numbered = words + 1 < sorts.len() && counting::across(&sorts[words..]) == Some(0);
        if labels == 0 && is_numbered && could_label(rows, words) { words } else { labels }
    }

    /// The index that they leave, if `header` is one. It `is_named` on a line of its own.
    fn index(
        &self,
        header: &Line,
        rows: &[Line],
        is_named: bool,
        options: &Options<'_>,
    ) -> Option<Index> {
        let sorts: Vec<_> = self.names.iter().map(|name| Sort::of(name, options)).collect();
        let (first, columns) = (rows.first()?, self.labels(rows, &sorts));
        let counts = counting::down(rows, columns.saturating_sub(1)).filter(|&start| start >= 0);
        let (names, has_rows) = (&sorts[columns..], rows.len() > 1);
        let are_words = names.iter().all(|sort| matches!(sort, Sort::Name | Sort::Empty));
        if columns == 0 {
            let is_separated = !header.is_spaced() && header.row.role == Role::Fields;
            return (are_words && is_separated && has_rows && counts == Some(0))
                .then(|| Index::of(1, false));
        }
        let are_quoted = header.row.fields().all(|name| name.is_quoted) && first.has_quoted_label();
        let is_set_off = header.row.indent() > 0 || header.margin > first.margin;
        if are_quoted || is_named && is_set_off || header.row.role == Role::Names {
            return Some(Index::of(columns, true));
        }
        let has_several = names.len() > 1;
        let numbering = match are_words {
            true => counting::in_names(self.names[columns..].iter().map(String::as_str)),
            false => counting::across(names),
        };
        let has_words = rows.iter().all(|row| (0..columns).any(|at| !row.sort(at).is_number()));
        // Empty fields that are walls make a row of any header but pandas' own.
        let may_be_walls = options.walls_are_empty_cells() && !header.is_spaced() && !are_words;
        if 2 * first.numbers < names.len()
            || may_be_walls && (numbering, counts) != (Some(0), Some(0))
        {
            return None;
        }

        let is_certain = if self.stance == Stance::Short {
            // It could be a title, or the sizes of a board.
            let is_numbered =
                has_several && numbering.is_some() && (are_words || numbering == counts);
            match counts {
                _ if has_words && are_words && (is_set_off || has_rows) => true,
                Some(0) if is_numbered || is_set_off && (are_words || numbering == counts) => true,
                Some(1) if is_numbered && (has_rows || is_set_off) => true,
                Some(start)
                    if are_words
                        && has_rows
                        && (is_set_off || !header.is_spaced() && start <= 1) =>
                {
                    false
                }
                _ => return None,
            }
        } else {
            // The labels and the names each count for up to 2. With 2 in all there is a doubt.
            let is_told_apart = could_label(rows, columns)
                && (has_several || columns == 1 || !could_label(rows, 1));
            let for_labels = match counts {
                _ if has_words => 2,
                Some(start) if has_rows || start == 0 => 2,
                _ => u8::from(is_told_apart),
            };
            let for_names = match numbering {
                _ if are_words && (has_several || columns == 1 && !header.is_spaced()) => 2,
                Some(0) if has_several => 2,
                _ => u8::from(
                    are_words
                        || numbering == Some(0)
                        || numbering.is_some() && has_several && has_rows,
                ),
            };
            // A judge's first line may happen to be indented.
            let are_sizes = match *names {
                [Sort::Cell(1..)] => first.fields == 2,
                [Sort::Cell(1..), Sort::Cell(cols)] => first.fields == cols as usize,
                _ => false,
            };
            let may_be_sizes = header.is_spaced() && !has_words && options.header != Some(true);
            if for_labels + for_names < 2 || are_sizes && may_be_sizes {
                return None;
            }
            for_labels + for_names > 2 && (has_words || !is_named)
        };
        Some(Index::of(columns, is_certain))
    }
}
