//! Lists in brackets. Code is not run, so only what cannot change a list may stand around it.

use super::literal::{Claim, Parser};
use super::objects;
use super::tokens::Tokens;
use super::types::{LOOK_AHEAD, constructor, range_of};
use crate::read::brackets::{code_lines, first_nested};
use crate::read::number::is_missing;
use crate::read::text::{is_digit, leading};
use crate::read::{Options, Result, Sink, Text, error};

/// Whether a text is lists, and not rows with some bracket beside them.
pub fn is_in(text: &str, options: &Options<'_>) -> bool {
    if !text.contains(['[', '{', '(']) {
        return false;
    } else if first_nested(text).is_some() || objects::starts(Tokens::new(text, options)) {
        return true;
    }
    let (mut depth, mut has_list, mut rows) = (0, false, 0);
    for line in code_lines(text).map(str::trim_ascii) {
        let is_outside = depth == 0;
        for (at, bracket) in line.match_indices(['[', '{', '(', ']', '}', ')']) {
            let near = &line[at..line.floor_char_boundary(at + 4 * LOOK_AHEAD)];
            has_list = has_list
                || match bracket {
                    "[" | "{" if !near[1..].trim_start().starts_with(char::is_alphabetic) => true,
                    "[" | "{" => starts_list(Tokens::new(near, options)),
                    _ => bracket == "(" && leading(near, |c| c != ')').contains(", "),
                };
            depth = if "[{(".contains(bracket) { depth + 1 } else { 0.max(depth - 1) };
        }
        let is_row = line.trim_end_matches([',', ';', '|', '"', ' ']).ends_with(is_digit)
            && !line.contains(['=', ':']);
        rows += if is_outside && depth == 0 && is_row { 1 + usize::from(has_list) } else { 0 };
    }
    has_list && rows < 2
}

pub fn read(text: &Text, part: &str, sink: &mut Sink<'_>) -> Result<()> {
    let mut parser = Parser::new(text, part, sink.options);
    // Whether the lists so far were lists of rows.
    let (mut had_rows, mut first_code) = (None, None);
    while !parser.tokens.peek().text.is_empty() {
        if take_named_size(&mut parser) || take_sizes(&mut parser) {
            continue;
        }
        let (before, claims) = (parser.tokens, parser.claims.len());
        take_declaration(&mut parser);
        let start = parser.tokens.peek();
        let has_rows = if objects::starts(parser.tokens) {
            objects::read(&mut parser, sink).map(|()| true)?
        } else if starts_list(parser.tokens) {
            parser.read(sink)?
        } else {
            parser.tokens = before;
            parser.claims.truncate(claims);
            let line = skip_line(&mut parser, had_rows.is_some())?;
            first_code = first_code.or(line.contains(['[', '{', '(']).then_some(line));
            continue;
        };
        if had_rows.replace(has_rows).is_some_and(|had_rows| !(had_rows && has_rows)) {
            return Err(parser.several_lists(start.text));
        }
        while parser.tokens.take(";") || parser.tokens.take(",") {}
        let next = parser.tokens.peek();
        if !next.text.is_empty() && !next.follows_space {
            return Err(parser.code(next.text));
        }
    }
    match (had_rows, first_code) {
        (Some(_), _) => parser.check_sizes(sink.last_shape.upright()),
        (None, Some(line)) => Err(parser.code(line)),
        (None, None) => Err(error::no_board()),
    }
}

fn starts_list(mut tokens: Tokens<'_>) -> bool {
    let mut opened = 0;
    while opened < 2 && constructor(&mut tokens).is_some() {
        tokens.next();
        opened += 1;
    }
    let first = tokens.peek();
    let is_title =
        opened == 1 && first.is_name() && !tokens.is_at_wall() && !is_missing(first.text);
    opened > 0 && !is_title
}

