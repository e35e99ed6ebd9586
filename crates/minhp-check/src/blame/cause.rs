//! Why a cell is wrong though its neighbours are right.

use std::collections::BTreeSet;

use super::meaning::{Layout, Position, Sheet};
use super::trace::{Action, ENDLESS, EventId};
use super::working::{Conduct, Working};

/// A constant of this size is no count of rows or columns on the boards that are watched.
const DISTINCTIVE: f64 = 500.0;

pub enum Cause {
    /// The cell kept the value that this line gave it at the start.
    NeverWritten {
        line: Option<usize>,
    },
    /// The cell's number was stored under the wrong index, by this event.
    Misplaced {
        store: EventId,
        line: Option<usize>,
    },
    /// This input came from a row that stands in the table several times, as `line` made it.
    SharedRow {
        input: EventId,
        line: usize,
    },
    /// This neighbour was read before it was worked out.
    TooEarly {
        input: EventId,
    },
    /// The cell had been right, at this event.
    Overwritten {
        right: EventId,
    },
    /// This step does not follow the recurrence.
    Step {
        step: EventId,
        line: Option<usize>,
    },
    /// This input belongs to some other cell.
    Misread {
        input: EventId,
        line: Option<usize>,
    },
    /// This constant was taken for the need after the cell.
    Constant {
        input: EventId,
        line: Option<usize>,
    },
    /// Nothing raised the need to 1.
    BelowOne {
        line: Option<usize>,
    },
    /// The cell, or one of its neighbours, was left out.
    LeftOut {
        what: Position,
        line: Option<usize>,
    },
    /// Every cell is right, and the answer is not.
    Answer {
        line: Option<usize>,
    },
    Unclear,
}

impl Cause {
    /// The line at fault, if no other can be.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::SharedRow { line, .. } => Some(line),
            Self::NeverWritten { line }
            | Self::Misplaced { line, .. }
            | Self::Step { line, .. }
            | Self::Misread { line, .. }
            | Self::Constant { line, .. }
            | Self::BelowOne { line }
            | Self::LeftOut { line, .. }
            | Self::Answer { line } => line,
            Self::TooEarly { .. } | Self::Overwritten { .. } | Self::Unclear => None,
        }
    }
}

/// How each line behaves, over all the boards that were watched.
#[derive(Default)]
struct Habits {
    astray: BTreeSet<usize>,
    /// Lines that seem astray on the way to a right need. They work in some way of their own.
    not_understood: BTreeSet<usize>,
    holds_at_one: BTreeSet<usize>,
    /// Whether some `if` is tested more than once, and so may send a cell to the wrong line.
    branches: bool,
    /// Whether some `if` assigns a constant, and so may be what should hold a need at 1.
    mends: bool,
}

impl Habits {
    fn of<'a>(sheets: impl Iterator<Item = &'a Sheet<'a>>) -> Self {
        let mut habits = Self::default();
        for sheet in sheets {
            let mut tested = BTreeSet::new();
            let mut tests = sheet.trace.events.iter().filter(|event| event.action == Action::Test);
            habits.branches |= tests.any(|test| !tested.insert(test.line));
            habits.mends |= (sheet.trace.events.iter())
                .any(|event| event.chosen_at.is_some() && event.action != Action::Return);
            let is_telling =
                |&cell: &Position| sheet.neighbours(cell).iter().all(|&next| !sheet.is_wrong(next));
            for working in
                sheet.cells().filter(is_telling).filter_map(|cell| Working::of(sheet, cell))
            {
                if working.is_followed() && !working.cells_read().is_empty() {
                    habits.add(&working);
                }
            }
        }
        habits
    }

    fn add(&mut self, working: &Working<'_>) {
        // Holding a need at 1 hides a wrong step, so only a larger need vouches for its steps.
        let is_vouched =
            working.sheet.is_right(working.cell) && working.need_in(working.result) > 1.0;
        for &step in &working.steps {
            let lines = match working.conduct(step) {
                Conduct::Sound => continue,
                Conduct::HoldsAtOne => &mut self.holds_at_one,
                Conduct::Astray if is_vouched => &mut self.not_understood,
                Conduct::Astray => &mut self.astray,
            };
            lines.extend(working.line_of(step));
        }
    }
}

