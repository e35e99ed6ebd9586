//! What stands among rows and below them: rules, comments, blank lines and prose.

use super::Job;
use crate::read::doubt::{Doubt, Skipped};
use crate::read::error::Result;
use crate::read::text::number::{as_wall, is_ellipsis, is_missing};
use crate::read::text::{Decoration, Lexer, Notation, Token, chars};

/// So much of a line is judged.
const NEAR: usize = 512;

/// What the rows around an aside look like.
#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub fields: u64,
    pub separator: Option<u8>,
}

/// A line that starts with a word, where a row could stand.
struct WordyLine<'t> {
    text: &'t [u8],
}

/// Whether a word is a number, or stands for missing ones.
fn is_cell(word: &[u8]) -> bool {
    let is_plain = matches!(word, [b'0'..=b'9'] | [b'0'..=b'9' | b'-', .., b'0'..=b'9']);
    is_plain || chars::count_numbers(word) > 0 || is_missing(word) || is_ellipsis(word)
}

impl<'t> WordyLine<'t> {
    /// From the lexer's latest token on.
    fn of(lexer: &'t Lexer<'_>) -> Self {
        let text = lexer.window.from(lexer.span.start);
        Self { text: chars::line(&text[..text.len().min(NEAR)]).trim_ascii() }
    }

    fn parts(&self, is_cut: impl Fn(&u8) -> bool) -> impl DoubleEndedIterator<Item = &'t [u8]> {
        self.text.split(is_cut).map(<[u8]>::trim_ascii).filter(|part| !part.is_empty())
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &'t [u8]> {
        self.parts(|c| matches!(c, b' ' | b'\t' | b',' | b';' | b'|'))
    }

    fn has_fields_of(&self, rows: RowShape) -> bool {
        let fields = match rows.separator {
            Some(separator) => self.parts(|&c| c == separator).count(),
            None => self.words().count(),
        };
        fields as u64 == rows.fields
    }

    fn has_numbers(&self) -> bool {
        chars::count_numbers(self.text) > 0
    }

    fn ends_sentence(&self) -> bool {
        matches!(chars::folded(self.text).last(), Some((_, b'.' | b'!' | b'?' | b':')))
            || self.text.ends_with("。".as_bytes())
    }

    /// A line that `is_apart` from the rows needs a number to be taken for one of them.
    fn is_prose(&self, rows: RowShape, is_apart: bool) -> bool {
        let is_row_shaped = self.has_fields_of(rows)
            && (self.words().rev().any(is_cell) || !is_apart && !self.ends_sentence());
        !is_row_shaped
            && self.words().any(|word| word.len() > 2 && chars::has_letter(word))
            && 2 * self.words().filter(|word| is_cell(word)).count() <= self.words().count()
    }
}

/// Skips the line that the latest token starts, if it is decoration.
pub(super) fn skip_decoration(job: &mut Job<'_>, rows: RowShape) -> Result<Option<Decoration>> {
    let Some(kind) = job.lexer.decoration() else {
        return Ok(None);
    };
    let line = WordyLine::of(&job.lexer);
    let could_be_row =
        line.has_fields_of(rows) && line.words().all(|word| word == b"#" || is_cell(word));
    let has_numbers = line.has_numbers();
    if kind == Decoration::Comment && (has_numbers || could_be_row) {
        let (place, wall) = (job.lexer.place(), as_wall(b"#").filter(|_| could_be_row));
        job.notes.raise(Doubt::SkippedLine { place, role: Skipped::Comment, has_numbers, wall });
    }
    job.lexer.window.skip_line()?;
    Ok(Some(kind))
}

/// Whether the line that the latest token starts could be the first of some prose below the rows.
pub(super) fn starts_prose(lexer: &Lexer<'_>, rows: RowShape, is_apart: bool) -> bool {
    lexer.grammar.notation == Notation::Table && WordyLine::of(lexer).is_prose(rows, is_apart)
}

/// Skips prose, of which `token` is the start, as far as the next label. If anything that could be
/// a row follows, the prose stands among the rows, and is the error.
pub(super) fn skip_prose(
    job: &mut Job<'_>,
    mut token: Token,
    rows: RowShape,
    is_apart: bool,
) -> Result<()> {
    let among_rows = job.lexer.unexpected(token);
    let mut is_first = true;
    loop {
        match token {
            Token::End => return Ok(()),
            Token::Newline | Token::Separator(_) => {}
            Token::Numbers if job.lexer.span.is_empty() => {}
            _ if skip_decoration(job, rows)?.is_some() => {}
            _ => {
                let line = WordyLine::of(&job.lexer);
                if !line.is_prose(rows, true) {
                    return Err(among_rows);
                }
                let has_numbers = line.has_numbers();
                if has_numbers || is_first && !is_apart && !line.ends_sentence() {
                    let place = job.lexer.place();
                    job.notes.raise(Doubt::SkippedLine {
                        place,
                        role: Skipped::Prose,
                        has_numbers,
                        wall: None,
                    });
                }
                is_first = false;
                job.lexer.move_to(job.lexer.span.start);
                job.lexer.window.skip_line()?;
            }
        }
        token = job.lexer.next_alone()?;
    }
}

/// The lines between the rows of one board, which must be as many each time.
#[derive(Default)]
pub(super) struct Spacing {
    /// Since the last row: all such lines, and the rules among them.
    lines: u64,
    rules: u64,
    gaps: u64,
    /// The first gap that counts, and the line of the first row that stood apart.
    usual: Option<u64>,
    first_apart: Option<u64>,
    is_uneven: bool,
}

impl Spacing {
    pub(super) fn take_line(&mut self, is_rule: bool) {
        self.lines += 1;
        self.rules += u64::from(is_rule);
    }

    /// Whether anything has come since the last row.
    pub(super) fn is_open(&self) -> bool {
        self.lines > 0
    }

    /// A row after the first begins, on the line that `line` finds.
    #[inline]
    pub(super) fn take_row(&mut self, line: impl FnOnce() -> u64) {
        let (lines, rules) = (std::mem::take(&mut self.lines), std::mem::take(&mut self.rules));
        self.gaps += 1;
        // Markdown has a rule under its first row, whatever that row is.
        if self.gaps == 1 && lines > 0 && lines == rules {
            return;
        }
        if lines > 0 && (self.first_apart.is_none() || !self.is_uneven && self.usual < Some(lines))
        {
            self.first_apart = Some(line());
        }
        self.is_uneven |= *self.usual.get_or_insert(lines) != lines;
    }

    /// One gap alone shows no habit, unless the same follows the last row.
    pub(super) fn doubt(&self) -> Option<Doubt> {
        let is_lone = self.gaps == 1 && self.usual != Some(self.lines);
        self.first_apart.filter(|_| self.is_uneven || is_lone).map(|line| Doubt::RowsApart { line })
    }
}
