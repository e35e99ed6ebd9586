//! Which of the lists and objects in some code are boards, and what is to be said about the others.

use super::asides::Spacing;
use super::doubt::{Doubt, Notes};
use super::flat;
use super::job::Job;
use super::sizes::LooseNumbers;
use super::spelling::Speller;
use super::table::{self, Around};
use crate::memory;
use crate::read::error::{ReadError, Result, malformed, ragged};
use crate::read::extract::code::{self, Code, Findings, Form, Found, ListRows};
use crate::read::extract::{Row, Rows};
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::text::number::{self, Spelling};
use crate::read::text::{Dialect, Separator, chars};

/// A key that holds one of these says that its value is the board.
const BOARD_KEYS: [&str; 8] =
    ["board", "grid", "dungeon", "matrix", "cells", "levels", "points", "data"];

/// How likely a value of an object is to be the board, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    LoneRecord,
    InString,
    Records,
    Flat,
    NamedFlat,
    NamedRecords,
    Nested,
    NamedNested,
}

struct ListReader<'c> {
    code: &'c Code<'c>,
    /// Where each row or record starts.
    starts: &'c [usize],
    rows: ListRows<'c>,
    row: Row,
    numbers: LooseNumbers<'c>,
    /// The least and the most of the cells so far, if a narrow type makes that matter.
    range: Option<[i32; 2]>,
}

pub fn read(job: &mut Job<'_, '_>, code: &Code<'_>) -> Result<()> {
    let Findings { mut found, rows: starts, numbers, asides } = code::search(code)?;
    let range = (!asides.is_empty()).then_some([0; 2]);
    let mut reader = ListReader {
        code,
        starts: &starts,
        rows: ListRows::new(code),
        row: Row::default(),
        numbers: LooseNumbers::new(&numbers),
        range,
    };
    reader.row.allows_values = true;

    let mut is_board = memory::with_capacity(found.len())?;
    for scope in
        found.chunk_by(|a, b| a.setting.scope == b.setting.scope && !a.setting.scope.is_empty())
    {
        reader.choose(job, scope, &mut is_board)?;
    }
    let mut is_board = is_board.into_iter();
    found.retain(|_| is_board.next() == Some(true));
    drop_minor(job, &mut found)?;
    if let Some(fault) = found.iter_mut().find_map(|found| found.fault.take()) {
        return Err(fault);
    }

    // Flat lists that follow each other are the rows of one board.
    let are_rows = |a: &Found, b: &Found| {
        [a, b].iter().all(|list| list.form == Form::Flat && list.setting.key.is_none())
            && !b.setting.is_named
    };
    let has_code = found.iter().any(|list| list.setting.is_named || !list.setting.scope.is_empty());
    let mut boards = found.chunk_by(are_rows).peekable();
    while let Some(lists) = boards.next() {
        let (first, last) = (&lists[0], &lists[lists.len() - 1]);

        if first.form == Form::Flat
            && first.setting.key.is_none()
            && lists.len() < found.len()
            && has_code
        {
            job.notes.raise(Doubt::FlatListAsBoard)?;
        }
        let sides = reader.board(job, lists)?;
        // Sizes may stand after their board within its object or call, unless another board does.
        let is_last_in_scope =
            boards.peek().is_none_or(|next| next[0].text.start > last.setting.scope.end);
        let reach = if is_last_in_scope {
            last.setting.scope.end.max(last.text.end)
        } else {
            last.text.end
        };
        reader.numbers.take_board(sides, last.text.clone(), reach);
    }
    job.question(&asides, reader.range.unwrap_or_default())?;
    job.notes.raise_any(
        reader.numbers.first_skipped().map(|at| Doubt::SkippedAroundBoard(code.offset + at as u64)),
    )
}

/// Drops what is a board only where nothing better is: lists in prose, and records.
fn drop_minor(job: &mut Job<'_, '_>, found: &mut Vec<Found>) -> Result<()> {
    let weight = |found: &Found| match found.form {
        Form::LoneRecord => 0,
        Form::Flat if found.setting.is_in_prose => 1,
        Form::Records if found.setting.key.is_none() => 2,
        _ => 3,
    };
    let most = found.iter().map(weight).max();
    for minor in
        found.iter().filter(|&found| Some(weight(found)) < most && found.form != Form::LoneRecord)
    {
        job.notes.raise(if minor.form == Form::Flat {
            Doubt::SkippedFlatList
        } else {
            Doubt::SkippedRecords
        })?;
    }
    found.retain(|found| Some(weight(found)) == most);
    Ok(())
}

