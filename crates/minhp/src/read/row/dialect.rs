//! How the rows of one table are written, and which part of each is cells.

use super::fields::Separator;
use super::line::{comment, is_elision, is_rule};
use crate::read::number::Spelling;
use crate::read::text::{is_among, is_digit, quoted, range_in};
use crate::read::{Kind, Options, ReadError, error};

#[derive(Clone, Copy, Default)]
pub struct Dialect {
    pub separator: Separator,
    pub spelling: Spelling,
    pub has_quotes: bool,
    /// The empty fields that start each row.
    pub margin: usize,
    pub labels: Labels,
}

/// What names a row, after the margin.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    Fields(usize),
    /// All that ends before this many characters, in a table whose columns are aligned.
    Before(usize),
}

impl Default for Labels {
    fn default() -> Self {
        Self::Fields(0)
    }
}

impl Labels {
    /// The last label of a row, and what follows it.
    pub fn cut(self, line: &str, separator: Separator) -> (&str, Option<&str>) {
        let (mut label, mut rest, mut count) = (&line[..0], Some(line), 0);
        while self != Self::Fields(count)
            && let Some((field, after)) = rest.and_then(|rest| separator.first_field(rest))
        {
            if matches!(self, Self::Before(edge) if edge_of(line, field.text) >= edge) {
                break;
            }
            (label, rest, count) =
                (if field.text.is_empty() { label } else { field.text }, after, count + 1);
        }
        (label, rest)
    }
}

/// The characters of a line up to the end of a part of it.
pub fn edge_of(line: &str, part: &str) -> usize {
    line[..range_in(line, part).end].chars().count()
}

/// Fails for a row or a column whose name, or lack of one, says that it is worked out from the others.
pub fn refuse_total(name: &str, what: &str) -> Result<(), ReadError> {
    let is_total = |word| is_among("total totals subtotal sum summe gesamt 合计 总计 合計", word);
    let cause = if name.is_empty() {
        format!("a {what} has no name, unlike the others, so it may hold totals or names")
    } else if is_among("all mean average", name.trim_end_matches(':'))
        || name.split(|c: char| !c.is_alphanumeric()).any(is_total)
    {
        format!("the {what} {} may hold totals, which are no cells", quoted(name))
    } else {
        return Ok(());
    };
    Err(Kind::Ambiguous.error(cause).with_remedy("delete it, or give it another name"))
}

impl Dialect {
    /// Whether each field of a row is a cell, with its sign as programs write it.
    pub fn is_plain(&self) -> bool {
        self.margin == 0 && self.labels == Labels::default() && !self.spelling.is_accounting
    }

    /// The part of a line that is cells, or `None` for a line that is skipped. A long line comes
    /// in pieces, which are cut after a separator. A fault comes with its place.
    pub fn cells_of<'t>(
        &self,
        line: &'t str,
        [starts_line, ends_line]: [bool; 2],
        options: &Options<'_>,
    ) -> Result<Option<&'t str>, (ReadError, &'t str)> {
        let Self { separator, .. } = *self;
        let has_empty_walls = options.is_wall("");
        let is_blank = if has_empty_walls && separator == Separator::Tab {
            line.bytes().all(|byte| byte == b' ')
        } else {
            line.trim_ascii().is_empty()
        };
        let is_remark =
            |text: &str| text.trim_ascii().starts_with(char::is_alphabetic) && !is_elision(text);
        if is_blank
            || starts_line && (is_rule(line) || comment(line, options).is_some_and(is_remark))
        {
            return Ok(None);
        }
        let missing = || (error::empty_cell(), &line[line.len()..]);
        let mut cells = line;
        if starts_line {
            let (stray, rest) = Labels::Fields(self.margin).cut(line, separator);
            if !stray.is_empty() {
                return Err((error::malformed("this value stands left of the other rows"), stray));
            }
            let (label, rest) = self.labels.cut(rest.ok_or_else(missing)?, separator);
            if self.labels != Labels::default() && line.contains(is_digit) {
                refuse_total(label, "row").map_err(|error| (error, label))?;
            }
            cells = rest
                .filter(|rest| has_empty_walls || !rest.trim_ascii().is_empty())
                .ok_or_else(missing)?;
        }
        let is_framed = separator == Separator::Bar && self.margin > 0;
        Ok(Some(match separator.byte().map(char::from) {
            _ if ends_line && !has_empty_walls => separator.without_empty_end(cells),
            Some(mark) if !ends_line || is_framed => {
                cells.trim_end_matches(' ').strip_suffix(mark).unwrap_or(cells)
            }
            _ => cells,
        }))
    }
}
