//! Objects of numbers as rows: records, and pandas' object for each column.

use super::tokens::{Class, Code, Token, Tokens};
use crate::memory;
use crate::read::extract::{Field, Role, Row};
use crate::read::{Kind, Result, error, number, words};

/// Each key of an object, with no quotes, and the tokens of its value.
pub(super) fn members<'c>(
    code: &'c Code<'c>,
    object: Token<'c>,
) -> impl Iterator<Item = Result<(Field<'c>, Tokens<'c>)>> {
    let mut tokens = code.inside(object);
    std::iter::from_fn(move || {
        let key = tokens.find(|token| token.text != ",")?;
        let name =
            if key.class == Class::Text && key.text.len() > 2 { key.inner() } else { key.text };
        Some(match tokens.next() {
            Some(colon) if colon.text == ":" => {
                Ok((Field::plain(name, code.at(key)), tokens.until_comma()))
            }
            other => {
                Err(error::malformed("a key and a colon belong here")
                    .at(code.at(other.unwrap_or(key))))
            }
        })
    })
}

/// Whether an object holds cells, and no lists or objects.
pub(super) fn is_record(code: &Code<'_>, object: Token<'_>) -> bool {
    let is_cell = |text: &str| {
        words::has_number(text) && !text.starts_with(char::is_alphabetic)
            || code.options.is_wall(text)
    };
    !object.has_groups
        && members(code, object)
            .map_while(Result::ok)
            .any(|(_, value)| is_cell(cell(code, value).text))
}

/// Whether an object holds only records.
pub(super) fn is_columns(code: &Code<'_>, object: Token<'_>) -> bool {
    let values = || members(code, object).map(|member| member.ok()?.1.only());
    values().all(|value| value.is_some_and(|value| !value.has_groups && code.is_object(value)))
        && values().flatten().any(|value| is_record(code, value))
}

fn cell<'c>(code: &Code<'c>, value: Tokens<'c>) -> Field<'c> {
    let (start, end) = (value.rest.start, value.rest.end);
    match value.peek().zip(value.last()) {
        Some((only, last)) if only.class == Class::Text && last.start == only.start => {
            Field::quoted(only.inner(), code.at(only))
        }
        Some((first, last)) => Field::plain(&code.text[first.start..last.end()], code.at(first)),
        None => Field::plain(&code.text[start..=end], code.text.offset(start)),
    }
}

/// Objects that must all have the same keys.
pub struct Records<'c> {
    code: &'c Code<'c>,
    objects: Vec<Token<'c>>,
    /// The keys that they stand under, if any.
    names: Row,
}

impl<'c> Records<'c> {
    pub fn at(code: &'c Code<'c>, starts: &[usize]) -> Result<Self> {
        let mut objects = memory::with_capacity(starts.len())?;
        objects.extend(starts.iter().map(|&start| code.group_at(start)));
        Ok(Self { code, objects, names: Row::default() })
    }

    /// The values of the object at `start`.
    pub fn within(code: &'c Code<'c>, start: usize) -> Result<Self> {
        let mut records = Self::at(code, &[])?;
        for member in members(code, code.group_at(start)) {
            let (name, value) = member?;
            records.names.push(name)?;
            memory::extend(&mut records.objects, value.only().as_slice())?;
        }
        Ok(records)
    }

    fn keys(&self) -> Result<Row> {
        let mut keys = Row::default();
        members(self.code, self.objects[0])
            .try_for_each(|member| keys.push(member?.0))
            .map(|()| keys)
    }

    /// Whether their names are 0, 1, 2 and so on, and whether their keys are.
    pub fn count(&self) -> Result<[bool; 2]> {
        let counts = |keys: &Row| {
            keys.fields().zip(0..).all(|(key, index)| number::parse_plain(key.text) == Some(index))
        };
        Ok([counts(&self.names), counts(&self.keys()?)])
    }

    /// A header, and then a row for each record, or else for each key.
    pub fn rows(self, as_columns: bool) -> Result<Vec<Row>> {
        let (code, keys) = (self.code, self.keys()?);
        let mut rows = memory::filled(
            1 + if as_columns { keys.len() } else { self.objects.len() },
            Row::default(),
        )?;
        for (nth, &object) in self.objects.iter().enumerate() {
            let (end, mut members) = (code.text.offset(object.end() - 1), members(code, object));
            let other_keys = || {
                Kind::Ragged
                    .error("the object that ends here has other keys than the first one")
                    .at(end)
            };
            for (index, key) in keys.fields().enumerate() {
                let member =
                    members.next().transpose()?.filter(|(found, _)| found.text == key.text);
                let row = &mut rows[1 + if as_columns { index } else { nth }];
                row.push(cell(code, member.ok_or_else(other_keys)?.1))?;
                row.end = end;
            }
            if members.next().transpose()?.is_some() {
                return Err(other_keys());
            }
        }
        rows[0] = if as_columns { self.names } else { keys };
        rows[0].role = Role::Names;
        Ok(rows)
    }
}
