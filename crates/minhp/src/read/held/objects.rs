//! JSON objects, and the dictionaries of Python and JavaScript. One member holds the board, or the
//! objects are the rows or the columns of a table.

use super::literal::{Claim, MAX_DEPTH, Parser};
use super::tokens::{Token, Tokens};
use crate::read::brackets::first_nested;
use crate::read::error::{self, malformed};
use crate::read::table::{self, Origin};
use crate::read::text::{is_among, is_digit};
use crate::read::{Kind, Result, Sink, Text};

type Members<'t> = Vec<(Token<'t>, Value<'t>)>;

enum Value<'t> {
    Scalar(Token<'t>),
    /// Anything else that holds no object, as text.
    List(&'t str),
    Object(Members<'t>),
    Objects(Vec<Members<'t>>),
}

/// Whether an object starts here, or a list of them.
pub fn starts(mut tokens: Tokens<'_>) -> bool {
    tokens.take("[");
    tokens.take("{") && !matches!(tokens.next().text, "[" | "{" | "(" | "}") && tokens.take(":")
}

pub fn read(parser: &mut Parser<'_>, sink: &mut Sink<'_>) -> Result<()> {
    let mut objects = Vec::new();
    while starts(parser.tokens) {
        match value(parser, 0)? {
            Value::Objects(mut more) => objects.append(&mut more),
            Value::Object(members) => objects.push(members),
            _ => {}
        }
        parser.tokens.take(",");
    }
    let end = parser.tokens;
    deliver(parser, &Value::Objects(objects), sink)?;
    parser.tokens = end;
    Ok(())
}

fn value<'t>(parser: &mut Parser<'t>, depth: usize) -> Result<Value<'t>> {
    let first = parser.tokens.peek();
    if depth > MAX_DEPTH {
        return Err(parser.too_deep(first.text));
    } else if !starts(parser.tokens) {
        let start = parser.text.range_of(first.text).start;
        while !matches!(parser.tokens.peek().text, "," | "}" | "]") {
            parser.tokens.skip().then_some(()).ok_or_else(|| parser.unclosed(first.text))?;
        }
        let text = &parser.text[start..parser.text.range_of(parser.tokens.rest).start.max(start)];
        return Ok(if text == first.text { Value::Scalar(first) } else { Value::List(text) });
    }
    let (mut members, mut objects) = (Vec::new(), Vec::new());
    let close = if parser.tokens.next().text == "[" { "]" } else { "}" };
    while !parser.tokens.take(close) {
        let next = parser.tokens.peek();
        let key = (close == "}").then(|| parser.tokens.next());
        if next.text.is_empty() {
            return Err(parser.unclosed(first.text));
        } else if key.is_some() && !parser.tokens.take(":") {
            return Err(parser.at(next.text, malformed("a key and a colon should stand here")));
        }
        match (key, value(parser, depth + 1)?) {
            (Some(key), value) => members.push((key, value)),
            (None, Value::Object(object)) => objects.push(object),
            (None, _) => {
                return Err(parser.at(next.text, malformed("the rest of this list is objects")));
            }
        }
        parser.tokens.take(",");
    }
    drop_pandas_labels(&mut members);
    Ok(if close == "]" { Value::Objects(objects) } else { Value::Object(members) })
}

/// Beside its `data`, pandas writes lists of names, and a schema that says which keys are the index.
fn drop_pandas_labels(members: &mut Members<'_>) {
    let Some(data) = keys(members).position(|key| key == "data") else { return };
    let index = members.iter().find_map(|(_, value)| match value {
        Value::Object(schema) => schema.iter().find_map(|(key, value)| match value {
            Value::List(names) if key.unquoted() == "primaryKey" && names.len() < 1000 => {
                Some(*names)
            }
            _ => None,
        }),
        _ => None,
    });
    if let (Some(index), Value::Objects(records)) = (index, &mut members[data].1) {
        let is_index = |key: &str| index.split([',', '[', ']']).any(|it| it.trim() == key);
        for (key, _) in records.iter_mut().flatten().filter(|(key, _)| is_index(key.text)) {
            key.text = &key.text[..0];
        }
    }
    members.retain(|(key, value)| {
        matches!(value, Value::Scalar(_)) || !is_among("index columns schema", key.unquoted())
    });
}

/// How much a value looks like a board.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    Numbers,
    Rows,
}

fn keys<'t>(members: &Members<'t>) -> impl Iterator<Item = &'t str> {
    members.iter().map(|(key, _)| key.unquoted())
}

fn is_record(members: &Members<'_>) -> bool {
    let is_number = |value: &Value<'_>| matches!(value, Value::Scalar(token) if token.is_numeric() && !token.is_string());
    members.iter().all(|(_, value)| matches!(value, Value::Scalar(_)))
        && members.iter().any(|(_, value)| is_number(value))
}

