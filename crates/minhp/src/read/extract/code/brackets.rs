//! What a pair of brackets is, by what it holds and what stands before it.

use super::allowed;
use super::tokens::{Class, Code, Token};
use crate::read::text::{chars, number};

/// No type is longer.
const NEAR: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bracket {
    List,
    /// It has keys.
    Object,
    /// A call or a block.
    Wrapper,
    /// The sizes or the type that end at this offset, as in `a[3][4]` or `[[i32; 4]; 3]`.
    Type(usize),
}

impl Code<'_> {
    /// `previous` is the token before `group`. A tuple counts only where `is_value`.
    pub(super) fn bracket(&self, group: Token, previous: Option<Token>, is_value: bool) -> Bracket {
        let name = previous.filter(|previous| previous.class == Class::Word && !group.is_spaced);
        let name = name.map(|name| self.text_of(name));
        let mut inside = self.inside(group);
        let (first, second) = (inside.next(), inside.next());
        let starts_as_list = self.starts_with_cell(group)
            || first.is_some_and(|first| matches!(first.class, Class::Number | Class::Group(_)));
        match group.class {
            Class::Group(b'[') => {
                match type_len(&self.text[..group.start], &self.text[group.start..]) {
                    Some(len) if !self.starts_with_cell(group) => Bracket::Type(group.start + len),
                    _ => Bracket::List,
                }
            }
            Class::Group(b'(') if name.is_some_and(allowed::makes_list) => Bracket::List,
            Class::Group(b'(')
                if name.is_none() && is_value && starts_as_list && second.is_some() =>
            {
                Bracket::List
            }
            Class::Group(b'(') => Bracket::Wrapper,
            _ => {
                let follows_code =
                    previous.filter(|_| group.breaks == 0).map(|previous| previous.class);
                let has_key = second.is_some_and(|colon| {
                    colon.class == Class::Mark(b':')
                        && !matches!(self.text.get(colon.end), Some(b':' | b'='))
                });
                let starts_with = first.map(|first| first.class);
                let is_label = starts_with == Some(Class::Word)
                    && matches!(follows_code, Some(Class::Word | Class::Group(_)));
                let is_body = previous.is_some_and(|previous| previous.class == Class::Group(b'('));
                let has_statement = || memchr::memchr2(b';', b'=', self.text_of(group)).is_some();
                match starts_with {
                    _ if has_key && !is_label => Bracket::Object,
                    Some(Class::Word)
                        if !self.starts_with_cell(group)
                            && (is_body || has_key || has_statement()) =>
                    {
                        Bracket::Wrapper
                    }
                    _ => Bracket::List,
                }
            }
        }
    }

    /// Whether its first cell is a wall, or a word for a missing value.
    pub(super) fn starts_with_cell(&self, group: Token) -> bool {
        let text = &self.text[self.inner(group)];
        let start = text.iter().take_while(|c| b"[{(\"' \t\r\n".contains(c)).count();
        let word = &text[start..text.len().min(start + NEAR)];
        let word = word.split(|c| b",;]})\"' \t\r\n".contains(c)).next().unwrap_or_default();
        start < text.len() && self.options.is_wall(word) || number::is_missing(word)
    }

    /// Whether a group holds anything that could be a cell, as `['a', 'b']` and `[[Int]]` do not.
    pub(super) fn has_cells(&self, group: Token) -> bool {
        self.starts_with_cell(group)
            || chars::has_number(&self.text[self.inner(group)])
            || self.text[self.inner(group)].split(|c| !c.is_ascii_alphanumeric()).any(|word| {
                word.first().is_some_and(u8::is_ascii_digit)
                    && without_type(word).len() < word.len()
            })
    }

    /// The number in `np.int64(3)` or `(-3)`, if `group` is those parentheses after `name`.
    pub(super) fn cast_number(&self, group: Token, name: Option<Token>) -> Option<Token> {
        let name = name.filter(|name| name.class == Class::Word).map(|name| self.text_of(name));
        let mut inside = self.inside(group);
        let number = inside.next().filter(|number| number.class == Class::Number)?;
        let keeps_it = |name| {
            let (name, value) =
                (allowed::normalised(name), number::parse_short(self.text_of(number)));
            let range = allowed::narrow_type(&name);
            allowed::is_type(&name)
                && range.is_none_or(|range| value.is_some_and(|value| range.contains(&value)))
        };
        (group.class == Class::Group(b'(') && inside.next().is_none() && name.is_none_or(keeps_it))
            .then_some(number)
    }

    /// Whether a list holds no lists.
    pub(super) fn is_row(&self, list: Token) -> bool {
        let mut previous = None;
        !list.has_groups
            || self.inside(list).all(|token| {
                let name = previous.replace(token).filter(|_| !token.is_spaced);
                !matches!(token.class, Class::Group(_)) || self.cast_number(token, name).is_some()
            })
    }

    /// Whether a list holds objects, perhaps within further lists.
    pub(super) fn holds_objects(&self, list: Token) -> bool {
        list.has_groups
            && self.inside(list).next().is_some_and(|first| match first.class {
                Class::Group(b'{') => self.bracket(first, None, true) == Bracket::Object,
                Class::Group(b'[') => self.holds_objects(first),
                _ => false,
            })
    }
}

