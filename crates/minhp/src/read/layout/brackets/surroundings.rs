//! What stands outside the lists. A number there must be a size of the board, and code must be of a
//! kind that is known to leave the board as it is. Anything else raises a doubt.

use crate::read::doubt::{Doubt, Skipped};
use crate::read::error::{Place, Result};
use crate::read::layout::Job;
use crate::read::shape::Shape;
use crate::read::text::{Lexer, chars, code};

/// Pins: the first number outside the lists that is not accounted for, and one for `flat`.
const LOOSE_NUMBER: usize = 0;
pub(super) const UNEVEN_LINE: usize = 1;
pub(super) const PINS: usize = 2;

/// More numbers than this before one board are not its sizes.
const MAX_SIZES: usize = 16;

/// Calls, methods and attributes, in lower case and with no `_`, that keep cells as they are:
/// those that build a list, name a type, print, or solve the problem.
const HARMLESS: [&str; 4] = [
    "array asarray ascontiguousarray matrix mat tensor constant dataframe series list tuple arraylist \
     arrayof intarrayof listof mutablelistof aslist of from fromrows new vec vector board seq add \
     append push pushback emplaceback tolist tovec toowned tonumpy values copy clone unwrap expect loads \
     parse longtensor inttensor floattensor arr2",
    "int int8 int16 int32 int64 uint8 uint16 uint32 uint64 intc long float float16 float32 float64 double",
    "print println printf log writeline out console return main assert asserteq assertequal assertequals \
     dbg cout display",
    "solve solution calculateminimumhp minimumhp minhp minhealth minpoints mininitialpoints route table",
];

/// Names, in lower case and with no `_`, under which a number can be a size.
const ROWS: &str = "rows row nrows nrow numrows height h";
const COLS: &str = "cols col columns ncols ncol numcols numcolumns width w";
const EITHER: &str = "n m r c size sizes shape dims len length";

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Rows,
    Cols,
    Either,
    /// With no name. Two such in a row are the rows and the columns, in that order.
    Bare,
}

#[derive(Clone, Copy)]
struct Size {
    value: i32,
    side: Side,
}

#[derive(Default)]
pub(super) struct Surroundings {
    /// The latest word on this line, as it would stand in the lists above.
    name: Option<String>,
    /// Since the last board.
    sizes: Vec<Size>,
    last_board: Option<Shape>,
    has_skipped_number: bool,
    has_list: bool,
    /// Code before the first list, which matters only if that list is on its line.
    early_code: Option<Place>,
    /// One note a line is enough.
    noted_line: Option<u64>,
    /// The open calls that are not known, each with the brackets around it.
    unknown_calls: Vec<(usize, Place)>,
    /// Whether a lone `'` has opened a string.
    in_string: bool,
    /// Whether `<<` would print, as it does after `cout` on the same line.
    is_printing: bool,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known == name)
}

fn is_harmless(name: &[u8]) -> bool {
    let name = normalised(name);
    HARMLESS.iter().any(|names| is_among(names, &name))
}

fn normalised(word: &[u8]) -> String {
    word.iter()
        .filter(|c| c.is_ascii_alphanumeric())
        .map(|c| c.to_ascii_lowercase() as char)
        .collect()
}

/// Whether a word is a name, a type or prose, and no operator or unknown attribute.
fn is_plain(word: &[u8]) -> bool {
    let is_wrapping = |c: &&u8| b"\"'`".contains(c);
    let word = &word[word.iter().take_while(is_wrapping).count()..];
    let word = &word[..word.len()
        - word.iter().rev().take_while(|c| is_wrapping(c) || b".!?".contains(c)).count()];
    let word = word.strip_prefix(b"&").unwrap_or(word);
    let is_name = |part: &[u8]| {
        part.iter().all(|c| c.is_ascii_alphanumeric() || b"_<>'-&".contains(c) || !c.is_ascii())
    };
    let is_arithmetic =
        word.windows(2).any(|pair| matches!(pair, [b'-' | b'<' | b'>', b'0'..=b'9']));
    let mut parts = word.split(|&c| c == b'.');
    let first = parts.next().unwrap_or_default();
    let starts_well = first.is_empty()
        || chars::has_letter(first) && !first.starts_with(b"-")
        || first.iter().all(|&c| c == b'>') && first.len() != 1;
    !is_arithmetic && is_name(first) && starts_well && parts.all(is_harmless)
}

