//! Which of a solution's numbers are the needs of the cells, and in what form it keeps them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::CONFIRMING_BOARDS;
use super::trace::{Action, Event, EventId, Trace};

/// A row and a column, which may lie off the board.
pub type Position = (i64, i64);

/// How to read a solution's numbers as needs.
pub struct Meaning {
    pub layout: Layout,
    pub form: Form,
}

/// How a number is tied to its cell. Of two that fit equally well, the earlier is taken.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// The row and the column are in the key, from place `at` on, and are counted from `base`.
    Keyed { action: Action, name: String, at: usize, base: i64 },
    /// A number that is stored, in this table or in any, belongs to the cell that was last read.
    /// That holds for a rolling row, and for keys of any kind.
    ByCellRead(Option<String>),
}

/// The need is `sign` times the solution's number, plus `shift`.
#[derive(Clone, Copy)]
pub struct Form {
    sign: f64,
    shift: f64,
    /// The words for it, unless it is the need itself.
    pub words: Option<&'static str>,
}

const FORMS: [Form; 4] = [
    Form { sign: 1.0, shift: 0.0, words: None },
    Form { sign: 1.0, shift: 1.0, words: Some("the need minus 1") },
    Form { sign: -1.0, shift: 1.0, words: Some("1 minus the need") },
    Form { sign: -1.0, shift: 0.0, words: Some("the need with a minus sign") },
];

impl Form {
    pub fn need_in(self, value: f64) -> f64 {
        self.sign * value + self.shift
    }

    pub fn value_for(self, need: f64) -> i64 {
        ((need - self.shift) * self.sign) as i64
    }
}

impl Meaning {
    /// The meaning that fits the most boards, if any fits enough.
    pub fn that_fits(traces: &[Trace]) -> Option<Self> {
        let mut layouts = BTreeSet::from([Layout::ByCellRead(None)]);
        for Event { action, name, key, .. } in traces.iter().flat_map(|trace| &trace.events) {
            if matches!(action, Action::Return | Action::Store) {
                for (at, base) in (1..key.len()).flat_map(|end| [(end - 1, 0), (end - 1, 1)]) {
                    layouts.insert(Layout::Keyed { action: *action, name: name.clone(), at, base });
                }
            }
            if *action == Action::Store {
                layouts.insert(Layout::ByCellRead(Some(name.clone())));
            }
        }
        let meanings = layouts
            .iter()
            .flat_map(|layout| FORMS.map(|form| Self { layout: layout.clone(), form }));
        let score = |meaning: &Self| {
            let sheets: Vec<_> = traces.iter().map(|trace| Sheet::new(trace, meaning)).collect();
            let count = |holds: &dyn Fn(&&Sheet<'_>) -> bool| sheets.iter().filter(holds).count();
            (count(&|sheet| sheet.fits()), count(&|sheet| sheet.fits_where_written()))
        };
        let scored = meanings.map(|meaning| (score(&meaning), meaning));
        let believed = scored.filter(|&((_, count), _)| count >= CONFIRMING_BOARDS);
        believed.min_by_key(|&(score, _)| Reverse(score)).map(|(_, meaning)| meaning)
    }
}

/// A trace, read with a meaning.
pub struct Sheet<'a> {
    pub trace: &'a Trace,
    pub meaning: &'a Meaning,
    /// The cell for which each event holds a need.
    pub positions: Vec<Option<Position>>,
    /// The numbers that the table or the function had for each position, in order of time.
    results: BTreeMap<Position, Vec<EventId>>,
}

impl<'a> Sheet<'a> {
    pub fn new(trace: &'a Trace, meaning: &'a Meaning) -> Self {
        let events = &trace.events;
        let mut positions = meaning.layout.positions(events);
        let mut results = BTreeMap::<_, Vec<_>>::new();
        for (id, position) in positions.iter().enumerate() {
            position.inspect(|&position| results.entry(position).or_default().push(id));
        }
        // A memo's entry belongs to the call that stores it, and a variable to the cell that it
        // is copied to.
        let mut call = None;
        for id in (0..events.len()).rev() {
            match events[id].action {
                Action::Return => call = positions[id].or(call),
                Action::Store => positions[id] = positions[id].or(call),
                _ => {}
            }
            let is_variable = |&source: &EventId| {
                events[source].action == Action::Local && events[source].stems_from_board
            };
            if let Some(source) = trace.copied(id).filter(is_variable) {
                positions[source] = positions[id].or(positions[source]);
            }
        }
        Self { trace, meaning, positions, results }
    }

