//! The lenient tier: rows of fields in, boards out. It decides, and knows no syntax.
//!
//! This is the only home of headers, indexes, the spelling of numbers, and doubts.
//!
//! - `table` reads anything that comes in rows. It sorts the first of them (`line`), finds the
//!   header and the index among those (`headings`, `index`, `outline`), and makes a `choice` of layout where the
//!   rows are bare numbers. Then `sized` or `grid` reads them all, and hands each plain stretch to
//!   the strict tier. `panels` joins the parts of a wide table, and `asides` judges what is no row.
//! - `lists` picks the boards among the lists that were found in code, and `sheets` goes through
//!   a workbook.
//! - `spelling` turns fields into cells for all of them, `split_numbers` looks for numbers that a
//!   separator has cut in two, and `doubt` words every note.

mod asides;
mod choice;
mod counting;
pub mod doubt;
mod flat;
mod grid;
mod headings;
mod index;
mod job;
mod line;
pub mod lists;
mod odd_lines;
mod outline;
mod panels;
#[cfg(feature = "workbooks")]
pub mod sheets;
mod sized;
mod sizes;
mod spelling;
mod split_numbers;
pub mod table;

pub use doubt::Note;
pub use job::Job;
pub use split_numbers::question_commas;
