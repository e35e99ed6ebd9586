//! What a pair of brackets is, by what it holds and what stands before it.

use super::allowed;
use super::tokens::{Class, Code, Token, is};
use crate::read::{number, words};

/// No type is longer.
const NEAR: usize = 160;
/// What source code may put after a number: `5L`, `-3i32`, `2_i64`.
const SUFFIXES: [&str; 8] = ["i8", "i16", "i32", "i64", "isize", "LL", "ll", "L"];

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket {
    List,
    /// It has keys.
    Object,
    /// A call or a block.
    Wrapper,
    /// Sizes or a type of this length, as in `a[3][4]` or `[[i32; 4]; 3]`.
    Type(usize),
}

impl Code<'_> {
    /// `previous` is the token before `group`. A tuple counts only where `is_value`.
    pub(super) fn bracket(
        &self,
        group: Token<'_>,
        previous: Option<Token<'_>>,
        is_value: bool,
    ) -> Bracket {
        if group.class == Class::Group(b'[') {
            let (before, text) = self.text.split_at(group.start);
            return type_len(before, text)
                .filter(|_| !self.starts_with_cell(group))
                .map_or(Bracket::List, Bracket::Type);
        }
        let mut inside = self.inside(group);
        let (first, second) = (inside.next(), inside.next());
        let is_list = if group.class == Class::Group(b'(') {
            let starts_as_list =
                first.is_some_and(|first| first.class == Class::Number || first.is_group());
            match previous.filter(|name| name.class == Class::Word && !group.is_spaced) {
                Some(name) => allowed::makes_list(name.text),
                None => {
                    is_value && second.is_some() && (starts_as_list || self.starts_with_cell(group))
                }
            }
        } else {
            let has_key = second.is_some_and(|colon| {
                colon.text == ":" && !self.text[colon.end()..].starts_with([':', '='])
            });
            let follows_code =
                previous.is_some_and(|code| code.class == Class::Word || code.is_group());
            if has_key && !(is(first, Class::Word) && follows_code && group.breaks == 0) {
                return Bracket::Object;
            }
            let is_block =
                || has_key || is(previous, Class::Group(b'(')) || group.text.contains([';', '=']);
            !is(first, Class::Word) || self.starts_with_cell(group) || !is_block()
        };
        if is_list { Bracket::List } else { Bracket::Wrapper }
    }

    pub(super) fn is_object(&self, token: Token<'_>) -> bool {
        token.class == Class::Group(b'{') && self.bracket(token, None, true) == Bracket::Object
    }

    /// Whether its first cell is a wall, or a word for a missing value.
    fn starts_with_cell(&self, group: Token<'_>) -> bool {
        let text = group.inner().trim_start_matches(|c| "[{(\"' \t\n".contains(c));
        let word = words::leading(words::near(text, NEAR), |c| !",;]})\"' \t\n".contains(c));
        !text.is_empty() && self.options.is_wall(word) || number::is_missing(word)
    }

    /// Whether a group holds anything that could be a cell, as `['a', 'b']` and `[[Int]]` do not.
    pub(super) fn has_cells(&self, group: Token<'_>) -> bool {
        let is_typed = |word: &str| words::starts_with_digit(word) && without_type(word) != word;
        words::has_number(group.text)
            || self.starts_with_cell(group)
            || group.text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_typed)
    }

    /// The number in `np.int64(3)` or `(-3)`, if `group` is those parentheses after `name`.
    pub(super) fn cast_number(
        &self,
        group: Token<'_>,
        name: Option<Token<'_>>,
    ) -> Option<Token<'_>> {
        let number = Some(group).filter(|group| group.class == Class::Group(b'('));
        let number = self.inside(number?).only().filter(|number| number.class == Class::Number)?;
        let keeps_it = |name: String| match allowed::narrow_type(&name) {
            Some(range) => {
                number::parse_plain(number.text).is_some_and(|value| range.contains(&value))
            }
            None => allowed::is_type(&name),
        };
        let name = name
            .filter(|name| name.class == Class::Word)
            .map(|name| allowed::normalised(name.text));
        name.is_none_or(keeps_it).then_some(number)
    }

    /// Whether a list holds no lists.
    pub(super) fn is_row(&self, list: Token<'_>) -> bool {
        let mut previous = None;
        !list.has_groups
            || self.inside(list).all(|token| {
                let name = previous.replace(token).filter(|_| !token.is_spaced);
                !token.is_group() || self.cast_number(token, name).is_some()
            })
    }

    /// Whether a list holds objects, perhaps within further lists.
    pub(super) fn holds_objects(&self, list: Token<'_>) -> bool {
        let holds = |first: Token<'_>| {
            self.is_object(first) || first.class == Class::Group(b'[') && self.holds_objects(first)
        };
        list.has_groups && self.inside(list).next().is_some_and(holds)
    }
}

pub fn without_type(word: &str) -> &str {
    let bare = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix));
    bare.map_or(word, |bare| bare.strip_suffix('_').unwrap_or(bare))
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '>')
}

/// The length of the sizes or type that `text` starts with, if its `[` opens no list: those in
/// `a[3][4]`, `new int[3, 4]`, `int [][] a`, `[][]int`, `[[i32; 4]; 3]` and `In [1]:`.
fn type_len(before: &str, text: &str) -> Option<usize> {
    let (before, text) = (
        &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..],
        words::near(text, NEAR),
    );
    let mut depth = 0;
    let mut marks = text.char_indices().take_while(|&(_, c)| {
        is_name(c) || matches!(c, '[' | ']' | ',' | ';' | ' ' | '+' | '&' | '.')
    });
    let (end, _) = marks.find(|&(at, c)| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0 && !text[at + 1..].starts_with('[')
    })?;
    let (group, after) = text.split_at(end + 1);
    let element = group.trim_start_matches(['[', '&']).as_bytes();
    let is_array_type = matches!(element, [b'i', b'1'..=b'9', ..])
        || group.contains(';') && element[0].is_ascii_alphabetic();
    // Julia writes the type of the cells just before them.
    let name = before.rsplit(|c| !is_name(c)).next().unwrap_or_default();
    let has_cells = ["Int", "Int32", "Int64", "Float64"].contains(&name) && words::has_digit(group);
    let follows_name = !(name.is_empty() || before.ends_with("\\n") || has_cells);
    let is_declared = match after.as_bytes() {
        [b':', ..] => true,
        [c, ..] if c.is_ascii_alphabetic() => !group.contains(','),
        [b' ', c, ..] if c.is_ascii_alphabetic() => group.trim_matches(['[', ']', ',']).is_empty(),
        _ => {
            after.trim_ascii_start().starts_with(['=', '{'])
                && before.trim_ascii_end().ends_with(is_name)
        }
    };
    (is_array_type || !group.starts_with("[[") && (follows_name || is_declared))
        .then_some(group.len())
}
