//! Telling the brackets that hold cells from the names, types and sizes that stand around them.
//!
//! Each function judges by the few bytes around one token.

use super::chars;

/// No type or size is longer.
const NEAR: usize = 160;

fn is_name(c: &u8) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, b'_' | b'>')
}

/// The name that `text` ends with, which may be empty.
pub(in crate::read) fn name_ending(text: &[u8]) -> &[u8] {
    text.rsplit(|c| !is_name(c)).next().unwrap_or_default()
}

fn near(text: &[u8]) -> &[u8] {
    &text[..text.len().min(NEAR)]
}

/// The length of the sizes or type that `text` starts with, if its `[` opens no list: those in
/// `a[3][4]`, `new int[3, 4]`, `int [][] a`, `[][]int`, `[[i32; 4]; 3]` and `In [1]:`.
pub(in crate::read) fn type_len(before: &[u8], text: &[u8]) -> Option<usize> {
    let (text, mut depth) = (near(text), 0);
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
    let is_typed = [&b"Int"[..], b"Int32", b"Int64", b"Float64"].contains(&name_ending(before));
    let follows_name = before.last().is_some_and(is_name) && !(is_typed && chars::has_digit(group));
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

/// The length of the list that `text` starts with, if it holds only words: `['a', 'b']`, `[Hard]`,
/// or a type such as `[[Int]]` or `{Vector{Int64}}`.
pub(in crate::read) fn wordy_list_len(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let closes = |c: &u8| {
        depth += i32::from(b"[{".contains(c)) - i32::from(b"]}".contains(c));
        depth == 0 || b"()".contains(c)
    };
    let list = &text[..=text.iter().take(1000).position(closes)?];
    let is_word = |item: &[u8]| {
        item.iter().find(|c| !b" \t\r\n\"'".contains(c)).is_none_or(u8::is_ascii_alphabetic)
    };
    let is_nested = list[1..].contains(&text[0]);
    let has_words = list.split(|c| b",[]{}".contains(c)).all(is_word)
        && (!is_nested || chars::has_letter(list) && chars::count_numbers(list) == 0);
    (depth == 0 && has_words).then_some(list.len())
}

/// The length of the type or call that `text` starts with, if it leads up to a bracket:
/// `vec!`, `new int`, `std::array<int, 3>`, `Arrays.asList`, `.to_vec`.
pub(in crate::read) fn prefix_len(text: &[u8]) -> Option<usize> {
    let (text, mut angles) = (near(text), 0);
    text.first().filter(|&&c| c.is_ascii_alphabetic() || c == b'&' || text.starts_with(b".to"))?;
    text.iter().enumerate().find_map(|(at, c)| {
        match c {
            b'<' => angles += 1,
            b'>' => angles -= 1,
            _ if angles > 0 => {}
            b'[' | b'{' | b'(' => return Some(Some(at)),
            b'.' | b':' | b'!' | b'&' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ if is_name(c) => {}
            _ => return Some(None),
        }
        None
    })?
}

/// Whether `text`, which follows the first word in braces, makes them an object or a block of code.
pub(in crate::read) fn is_statement(text: &[u8]) -> bool {
    let text = near(text);
    let is_scope = |at: usize| text[at..].starts_with(b"::") || text[..=at].ends_with(b"::");
    let stop = (0..text.len()).find(|&at| b"=:;,{}".contains(&text[at]) && !is_scope(at));
    stop.is_some_and(|at| b"=:;".contains(&text[at]))
}

/// What a `(` opens.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Parenthesis {
    /// `List.of(`, `Arrays.asList(`.
    List,
    /// A bare one that starts with a number or a bracket: a tuple, unless it is in prose.
    Tuple,
    /// `np.int64(3)` or `(-3)`.
    OneNumber,
    /// Any other call.
    Call,
}

/// Judges the `(` between `before` and `after`.
pub(in crate::read) fn parenthesis(
    before: &[u8],
    after: &[u8],
    starts_with_wall: bool,
) -> Parenthesis {
    let name = name_ending(before);
    let mut inside =
        chars::folded(near(after)).map(|(_, c)| c).filter(|c| !c.is_ascii_whitespace());
    let first = inside.clone().next();
    let is_one_number =
        inside.find(|c| !matches!(c, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e')) == Some(b')');
    let is_cast = name.is_empty()
        || [&b"int"[..], b"uint", b"float"].iter().any(|cast| name.starts_with(cast));
    match first {
        _ if name == b"of" || name == b"asList" || name.ends_with(b"Of") => Parenthesis::List,
        _ if is_one_number && is_cast && first != Some(b')') => Parenthesis::OneNumber,
        Some(b'0'..=b'9' | b'-' | b'+' | b'(' | b'[') if name.is_empty() => Parenthesis::Tuple,
        _ if starts_with_wall && name.is_empty() => Parenthesis::Tuple,
        _ => Parenthesis::Call,
    }
}

/// Whether a word that follows a list would change it, as in `[0] * 3` or `array([1, 2]).T`.
pub(in crate::read) fn is_operation(word: &[u8]) -> bool {
    matches!(
        word,
        b"*" | b"+" | b"-" | b".T" | b".reshape" | b".transpose" | [b'*', b'0'..=b'9', ..]
    )
}

/// The numbers in a type, such as 3 and 4 in `[3][4]`.
pub(in crate::read) fn sizes(text: &[u8]) -> impl Iterator<Item = i32> {
    text.split(|c| !is_name(c)).filter_map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// Whether a key and a colon start `text`, which follows a `{`.
pub(in crate::read) fn starts_with_key(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let len = match text.first() {
        Some(b'"' | b'\'') => string_len(text),
        _ => Some(text.iter().take_while(|c| is_name(c)).count()).filter(|&len| len > 0),
    };
    len.is_some_and(
        |len| matches!(text[len..].trim_ascii_start(), [b':', next, ..] if !b":=".contains(next)),
    )
}

/// The length of the string that starts `text`, with its quotes, if its end is there.
pub(in crate::read) fn string_len(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(text[0], b'\\', text.get(at..)?)? + 1;
        if text[at - 1] == text[0] {
            return Some(at);
        }
        at += 1;
    }
}

/// `[3,]` before a row, or `[,3]` above a column, as R prints a matrix.
pub(in crate::read) struct RLabel {
    /// Which column it heads, counted from 1.
    pub column: Option<u64>,
    pub len: usize,
}

impl RLabel {
    pub(in crate::read) fn starting(text: &[u8]) -> Option<Self> {
        let inside = near(text).strip_prefix(b"[")?;
        let (inside, after) = inside.split_at(inside.iter().position(|&c| c == b']')?);
        let number = |digits| str::from_utf8(digits).ok()?.parse::<u64>().ok();
        let column = match inside {
            [b',', digits @ ..] => Some(number(digits)?),
            // With no cell after it, this is a list of one with a trailing comma.
            [digits @ .., b','] if number(digits).is_some() => {
                let cell = chars::line(after.strip_prefix(b"] ")?).trim_ascii_start().first()?;
                (!b"[],;#/".contains(cell)).then_some(None)?
            }
            _ => return None,
        };
        Some(Self { column, len: inside.len() + 2 })
    }
}
