//! The code that is known to leave a board as it is. Names are in lower case, and have no `_`.

use std::ops::RangeInclusive;

use crate::read::words::is_among;

/// Calls, methods and attributes that build a list, print, or solve the problem.
const HARMLESS: &str = "\
    array asarray ascontiguousarray matrix mat tensor constant dataframe series list tuple arraylist \
    arrayof intarrayof listof mutablelistof aslist of from fromrows new vec vector board seq arr2 \
    tolist tovec toowned tonumpy values copy clone unwrap expect loads parse longtensor inttensor \
    print println printf writeline out console return main assert asserteq assertequal assertequals \
    dbg cout display \
    solve solution calculateminimumhp minimumhp minhp minhealth minpoints mininitialpoints route table";
/// Types that hold every cell.
const WIDE_TYPES: &str =
    "int int32 int64 intc intp long longlong float float64 double object i4 i8 f8";
/// Methods that put a list into another, and the modules in which those names compute instead.
const APPENDING: &str = "add append push pushback emplaceback";
const COMPUTING_MODULES: &str = "np numpy torch tf jnp operator";

/// A word as the lists here have it.
pub fn normalised(word: &str) -> String {
    word.chars()
        .take(64)
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

pub fn is_type(name: &str) -> bool {
    is_among(WIDE_TYPES, name) || narrow_type(name).is_some()
}

/// The cells that a type leaves as they are, if it is known to change others.
pub fn narrow_type(name: &str) -> Option<RangeInclusive<i32>> {
    Some(match name {
        "int8" | "int8t" | "sbyte" | "i1" => i8::MIN.into()..=i8::MAX.into(),
        "uint8" | "uint8t" | "ubyte" | "u8" | "u1" => 0..=u8::MAX.into(),
        // Java's has a sign, and that of C# has none.
        "byte" => 0..=i8::MAX.into(),
        "int16" | "int16t" | "short" | "i16" | "i2" => i16::MIN.into()..=i16::MAX.into(),
        "uint16" | "uint16t" | "ushort" | "u16" | "u2" => 0..=u16::MAX.into(),
        "unsigned" | "uint" | "uint32" | "uint32t" | "uint64" | "uint64t" | "u32" | "u64"
        | "u4" => 0..=i32::MAX,
        "float16" | "f2" => -(1 << 11)..=1 << 11,
        "float32" | "floattensor" | "f4" => -(1 << 24)..=1 << 24,
        _ => return None,
    })
}

/// Whether `receiver.name` is harmless. `adds_list` says whether it is a call whose argument holds a
/// list, before any board that it could be adding to cell by cell.
pub fn is_harmless(receiver: Option<&str>, name: &str, adds_list: bool) -> bool {
    match receiver {
        Some("console") if name == "log" => true,
        Some(receiver) if is_among(APPENDING, name) => {
            adds_list && !receiver.is_empty() && !is_among(COMPUTING_MODULES, receiver)
        }
        // Go's `append` is a function.
        None if name == "append" => adds_list,
        _ => is_among(HARMLESS, name) || is_type(name),
    }
}

/// Whether the parentheses after this name hold a list, as those of `List.of` do.
pub fn makes_list(name: &str) -> bool {
    name == "of" || name == "asList" || name.ends_with("Of")
}
