//! Mistakes that show in something other than the answers to single boards.

use super::{Mistake, Sign};
use crate::Listing;

/// Shown by running boards in sequence, not by the answers to single ones.
pub static KEPT_STATE: Mistake = Mistake {
    id: "state_kept_between_calls",
    name: "state kept between calls",
    why: "The board is solved rightly alone, and fails only after an earlier one in the same \
          process. Look for a global, static or class variable, a cache, a default argument or \
          uninitialised memory that is not reset for each board.",
    sign: Sign::Behaviour { remedy: "make every table and memo anew for each board." },
};

/// Shown by how the time grows.
pub static EXPONENTIAL: Mistake = Mistake {
    id: "exponential_time",
    name: "time that grows exponentially, as when every route is walked",
    why: "Routes multiply with every row and column, but they share their cells, and the health \
          needed from a cell on does not depend on how it was reached. So that needs working out \
          only once for each cell.",
    sign: Sign::Behaviour {
        remedy: "add a memo: keep each cell's result under its row and column alone, and \
                 return that when the cell comes up again.",
    },
};

/// Shown by exponential time on a plateau of a small need, but not on one of a large need.
pub static MARK_IS_RESULT: Mistake = Mistake {
    id: "memo_mark_is_result",
    name: "a memo whose \"unknown\" mark is also a result",
    why: "Where cells work out to the very value that means \"not yet known\", such as -1 or 0, \
          the memo never hits and the time grows exponentially.",
    sign: Sign::Behaviour {
        remedy: "choose a mark that no result can equal, or keep a separate table of the cells \
                 that are done.",
    },
};

/// The same growth as [`EXPONENTIAL`], in code that has a memo.
pub static IDLE_MEMO: Mistake = Mistake {
    id: EXPONENTIAL.id,
    name: "a memo that is not working, so that the time grows exponentially",
    why: "The code has a memo, yet cells are worked out again and again. That happens when \
          results are never stored or never looked up, when each call makes the memo anew or gets \
          a copy, or when the key holds the health too.",
    sign: Sign::Behaviour {
        remedy: "make sure that each result is stored before it is returned, under its row and \
                 column alone, in one memo that all the calls share.",
    },
};

/// Shown by the words of a crash on a tiny board.
pub static INDEX_PAST_THE_EDGE: Mistake = Mistake {
    id: "index_past_the_edge",
    name: "an index past the edge of the board or of a table",
    why: "With m rows, the last is m - 1, so m is already outside. The usual causes are a bound \
          that is one off, such as > for >=, and rows taken for columns.",
    sign: Sign::Behaviour {
        remedy: "work out each index of that line by hand, for the last row and the last column \
                 of this board.",
    },
};

/// How languages and their sanitizers say that an index is out of range.
const BAD_INDEX: [&str; 8] = [
    "IndexError",
    "IndexOutOf",
    "index out of",
    "out of bounds",
    "out_of_range",
    "buffer-overflow",
    "__n < this->size()",
    "vector[] index",
];

/// The mistake that a crash's words show.
pub fn in_crash(log: &str) -> Option<&'static Mistake> {
    BAD_INDEX.iter().any(|words| log.contains(words)).then_some(&INDEX_PAST_THE_EDGE)
}

/// The mistake behind time that doubles with each row or column.
pub fn behind_doubling(listing: &Listing) -> &'static Mistake {
    let has_memo = listing.values().any(|place| uses_memo(&place.code));
    if has_memo { &IDLE_MEMO } else { &EXPONENTIAL }
}

/// Whether a line caches a function, or uses a table in the way or by the name of a memo.
fn uses_memo(line: &str) -> bool {
    const SIGNS: [&str; 12] = [
        "@cache",
        "@lru_cache",
        "@functools.",
        ".has(",
        ".containsKey(",
        ".ContainsKey(",
        ".contains_key(",
        ".TryGetValue(",
        "]!=-1",
        "]isnotNone",
        "]!=null",
        "]!==undefined",
    ];
    const NAMES: [&str; 5] = ["memo", "cache", "dp", "seen", "known"];
    let code = line.split("//").next().and_then(|code| code.split('#').next()).unwrap_or_default();
    let code = code.replace([' ', '\t'], "");
    let is_indexed = |(at, _)| {
        let name = code[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
        name.is_some_and(|name| NAMES.iter().any(|known| name.to_lowercase().contains(known)))
    };
    SIGNS.iter().any(|sign| code.contains(sign)) || code.match_indices('[').any(is_indexed)
}
