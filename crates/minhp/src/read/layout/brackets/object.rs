//! An object with keys, as in JSON. Any value in it may be the board, and the others may hold
//! anything, so all are read before the board is picked.

use std::io::Cursor;

use super::boards::several_named_lists;
use super::lists::{self, ListReader, MAX_BRACKETS};
use super::surroundings::Surroundings;
use super::{columns, strings};
use crate::memory;
use crate::read::doubt::Doubt;
use crate::read::error::{Place, ReadError, ReadErrorKind, Result};
use crate::read::layout::Job;
use crate::read::sink::HeldBoard;
use crate::read::text::{Grammar, Labels, Token, Window, chars, code};

/// A key that holds one of these says that its value is the board.
const BOARD_KEYS: [&str; 8] =
    ["board", "grid", "dungeon", "matrix", "cells", "levels", "points", "data"];

/// A value with numbers in lists.
struct Candidate {
    key: Vec<u8>,
    content: Content,
    rank: Rank,
    numbers: u64,
}

enum Content {
    Boards(Vec<HeldBoard>),
    /// It could not be read.
    Fault(ReadError),
    /// A string with a list in it, and where that stands.
    Text(Vec<u8>, Place),
}

/// How likely a value is to be the board, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    InString,
    Flat,
    NamedFlat,
    Nested,
    NamedNested,
}

struct ObjectReader<'j, 'a> {
    job: &'j mut Job<'a>,
    around: &'j mut Surroundings,
    candidates: Vec<Candidate>,
}

