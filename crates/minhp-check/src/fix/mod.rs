//! Finding a fix, by trying small changes to the source until one passes.
//!
//! That needs no knowledge of the solution's method, works in every language, and proves itself.
//!
//! | file | job |
//! |---|---|
//! | `grammar` | tells operands, expressions and variables from a row of tokens |
//! | `changes` | the table of changes, the most natural first |
//! | `screen` | the few boards that weed out nearly all of them |
//! | `search` | puts them to a [`Workshop`], and has each survivor pass the whole suite |
//! | `interpreted` | the workshop of the page and of the Python package |

mod changes;
mod grammar;
mod interpreted;
mod screen;
mod search;

pub use interpreted::{Interpreted, Interpreter};
pub use screen::Screen;
pub use search::{BUDGET, Search, Workshop};
