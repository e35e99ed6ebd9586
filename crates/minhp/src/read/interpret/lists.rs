//! Which of the lists and objects in some code are boards, and what is to be said about the others.

use super::asides::Spacing;
use super::job::Job;
use super::sizes::LooseNumbers;
use super::spelling::Speller;
use super::{doubt, flat, table};
use crate::memory;
use crate::read::error::{malformed, ragged};
use crate::read::extract::code::Structure::{Columns, Flat, LoneRecord, Nested};
use crate::read::extract::code::{self, Code, Findings, Found, ListRows, Records, Structure};
use crate::read::extract::{Row, Rows};
use crate::read::{Dialect, Result, Separator, Shape, number, words};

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
    numbers: LooseNumbers<'c>,
    /// The least and the most of the cells so far, if a narrow type makes that matter.
    range: Option<[i32; 2]>,
}

pub fn read(job: &mut Job<'_, '_>, code: &Code<'_>) -> Result<()> {
    let Findings { mut found, rows: starts, numbers, asides } = code::search(code)?;
    let (rows, numbers) = (ListRows::new(code), LooseNumbers::new(&numbers));
    let mut reader = ListReader { code, starts: &starts, rows, numbers, range: None };

    let mut are_boards = memory::filled(found.len(), true)?;
    let mut rest = &mut are_boards[..];
    for scope in
        found.chunk_by(|a, b| a.setting.scope == b.setting.scope && !a.setting.scope.is_empty())
    {
        reader.choose(job, scope, rest.split_off_mut(..scope.len()).unwrap_or_default())?;
    }
    let mut are_boards = are_boards.into_iter();
    found.retain(|_| are_boards.next() == Some(true));
    drop_minor(job, &mut found)?;
    if let Some(fault) = found.iter_mut().find_map(|found| found.fault.take()) {
        return Err(fault);
    }

    // Flat lists that follow each other are the rows of one board.
    let is_row = |list: &Found<'_>| list.structure == Flat && list.setting.key.is_none();
    let mut boards =
        found.chunk_by(|a, b| is_row(a) && is_row(b) && !b.setting.is_named).peekable();
    let has_code = found.iter().any(|list| list.setting.is_named || !list.setting.scope.is_empty());
    reader.range = (!asides.is_empty()).then_some([0; 2]);
    while let Some(lists) = boards.next() {
        if is_row(&lists[0]) && lists.len() < found.len() && has_code {
            job.raise(doubt::FLAT_LIST_AS_BOARD)?;
        }
        reader.board(job, lists)?;
        // Sizes may stand after their board within its object or call, unless another board does.
        let Found { text, setting, .. } = &lists[lists.len() - 1];
        let is_last_in_scope =
            boards.peek().is_none_or(|next| next[0].text.start > setting.scope.end);
        let reach = text.end.max(if is_last_in_scope { setting.scope.end } else { 0 });
        reader.numbers.take_board(job.sink.last_sides, text.clone(), reach);
    }
    job.question(&asides, reader.range.unwrap_or_default())?;
    job.raise(
        reader
            .numbers
            .first_skipped()
            .map(|at| doubt::SKIPPED_AROUND_BOARD.at(code.text.offset(at))),
    )
}

/// Drops what is a board only where nothing better is: lists in prose, and records.
fn drop_minor(job: &mut Job<'_, '_>, found: &mut Vec<Found<'_>>) -> Result<()> {
    let weight = |found: &Found<'_>| match found.structure {
        LoneRecord => 0,
        Flat if found.setting.is_in_prose => 1,
        Structure::Records if found.setting.key.is_none() => 2,
        _ => 3,
    };
    let most = found.iter().map(weight).max();
    for minor in found
        .extract_if(.., |found| Some(weight(found)) < most)
        .filter(|minor| minor.structure != LoneRecord)
    {
        job.raise(if minor.structure == Flat {
            doubt::SKIPPED_FLAT_LIST
        } else {
            doubt::SKIPPED_RECORDS
        })?;
    }
    Ok(())
}

fn rank(found: &Found<'_>) -> Rank {
    let key = found.setting.key.unwrap_or_default().to_ascii_lowercase();
    match (found.structure, BOARD_KEYS.iter().any(|word| key.contains(word))) {
        (LoneRecord, _) => Rank::LoneRecord,
        _ if found.setting.is_in_string && found.setting.key.is_some() => Rank::InString,
        (Flat, false) => Rank::Flat,
        (Flat, true) => Rank::NamedFlat,
        (Nested, false) => Rank::Nested,
        (Nested, true) => Rank::NamedNested,
        (_, false) => Rank::Records,
        (_, true) => Rank::NamedRecords,
    }
}

