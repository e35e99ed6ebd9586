//! JSON, and the array literals and print-outs of many languages. Code is never run.
//!
//! `tokens` pairs the brackets, so that each pair is one token. `search` goes through them and
//! gives [`Findings`]: every list that may be a board, and all that stands around those. It asks
//! `brackets` what each pair is, and `allowed` which code leaves a board as it is. `lists` and
//! `records` then give the rows of whatever is chosen.

mod allowed;
mod brackets;
mod findings;
mod lists;
mod records;
mod search;
mod tokens;
mod unpaired;

pub use allowed::makes_list;
pub use findings::{Findings, Found, LooseNumber, Side, Structure};
pub use lists::{ListLine, ListRows};
pub use records::Records;
pub use search::search;
pub use tokens::Code;
pub use unpaired::blame;
