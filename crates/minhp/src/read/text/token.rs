//! What the lexer cuts a text into.

use super::number::Flaw;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Token {
    /// One number, or several on one line with just the grammar's separator between them.
    Numbers,
    Word(Flaw),
    Separator(u8),
    Open(u8),
    Close(u8),
    /// `=` or `:`.
    Assign,
    Newline,
    /// The end of the input or of a table in LaTeX, or a label of the page. It is left unread.
    End,
}