impl ListReader<'_> {
    /// Strikes out those of the lists in one object, call or block that are no boards.
    fn choose(
        &mut self,
        job: &mut Job<'_, '_>,
        scope: &[Found<'_>],
        counts: &mut [bool],
    ) -> Result<()> {
        if scope.len() == 1 {
            return Ok(());
        }
        for (found, counts) in
            scope.iter().zip(&mut *counts).filter(|(found, _)| found.setting.key.is_some())
        {
            let read = |job: &mut Job<'_, '_>| self.board(job, std::slice::from_ref(found));
            *counts = found.fault.is_none()
                && (found.structure == LoneRecord || job.trial(read)?.is_none());
        }
        // A list that cannot be read is the board only if its name or its size says so.
        if counts.contains(&false) {
            let size = |found: &Found<'_>| {
                Some(words::numbers(&self.code.text[found.text.clone()]).count())
            };
            let longest = scope
                .iter()
                .zip(&*counts)
                .filter(|(_, counts)| **counts)
                .filter_map(|(found, _)| size(found))
                .max();
            for (found, counts) in scope.iter().zip(&mut *counts) {
                *counts = *counts || rank(found) == Rank::NamedNested || size(found) > longest;
            }
        }
        let best = scope
            .iter()
            .zip(&*counts)
            .filter(|(_, counts)| **counts)
            .map(|(found, _)| rank(found))
            .max();
        let mut chosen = None;
        for (found @ Found { setting, .. }, is_board) in scope.iter().zip(counts) {
            *is_board &= Some(rank(found)) == best;
            let has_another_name = *is_board
                && chosen
                    .replace(setting.key)
                    .is_some_and(|last| last != setting.key || setting.is_named && last.is_none());
            job.raise(match found.structure {
                Flat if has_another_name => {
                    let error = malformed(
                        "this holds several named lists, which could be rows, columns or boards",
                    );
                    return Err(error
                        .at(self.code.text.offset(setting.scope.end - 1))
                        .with_remedy("write the board as one list of rows"));
                }
                _ if *is_board => has_another_name.then_some(doubt::SEVERAL_BOARDS),
                // Its numbers are held against the board's sizes.
                LoneRecord => None,
                Flat if found.fault.is_none() && !setting.is_in_string => {
                    Some(doubt::SKIPPED_FLAT_LIST)
                }
                _ => Some(
                    doubt::SKIPPED_KEY.with(words::shortened(setting.key.unwrap_or_default(), 30)),
                ),
            })?;
        }
        Ok(())
    }

    fn board(&mut self, job: &mut Job<'_, '_>, lists: &[Found<'_>]) -> Result<()> {
        let (first, starts) = (&lists[0], &self.starts[lists[0].rows.clone()]);
        let (records, as_columns, is_doubtful) = match first.structure {
            Flat | Nested => return self.rows_of(job, lists),
            Columns => {
                // The index of pandas counts from 0, so where only the names do, they name rows.
                let records = Records::within(self.code, starts[0])?;
                let [names_count, keys_count] = records.count()?;
                (records, keys_count || !names_count, !keys_count)
            }
            structure => (
                Records::at(self.code, starts)?,
                false,
                structure == LoneRecord || first.setting.key.is_some(),
            ),
        };
        job.raise(
            is_doubtful
                .then(|| doubt::KEYS_IN_ORDER.with(if as_columns { "column" } else { "row" })),
        )?;
        // Its cells pass by unseen, so no narrow type is known to hold them.
        self.range = self.range.and(Some([i32::MIN, i32::MAX]));
        table::read(job, &mut records.rows(as_columns)?, 0, false).map(drop)
    }

    fn rows_of(&mut self, job: &mut Job<'_, '_>, lists: &[Found<'_>]) -> Result<()> {
        let (text, first, is_flat) = (self.code.text, &lists[0], lists[0].structure == Flat);
        (self.rows.starts, self.rows.are_outermost) =
            (&self.starts[..lists[lists.len() - 1].rows.end], is_flat);
        let mut speller = Speller::new(Dialect::of(Separator::Markup), first.rows.start as u64);
        let (mut row, mut spacing, mut rows, mut cols, mut on_lines) =
            (Row::default(), Spacing::default(), 0, 0, None);
        job.sink.begin(None);
        for (list, position) in
            lists.iter().flat_map(|list| list.rows.clone().map(move |position| (list, position)))
        {
            let (at, mut count) = (text.offset(self.starts[position]), 1);
            let cells = if let Some(cells) = self.rows.plain(position)? {
                cells
            } else {
                row.next = position as u64;
                self.rows.advance(&mut row)?;
                let doubt;
                (count, doubt) = flat::rows(&self.rows.lines, self.rows.may_be_matrix(position))?;
                on_lines = on_lines.or(doubt);
                speller.read(job, &mut self.rows, &row, 0..row.len())?;
                &speller.cells
            };
            let found = cells.len() as u64 / count;
            if rows > 0 && found != cols {
                return Err(ragged(found, cols).at(at));
            } else if rows > 0 && is_flat {
                // Lists that hold several rows each are not likely to be one board.
                (0..list.setting.gap + u32::from(count > 1)).for_each(|_| spacing.take_line(false));
                spacing.take_row(at);
            }
            let widen = |[least, most]: [i32; 2], &cell: &i32| [least.min(cell), most.max(cell)];
            self.range = self.range.map(|range| cells.iter().fold(range, widen));
            job.sink.extend(cells).map_err(|error| error.at(at))?;
            (rows, cols) = (rows + count, found);
        }
        if let Some(sides) =
            self.numbers.cut(first.text.start, cols).filter(|_| rows == 1 && is_flat)
        {
            ((rows, cols), on_lines) =
                (sides, Some(doubt::FLAT_LIST_CUT.with(sides.0).with(sides.1)));
        }
        // In accounts, `(1,200)` is one number.
        let list = &text[first.text.clone()];
        if list.starts_with('(')
            && !list.contains(' ')
            && !list.ends_with(",0)")
            && number::parse(list, number::ACCOUNTS).is_ok()
        {
            job.raise(doubt::SPLIT_NUMBER.at(text.offset(first.text.start)).with("comma"))?;
        }
        job.has_no_table()?;
        job.raise(on_lines)?;
        job.raise(spacing.doubt())?;
        job.sink.finish(Shape::new(rows, cols)?, 0)
    }
}