fn inner_records<'v, 't>(members: &'v Members<'t>) -> Option<Vec<&'v Members<'t>>> {
    let inner = members
        .iter()
        .map(|(_, value)| if let Value::Object(inner) = value { Some(inner) } else { None });
    inner.collect::<Option<Vec<_>>>().filter(|inner| inner.iter().any(|members| is_record(members)))
}

fn likeness(value: &Value<'_>) -> Likeness {
    let best = |members: &Members<'_>| {
        let least = inner_records(members).map_or(Likeness::None, |_| Likeness::Numbers);
        members.iter().map(|(_, value)| likeness(value)).fold(least, Ord::max)
    };
    let has_numbers =
        |text: &str| text.trim_start_matches(['[', '(', ' ', '\n', '-']).starts_with(is_digit);
    match value {
        Value::List(text) if first_nested(text).is_some() && !text.starts_with(['"', '\'']) => {
            Likeness::Rows
        }
        Value::List(text) if has_numbers(text) => Likeness::Numbers,
        Value::Scalar(_) | Value::List(_) => Likeness::None,
        Value::Object(members) => best(members),
        Value::Objects(objects) if objects.iter().any(is_record) => Likeness::Numbers,
        Value::Objects(objects) => objects.iter().map(best).max().unwrap_or(Likeness::None),
    }
}

fn deliver<'t>(parser: &mut Parser<'t>, value: &Value<'t>, sink: &mut Sink<'_>) -> Result<()> {
    match value {
        Value::Objects(objects) if objects.iter().any(is_record) => {
            table(parser, &objects.iter().collect::<Vec<_>>(), None, sink)
        }
        Value::Objects(objects) => {
            objects.iter().try_for_each(|members| deliver_member(parser, members, sink))
        }
        Value::Object(members) => deliver_member(parser, members, sink),
        Value::Scalar(Token { text, .. }) | Value::List(text) => {
            parser.tokens.rest = text;
            parser.read(sink)?;
            let next = parser.tokens.peek().text;
            next.is_empty().then_some(()).ok_or_else(|| parser.code(next))
        }
    }
}

fn deliver_member<'t>(
    parser: &mut Parser<'t>,
    members: &Members<'t>,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let best = members
        .iter()
        .map(|(_, value)| likeness(value))
        .max()
        .filter(|best| *best > Likeness::None);
    if let Some(inner) = inner_records(members).filter(|_| best != Some(Likeness::Rows)) {
        return table(parser, &inner, Some(members), sink);
    }
    let mut candidates = members.iter().filter(|(_, value)| Some(likeness(value)) == best);
    let (_, board) =
        candidates.next().ok_or_else(|| parser.at(members[0].0.text, error::no_board()))?;
    if let Some((key, _)) = candidates.next() {
        return Err(parser.several_lists(key.text));
    }
    for (key, value) in members {
        if let Value::Scalar(size) = value
            && size.is_numeric()
        {
            parser.claims.extend(Claim::named(key.unquoted(), size.text));
        }
    }
    deliver(parser, board, sink)
}

/// Records are rows. Those that are the values of `outer` are columns, as pandas writes them, unless
/// only its keys are numbers.
fn table(
    parser: &Parser<'_>,
    records: &[&Members<'_>],
    outer: Option<&Members<'_>>,
    sink: &mut Sink<'_>,
) -> Result<()> {
    if let Some(other) = records.iter().find(|record| !keys(record).eq(keys(records[0]))) {
        let cause = "this object has other keys than the first";
        return Err(parser.fault(other[0].0.text, Kind::Ragged, cause));
    }
    let are_numbers = |members: &Members<'_>| members.iter().all(|(key, _)| key.is_numeric());
    let is_by_columns = outer.is_some_and(|outer| are_numbers(records[0]) || !are_numbers(outer));
    // The keys are row and column 0.
    let field = |record: usize, member: usize| {
        let (key, value) = &records[record.saturating_sub(1)][member.saturating_sub(1)];
        match (record, member, value, outer) {
            (0, 1.., ..) => key.unquoted(),
            (1.., 0, _, Some(outer)) => outer[record - 1].0.unquoted(),
            (1.., 1.., Value::Scalar(token), _) => token.unquoted(),
            _ => &key.text[..0],
        }
    };
    let mut text = Text::default();
    let sides = (records.len(), records[0].len());
    let (rows, cols) = if is_by_columns { (sides.1, sides.0) } else { sides };
    for row in 0..=rows {
        for col in usize::from(outer.is_none())..=cols {
            let field = if is_by_columns { field(col, row) } else { field(row, col) };
            let offset = parser.text.offset_of(field);
            text.push(field, offset);
            text.push(if col < cols { "\t" } else { "\n" }, offset + field.len() as u64);
        }
    }
    table::read_text(&text, 0..text.len(), Origin::Records, sink)
}