impl Surroundings {
    /// Takes the lexer's word, which `follows_list` if nothing stands between them.
    pub(super) fn take_word(&mut self, job: &mut Job<'_>, follows_list: bool) {
        let word = job.lexer.text();
        // After a list, a quote that closes no string transposes it.
        let is_primed_name =
            word.len() <= 3 && word.ends_with(b"'") && word[0].is_ascii_alphabetic();
        let transposes =
            (matches!(word, b"'" | b".'") && follows_list || is_primed_name) && !self.in_string;
        self.in_string ^= word == b"'";
        let type_size =
            str::from_utf8(word).ok().and_then(|word| word.trim_end_matches('>').parse().ok());
        if let Some(value) = type_size {
            self.take_size(&mut job.lexer, Size { value, side: Side::Either });
        } else if chars::count_numbers(word) > 0 {
            self.skip_number(&mut job.lexer);
        } else if is_plain(word) && !transposes
            || matches!(word, b"**" | b"<-" | b"->" | b">") && !follows_list
            || word == b"<<" && self.is_printing
        {
            self.is_printing |= word == b"cout";
            self.name = Some(normalised(word));
        } else {
            self.take_code(job);
        }
    }

    /// The lexer's token is `=` or `:`. What stands before it is only where the board goes.
    pub(super) fn take_assign(&mut self, lexer: &Lexer<'_>) {
        if !lexer.window.before(lexer.span.start).last().is_some_and(|c| b"+-*/:".contains(c))
            && !lexer.window.rest().starts_with(b":")
        {
            self.early_code = None;
        }
    }

    /// Names the numbers that follow.
    pub(super) fn take_key(&mut self, key: &[u8]) {
        self.name = Some(normalised(key));
    }

    /// The lexer's token is code that could change a board.
    pub(super) fn take_code(&mut self, job: &mut Job<'_>) {
        let place = job.lexer.place();
        self.suspect(job, place);
    }

    fn suspect(&mut self, job: &mut Job<'_>, place: Place) {
        if !self.has_list {
            self.early_code.get_or_insert(place);
        } else if self.noted_line.replace(place.line) != Some(place.line) {
            job.notes.raise(Doubt::CodeNotRun(place));
        }
    }

    /// The lexer's token is a `(`, inside `depth` other brackets.
    pub(super) fn open_call(&mut self, job: &mut Job<'_>, depth: usize) {
        let before = job.lexer.window.before(job.lexer.span.start);
        let spaceless = before.trim_ascii_end();
        let is_spaced = spaceless.len() < before.len();
        let callee = spaceless.strip_suffix(b"!").unwrap_or(spaceless);
        let callee = if callee.ends_with(b">") {
            callee
                .rsplit(|&c| c == b' ')
                .next()
                .unwrap_or(callee)
                .split(|&c| c == b'<')
                .next()
                .unwrap_or(callee)
        } else {
            callee
        };
        let name = code::name_ending(callee);
        let on_this_line =
            chars::line(&before[spaceless.len()..]).len() == before.len() - spaceless.len();
        // After a space, it is a remark in prose unless it holds a list.
        let holds_list =
            matches!(job.lexer.window.rest().trim_ascii_start(), [b'[' | b'(' | b'{', ..]);
        // In NumPy `add` and `log` compute, and a narrow type changes what it cannot hold.
        let is_numeric = [&b"np."[..], b"numpy.", b"torch."]
            .iter()
            .any(|module| callee[..callee.len() - name.len()].ends_with(module));
        let computes = is_numeric && is_among("add append log", &normalised(name))
            || holds_list && is_among("int8 int16 uint8 uint16 uint32 uint64", &normalised(name));
        if !name.is_empty()
            && on_this_line
            && (!is_spaced || holds_list)
            && (computes || !is_harmless(name))
        {
            self.unknown_calls.push((depth, job.lexer.place()));
        }
    }

    /// A bracket has closed, and `depth` are left.
    pub(super) fn close_bracket(&mut self, job: &mut Job<'_>, depth: usize) {
        while let Some((_, place)) = self.unknown_calls.pop_if(|(around, _)| *around >= depth) {
            self.suspect(job, place);
        }
    }

    /// A list with cells has opened, so the code before it on its line counts.
    pub(super) fn open_list(&mut self, job: &mut Job<'_>) {
        if !std::mem::replace(&mut self.has_list, true)
            && let Some(place) = self.early_code.take()
        {
            self.suspect(job, place);
        }
        self.name = None;
    }

    pub(super) fn end_line(&mut self, in_call: bool) {
        if !in_call {
            (self.name, self.early_code, self.is_printing) = (None, None, false);
        }
    }

    /// Skips the comment that the lexer's token starts, up to its `end`.
    pub(super) fn skip_comment(&mut self, job: &mut Job<'_>, end: &[u8]) -> Result<()> {
        let Job { lexer, notes, .. } = job;
        let text = lexer.window.from(lexer.span.start);
        let text = &text[..text.len().min(512)];
        let find_end = |text: &[u8]| match end {
            b"\n" => memchr::memchr2(b'\n', b'\r', text),
            _ => memchr::memmem::find(text, end).map(|at| at + end.len()),
        };
        if chars::count_numbers(&text[..find_end(text).unwrap_or(text.len())]) > 0 {
            notes.raise(Doubt::SkippedLine {
                place: lexer.place(),
                role: Skipped::Comment,
                has_numbers: true,
                wall: None,
            });
        }
        lexer.move_to(lexer.span.start + if end == b"\n" { 0 } else { 2 });
        lexer.window.skip_to(find_end)
    }