    /// The board's cells, row by row.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Position> + use<> {
        let (rows, cols) = (self.trace.board.rows() as i64, self.trace.board.cols() as i64);
        (0..rows * cols).map(move |at| (at / cols, at % cols))
    }

    pub fn is_on_board(&self, (row, col): Position) -> bool {
        let board = &self.trace.board;
        (0..board.rows() as i64).contains(&row) && (0..board.cols() as i64).contains(&col)
    }

    /// The cells to the right and below, where the board has them.
    pub fn neighbours(&self, (row, col): Position) -> Vec<Position> {
        [(row, col + 1), (row + 1, col)]
            .into_iter()
            .filter(|&next| self.is_on_board(next))
            .collect()
    }

    pub fn right_need(&self, (row, col): Position) -> f64 {
        self.trace.needs[(row as usize, col as usize)] as f64
    }

    /// The need that an event's value stands for.
    pub fn need_in(&self, event: EventId) -> f64 {
        self.meaning.form.need_in(self.trace.events[event].value)
    }

    pub fn results(&self, cell: Position) -> &[EventId] {
        self.results.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The solution's number for a cell: the last that a table held, or the first wrong one that a
    /// function gave.
    pub fn result(&self, cell: Position) -> Option<EventId> {
        let is_wrong_return = |&&id: &&EventId| {
            self.trace.events[id].action == Action::Return
                && self.need_in(id) != self.right_need(cell)
        };
        let results = self.results(cell);
        results.iter().find(is_wrong_return).or(results.last()).copied()
    }

    pub fn is_right(&self, cell: Position) -> bool {
        self.result(cell).is_some_and(|id| self.need_in(id) == self.right_need(cell))
    }

    pub fn is_wrong(&self, cell: Position) -> bool {
        self.result(cell).is_some() && !self.is_right(cell)
    }

    pub fn fits(&self) -> bool {
        self.cells().all(|cell| self.is_right(cell)) && self.fits_where_written()
    }

    /// Whether the cells that were worked out are right, and were worked out backwards.
    fn fits_where_written(&self) -> bool {
        let written = |cell| {
            Some((
                cell,
                self.result(cell).filter(|&id| self.trace.events[id].action != Action::Start)?,
            ))
        };
        let written: Vec<_> = self.cells().filter_map(written).collect();
        // Only a right answer shows that numbers with no key were stored in the right places.
        let is_placed =
            matches!(self.meaning.layout, Layout::Keyed { .. }) || self.trace.is_right();
        matches!(written[..], [(_, first), .., (_, last)] if first > last)
            && written.iter().all(|&(cell, _)| self.is_right(cell))
            && written.iter().any(|&(cell, _)| self.right_need(cell) > 1.0)
            && is_placed
    }

    /// The first wrong cell in the order of a backward table, whose neighbours come before it.
    pub fn first_wrong(&self) -> Option<Position> {
        self.cells().rfind(|&cell| self.is_wrong(cell))
    }

    /// The name of the table or function.
    pub fn name(&self) -> String {
        let first = self.cells().find_map(|cell| self.result(cell));
        first.map(|id| self.trace.events[id].name.clone()).unwrap_or_default()
    }
}

impl Layout {
    fn positions(&self, events: &[Event]) -> Vec<Option<Position>> {
        match self {
            Self::Keyed { action, name, at, base } => {
                let position = |event: &Event| {
                    let is_start = (*action, event.action) == (Action::Store, Action::Start);
                    let &[row, col] = event.key.get(*at..at + 2)? else { return None };
                    let position = (row.checked_sub(*base)?, col.checked_sub(*base)?);
                    ((event.action == *action || is_start) && event.name == *name)
                        .then_some(position)
                };
                events.iter().map(position).collect()
            }
            Self::ByCellRead(name) => {
                // The first store after a cell is read claims it, for that element alone.
                let (mut cell, mut claim) = (None, None);
                let mut positions = Vec::new();
                for event in events {
                    let read = event.sources.iter().filter_map(|&id| events[id].cell()).next_back();
                    if read.is_some() && read != cell {
                        (cell, claim) = (read, None);
                    }
                    let element = (&event.name, &event.key);
                    let is_need = event.action == Action::Store
                        && name.as_ref().is_none_or(|name| *name == event.name)
                        && *claim.get_or_insert(element) == element;
                    positions.push(cell.filter(|_| is_need));
                }
                positions
            }
        }
    }
}

impl Event {
    /// Which cell of the board it is, if it is one.
    pub fn cell(&self) -> Option<Position> {
        let (Action::Cell, &[row, col]) = (self.action, &self.key[..]) else { return None };
        Some((row, col))
    }
}
