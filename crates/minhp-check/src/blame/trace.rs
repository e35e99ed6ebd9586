//! What a watcher recorded on one board.
//!
//! It comes as JSON: `{"answer": TEXT, "events": [...]}`, with the events in order of time. Each is
//! a list of the fields of an [`Event`], from `action` to `shared_at`, but with two lists of
//! sources: those that were read, and those that were compared. A watcher that gave up has none.

use minhp::internal::printable;
use minhp::{Board, Table};
use serde_json::Value;

use crate::Reply;

/// A number of this size stands for "no way through" on any board that is watched.
pub const ENDLESS: f64 = 1e6;

pub struct Trace {
    pub board: Board<'static>,
    pub needs: Table,
    pub reply: Reply,
    pub events: Vec<Event>,
}

/// An index into a trace's events.
pub type EventId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// A function returned. The key is its whole-number arguments.
    Return,
    /// An element of a table was assigned.
    Store,
    /// A variable was assigned.
    Local,
    /// An element was read that nothing had assigned. The line is the one that made its table.
    Start,
    /// A cell of the board was read. The key is its row and column.
    Cell,
    /// A number was read whose origin was not seen, such as an argument.
    Given,
    /// The condition of an `if` was tested. It has no value.
    Test,
}

pub struct Event {
    pub action: Action,
    pub name: String,
    pub key: Vec<i64>,
    /// The value as the language writes it.
    pub text: String,
    pub line: Option<usize>,
    /// The numbers that the value was made from, and those that a condition in the statement
    /// compared, if they stem from the board.
    pub sources: Vec<EventId>,
    /// Whether the statement is arithmetic that the watcher follows, so that no source is missing.
    pub is_followed: bool,
    /// Whether its indexes are the plain row and column, and not worked out on some other line.
    pub is_direct: bool,
    /// For an element of a row that stands in its table several times, the line that put it there.
    pub shared_at: Option<usize>,
    /// NaN if the value is no number.
    pub value: f64,
    /// Whether a cell of the board went into it.
    pub stems_from_board: bool,
    /// For a constant that the `if` just before it chose, the line of that. The two are one step,
    /// whose sources are the condition's.
    pub chosen_at: Option<usize>,
}

impl Trace {
    pub fn parse(record: &str, board: &Board<'static>) -> Option<Self> {
        let record: Value = serde_json::from_str(record).ok()?;
        let mut events = Vec::new();
        for fields in record["events"].as_array().filter(|events| !events.is_empty())? {
            events.push(Event::parse(fields, &events)?);
        }
        let reply = Reply::from_answer(record["answer"].as_str()?);
        Some(Self { board: board.clone(), needs: minhp::table(board).ok()?, reply, events })
    }

    pub fn is_right(&self) -> bool {
        self.reply.is_right_for(&self.board)
    }

    /// The one source of an event that only passes its value on.
    pub fn copied(&self, event: EventId) -> Option<EventId> {
        let Event { sources, value, .. } = &self.events[event];
        let &[source] = &sources[..] else { return None };
        (self.events[source].value == *value).then_some(source)
    }

    /// Where a value was made, before any copies.
    pub fn origin(&self, event: EventId) -> EventId {
        self.copied(event).map_or(event, |source| self.origin(source))
    }
}

impl Event {
    fn parse(fields: &Value, earlier: &[Event]) -> Option<Self> {
        let [action, name, key, text, line, reads, compares, is_followed, is_direct, shared_at] =
            &fields.as_array()?[..]
        else {
            return None;
        };
        let number = |field: &Value| field.as_u64().map(|number| number as usize);
        let ids = |field: &Value| -> Option<Vec<_>> {
            field.as_array()?.iter().map(|id| number(id).filter(|&id| id < earlier.len())).collect()
        };
        let action = match action.as_str()? {
            "return" => Action::Return,
            "store" => Action::Store,
            "local" => Action::Local,
            "start" => Action::Start,
            "cell" => Action::Cell,
            "given" => Action::Given,
            "test" => Action::Test,
            _ => return None,
        };
        let mut sources = ids(reads)?;
        // A named infinity is as good as one that is spelt out.
        sources
            .retain(|&id| earlier[id].action != Action::Given || earlier[id].value.abs() < ENDLESS);
        sources.extend(ids(compares)?.into_iter().filter(|&id| earlier[id].stems_from_board));
        let is_assigned = matches!(action, Action::Return | Action::Store | Action::Local);
        let test = earlier.last().filter(|last| last.action == Action::Test);
        let test = test.filter(|test| is_assigned && sources.is_empty() && test.stems_from_board);
        sources.extend(test.iter().flat_map(|test| &test.sources));
        sources.sort_unstable();
        sources.dedup();
        let text = printable(text.as_str()?);
        Some(Self {
            action,
            name: printable(name.as_str()?),
            key: key.as_array()?.iter().map(Value::as_i64).collect::<Option<_>>()?,
            value: text.parse().unwrap_or(f64::NAN),
            text,
            line: number(line),
            is_followed: is_followed.as_bool()? && test.is_none_or(|test| test.is_followed),
            is_direct: is_direct.as_bool()?,
            shared_at: number(shared_at),
            stems_from_board: action == Action::Cell
                || sources.iter().any(|&id| earlier[id].stems_from_board),
            chosen_at: test.and_then(|test| test.line),
            sources,
        })
    }

    /// `dp[1][0]`, `go(1, 0)` or `best`.
    pub fn label(&self) -> String {
        let key: Vec<_> = self.key.iter().map(i64::to_string).collect();
        match self.action {
            Action::Return => format!("{}({})", self.name, key.join(", ")),
            Action::Local | Action::Given | Action::Test => self.name.clone(),
            _ if key.is_empty() => format!("{}[…]", self.name),
            _ => format!("{}[{}]", self.name, key.join("][")),
        }
    }
}
