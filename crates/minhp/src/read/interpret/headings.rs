//! Where the rows start: whether each line at the top is a heading, or a row, sound or gone wrong.

use super::counting;
use super::doubt::{Doubt, Skipped};
use super::index::Index;
use super::line::{Line, Sort, is_date};
use crate::read::extract::Role;
use crate::read::words::{self, is_among};
use crate::read::{Hint, Options, number};

/// What stands above a raster in Esri's text format, each with one number.
const RASTER_KEYS: &str =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize nodata_value";
/// How programs name the columns that they number. `R20` may be an amount of money.
const USUAL_STEMS: &str = "v x q c col column";

/// The first line that is a row, sound or not, and the index that its header shows.
pub fn first_row(lines: &[Line], options: &Options<'_>) -> Option<(usize, Option<Index>)> {
    (0..lines.len()).find_map(|at| {
        let line = &lines[at];
        let starts_with_wall =
            line.sort(0) == Sort::Wall && !line.field(0).text.is_empty() && !has_assign(line);
        match Index::under(&lines[at..], options) {
            _ if line.row.role == Role::Names => Some((at + 1, Index::under(lines, options))),
            _ if starts_with_wall => Some((at, None)),
            Some(_) if options.header == Some(false) => Some((at, None)),
            Some(index) => Some((at + index.header_lines, Some(index))),
            None => (!line.is_remark() && is_row(&lines[at..], options)).then_some((at, None)),
        }
    })
}

fn is_row(lines: &[Line], options: &Options<'_>) -> bool {
    let (line, later) = (&lines[0], &lines[1..]);
    let mut sound = later.iter().filter(|line| line.is_numeric());
    let (first, second) = (sound.next(), sound.next());
    // Above lines of unequal length, it cannot be one of a grid's rows.
    let row = first.filter(|first| second.is_none_or(|second| second.width() == first.width()));
    let (has_index, next) = (options.index == Some(true), later.first());
    if has_index
        && next.is_some_and(|next| {
            line.fields + 1 == next.fields && (line.margin > next.margin || line.is_numeric())
        })
    {
        return options.header == Some(false);
    }
    line.is_numeric()
        || Index::without_header(lines).is_some()
        || has_index && line.is_named_row() && next.is_none_or(|next| line.is_shaped_like(next))
        || options.header == Some(false) && row.is_some_and(|row| line.is_shaped_like(row))
        || is_damaged_row(line, row)
}

fn has_assign(line: &Line) -> bool {
    line.row
        .fields()
        .any(|field| field.text.contains(['=', ':']) && !field.is_quoted && !is_date(field.text))
}

/// Whether a line with words is a damaged row and no heading. `row` is the sound one below it.
fn is_damaged_row(line: &Line, row: Option<&Line>) -> bool {
    let (first, text) = (line.field(0).text, line.row.text());
    if line.fields == 2 && is_among(RASTER_KEYS, first)
        || line.names > 0 && text.contains(['[', '{'])
    {
        return false;
    }
    let is_row_shaped = row.is_some_and(|row| line.is_shaped_like(row));
    let words = || text.split_ascii_whitespace().filter(|word| words::has_letter(word));
    // Three letters are hardly a slip of the finger.
    let has_long_word = words()
        .any(|word| word.bytes().filter(|c| c.is_ascii_alphabetic() || !c.is_ascii()).count() > 2);
    if has_assign(line) && words::has_letter(first) {
        // `n = 3` is a remark, but `grid = 1 2 3` starts a grid.
        let numbers = words::numbers(text).count();
        return words().count() == 1 && numbers > 1 && row.is_some_and(|row| row.fields == numbers);
    }
    if line
        .row
        .fields()
        .zip(&line.sorts)
        .all(|(field, sort)| !sort.is_number() || field.text.is_empty())
    {
        // Only its first characters tell `1O` from the name of a column.
        let starts_as_number = match first.as_bytes() {
            [b'-' | b'+', b'0'..=b'9', ..] => true,
            [b'0'..=b'9', ..] | [b'-' | b'+', _, ..] => !line.field(0).is_quoted,
            _ => false,
        };
        let is_phrase = line.is_spaced() && line.fields > 1 && has_long_word;
        return starts_as_number && first.is_ascii() && !is_date(first) && !is_phrase
            || is_row_shaped && line.names == 0;
    }
    let starts_with_word = !line.sort(0).is_number();
    let is_title = line.is_spaced()
        && (matches!(first.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..])
            || starts_with_word && !first.is_ascii() && first.len() > 3
            || text.ends_with(':'));
    let is_mostly_numbers = 2 * line.numbers > line.fields;
    match is_row_shaped {
        _ if line.names == 0 => true,
        true => is_mostly_numbers || !is_title,
        false => is_mostly_numbers && !is_title || !starts_with_word && !has_long_word,
    }
}

/// A doubt for a line above the rows, if it holds numbers or could be one more such `row`.
pub fn skipped(line: &Line, row: Option<&Line>) -> Option<Doubt> {
    let (first, last) = (line.field(0).text, line.field(line.fields - 1).text);
    let is_row_shaped = row.is_some_and(|row| line.is_shaped_like(row)) && !line.is_remark();
    // As in `x,x,x`, or in `R20,R5` whose numbers do not count.
    let are_alike = line.texts().all(|name| name == first);
    let are_amounts = line.texts().all(words::has_digit)
        && !line.texts().all(is_date)
        && counting::in_names(line.texts()).is_none()
        && !is_among(USUAL_STEMS, &last.replace(|c: char| !c.is_ascii_alphabetic(), ""));
    let could_be_row =
        is_row_shaped && line.names == line.fields && line.fields > 1 && (are_alike || are_amounts);
    let has_numbers =
        line.row.role != Role::Caption && line.has_numbers(is_row_shaped && line.fields > 1);
    let wall = match first.eq_ignore_ascii_case("nodata_value") {
        true => Some(Hint::Wall(words::shortened(last, 30))),
        false => number::as_wall(first).filter(|_| is_row_shaped && are_alike),
    };
    (has_numbers || could_be_row).then(|| Skipped::Heading.line(line.row.at, has_numbers, wall))
}
