//! What pandas' `to_json()` writes: an object for each column, with a key for each row.

use super::lists::unclosed;
use super::strings::{accept, peek, read_key};
use crate::memory;
use crate::read::doubt::Doubt;
use crate::read::error::{Place, ReadErrorKind, Result};
use crate::read::layout::{Job, here};
use crate::read::shape::Shape;
use crate::read::text::{Grammar, Lexer, Token, Window, chars, code};

/// So much of an object is looked at.
const HEAD: usize = 1 << 14;

/// Whether the object that has just opened holds only objects, with no list or object in them.
pub(super) fn stand_ahead(window: &mut Window<'_>) -> Result<bool> {
    window.fill(HEAD)?;
    let head = &window.rest()[..window.rest().len().min(HEAD)];
    let (mut at, mut in_column, mut has_number) = (0, false, false);
    while let Some(&c) = head.get(at) {
        match (c, in_column) {
            (b'"' | b'\'', _) => at += code::string_len(&head[at..]).map_or(HEAD, |len| len - 1),
            (b'[', _) | (b'{', true) => return Ok(false),
            (b'{', false) | (b'}', true) => in_column = !in_column,
            (b'}', false) => break,
            (b':', false)
                if head[at + 1..].trim_ascii_start().first().is_some_and(|&c| c != b'{') =>
            {
                return Ok(false);
            }
            (b':', true) => {
                has_number |= matches!(head[at + 1..].trim_ascii_start(), [b'0'..=b'9' | b'-', ..])
            }
            _ => {}
        }
        at += 1;
    }
    Ok(has_number)
}

/// Keys in their order.
#[derive(Default)]
struct Keys {
    /// Each after its length.
    text: Vec<u8>,
    count: u64,
    /// Whether any is not its own number, counted from 0.
    are_names: bool,
}

impl Keys {
    fn push(&mut self, key: &[u8]) -> Result<()> {
        memory::reserve(&mut self.text, key.len() + 2)?;
        self.text.extend((key.len() as u16).to_le_bytes().iter().chain(key));
        self.are_names |=
            str::from_utf8(key).ok().and_then(|key| key.parse().ok()) != Some(self.count);
        self.count += 1;
        Ok(())
    }
}

/// Reads from just after the `{` at `opening` to just after its `}`.
pub(super) fn read(job: &mut Job<'_>, opening: &Place) -> Result<Shape> {
    let Job { lexer, sink, notes, .. } = job;
    lexer.grammar = Grammar::CODE;
    sink.begin(None);
    let (mut key, mut outer, mut first_inner) = (Vec::new(), Keys::default(), None::<Keys>);
    loop {
        read_key(lexer, &mut key)?;
        outer.push(&key)?;
        expect(lexer, b'{', opening)?;
        let (mut inner, name) = (Keys::default(), chars::shortened(&key, 30));
        // The number from which its cells count, while they do.
        let mut counts_from = None;
        loop {
            read_key(lexer, &mut key)?;
            inner.push(&key)?;
            peek(lexer)?;
            match lexer.next_alone()? {
                Token::Numbers => {
                    sink.extend(lexer.numbers()).map_err(|error| here(lexer, error))?
                }
                token => return Err(lexer.unexpected(token)),
            }
            let start = Some(i64::from(lexer.numbers()[0]) + 1 - inner.count as i64);
            counts_from = start.filter(|_| inner.count == 1 || start == counts_from);
            if !has_more(lexer, opening)? {
                break;
            }
        }
        if outer.count == 1
            && (name.starts_with("Unnamed")
                || inner.count > 2 && matches!(counts_from, Some(0 | 1)))
        {
            notes.raise(Doubt::CountingKey(name));
        }
        if first_inner.as_ref().is_some_and(|first| first.text != inner.text) {
            let cause = "the object that ends here has other keys than the first one";
            return Err(lexer.error(ReadErrorKind::Ragged, cause));
        }
        first_inner.get_or_insert(inner);
        if !has_more(lexer, opening)? {
            break;
        }
    }
    // The index of pandas counts from 0, so where only the outer keys do, they name rows.
    let inner = first_inner.unwrap_or_default();
    let as_columns = !inner.are_names || outer.are_names;
    if inner.are_names {
        notes.raise(Doubt::KeysAsColumns(as_columns));
    }
    let shape = Shape { transposed: as_columns, ..Shape::new(outer.count, inner.count)? };
    sink.finish(shape, 0).map(|()| shape)
}

/// Moves past the comma or the `}` after a member, and gives whether another member follows.
fn has_more(lexer: &mut Lexer<'_>, opening: &Place) -> Result<bool> {
    if accept(lexer, b',')? && peek(lexer)? != Some(b'}') {
        return Ok(true);
    }
    expect(lexer, b'}', opening).map(|()| false)
}

fn expect(lexer: &mut Lexer<'_>, wanted: u8, opening: &Place) -> Result<()> {
    match peek(lexer)? {
        None => Err(unclosed().at(opening.clone())),
        Some(_) if accept(lexer, wanted)? => Ok(()),
        Some(_) => {
            Err(lexer.error(ReadErrorKind::Malformed, format!("`{}` belongs here", wanted as char)))
        }
    }
}