/// `others` are the same solution's sheets for other boards.
pub fn of_cell(sheet: &Sheet<'_>, cell: Position, others: &[Sheet<'_>]) -> Cause {
    let working = &Working::of(sheet, cell).expect("a wrong cell has a number");
    let habits = &Habits::of(others.iter().chain([sheet]));
    out_of_turn(working).unwrap_or_else(|| {
        let mut lines = working.steps.iter().map(|&step| working.line_of(step));
        let is_understood =
            lines.all(|line| line.is_some_and(|line| !habits.not_understood.contains(&line)));
        if !working.is_followed() || !is_understood {
            return Cause::Unclear;
        }
        (wrong_step(working, habits))
            .or_else(|| misread(working))
            .or_else(|| left_out(working, habits))
            .or_else(|| constant(working))
            .or_else(|| below_one(working, habits))
            .unwrap_or(Cause::Unclear)
    })
}

/// With no cell wrong. `None` unless all of them are right.
pub fn of_answer(sheet: &Sheet<'_>) -> Option<Cause> {
    let events = &sheet.trace.events;
    let last = events.last().filter(|_| sheet.fits())?;
    let is_from_table =
        |&id: &EventId| sheet.positions[id].is_some() && events[id].action != Action::Local;
    let is_alone = last.action == Action::Return
        && last.is_followed
        && last.is_direct
        && !last.sources.is_empty()
        && last.sources.iter().all(is_from_table);
    Some(Cause::Answer { line: last.line.filter(|_| is_alone) })
}

/// Causes that lie in when or where a number was stored, however it was worked out.
fn out_of_turn(working: &Working<'_>) -> Option<Cause> {
    let Working { sheet, cell, result, .. } = *working;
    if working.event(result).action == Action::Start {
        return Some(unwritten(working));
    }
    let shared = strays(working).find_map(|input| Some((input, working.event(input).shared_at?)));
    if let Some((input, line)) = shared {
        return Some(Cause::SharedRow { input, line });
    }
    let is_unready = |&input: &EventId| {
        let neighbour = sheet.positions[input].filter(|at| sheet.neighbours(cell).contains(at));
        neighbour.is_some_and(|at| working.need_in(input) != sheet.right_need(at))
    };
    if let Some(input) = working.needs_read().find(is_unready) {
        return Some(Cause::TooEarly { input });
    }
    let was_right = |&&id: &&EventId| {
        id < result
            && working.event(id).action == Action::Store
            && working.need_in(id) == sheet.right_need(cell)
    };
    sheet.results(cell).iter().find(was_right).map(|&right| Cause::Overwritten { right })
}

fn unwritten(&Working { sheet, cell, result, .. }: &Working<'_>) -> Cause {
    let events = &sheet.trace.events;
    let is_for_cell = |&id: &EventId| {
        let working = sheet.positions[id].map(|position| Working::at(sheet, position, id));
        let read = working.map(|working| working.cells_read()).unwrap_or_default();
        events[id].action == Action::Store
            && sheet.need_in(id) == sheet.right_need(cell)
            && read.iter().any(|&id| events[id].cell() == Some(cell))
    };
    match (0..events.len()).find(is_for_cell) {
        // Either the store or the read has the wrong index, and they may be on different lines.
        Some(store) => {
            let reads_cell =
                events[store].sources.iter().any(|&id| events[id].cell() == Some(cell));
            Cause::Misplaced { store, line: events[store].line.filter(|_| reads_cell) }
        }
        None => Cause::NeverWritten { line: events[result].line },
    }
}

fn wrong_step(working: &Working<'_>, habits: &Habits) -> Option<Cause> {
    let is_astray = |step| working.line_of(step).is_some_and(|line| habits.astray.contains(&line));
    let steps: Vec<_> = working.steps.iter().copied().filter(|&step| is_astray(step)).collect();
    let line = sole(steps.iter().map(|&step| working.line_of(step)));
    let step = *steps.first()?;
    Some(if line.is_some() { Cause::Step { step, line } } else { Cause::Unclear })
}

/// The inputs that belong neither to the cell nor to a place to its right or below. The last cell
/// may take its 1 from anywhere off the board.
fn strays(working: &Working<'_>) -> impl Iterator<Item = EventId> {
    let Working { sheet, cell: cell @ (row, col), .. } = *working;
    let is_stray = move |at: Position| {
        ![cell, (row, col + 1), (row + 1, col)].contains(&at)
            && (sheet.is_on_board(at) || !sheet.neighbours(cell).is_empty())
    };
    // A call that hands back a memo's entry untouched takes it for its own, even a neighbour's.
    let is_borrowed = move |id| {
        working.event(working.result).action == Action::Return
            && working.event(id).action == Action::Store
            && working.inputs.len() == 1
    };
    working.inputs.iter().copied().filter(move |&id| match working.event(id).cell() {
        Some(read) => read != cell,
        None => sheet.positions[id].is_some_and(is_stray) || is_borrowed(id),
    })
}

