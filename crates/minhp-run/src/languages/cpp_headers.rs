//! The few headers that a C++ solution needs, which build several times as fast as all of them.

use crate::source::{SourceCode, has_known_stem, is_among};

/// Every solution gets these. `<cstdlib>` has each form of `abs`, so that none is taken for another.
const COMMON: &str = "algorithm climits cstdint cstdio cstdlib cstring limits utility vector";
/// Each further header, and the words that call for it.
const BY_WORD: [(&str, &str); 12] = [
    ("array", "array"),
    ("cassert", "assert"),
    ("cmath", "INFINITY NAN ceil fabs floor fmax fmin pow sqrt"),
    ("functional", "function greater"),
    ("iostream", "cerr cin cout endl ios ios_base"),
    ("map", "map"),
    ("numeric", "accumulate"),
    ("queue", "deque priority_queue queue"),
    ("set", "set"),
    ("string", "string to_string"),
    ("tuple", "tie tuple"),
    ("unordered_map", "unordered_map"),
];
/// Small names that no header takes, and names of one or two letters that some header does.
const FREE: &str = "ans arr board cols dfs dungeon grid helper inf lli main mat matrix memo need \
    pii rec rows solve std vvi";
const TAKEN: &str = "j0 j1 jn tm ws y0 y1 yn";

/// The text of a stand-in for `<bits/stdc++.h>`. There is none if the file declares a name that the
/// whole library may have too, since a judge would then refuse what this lets pass.
pub fn few_headers(source: &SourceCode) -> Option<String> {
    let is_free = |name: &str| {
        (name.len() <= 2 && !is_among(TAKEN, name))
            || is_among(FREE, name)
            || has_known_stem(name)
            || (name.contains(char::is_uppercase) && !name.contains('_') && !name.starts_with('E'))
    };
    if !source.declared_names().into_iter().all(is_free) {
        return None;
    }
    let all = source.lexed();
    let is_wanted =
        |(_, words): &&(&str, &str)| all.tokens.iter().any(|it| is_among(words, it.text));
    let headers = COMMON.split(' ').chain(BY_WORD.iter().filter(is_wanted).map(|it| it.0));
    Some(headers.map(|header| format!("#include <{header}>\n")).collect())
}
