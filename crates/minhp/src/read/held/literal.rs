//! The one parser of brackets.

use super::tokens::{Token, Tokens};
use super::types::{constructor, range_of};
use crate::read::number::{Spelling, has_grouping_commas};
use crate::read::text::{is_among, quoted};
use crate::read::{Format, Hint, Kind, Options, ReadError, Result, Shape, Sink, Text, error};

pub const MAX_DEPTH: usize = 64;
/// No declaration states more sizes than this.
const MAX_SIZES: usize = 8;
const AS_LIST: Hint = Hint::Format(Format::Brackets);
const PASTE_ALONE: &str = "paste the list alone";
/// NumPy goes on with a flat list in the next line when it has filled about this many columns.
const FULL_LINE: std::ops::RangeInclusive<usize> = 60..=75;

/// A type or a size that a board must fit. A size may be known to count rows (0) or columns (1).
#[derive(Clone, Copy)]
pub struct Claim<'t> {
    pub text: &'t str,
    pub side: Option<usize>,
}

impl<'t> Claim<'t> {
    /// If this is what people call a size.
    pub fn named(name: &str, text: &'t str) -> Option<Self> {
        let side = ["rows nrows height", "cols ncols columns width"]
            .iter()
            .position(|names| is_among(names, name));
        (side.is_some() || is_among("m n r c", name)).then_some(Self { text, side })
    }
}

/// Its cells are the latest that the parser has read.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Cell,
    Row(usize),
    Board,
    Boards,
}

/// What stands between two items.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gap {
    Comma,
    Space,
    CommaAndBreak,
    Break,
    Semicolon,
}

