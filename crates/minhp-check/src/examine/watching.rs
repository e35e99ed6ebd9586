//! A wrong answer: the solution's own table, to show beside the right one.
//!
//! A watcher gives `{"answer": TEXT, "tables": {NAME: [[TEXT or null, ...], ...]}}`: the final values
//! of each table that it saw, and the results of each recursion over a row and a column.

use minhp::Board;
use minhp::internal::printable;
use serde_json::Value;

use super::examiner::Examiner;
use super::verdict::{Fault, OwnTable};
use crate::runner::Reply;

/// A larger table is not drawn.
const WATCHED_CELLS: usize = 150;

impl<E> Examiner<'_, E> {
    pub(super) fn find_own_table(&mut self, fault: &mut Fault) -> Result<(), E> {
        if (2..=WATCHED_CELLS).contains(&fault.board.cells().len()) && !self.listing.is_empty() {
            let record = self.runner.watch(&fault.board, self.time_limit.brief())?;
            let record = record.and_then(|record| record.parse().ok()).unwrap_or_default();
            fault.own_table = own_table(&record, &fault.board, &fault.attempt.reply);
        }
        Ok(())
    }
}

/// The fullest table whose first entry is the answer: as it is, less 1, or either of those negated.
fn own_table(record: &Value, board: &Board<'_>, reply: &Reply) -> Option<OwnTable> {
    let answer = Reply::from_answer(record["answer"].as_str()?);
    let table = |(name, rows): (&String, &Value)| {
        let value = |at: usize| rows[at / board.cols()][at % board.cols()].as_str().map(printable);
        OwnTable { name: printable(name), values: (0..board.cells().len()).map(value).collect() }
    };
    let holds_answer = |table: &OwnTable| {
        let first = table.values[0].as_deref().map(Reply::from_answer);
        let is_board = table
            .values
            .iter()
            .zip(board.cells())
            .all(|(value, cell)| value.as_ref().is_none_or(|it| *it == cell.to_string()));
        // An entry that was never filled may hold the largest number there is.
        let number =
            first.as_ref().and_then(Reply::number).filter(|it| it.unsigned_abs() < 1 << 62);
        let forms = number.map(|it| [it + 1, 1 - it, -it].map(Reply::Number));
        !is_board
            && (first.as_ref() == Some(reply) || forms.is_some_and(|forms| forms.contains(reply)))
    };
    let tables = record["tables"].as_object().filter(|_| answer == *reply)?.iter().map(table);
    tables.filter(holds_answer).max_by_key(|table| table.values.iter().flatten().count())
}

#[test]
fn a_table_of_infinities_holds_no_answer() {
    let record = serde_json::json!({ "answer": "1", "tables": { "t": [[i64::MAX.to_string()]] } });
    assert!(own_table(&record, &Board::from_rows([[-1]]).unwrap(), &Reply::Number(1)).is_none());
}