/// The neighbours whose numbers were not read.
fn unread(working: &Working<'_>) -> Vec<Position> {
    let mut neighbours = working.sheet.neighbours(working.cell);
    neighbours
        .retain(|&next| working.needs_read().all(|id| working.sheet.positions[id] != Some(next)));
    neighbours
}

fn misread(working: &Working<'_>) -> Option<Cause> {
    let Working { sheet, cell, .. } = *working;
    let input = strays(working).next()?;
    let is_stray = |id: &EventId| strays(working).any(|stray| stray == *id);
    let readers = working.steps.iter().map(|&step| working.event(step));
    let readers = readers.filter(|reader| reader.sources.iter().any(is_stray));
    let line = sole(readers.map(|reader| reader.line.filter(|_| reader.is_direct)));
    // A sound line that is run for the wrong cell gets more wrong than one index, and a memo
    // gives another cell's number through no fault of the line that asks it.
    let is_one_index = match (&sheet.meaning.layout, working.event(input).action) {
        (Layout::ByCellRead(_), _) => false,
        (_, Action::Cell) => unread(working).is_empty() && strays(working).count() == 1,
        (Layout::Keyed { action, .. }, _) => {
            let neighbours = sheet.neighbours(cell);
            let is_filled = neighbours.iter().all(|&next| sheet.is_right(next));
            (*action == Action::Store && is_filled || working.event(input).action == Action::Return)
                && strays(working).all(|stray| working.event(stray).action != Action::Cell)
                && !working.cells_read().is_empty()
                && working.needs_read().count() >= neighbours.len()
        }
    };
    Some(Cause::Misread { input, line: line.filter(|_| is_one_index) })
}

fn left_out(working: &Working<'_>, habits: &Habits) -> Option<Cause> {
    let Working { sheet, cell, result, .. } = *working;
    let own = working.cells_read().is_empty().then_some(cell);
    let what = own.or(unread(working).first().copied())?;
    // A line that is meant for an edge leaves out a neighbour, and may be sound.
    let is_alone = matches!(sheet.meaning.layout, Layout::Keyed { .. })
        && !habits.branches
        && working.steps.len() == 1
        && working.event(result).is_direct
        && working.inputs.len() > 1
        && working.needs_read().all(|id| sheet.positions[id].is_some())
        && sheet.neighbours(cell).iter().all(|&next| sheet.is_right(next));
    let is_seen = working.needs_read().all(|id| {
        sheet.positions[id].is_some_and(|at| at != cell) || working.need_in(id) >= ENDLESS
    });
    let line = working.event(result).line.filter(|_| is_alone);
    Some(if is_seen { Cause::LeftOut { what, line } } else { Cause::Unclear })
}

fn constant(working: &Working<'_>) -> Option<Cause> {
    let Working { sheet, cell, .. } = *working;
    let events = &sheet.trace.events;
    let by_need = |&a: &EventId, &b: &EventId| working.need_in(a).total_cmp(&working.need_in(b));
    let void = working.needs_read().find(|&id| working.need_in(id).is_nan());
    let input = void.or(working.needs_read().min_by(by_need))?;
    let after =
        sheet.neighbours(cell).into_iter().map(|next| sheet.right_need(next)).reduce(f64::min);
    if working.need_in(input) == after.unwrap_or(1.0) {
        return None;
    }
    // "No way through" is a sound value off the board, where the last cell wants a 1 in its place.
    let is_unsound = working.need_in(input) < after.unwrap_or(DISTINCTIVE);
    let made = &events[sheet.trace.origin(input)];
    let is_named = made.action == Action::Start && made.value.abs() >= DISTINCTIVE;
    let variable = events
        .iter()
        .find(|event| is_named && event.action == Action::Local && event.value == made.value);
    let made = variable.unwrap_or(made);
    Some(Cause::Constant {
        input,
        line: made.line.filter(|_| is_unsound && made.sources.is_empty()),
    })
}

fn below_one(working: &Working<'_>, habits: &Habits) -> Option<Cause> {
    let charged: Vec<_> =
        working.steps.iter().copied().filter(|&step| working.has_cell(step)).collect();
    let tests = working.tests().filter(|test| test.sources.iter().any(|id| charged.contains(id)));
    let events = charged.iter().map(|&step| working.event(step)).chain(tests);
    let lines: Vec<_> = events.map(|event| event.line).collect();
    let holding =
        lines.iter().filter(|line| line.is_some_and(|line| habits.holds_at_one.contains(&line)));
    let line = sole(holding.copied()).or(sole(lines.iter().copied()).filter(|_| !habits.mends));
    (working.need_in(working.result) < 1.0).then_some(Cause::BelowOne { line })
}

/// The line that all of these are.
fn sole(mut lines: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    let first = lines.next()?;
    lines.all(|line| line == first).then_some(first)?
}
