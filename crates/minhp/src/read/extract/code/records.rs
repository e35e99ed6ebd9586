//! Objects of numbers as rows: records, and pandas' object for each column.

use std::ops::Range;

use super::brackets::Bracket;
use super::tokens::{Class, Code, Token, Tokens};
use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result, malformed};
use crate::read::extract::row::{Field, HeldRows, Role};
use crate::read::text::chars;

/// Each key of an object, with no quotes, and the tokens of its value.
pub(super) fn members<'c>(
    code: &'c Code<'c>,
    object: Token,
) -> impl Iterator<Item = Result<(Range<usize>, Tokens<'c>)>> + use<'c> {
    let mut tokens = code.inside(object);
    std::iter::from_fn(move || {
        let key = tokens.find(|token| token.class != Class::Mark(b','))?;
        Some(match tokens.next() {
            Some(colon) if colon.class == Class::Mark(b':') => {
                let key =
                    if key.class == Class::Text { code.inner(key) } else { key.start..key.end };
                Ok((key, tokens.until_comma()))
            }
            other => {
                Err(malformed("a key and a colon belong here")
                    .at(code.at(other.unwrap_or(key).start)))
            }
        })
    })
}

/// Whether an object holds cells, and no lists or objects.
pub(super) fn is_record(code: &Code<'_>, object: Token) -> bool {
    let is_cell = |(_, value): (_, Tokens<'_>)| {
        let text = cell(code, value).text;
        chars::has_number(text) && !chars::has_letter(&text[..1]) || code.options.is_wall(text)
    };
    !object.has_groups && members(code, object).map_while(Result::ok).any(is_cell)
}

/// Whether an object holds only records.
pub(super) fn is_columns(code: &Code<'_>, object: Token) -> bool {
    let is_flat = |value: Token| {
        value.class == Class::Group(b'{')
            && !value.has_groups
            && code.bracket(value, None, true) == Bracket::Object
    };
    let only = |mut value: Tokens<'_>| value.next().filter(|_| value.next().is_none());
    let values = || members(code, object).map(|member| only(member.ok()?.1));
    values().all(|value| value.is_some_and(is_flat))
        && values().flatten().any(|value| is_record(code, value))
}

fn cell<'t>(code: &Code<'t>, value: Tokens<'_>) -> Field<'t> {
    let (first, last) = (value.peek(), value.clone().last());
    match first.zip(last) {
        Some((only, last)) if only.class == Class::Text && last.start == only.start => Field {
            is_quoted: true,
            ..Field::plain(chars::trim(&code.text[code.inner(only)]), code.at(only.start))
        },
        Some((first, last)) => {
            Field::plain(&code.text[first.start..last.end], code.at(first.start))
        }
        None => {
            Field::plain(&code.text[value.rest.start..=value.rest.end], code.at(value.rest.start))
        }
    }
}

fn name<'t>(code: &Code<'t>, key: Range<usize>) -> Field<'t> {
    // A key that is empty still names its column.
    let text = if key.is_empty() { b"\"\"" } else { &code.text[key.clone()] };
    Field::plain(text, code.at(key.start))
}

fn other_keys(code: &Code<'_>, object: Token) -> ReadError {
    let cause = "the object that ends here has other keys than the first one";
    ReadError::new(ReadErrorKind::Ragged, cause).at(code.at(object.close))
}

/// A row of names, and then a row for the record at each of `starts`.
pub fn records(code: &Code<'_>, starts: &[usize]) -> Result<HeldRows> {
    let (mut rows, mut keys) = (HeldRows::default(), Vec::new());
    let first = code.group_at(starts[0]);
    for member in members(code, first) {
        let key = member?.0;
        memory::push(&mut keys, &code.text[key.clone()])?;
        rows.push(name(code, key))?;
    }
    rows.end_row(code.at(first.close), Role::Names)?;
    for record in starts.iter().map(|&start| code.group_at(start)) {
        let mut keys = keys.iter();
        for member in members(code, record) {
            let (key, value) = member?;
            if keys.next() != Some(&&code.text[key]) {
                return Err(other_keys(code, record));
            }
            rows.push(cell(code, value))?;
        }
        if keys.next().is_some() {
            return Err(other_keys(code, record));
        }
        rows.end_row(code.at(record.close), Role::Fields)?;
    }
    Ok(rows)
}

/// An object of records, each under its key.
pub struct KeyedRecords {
    starts: Vec<usize>,
    keys: Vec<Range<usize>>,
    /// Whether its own keys are 0, 1, 2 and so on, and whether those of its records are.
    pub outer_keys_count: bool,
    pub inner_keys_count: bool,
}

pub fn columns(code: &Code<'_>, start: usize) -> Result<KeyedRecords> {
    let (object, mut starts, mut keys) = (code.group_at(start), Vec::new(), Vec::new());
    for member in members(code, object) {
        let (key, mut value) = member?;
        memory::reserve(&mut starts, 1)?;
        memory::reserve(&mut keys, 1)?;
        starts.extend(value.next().map(|record| record.start));
        keys.push(key);
    }
    let keys_count = |object| {
        let mut keys =
            members(code, object).map_while(Result::ok).map(|(key, _)| &code.text[key]).zip(0..);
        keys.all(|(key, index)| crate::read::text::number::parse_short(key) == Some(index))
    };
    let inner_keys_count = keys_count(code.group_at(starts[0]));
    Ok(KeyedRecords { starts, keys, outer_keys_count: keys_count(object), inner_keys_count })
}

impl KeyedRecords {
    pub fn as_rows(&self, code: &Code<'_>) -> Result<HeldRows> {
        records(code, &self.starts)
    }

    /// A row of the outer keys, and then a row for each inner key.
    pub fn as_columns(&self, code: &Code<'_>) -> Result<HeldRows> {
        let (mut rows, mut columns) =
            (HeldRows::default(), memory::with_capacity(self.starts.len())?);
        columns
            .extend(self.starts.iter().map(|&start| (start, members(code, code.group_at(start)))));
        self.keys.iter().try_for_each(|key| rows.push(name(code, key.clone())))?;
        rows.end_row(code.at(self.starts[0]), Role::Names)?;
        loop {
            // The key of this row, or none below the last.
            let (mut row_key, mut end) = (None, 0);
            for (start, members) in &mut columns {
                let member = members.next().transpose()?;
                let key = member.as_ref().map(|(key, _)| &code.text[key.clone()]);
                if *row_key.get_or_insert(key) != key {
                    return Err(other_keys(code, code.group_at(*start)));
                }
                if let Some((_, value)) = member {
                    end = code.at(value.rest.end);
                    rows.push(cell(code, value))?;
                }
            }
            if row_key.flatten().is_none() {
                return Ok(rows);
            }
            rows.end_row(end, Role::Fields)?;
        }
    }
}
