//! The steps by which a solution reached its number for one cell.
//!
//! However the recurrence is spread over lines, each sound step does some of these to the numbers
//! that it is given: it takes the least need, subtracts the cell, and holds the result at 1. So a
//! step can be judged by its own inputs, whether or not those were the right ones.

use std::collections::BTreeSet;

use super::meaning::{Position, Sheet};
use super::trace::{Action, Event, EventId};

pub struct Working<'a> {
    pub sheet: &'a Sheet<'a>,
    pub cell: Position,
    pub result: EventId,
    /// The result, and what was worked out on the way to it for this cell alone.
    pub steps: BTreeSet<EventId>,
    /// What those were made from: cells of the board, other cells' numbers, and constants.
    pub inputs: BTreeSet<EventId>,
}

/// What a step made of its inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum Conduct {
    Sound,
    /// It is sound, and raised a need to 1.
    HoldsAtOne,
    Astray,
}

impl<'a> Working<'a> {
    pub fn of(sheet: &'a Sheet<'a>, cell: Position) -> Option<Self> {
        Some(Self::at(sheet, cell, sheet.result(cell)?))
    }

    pub fn at(sheet: &'a Sheet<'a>, cell: Position, result: EventId) -> Self {
        let events = &sheet.trace.events;
        let (mut steps, mut inputs, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![result]);
        while let Some(id) = open.pop() {
            let is_foreign = sheet.positions[id].is_some_and(|position| position != cell);
            if id != result && (is_foreign || events[id].sources.is_empty()) {
                inputs.insert(id);
            } else if steps.insert(id) {
                open.extend(&events[id].sources);
            }
        }
        Self { sheet, cell, result, steps, inputs }
    }

    pub fn event(&self, id: EventId) -> &'a Event {
        &self.sheet.trace.events[id]
    }

    /// The board's cells that it read.
    pub fn cells_read(&self) -> Vec<EventId> {
        self.inputs.iter().copied().filter(|&id| self.event(id).action == Action::Cell).collect()
    }

    /// The other inputs.
    pub fn needs_read(&self) -> impl Iterator<Item = EventId> {
        self.inputs.iter().copied().filter(|&id| self.event(id).action != Action::Cell)
    }

    /// Whether the watcher saw all that went into it.
    pub fn is_followed(&self) -> bool {
        self.steps.iter().all(|&id| self.event(id).is_followed)
            && self
                .inputs
                .iter()
                .all(|&id| self.event(id).is_followed || self.sheet.positions[id].is_some())
            && self.needs_read().all(|id| self.event(id).action != Action::Given)
            && self.cells_read().len() <= 1
    }

    pub fn need_in(&self, id: EventId) -> f64 {
        self.sheet.need_in(id)
    }

    /// The conditions that looked at this cell or at one of the steps.
    pub fn tests(&self) -> impl Iterator<Item = &'a Event> {
        let is_own =
            |id: &EventId| self.steps.contains(id) || self.event(*id).cell() == Some(self.cell);
        let events = self.sheet.trace.events.iter();
        events.filter(move |event| event.action == Action::Test && event.sources.iter().any(is_own))
    }

    /// The line that answers for a step. Where a condition chose the constant 1, that is the
    /// condition's.
    pub fn line_of(&self, step: EventId) -> Option<usize> {
        let event = self.event(step);
        event.chosen_at.filter(|_| self.need_in(step) == 1.0).or(event.line)
    }

    pub fn conduct(&self, step: EventId) -> Conduct {
        let sources = &self.event(step).sources;
        if sources.is_empty() || (step != self.result && self.is_cell(step)) {
            return Conduct::Sound;
        }
        let (cells, needs): (Vec<_>, Vec<_>) = sources.iter().partition(|&&id| self.is_cell(id));
        let cell = cells.first().map_or(0.0, |&id| self.event(id).value);
        // Under a condition on the cell, abs(cell) may stand for the size of a loss.
        let is_tested = self.tests().any(|test| test.sources.iter().any(|&id| self.is_cell(id)));
        let least = |cell: f64| {
            let after =
                |&id: &EventId| self.need_in(id) - if self.has_cell(id) { 0.0 } else { cell };
            needs.iter().map(after).reduce(f64::min).unwrap_or(1.0 - cell)
        };
        let (need, plain) = (self.need_in(step), least(cell));
        let is_void = needs.iter().any(|&id| self.need_in(id).is_nan());
        if need == plain || is_void || (is_tested && need == least(-cell.abs())) {
            Conduct::Sound
        } else if need == 1.0 && plain < 1.0 {
            Conduct::HoldsAtOne
        } else {
            Conduct::Astray
        }
    }

    /// Whether it is a cell of the board, or a variable that only holds one.
    fn is_cell(&self, id: EventId) -> bool {
        let is_variable = self.event(id).action == Action::Local && self.steps.contains(&id);
        self.event(id).action == Action::Cell
            || (is_variable
                && self.sheet.trace.copied(id).is_some_and(|source| self.is_cell(source)))
    }

    /// Whether the cell has gone into it already.
    pub fn has_cell(&self, id: EventId) -> bool {
        let mut open = BTreeSet::from([id]);
        while let Some(id) = open.pop_last() {
            if self.steps.contains(&id) {
                open.extend(&self.event(id).sources);
            } else if self.event(id).action == Action::Cell {
                return true;
            }
        }
        false
    }
}