pub struct Parser<'t> {
    pub text: &'t Text,
    pub tokens: Tokens<'t>,
    pub claims: Vec<Claim<'t>>,
    options: &'t Options<'t>,
    /// Of the boards that are not yet delivered.
    cells: Vec<i32>,
    walls: Vec<usize>,
    sides: Vec<(usize, usize)>,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t Text, part: &'t str, options: &'t Options<'t>) -> Self {
        let (claims, cells, walls, sides) = Default::default();
        Self { text, tokens: Tokens::new(part, options), claims, options, cells, walls, sides }
    }

    /// Delivers the boards of the list that starts here. Gives whether that had more than one row of cells.
    pub fn read(&mut self, sink: &mut Sink<'_>) -> Result<bool> {
        self.options.refuse_table_settings(Format::Brackets)?;
        let item = self.item(0, true)?;
        match item {
            Item::Cell => self.sides.push((1, 1)),
            Item::Row(cols) => self.rows_in_turn(cols)?,
            Item::Board | Item::Boards => {}
        }
        let ends = [self.cells.iter().min(), self.cells.iter().max()];
        for Claim { text, .. } in &self.claims {
            let Some(range) = range_of(text) else { continue };
            if !ends.iter().flatten().all(|&&cell| range.contains(&cell.into())) {
                let cause =
                    format!("{} cannot hold these cells, and code is not run", quoted(text));
                return Err(self.fault(text, Kind::Malformed, cause).with_remedy(PASTE_ALONE));
            }
        }
        self.claims.retain(|claim| range_of(claim.text).is_none());
        let (mut start, mut walls) = (0, &self.walls[..]);
        for &(rows, cols) in &self.sides {
            self.check_sizes((rows, cols))?;
            let end = start + rows * cols;
            let own = walls.split_off(..walls.partition_point(|&wall| wall < end));
            let own: Vec<_> = own.into_iter().flatten().map(|wall| wall - start).collect();
            sink.take_whole(Shape::new(rows as u64, cols as u64)?, &self.cells[start..end], &own)?;
            start = end;
        }
        (self.cells, self.walls, self.sides, self.claims) = Default::default();
        Ok(matches!(item, Item::Board | Item::Boards))
    }

    pub fn check_sizes(&self, (rows, cols): (usize, usize)) -> Result<()> {
        let is_claimed = |side| self.claims.iter().any(|claim| claim.text.parse() == Ok(side));
        let has_both = self.claims.len() < 2 || is_claimed(rows) && is_claimed(cols);
        let fits = |claim: &&Claim<'_>| match claim.side {
            Some(side) => claim.text.parse() == Ok([rows, cols][side]),
            None => has_both && [Ok(rows), Ok(cols)].contains(&claim.text.parse()),
        };
        let unfit = self.claims.iter().find(|claim| !fits(claim)).or(self.claims.get(MAX_SIZES));
        let Some(Claim { text, .. }) = unfit else { return Ok(()) };
        let cause = format!("{} is no size of this list, which is {rows}×{cols}", quoted(text));
        Err(self
            .fault(text, Kind::Ambiguous, cause)
            .with_remedy("mend it, or paste the list alone"))
    }

    /// Flat lists that follow each other are the rows of one board.
    fn rows_in_turn(&mut self, cols: usize) -> Result<()> {
        for rows in 1.. {
            let mut ahead = self.tokens;
            ahead.take(",");
            let next = ahead.peek().text;
            if constructor(&mut ahead.clone()).is_none()
                || !self.tokens.peek().follows_space && self.tokens.peek().text != ","
            {
                self.sides.push((rows, cols));
                break;
            }
            let gap = &self.text
                [self.text.range_of(self.tokens.rest).start..self.text.range_of(next).start];
            if gap.matches('\n').count() > 1 && self.options.format.is_none() {
                return Err(self.at(next, error::gap_between_rows().offering([AS_LIST])));
            }
            self.tokens = ahead;
            match self.item(0, false)? {
                Item::Row(len) if len == cols => {}
                Item::Row(len) => return Err(self.at(next, error::ragged(len, cols))),
                _ => return Err(self.several_lists(next)),
            }
        }
        Ok(())
    }

    /// An outermost list may have a row on each line, as in MATLAB.
    fn item(&mut self, depth: usize, is_outermost: bool) -> Result<Item> {
        let start = self.tokens.peek();
        let Some(built) = (!start.is_numeric()).then(|| constructor(&mut self.tokens)).flatten()
        else {
            return self.cell();
        };
        let claims = built.claims.iter().filter(|claim| depth == 0 || range_of(claim).is_some());
        self.claims.extend(claims.map(|&text| Claim { text, side: None }));
        let open = self.tokens.next();
        let is_call = open.text == "(" && built.is_call && !built.is_lister;
        if depth == MAX_DEPTH {
            return Err(self.too_deep(open.text));
        }
        let (mut first, mut count, mut gap) = (None, 0, Gap::Space);
        // Each gap that is unlike the one before, with the count of items before it and what follows it.
        let mut gaps: Vec<(Gap, usize, &str)> = Vec::new();
        let close = loop {
            let next = self.tokens.peek();
            if next.text.is_empty() {
                return Err(self.unclosed(open.text));
            } else if next.is_close() {
                break self.tokens.next();
            } else if is_call && count > 0 {
                self.argument()?;
            } else {
                if count > 0
                    && (gap >= Gap::CommaAndBreak || gaps.last().is_none_or(|last| last.0 != gap))
                {
                    gaps.push((gap, count, next.text));
                }
                let item = self.item(depth + 1, is_outermost && is_call)?;
                match (*first.get_or_insert(item), item) {
                    (Item::Row(cols), Item::Row(len)) if len != cols => {
                        return Err(self.at(next.text, error::ragged(len, cols)));
                    }
                    (first, _) if first != item => {
                        let cause = "this is not in as many brackets as what comes before it";
                        return Err(self.fault(next.text, Kind::Malformed, cause));
                    }
                    _ => count += 1,
                }
            }
            gap = self.gap()?;
        };
        if !matches!((open.text, close.text), ("[", "]") | ("{", "}") | ("(", ")")) {
            let cause = "this bracket is closed by one of another kind";
            return Err(self.fault(open.text, Kind::Unclosed, cause));
        }
        for method in ["tolist", "to_vec"] {
            let mut ahead = self.tokens;
            if [".", method, "(", ")"].iter().all(|token| ahead.take(token)) {
                self.tokens = ahead;
            }
        }
        let repeat = gaps.iter().find(|(gap, ..)| *gap == Gap::Semicolon);
        let is_repeat =
            first != Some(Item::Cell) || !is_outermost || built.is_call && built.claims.is_empty();
        // In Rust, `[7; 3]` is three sevens.
        let may_repeat = count == 2
            && gap != Gap::Semicolon
            && self.cells.last() > Some(&0)
            && self.options.format.is_none();
        if let Some((.., next)) = repeat.filter(|_| is_repeat || may_repeat) {
            return Err(self.code(next));
        }
        let only_groups = open.text == "(" && !built.is_lister && count == 1 && gap == Gap::Space;
        match first.ok_or_else(|| self.fault(open.text, Kind::NoBoard, "this list is empty"))? {
            item if is_call || only_groups => Ok(item),
            Item::Cell => self.rows_of_cells([open, close], count, &gaps, is_outermost),
            Item::Row(cols) => Ok(self.board(count, cols)),
            Item::Board => Ok(Item::Boards),
            Item::Boards => Err(self.too_deep(open.text)),
        }
    }

    fn board(&mut self, rows: usize, cols: usize) -> Item {
        self.sides.push((rows, cols));
        Item::Board
    }

    fn gap(&mut self) -> Result<Gap> {
        let mark = self.tokens.peek();
        if matches!(mark.text, "," | ";") {
            self.tokens.next();
        }
        Ok(match mark.text {
            ";" => Gap::Semicolon,
            "," if self.tokens.peek().follows_break => Gap::CommaAndBreak,
            "," => Gap::Comma,
            _ if mark.is_close() || mark.text.is_empty() => Gap::Space,
            _ if !mark.follows_space
                || matches!(mark.text, "*" | "/" | "+") && !self.tokens.is_at_wall() =>
            {
                return Err(self.code(mark.text));
            }
            _ if mark.follows_break => Gap::Break,
            _ => Gap::Space,
        })
    }

    /// What a list of cells is, by the gaps between them.
    fn rows_of_cells(
        &mut self,
        [open, close]: [Token<'t>; 2],
        count: usize,
        gaps: &[(Gap, usize, &'t str)],
        is_outermost: bool,
    ) -> Result<Item> {
        let list =
            &self.text[self.text.range_of(open.text).end..self.text.range_of(close.text).start];
        let has = |kind| gaps.iter().any(|(gap, ..)| *gap == kind);
        let has_format = self.options.format.is_some();
        let has_rows = is_outermost && !has(Gap::CommaAndBreak) || has(Gap::Semicolon);
        let lacks_comma =
            |(gap, ..): &&(Gap, usize, &str)| *gap == Gap::Space || *gap == Gap::Break && !has_rows;
        let has_commas = has(Gap::Comma) || has(Gap::CommaAndBreak);
        if has_commas && let Some((.., next)) = gaps.iter().find(lacks_comma) {
            let cause = "commas part the other cells, but none stands before this one";
            return Err(self.fault(next, Kind::Malformed, cause));
        } else if !has_format && has(Gap::Comma) && has_grouping_commas(list) {
            return Err(self.at(open.text, error::grouping("a comma", Format::Brackets)));
        }
        let is_break =
            |gap: Gap| gap > Gap::CommaAndBreak || gap == Gap::CommaAndBreak && !has_rows;
        let breaks = gaps.iter().filter(|(gap, ..)| is_break(*gap));
        let mut starts = vec![(0, open.text)];
        starts.extend(breaks.map(|&(_, start, next)| (start, next)).chain([(count, close.text)]));
        let (rows, cols) = (starts.len() - 1, starts[1].0);
        let ragged = starts.windows(2).find(|pair| pair[1].0 - pair[0].0 != cols);
        let is_named =
            self.text[..self.text.range_of(open.text).start].trim_ascii_end().ends_with('=');
        let is_of_numpy = !(is_named || has(Gap::Semicolon) || has(Gap::Comma));
        let may_wrap =
            !has_rows || is_of_numpy && FULL_LINE.contains(&list.find('\n').unwrap_or(0));
        match ragged {
            _ if rows == 1 || !is_outermost => Ok(Item::Row(count)),
            None if may_wrap && cols > 1 && !has_format => {
                let cause = format!("this list is flat, but is laid out as {rows} rows");
                let error = self.fault(open.text, Kind::Ambiguous, cause).offering([AS_LIST]);
                Err(error.with_remedy("put brackets around each row"))
            }
            _ if may_wrap => Ok(Item::Row(count)),
            Some(pair) => Err(self.at(pair[0].1, error::ragged(pair[1].0 - pair[0].0, cols))),
            None => Ok(self.board(rows, cols)),
        }
    }

    #[inline]
    fn cell(&mut self) -> Result<Item> {
        let token = if self.tokens.peek().text == "," { None } else { Some(self.tokens.next()) };
        let text = token.map_or(&self.tokens.peek().text[..0], Token::unquoted);
        let number = match text.find(['L', 'l', 'f', 'i']) {
            Some(at @ 1..) if is_among("l ll f i32 i64 f32 f64", &text[at..]) => {
                text[..at].trim_end_matches('_')
            }
            _ => text,
        };
        let cell = if self.options.is_wall(text) {
            self.walls.push(self.cells.len());
            0
        } else if let [b'0', b'0'..=b'9', ..] = number.trim_start_matches(['-', '+']).as_bytes() {
            return Err(self.at(text, error::leading_zero()));
        } else if token.is_some_and(Token::is_name) && matches!(self.tokens.peek().text, "(" | ".")
        {
            return Err(self.code(text));
        } else {
            Spelling::default().parse(number).map_err(|flaw| self.at(text, flaw.error(text)))?
        };
        self.cells.push(cell);
        Ok(Item::Cell)
    }

    /// One that follows the list in a call, as `dtype=np.int32` does.
    fn argument(&mut self) -> Result<()> {
        let (mut kind, is_keyword) = (self.tokens.next(), self.tokens.take("="));
        match kind.text {
            "dtype" if is_keyword => kind = self.tokens.next(),
            "columns" | "index" | "shape" | "device" if is_keyword && self.tokens.skip() => {
                return Ok(());
            }
            _ if is_keyword => return Err(self.code(kind.text)),
            _ => {}
        }
        while self.tokens.take(".") {
            kind = self.tokens.next();
        }
        range_of(kind.unquoted()).ok_or_else(|| self.code(kind.text))?;
        self.claims.push(Claim { text: kind.unquoted(), side: None });
        Ok(())
    }

    pub fn at(&self, part: &str, error: ReadError) -> ReadError {
        error.at(self.text.offset_of(part))
    }

    pub fn fault(&self, part: &str, kind: Kind, cause: impl Into<String>) -> ReadError {
        self.at(part, kind.error(cause))
    }

    pub fn code(&self, part: &str) -> ReadError {
        let cause = "this is no part of a list, and code is not run";
        self.fault(part, Kind::Malformed, cause).with_remedy(PASTE_ALONE)
    }

    pub fn several_lists(&self, part: &str) -> ReadError {
        let cause = "this list could be the board, and so could another";
        self.fault(part, Kind::Ambiguous, cause).with_remedy("keep the board's list alone")
    }

    pub fn unclosed(&self, part: &str) -> ReadError {
        self.fault(part, Kind::Unclosed, "this bracket is never closed")
    }

    pub fn too_deep(&self, part: &str) -> ReadError {
        self.fault(part, Kind::TooDeep, "there are more brackets here than a list of boards has")
    }
}