/// The number without the type that source code may put after it: `5L`, `-3i32`, `2_i64`.
pub(super) fn without_type(word: &[u8]) -> &[u8] {
    let types: [&[u8]; 8] = [b"i8", b"i16", b"i32", b"i64", b"isize", b"LL", b"ll", b"L"];
    let bare = types.iter().find_map(|name| word.strip_suffix(*name));
    bare.map_or(word, |bare| bare.strip_suffix(b"_").unwrap_or(bare))
}

fn is_name(c: &u8) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, b'_' | b'>')
}

/// The length of the sizes or type that `text` starts with, if its `[` opens no list: those in
/// `a[3][4]`, `new int[3, 4]`, `int [][] a`, `[][]int`, `[[i32; 4]; 3]` and `In [1]:`.
fn type_len(before: &[u8], text: &[u8]) -> Option<usize> {
    if let [b'[', b'[', b'0'..=b'9' | b'-', ..] = text {
        return None;
    }
    let (before, text) =
        (&before[before.len().saturating_sub(NEAR)..], &text[..text.len().min(NEAR)]);
    let mut depth = 0;
    let closes = |(at, c): (usize, &u8)| {
        match c {
            b'[' => depth += 1,
            b']' => depth -= 1,
            b',' | b';' | b' ' | b'+' | b'&' | b'.' => {}
            _ if is_name(c) => {}
            _ => return Some(None),
        }
        (depth == 0 && text.get(at + 1) != Some(&b'[')).then_some(Some(at + 1))
    };
    let (group, after) = text.split_at(text.iter().enumerate().find_map(closes)??);
    let element = &group[group.iter().position(|c| !b"[&".contains(c))?..];
    let is_array_type = matches!(element, [b'i', b'1'..=b'9', ..])
        || group.contains(&b';') && element[0].is_ascii_alphabetic();
    // Julia writes the type of the cells just before them.
    let name = before.rsplit(|c| !is_name(c)).next().unwrap_or_default();
    let is_typed = [&b"Int"[..], b"Int32", b"Int64", b"Float64"].contains(&name);
    let has_cells = is_typed && chars::has_digit(group);
    let follows_name = !(name.is_empty() || before.ends_with(b"\\n") || has_cells);
    let is_declared = match *after {
        [b':', ..] => true,
        [c, ..] if c.is_ascii_alphabetic() && !group.contains(&b',') => true,
        [b' ', c, ..] if c.is_ascii_alphabetic() => group.iter().all(|c| b"[],".contains(c)),
        _ => {
            matches!(after.trim_ascii_start(), [b'=' | b'{', ..])
                && before.trim_ascii_end().last().is_some_and(is_name)
        }
    };
    (is_array_type || !group.starts_with(b"[[") && (follows_name || is_declared))
        .then_some(group.len())
}
