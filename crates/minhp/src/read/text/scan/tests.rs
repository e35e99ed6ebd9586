use super::*;
use crate::testing::{Dice, levels};

const GRAMMARS: [Grammar; 6] = [
    Grammar::SPACES,
    Grammar { separator: Some(b','), ..Grammar::SPACES },
    Grammar { separator: Some(b'\t'), reserved: Some(42), ..Grammar::SPACES },
    Grammar::CODE,
    Grammar { separator: None, ..Grammar::CODE },
    Grammar::LATEX,
];

/// The same job, a byte at a time.
fn scan_plainly(text: &[u8], grammar: Grammar) -> (usize, Vec<i32>, Vec<Break>) {
    let (mut at, mut end, mut values, mut breaks) = (0, 0, Vec::new(), Vec::new());
    let (mut after_number, mut after_separator) = (false, false);
    let is_break = |c| matches!(c, b'\n' | b'\r');
    while let Some(&c) = text.get(at) {
        if Some(c) == grammar.separator {
            if !after_number {
                break;
            }
            (after_number, after_separator) = (false, true);
        } else if is_break(c) && !grammar.joins_lines {
            if after_separator {
                break;
            }
            after_number = false;
            if !text[..=at].ends_with(b"\r\n") {
                breaks.push(Break::new(values.len(), at));
            }
        } else if !is_break(c) && c != b' ' && c != b'\t' {
            let len = text[at..].iter().take_while(|c| matches!(c, b'0'..=b'9' | b'-')).count();
            let next = text.get(at + len).copied();
            let is_whole =
                next.is_some_and(|c| b" \t\r\n]}".contains(&c) || Some(c) == grammar.separator);
            match str::from_utf8(&text[at..at + len]).unwrap().parse() {
                Ok(value)
                    if is_whole
                        && Some(value) != grammar.reserved
                        && !(after_number && grammar.separator.is_some()) =>
                {
                    values.push(value)
                }
                _ => break,
            }
            (end, after_number, after_separator) = (at + len, true, false);
            at = end - 1;
        }
        at += 1;
    }
    breaks.retain(|line| line.offset() < end);
    (end, values, breaks)
}

fn assert_agrees(scan: &mut Scan, text: &[u8], grammar: Grammar) {
    let expected = scan_plainly(text, grammar);
    for level in levels() {
        let found = (
            scan.scan(level, text, grammar).unwrap(),
            scan.values().to_vec(),
            scan.breaks().to_vec(),
        );
        assert_eq!(found, expected, "{level:?} {grammar:?} {:?}", String::from_utf8_lossy(text));
    }
}

#[test]
fn every_kind_of_token_across_every_block_boundary() {
    let tokens = "0 7 -7 42 -3000 9999999 -9999999 10000000 -12345678 2147483647 -2147483648 2147483648 \
        -2147483649 000000000000000000012 99999999999999999999999 - --1 1- 1-1 +1 1.0 1x x 1] -] 1,,2 1\0 −1 1/ 1:";
    let mut scan = Scan::default();
    for grammar in GRAMMARS {
        let gap = grammar.separator.unwrap_or(b' ') as char;
        for token in tokens.split(' ') {
            for pad in 0..2 * BLOCK + WORD {
                let spaces = " ".repeat(pad);
                for text in
                    [format!("{spaces}{token}{gap}5\n"), format!("-1{spaces}{gap}{token}\r\n6 ")]
                {
                    assert_agrees(&mut scan, text.as_bytes(), grammar);
                }
            }
        }
    }
}

#[test]
fn long_texts_with_one_byte_changed() {
    let (mut dice, mut scan) = (Dice::new(5), Scan::default());
    for _ in 0..1500 {
        let grammar = dice.pick(&GRAMMARS);
        let (digits, count) = (dice.pick(&[1, 1, 2, 4, 7, 9]), dice.pick(&[3, 40, 600, 1300]));
        let gap = (grammar.separator.unwrap_or(b' ') as char).to_string();
        let mut text = String::new();
        for _ in 0..count {
            let width = 1 + dice.below(digits) as u32;
            text += &format!("{}{}", dice.pick(&["", "", "", "-"]), dice.below(10usize.pow(width)));
            text += match dice.below(30) {
                0 if !grammar.joins_lines => dice.pick(&["\n", " \r\n", "\n\n ", "\r", "\r\r\n"]),
                _ => &gap,
            };
        }
        let mut text = text.into_bytes();
        assert_agrees(&mut scan, &text, grammar);
        let (at, any) = (dice.below(text.len()), dice.below(256) as u8);
        text[at] = dice.pick(&[any, any, b'-', b',', b' ', b'\n', b']']);
        assert_agrees(&mut scan, &text, grammar);
    }
}