    /// Takes the lexer's number, which is an argument if it is `in_call`.
    pub(super) fn take_number(&mut self, lexer: &mut Lexer<'_>, in_call: bool) {
        let side = match self.name.as_deref() {
            Some(name) if is_among(ROWS, name) => Side::Rows,
            Some(name) if is_among(COLS, name) => Side::Cols,
            Some(name) if is_among(EITHER, name) => Side::Either,
            Some(name) if in_call && is_harmless(name.as_bytes()) => Side::Either,
            None if in_call => Side::Either,
            None if !self.has_list || self.last_board.is_some() => Side::Bare,
            _ => return self.skip_number(lexer),
        };
        self.take_size(lexer, Size { value: lexer.numbers()[0], side });
    }

    /// Takes the `len` bytes from the lexer's `[` on, which are a type or its sizes.
    pub(super) fn take_type(&mut self, lexer: &mut Lexer<'_>, len: usize) {
        let text = &lexer.window.from(lexer.span.start)[..len];
        // `In [2]:` and `Out[2]:` are a notebook's prompts, and Rust puts the inner size first.
        let is_prompt = matches!(self.name.as_deref(), Some("in" | "out"));
        let side = if text.contains(&b';') { Side::Either } else { Side::Bare };
        let sizes: Vec<i32> = code::sizes(text).filter(|_| !is_prompt).collect();
        let side = if sizes.len() == 1 { Side::Either } else { side };
        sizes.into_iter().for_each(|value| self.take_size(lexer, Size { value, side }));
    }

    fn take_size(&mut self, lexer: &mut Lexer<'_>, size: Size) {
        self.pin_if_first(lexer);
        if self.sizes.len() < MAX_SIZES {
            self.sizes.push(size);
        } else {
            self.has_skipped_number = true;
        }
    }

    /// The lexer's token holds a number that cannot be a size.
    pub(super) fn skip_number(&mut self, lexer: &mut Lexer<'_>) {
        if !std::mem::replace(&mut self.has_skipped_number, true) {
            lexer.window.pin(LOOSE_NUMBER, lexer.span.start);
        }
    }

    fn pin_if_first(&self, lexer: &mut Lexer<'_>) {
        if self.sizes.is_empty() && !self.has_skipped_number {
            lexer.window.pin(LOOSE_NUMBER, lexer.span.start);
        }
    }

    /// The last two sizes, if they cut a flat list of `cells` cells into rows.
    pub(super) fn sizes_that_cut(&self, cells: u64) -> Option<(u64, u64)> {
        let &[.., first, second] = &self.sizes[..] else { return None };
        let (rows, cols) = if first.side == Side::Cols { (second, first) } else { (first, second) };
        let (rows, cols) = (u64::try_from(rows.value).ok()?, u64::try_from(cols.value).ok()?);
        (rows > 1 && rows * cols == cells).then_some((rows, cols))
    }

    pub(super) fn cuts_flat_list(&self, cells: u64) -> bool {
        self.sizes_that_cut(cells).is_some()
    }

    pub(super) fn take_board(&mut self, shape: Shape) {
        self.last_board = Some(shape);
        self.settle_sizes();
    }

    /// Holds the sizes so far against the last board.
    pub(super) fn settle_sizes(&mut self) {
        let Some((rows, cols)) = self.last_board.map(Shape::upright) else { return };
        let [rows, cols] = [rows, cols].map(|side| i32::try_from(side).ok());
        let sizes = std::mem::take(&mut self.sizes);
        let fits = |&Size { value, side }: &Size| {
            side != Side::Cols && Some(value) == rows || side != Side::Rows && Some(value) == cols
        };
        let has = |side| sizes.iter().any(|size| Some(size.value) == side);
        let bare: Vec<_> = sizes
            .iter()
            .filter(|size| size.side == Side::Bare)
            .map(|size| Some(size.value))
            .collect();
        let are_sizes = sizes.iter().all(fits)
            && (sizes.len() < 2 || has(rows) && has(cols) || rows == Some(1))
            && (bare.len() < 2 || bare.chunks(2).all(|pair| pair == [rows, cols]));
        self.has_skipped_number |= !are_sizes;
    }

    pub(super) fn finish(mut self, job: &mut Job<'_>) {
        // A bare number after the last board is more likely its answer than its size.
        self.has_skipped_number |= self.sizes.iter().any(|size| size.side == Side::Bare);
        self.settle_sizes();
        if self.last_board.is_some() && self.has_skipped_number {
            job.notes.raise(Doubt::SkippedAroundBoard(job.lexer.window.pinned(LOOSE_NUMBER)));
        }
    }
}