/// Reads from just after a `{`, inside `depth` other brackets, to just after its `}`.
/// `read_text` reads a board that stands in a string.
pub(super) fn read(
    job: &mut Job<'_>,
    around: &mut Surroundings,
    depth: usize,
    read_text: fn(&mut Job<'_>) -> Result<()>,
) -> Result<()> {
    job.lexer.labels = Labels::Off;
    lists::pin_bracket(&mut job.lexer, depth);
    if columns::stand_ahead(&mut job.lexer.window)? {
        let opening = lists::bracket_place(&mut job.lexer, depth);
        return columns::read(job, &opening).map(|shape| around.take_board(shape));
    }
    let mut object = ObjectReader { job, around, candidates: Vec::new() };
    object.read_items(b'}', b"", depth + 1)?;
    let ObjectReader { job, around, candidates } = object;
    let (chosen, others) = choose(candidates).map_err(|error| error.at(job.lexer.place()))?;
    if chosen.windows(2).any(|pair| pair[0].key != pair[1].key) {
        job.notes.raise(Doubt::SeveralBoardsInObject);
    }
    for other in others {
        let is_flat = matches!(
            (&other.content, other.rank),
            (Content::Boards(_), Rank::Flat | Rank::NamedFlat)
        );
        job.notes.raise(if is_flat {
            Doubt::SkippedFlatList
        } else {
            Doubt::SkippedKey(chars::shortened(&other.key, 30))
        });
    }
    for candidate in chosen {
        match candidate.content {
            Content::Fault(error) => return Err(error),
            Content::Boards(boards) => {
                for board in boards {
                    around.take_board(board.shape);
                    job.sink
                        .deliver(board)
                        .map_err(|error| error.at(lists::bracket_place(&mut job.lexer, depth)))?;
                }
            }
            Content::Text(text, place) => {
                let outer =
                    std::mem::replace(&mut job.lexer.window, Window::new(Cursor::new(text)));
                let outcome = read_text(job);
                job.lexer.window = outer;
                job.lexer.move_to(job.lexer.window.offset());
                outcome.map_err(|error| {
                    error.within(|error| format!("in this string, {}", error.cause())).at(place)
                })?;
            }
        }
    }
    Ok(())
}

/// The candidates that are boards, and the others.
fn choose(candidates: Vec<Candidate>) -> Result<(Vec<Candidate>, Vec<Candidate>)> {
    let is_sound = |candidate: &&Candidate| !matches!(candidate.content, Content::Fault(_));
    let most_numbers = candidates.iter().filter(is_sound).map(|sound| sound.numbers).max();
    // A list that could not be read is the board only if its name or its size says so.
    let counts = |candidate: &Candidate| {
        is_sound(&candidate)
            || candidate.rank == Rank::NamedNested
            || Some(candidate.numbers) > most_numbers
    };
    let best = candidates
        .iter()
        .filter(|candidate| counts(candidate))
        .map(|candidate| candidate.rank)
        .max();
    let (chosen, others): (Vec<_>, _) = candidates
        .into_iter()
        .partition(|candidate| counts(candidate) && Some(candidate.rank) == best);
    let has_several_keys = chosen.windows(2).any(|pair| pair[0].key != pair[1].key);
    if has_several_keys && best.is_some_and(|rank| matches!(rank, Rank::Flat | Rank::NamedFlat)) {
        return Err(several_named_lists());
    }
    Ok((chosen, others))
}

impl ObjectReader<'_, '_> {
    /// Reads the members of an object, or the items of a list under `key`, and then its `closer`.
    fn read_items(&mut self, closer: u8, key: &[u8], depth: usize) -> Result<()> {
        if depth > MAX_BRACKETS {
            let opening = lists::bracket_place(&mut self.job.lexer, depth - 1);
            return Err(lists::too_deep().at(opening));
        }
        let mut key = key.to_vec();
        loop {
            match self.peek()? {
                Some(c) if c == closer => {
                    return strings::accept(&mut self.job.lexer, closer).map(drop);
                }
                None | Some(b']' | b'}' | b')') => {
                    let opening = lists::bracket_place(&mut self.job.lexer, depth - 1);
                    return Err(lists::unclosed().at(opening));
                }
                Some(b',') => _ = strings::accept(&mut self.job.lexer, b',')?,
                Some(_) => {
                    if closer == b'}' {
                        strings::read_key(&mut self.job.lexer, &mut key)?;
                    }
                    self.read_value(&key, depth)?;
                }
            }
        }
    }

    /// The next character that is no space or comment.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            let next = strings::peek(&mut self.job.lexer)?;
            match self.job.lexer.window.rest() {
                [b'/', b'/', ..] | [b'#', b' ', ..] => self.around.skip_comment(self.job, b"\n")?,
                [b'/', b'*', ..] => self.around.skip_comment(self.job, b"*/")?,
                _ => return Ok(next),
            }
        }
    }

    fn read_value(&mut self, key: &[u8], depth: usize) -> Result<()> {
        self.peek()?;
        let rest = self.job.lexer.window.rest();
        let past_lists =
            &rest[rest.iter().take_while(|&&c| c == b'[' || c.is_ascii_whitespace()).count()..];
        let is_object = |text: &[u8]| {
            text.strip_prefix(b"{").is_some_and(|inside| {
                code::starts_with_key(inside) || inside.trim_ascii_start().starts_with(b"}")
            })
        };
        match *rest {
            [opener @ (b'{' | b'['), ..] if is_object(past_lists) => {
                lists::pin_bracket(&mut self.job.lexer, depth);
                self.job.lexer.window.advance(1);
                self.read_items(opener + 2, key, depth + 1)
            }
            [b'"' | b'\'', ..] => self.read_string(key),
            [b'0'..=b'9' | b'-', ..] => {
                let lexer = &mut self.job.lexer;
                lexer.grammar = Grammar::CODE;
                self.around.take_key(key);
                match lexer.next_alone()? {
                    Token::Numbers => self.around.take_number(lexer, false),
                    _ if matches!(lexer.window.rest(), [b'[' | b'(', ..]) => {
                        self.around.take_code(self.job)
                    }
                    _ => self.around.skip_number(lexer),
                }
                self.read_lists(key, depth)
            }
            _ => self.read_lists(key, depth),
        }
    }

    fn read_string(&mut self, key: &[u8]) -> Result<()> {
        let lexer = &mut self.job.lexer;
        let len = strings::string_len(&mut lexer.window)?;
        let text = &lexer.window.rest()[1..len - 1];
        let numbers = chars::count_numbers(text);
        let opens_list =
            |at: usize| matches!(text[at + 1..].trim_ascii_start(), [b'0'..=b'9' | b'-', ..]);
        if memchr::memchr2_iter(b'[', b'{', text).any(opens_list) {
            let text = unescaped(text)?;
            let content = Content::Text(text, lexer.place());
            self.add(key, content, Rank::InString, numbers)?;
        } else if numbers > 0 {
            self.around.skip_number(lexer);
        }
        self.job.lexer.window.advance(len);
        Ok(())
    }

    /// Reads a value that is no object or string. What is no board in it is skipped.
    fn read_lists(&mut self, key: &[u8], depth: usize) -> Result<()> {
        let Job { lexer, sink, .. } = &mut *self.job;
        let mut rest = lexer.window.rest().iter().filter(|c| !c.is_ascii_whitespace());
        let starts_nested = rest.next() == Some(&b'[') && rest.next() == Some(&b'[');
        let mut lists = ListReader::new(depth);
        sink.divert();
        let outcome = lists.read(self.job, self.around, Labels::Off);
        let Job { lexer, sink, .. } = &mut *self.job;
        let (loose_cells, boards) = (sink.count, sink.take_diverted());
        let mut numbers =
            loose_cells + boards.iter().map(|board| board.cells.len() as u64).sum::<u64>();
        let content = match outcome {
            Ok(_) => Content::Boards(boards),
            Err(error) if is_final(&error) => return Err(error),
            Err(error) => {
                lexer.move_to(lexer.span.start);
                let Some(skipped) = strings::skip_value(lexer, lists.depth_before_token)? else {
                    return Err(error);
                };
                numbers += skipped;
                Content::Fault(error)
            }
        };
        let rank = match (names_board(key), starts_nested || lists.has_nested()) {
            (false, false) => Rank::Flat,
            (true, false) => Rank::NamedFlat,
            (false, true) => Rank::Nested,
            (true, true) => Rank::NamedNested,
        };
        if numbers > 0 { self.add(key, content, rank, numbers) } else { Ok(()) }
    }

    fn add(&mut self, key: &[u8], content: Content, rank: Rank, numbers: u64) -> Result<()> {
        memory::reserve(&mut self.candidates, 1)?;
        self.candidates.push(Candidate { key: key.to_vec(), content, rank, numbers });
        Ok(())
    }
}

fn names_board(key: &[u8]) -> bool {
    let holds = |word: &&str| {
        key.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    BOARD_KEYS.iter().any(holds)
}

/// Whether an error is about more than one value's content.
fn is_final(error: &ReadError) -> bool {
    use ReadErrorKind::{Io, OutOfMemory, TooManyCells, Unclosed};
    matches!(error.kind(), Io | OutOfMemory | TooManyCells | Unclosed)
}

/// Undoes the escapes that a board in a string is likely to have.
fn unescaped(text: &[u8]) -> Result<Vec<u8>> {
    let (mut plain, mut bytes) = (memory::with_capacity(text.len())?, text.iter().copied());
    while let Some(byte) = bytes.next() {
        match (byte, (byte == b'\\').then(|| bytes.next()).flatten()) {
            (_, None) => plain.push(byte),
            (_, Some(b'n' | b'r')) => plain.push(b'\n'),
            (_, Some(b't')) => plain.push(b' '),
            (_, Some(quote @ (b'"' | b'\''))) => plain.push(quote),
            (_, Some(other)) => plain.extend([byte, other]),
        }
    }
    Ok(plain)
}