/// Takes `rows = 3`.
fn take_named_size(parser: &mut Parser<'_>) -> bool {
    let mut ahead = parser.tokens;
    let _ = ahead.take("int");
    let (name, equals, size) = (ahead.next(), ahead.next(), ahead.next());
    let claim = Claim::named(name.text, size.text)
        .filter(|_| matches!(equals.text, "=" | ":") && size.is_numeric());
    if let Some(claim) = claim {
        let _ = ahead.take(",") || ahead.take(";");
        parser.claims.push(claim);
        parser.tokens = ahead;
    }
    claim.is_some()
}

/// Takes `2 3`, at the end of a line or before a list.
fn take_sizes(parser: &mut Parser<'_>) -> bool {
    let rest = parser.tokens.past_space();
    let numbers = leading(rest, |c| is_digit(c) || c == ' ');
    let after = &rest[numbers.len()..];
    if numbers.is_empty() || after.starts_with(|c| !"[{\n".contains(c)) {
        return false;
    }
    let sizes: Vec<_> = numbers.split_ascii_whitespace().collect();
    let claim = |(side, &text)| Claim { text, side: (sizes.len() == 2).then_some(side) };
    parser.claims.extend(sizes.iter().enumerate().map(claim));
    parser.tokens.rest = after;
    true
}

/// Takes `int a[2][3] =`, `board:` and the like.
fn take_declaration(parser: &mut Parser<'_>) {
    let (mut ahead, mut claims, mut last) = (parser.tokens, Vec::new(), "");
    for count in 0..if ahead.peek().is_name() { LOOK_AHEAD } else { 0 } {
        let token = ahead.next();
        // As in C++'s `int a{1}` and `vector<int> a({1})`.
        let is_initialised = token.is_name()
            && !claims.is_empty()
            && (ahead.peek().text == "{" || last == ">" && ahead.rest.starts_with("({"))
            && range_of(token.text).is_none();
        match token.text {
            _ if count > 0 && token.follows_break => return,
            "=" if !matches!(last, "-" | "*" | "&" | "<") => {}
            ":" if starts_list(ahead) && first_numbers(ahead) => claims.clear(),
            _ if is_initialised => {}
            text if token.is_name()
                || token.is_numeric()
                || !text.is_empty() && "[]{}<>,;:&*.-".contains(text) =>
            {
                let is_claim = token.is_numeric() || range_of(text).is_some();
                claims.extend(is_claim.then_some(Claim { text, side: None }));
                last = text;
                continue;
            }
            _ => return,
        }
        parser.claims.append(&mut claims);
        parser.tokens = ahead;
        return;
    }
}

/// Whether the brackets here hold numbers, and are not a type such as `[[i32; 3]; 2]`.
fn first_numbers(mut tokens: Tokens<'_>) -> bool {
    while constructor(&mut tokens).is_some() {
        tokens.next();
    }
    !tokens.peek().is_name() || tokens.is_at_wall()
}

/// Goes past a line of prose. Above the first list it may also be any code that is complete, since
/// that cannot change what follows.
fn skip_line<'t>(parser: &mut Parser<'t>, is_below: bool) -> Result<&'t str> {
    let (first, rest) = (parser.tokens.peek(), parser.tokens.past_space());
    let line = leading(rest, |c| c != '\n');
    let is_word = |word: &str| {
        let word = word.trim_end_matches([',', '.', ':', '!', '?']);
        word.chars().all(|c| c.is_alphanumeric() || c == '\'')
    };
    let is_number = |value: &str| value.trim_start_matches([' ', '-']).starts_with(is_digit);
    let is_complete = first_nested(line).is_none()
        && line.matches(['[', '{', '(']).count() == line.matches([']', '}', ')']).count()
        && !line.split('=').skip(1).any(is_number)
        && !line.trim_ascii_end().ends_with(['*', '+', '-', '/', '~', '\\']);
    let may_be_row = first.is_numeric() && !line.contains(char::is_alphabetic);
    if may_be_row || !(line.split(' ').all(is_word) || is_complete && !is_below) {
        return Err(parser.code(first.text));
    }
    parser.tokens.rest = &rest[line.len()..];
    Ok(line)
}
