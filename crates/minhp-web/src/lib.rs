//! The playground: the library as WebAssembly, and the page around it.
//!
//! The page's whole board and rules are one line of text, the same that a link holds. The page
//! sends that with each `request`, and nothing is kept here between requests.
//!
//! ```text
//! page/ -> exports -> request -> link, paste, trap -> Setup -> edit -> Setup
//!                                                       +----> view -> JSON with pictures and words
//!                      +-----> code -> a report on the learner's solution
//! ```
//!
//! Whatever goes wrong is a `Problem`, worded for the learner. Boards are read and solved by
//! `minhp`, and drawn and put into words by `minhp-draw`. `scripts/playground` builds the page.

mod code;
mod edit;
mod exports;
mod link;
mod paste;
mod problem;
mod request;
mod setup;
#[cfg(test)]
mod tests;
mod trap;
mod view;