fn several_named_lists(at: u64) -> ReadError {
    malformed("this holds several named lists, which could be rows, columns or boards")
        .at(at)
        .with_remedy("write the board as one list of rows")
}

impl ListReader<'_> {
    /// Says for each of the lists in one object, call or block whether it is a board.
    fn choose(
        &mut self,
        job: &mut Job<'_, '_>,
        scope: &[Found],
        is_board: &mut Vec<bool>,
    ) -> Result<()> {
        if scope.len() == 1 {
            is_board.push(true);
            return Ok(());
        }
        let (code, start) = (self.code, is_board.len());
        let key = |found: &Found| &code.text[found.setting.key.clone().unwrap_or_default()];
        let rank = |found: &Found| rank(found, key(found));
        let size = |found: &Found| chars::numbers(&code.text[found.text.clone()]).count();
        // A list that cannot be read is the board only if its name or its size says so.
        for found in scope {
            is_board.push(found.setting.key.is_none() || self.is_sound(job, found)?);
        }
        let is_board = &mut is_board[start..];
        let longest = scope
            .iter()
            .zip(&*is_board)
            .filter(|(_, is_sound)| **is_sound)
            .map(|(found, _)| size(found))
            .max();
        for (found, counts) in scope.iter().zip(&mut *is_board) {
            *counts = *counts || rank(found) == Rank::NamedNested || Some(size(found)) > longest;
        }
        let best = scope
            .iter()
            .zip(&*is_board)
            .filter(|(_, counts)| **counts)
            .map(|(found, _)| rank(found))
            .max();
        let mut chosen = None::<&Found>;
        for (found, is_board) in scope.iter().zip(is_board) {
            *is_board =
                (*is_board || best.is_none()) && best.is_none_or(|best| rank(found) == best);
            let has_another_name = chosen.is_some_and(|last| {
                key(last) != key(found) || found.setting.is_named && found.setting.key.is_none()
            });
            match found.form {
                Form::Flat if *is_board && has_another_name => {
                    return Err(several_named_lists(
                        code.offset + found.setting.scope.end as u64 - 1,
                    ));
                }
                _ if *is_board && has_another_name => {
                    job.notes.raise(Doubt::SeveralBoardsInObject)?
                }
                _ if *is_board => {}
                // Its numbers are held against the board's sizes.
                Form::LoneRecord => {}
                Form::Flat if found.fault.is_none() && !found.setting.is_in_string => {
                    job.notes.raise(Doubt::SkippedFlatList)?
                }
                _ => job.notes.raise(Doubt::SkippedKey(chars::shortened(key(found), 30)))?,
            }
            chosen = if *is_board { Some(found) } else { chosen };
        }
        Ok(())
    }

    fn is_sound(&mut self, job: &Job<'_, '_>, found: &Found) -> Result<bool> {
        if found.fault.is_some() || found.form == Form::LoneRecord {
            return Ok(found.fault.is_none());
        }
        let (mut sink, range) = (Sink::counting(job.options), self.range);
        let outcome = self.board(
            &mut Job::new(&mut sink, Notes::ignored(), job.options),
            std::slice::from_ref(found),
        );
        self.range = range;
        match outcome {
            Err(error) if error.is_about_the_machine() => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// Delivers one board, and gives its rows and columns.
    fn board(&mut self, job: &mut Job<'_, '_>, lists: &[Found]) -> Result<[u64; 2]> {
        let (code, first) = (self.code, &lists[0]);
        let mut rows = match first.form {
            Form::Flat | Form::Nested => return self.rows_of(job, lists),
            Form::Records | Form::LoneRecord => {
                if first.form == Form::LoneRecord || first.setting.key.is_some() {
                    job.notes.raise(Doubt::KeysAsColumns(false))?;
                }
                code::records(code, &self.starts[first.rows.clone()])?
            }
            Form::Columns => {
                // The index of pandas counts from 0, so where only the outer keys do, they name rows.
                let object = code::columns(code, self.starts[first.rows.start])?;
                let as_columns = object.inner_keys_count || !object.outer_keys_count;
                if !object.inner_keys_count {
                    job.notes.raise(Doubt::KeysAsColumns(as_columns))?;
                }
                if as_columns { object.as_columns(code)? } else { object.as_rows(code)? }
            }
        };
        // Its cells pass by unseen, so no narrow type is known to hold them.
        self.range = self.range.and(Some([i32::MIN, i32::MAX]));
        table::read(job, &mut rows, 0, Around::Nothing)?;
        Ok(job.sink.last_sides)
    }

    fn rows_of(&mut self, job: &mut Job<'_, '_>, lists: &[Found]) -> Result<[u64; 2]> {
        let (first, last) = (&lists[0], &lists[lists.len() - 1]);
        (self.rows.starts, self.rows.are_outermost) =
            (&self.starts[..last.rows.end], first.form == Form::Flat);
        let dialect = Dialect { separator: Separator::Markup, ..Dialect::default() };
        let (mut speller, mut spacing) =
            (Speller::new(dialect, first.rows.start as u64), Spacing::default());
        let (mut rows, mut cols, mut on_lines) = (0, 0, None);
        job.sink.begin(None);
        for (list, position) in
            lists.iter().flat_map(|list| list.rows.clone().map(move |position| (list, position)))
        {
            let (row, start) = (&mut self.row, self.starts[position]);
            self.rows.read(position as u64, row)?;
            let (count, doubt) = flat::rows(&self.rows.lines, self.rows.may_be_matrix(start))?;
            on_lines = on_lines.or(doubt);
            speller.read(job, &mut self.rows, row, 0..row.len())?;
            let found = row.len() as u64 / count;
            if rows > 0 && found != cols {
                return Err(ragged(found, cols).at(row.at));
            }
            if rows > 0 && first.form == Form::Flat {
                // Lists that hold several rows each are not likely to be one board.
                (0..list.setting.gap + u32::from(count > 1)).for_each(|_| spacing.take_line(false));
                spacing.take_row(row.at);
            }
            if let Some([least, most]) = &mut self.range {
                speller
                    .cells
                    .iter()
                    .for_each(|&cell| (*least, *most) = (cell.min(*least), cell.max(*most)));
            }
            job.sink.extend(&speller.cells).map_err(|error| error.at(row.at))?;
            (rows, cols) = (rows + count, found);
        }
        let at = self.code.offset + first.text.start as u64;
        if let (1, Form::Flat, Some(sides)) =
            (rows, first.form, self.numbers.cut(first.text.start, cols))
        {
            ((rows, cols), on_lines) =
                (sides, Some(Doubt::FlatListCut { rows: sides.0, cols: sides.1 }));
        }
        // In accounts, `(1,200)` is one number.
        let text = &self.code.text[first.text.clone()];
        let accounts = Spelling { is_accounting: true, ..Spelling::default() };
        if text[0] == b'('
            && !text.contains(&b' ')
            && !text.ends_with(b",0)")
            && number::parse(text, accounts).is_ok()
        {
            job.notes.raise(Doubt::CellsMayBeOne { at, mark: "comma" })?;
        }
        job.notes.raise_any(on_lines)?;
        job.notes.raise_any(spacing.doubt())?;
        job.sink.finish(Shape::new(rows, cols)?, 0).map(|()| [rows, cols])
    }
}

fn rank(found: &Found, key: &[u8]) -> Rank {
    let holds = |word: &&str| {
        key.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    match (found.form, BOARD_KEYS.iter().any(holds)) {
        (Form::LoneRecord, _) => Rank::LoneRecord,
        _ if found.setting.is_in_string && found.setting.key.is_some() => Rank::InString,
        (Form::Records | Form::Columns, false) => Rank::Records,
        (Form::Records | Form::Columns, true) => Rank::NamedRecords,
        (Form::Flat, false) => Rank::Flat,
        (Form::Flat, true) => Rank::NamedFlat,
        (Form::Nested, false) => Rank::Nested,
        (Form::Nested, true) => Rank::NamedNested,
    }
}
