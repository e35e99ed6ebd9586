//! The names that may stand before a bracket, since they build a list and leave its cells as they are.

use std::ops::RangeInclusive;

use super::tokens::Tokens;
use crate::read::text::{is_among, is_digit};

/// Each makes a list of its arguments.
const LISTERS: &str =
    "of asList listOf mutableListOf arrayOf intArrayOf longArrayOf List Seq Vector Array";
/// Each gives back its one argument, or only says where another name comes from.
const WRAPPERS: &str = "array asarray matrix tensor DataFrame ArrayList from vec vector new std np numpy torch pd pandas Arrays";

/// No name of a type is so many tokens long. Looking no further keeps the time linear.
pub const LOOK_AHEAD: usize = 64;

/// The cells that a type holds exactly.
pub fn range_of(name: &str) -> Option<RangeInclusive<i64>> {
    let name = name.to_ascii_lowercase();
    let name = if name == "size_t" { "usize" } else { name.trim_end_matches("_t") };
    let (stem, bits) = name.split_at(name.find(is_digit).unwrap_or(name.len()));
    let (is_signed, bits) = match (stem, bits.parse::<u32>().ok()) {
        ("int" | "integer" | "long" | "ll" | "isize" | "double" | "number", None)
        | ("float" | "f", Some(64)) => (true, 64),
        ("float", None) | ("float" | "f", Some(32)) => (true, 25),
        ("float" | "f", Some(16)) => (true, 12),
        ("short", None) => (true, 16),
        ("byte" | "char", None) => (false, 7),
        ("bool" | "boolean", None) => (false, 1),
        ("unsigned" | "uint" | "usize", None) => (false, 32),
        ("int" | "i", Some(bits @ 8..)) => (true, bits),
        ("uint" | "u", Some(bits @ 8..)) => (false, bits),
        _ => return None,
    };
    let top = 1i64 << (bits.min(40) - u32::from(is_signed));
    Some(if is_signed { -top..=top - 1 } else { 0..=top - 1 })
}

/// What stands before the bracket of a list.
#[derive(Default)]
pub struct Constructor<'t> {
    /// Whether parentheses make a list even of one value.
    pub is_lister: bool,
    /// Whether they are those of a call.
    pub is_call: bool,
    /// Its types and sizes.
    pub claims: Vec<&'t str>,
}

/// Takes all up to an opening bracket, as in `new int[2][3] {` and `np.array(`, if that is all known.
pub fn constructor<'t>(tokens: &mut Tokens<'t>) -> Option<Constructor<'t>> {
    let (mut ahead, mut found, mut generics) = (*tokens, Constructor::default(), 0);
    for _ in 0..LOOK_AHEAD {
        let (before, token) = (ahead, ahead.next());
        let is_lister = LISTERS.split(' ').any(|name| name == token.text);
        if matches!(token.text, "[" | "(")
            && let Some((after, sizes)) = dimensions(before)
        {
            ahead = after;
            found.claims.extend(sizes);
            continue;
        }
        match token.text {
            // Scala's `Array[Int]`.
            "[" if found.is_lister && ahead.peek().is_name() => generics += 1,
            _ if token.is_open() => {
                *tokens = before;
                return Some(found);
            }
            "<" => generics += 1,
            ">" | "]" if generics > 0 => generics -= 1,
            "&" => {}
            "." | ":" | "!" if found.is_call => {}
            "," if generics > 0 => {}
            name if is_lister || is_among(WRAPPERS, name) => {
                (found.is_lister, found.is_call) = (is_lister, true)
            }
            name if range_of(name).is_some() || generics > 0 && token.is_numeric() => {
                found.is_call = true;
                found.claims.push(name);
            }
            _ => break,
        }
    }
    None
}

/// Brackets that belong to a type, as those of `[2][3]int{` and `new() {` do, and the sizes in them.
fn dimensions<'t>(mut tokens: Tokens<'t>) -> Option<(Tokens<'t>, Vec<&'t str>)> {
    let mut sizes = Vec::new();
    if tokens.take("(") {
        tokens.take(")").then_some(())?;
    } else {
        let (mut is_inside, mut budget) = (false, 0..LOOK_AHEAD / 4);
        while is_inside || tokens.take("[") {
            budget.next()?;
            let part = tokens.next().text;
            is_inside = part != "]";
            match part {
                "]" | "," | "..." => {}
                size if size.starts_with(is_digit) => sizes.push(size),
                _ => return None,
            }
        }
    }
    let next = tokens.peek();
    (!next.follows_break && (next.text == "{" || range_of(next.text).is_some()))
        .then_some((tokens, sizes))
}
