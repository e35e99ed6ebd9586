//! Whether a line above the rows is a title, a header, or a row itself with something wrong in it.

use super::line::{Kind, Line, is_date};
use crate::read::text::{chars, number};

/// What stands above a raster in Esri's text format, each with one number.
const RASTER_KEYS: [&str; 8] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "nodata_value",
];

impl Line {
    /// Whether it has the fields of `row`, and the same between them.
    pub(super) fn is_shaped_like(&self, row: &Line) -> bool {
        self.width() == row.width() && (self.separator == row.separator || row.fields == 1)
            || self.fields == row.fields && self.separator.is_some() == row.separator.is_some()
    }

    /// Whether a line with words is a damaged row and no heading. `row` is the sound one below it.
    pub(super) fn is_damaged_row(&self, row: Option<&Line>) -> bool {
        if self.is_comment || self.has_short_list || self.raster_key().is_some() {
            return false;
        }
        let (first, has_names) = (self.first_word(), self.names.count > 0);
        let is_row_shaped = row.is_some_and(|row| self.is_shaped_like(row));
        if self.numeric_fields == 0 {
            // Only its first characters tell `1O` from the name of a column.
            let bare: Vec<u8> = chars::folded(first).map(|(_, c)| c).collect();
            let starts_as_number = matches!(
                bare[..],
                [b'0'..=b'9', ..] | [b'-' | b'+', _, ..] | [b'"', b'-', b'0'..=b'9', ..]
            );
            let is_phrase = self.separator.is_none() && self.words > 1 && self.names.has_long;
            return starts_as_number && bare.is_ascii() && !is_date(first) && !is_phrase
                || is_row_shaped && !has_names;
        }
        if self.has_assign && chars::has_letter(first) {
            // `n = 3` is a remark, but `grid = 1 2 3` starts a grid.
            return self.words <= 2
                && self.numbers > 1
                && row.is_some_and(|row| row.fields == self.numbers);
        }
        let is_title = self.separator.is_none()
            && (matches!(first, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..])
                || !first.is_ascii() && first.len() > 3
                || self.text.trim_ascii_end().ends_with(b":"));
        let is_mostly_numbers = 2 * self.numeric_fields > self.fields;
        match (has_names, is_row_shaped) {
            (false, _) => true,
            (true, true) => is_mostly_numbers || !is_title,
            (true, false) => {
                is_mostly_numbers && !is_title || first.is_empty() && !self.names.has_long
            }
        }
    }

    /// Whether a heading with no number could still be one more `row`: its names are all alike, as
    /// in `x,x,x`, or end in numbers that do not count, as in `R20,R5`.
    pub(super) fn could_be_row_like(&self, row: &Line) -> bool {
        let names = &self.names;
        let is_all_names =
            self.is_shaped_like(row) && names.count == self.fields && self.fields > 1;
        is_all_names
            && (!names.are_varied
                || names.numbered == names.count && !names.counting.holds() && !names.are_usual)
    }

    /// What marks the walls, if a heading above such a `row` says so or could be a row with one.
    pub(super) fn wall(&self, row: Option<&Line>) -> Option<String> {
        if self.raster_key() == Some("nodata_value") {
            let value = self.text.trim_ascii().rsplit(u8::is_ascii_whitespace).next()?;
            return String::from_utf8(value.to_vec())
                .ok()
                .filter(|value| !value.contains(char::is_control));
        }
        let is_row_shaped = row.is_some_and(|row| self.is_shaped_like(row));
        number::as_wall(self.first_word()).filter(|_| is_row_shaped && !self.names.are_varied)
    }

    fn raster_key(&self) -> Option<&'static str> {
        let is_key = |key: &&str| self.first_word().eq_ignore_ascii_case(key.as_bytes());
        RASTER_KEYS.into_iter().find(is_key).filter(|_| self.fields == 2)
    }

    /// Whether it leaves the place above the first column of `row` empty, or has none.
    pub(super) fn leaves_corner_above(&self, row: &Line) -> bool {
        let is_aligned = match row.separator {
            Some(c) => self.separator.unwrap_or(b'\t') == c && self.margin == row.margin + 1,
            None => self.separator.is_none() && self.is_indented(),
        };
        is_aligned && self.fields + 1 == row.fields
    }

    /// Whether it heads the columns of `rows`, all but a first one that holds their labels.
    pub(super) fn heads_labelled(&self, rows: &[Line]) -> bool {
        let Some(row) = rows.first().filter(|row| row.fields > 1 && !self.is_comment) else {
            return false;
        };
        let label = row.values.first().filter(|_| row.starts_with(Kind::Number));
        let names_index = matches!(self.first_word(), b"index" | b"Unnamed") && label == Some(&0);
        if names_index && self.fields == row.fields && self.numeric_fields < self.fields {
            return true;
        }
        // A row that starts with a wall is a header only if it is all that pandas would write.
        let has_index = || {
            rows.iter()
                .zip(0..3)
                .all(|(row, label)| row.margin < self.margin && row.values.first() == Some(&label))
        };
        let is_pandas =
            || self.values.starts_with(&[0, 1]) && self.numbers == self.fields && has_index();
        let is_numbered = self.words == 0
            && (!self.margin_may_be_walls || is_pandas())
            && self.counting.holds()
            && match self.values[..] {
                [0, _, _] => true,
                [first @ (0 | 1), ..] => label.is_none_or(|&label| label == first),
                _ => false,
            };
        let is_all_quoted = self.quoted == self.fields;
        let is_names = self.numeric_fields == 0 || is_numbered || is_all_quoted && row.quoted == 1;
        if !is_names || row.numeric_fields + 1 < row.fields || self.fields + 1 != row.fields {
            return false;
        }
        let are_named = rows.iter().take(2).all(|row| row.is_named_row() || row.numbers == 0);
        if self.leaves_corner_above(row) {
            return row.separator.is_some() || label == Some(&0) || are_named;
        }
        // R writes no corner at all.
        let has_quoted_label =
            row.quoted == 1 && row.first_cell.as_ref().is_some_and(|first| first.is_quoted);
        (self.separator == row.separator || self.fields == 1)
            && self.margin == row.margin
            && (is_all_quoted && has_quoted_label || are_named && rows.len() > 1 && self.words > 0)
    }
}
