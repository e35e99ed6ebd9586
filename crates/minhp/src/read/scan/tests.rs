use super::*;
use crate::testing::Dice;

const SEPARATORS: [Option<u8>; 4] = [None, Some(b','), Some(b'\t'), Some(b'|')];

fn assert_agrees(scan: &mut Scan, text: &[u8], separator: Option<u8>) {
    let end = scan.scan_plainly(text, separator);
    let expected = (scan.trim(&text[..end]), scan.values().to_vec(), scan.breaks().to_vec());
    let end = scan.scan(Level::new(), text, separator);
    let found = (end, scan.values().to_vec(), scan.breaks().to_vec());
    assert_eq!(found, expected, "{separator:?} {:?}", String::from_utf8_lossy(text));
}

#[test]
fn a_scan_stops_before_a_number_that_is_no_cell() {
    let mut scan = Scan::default();
    let cells = "2147483647\r\n-2147483648 0000000000012";
    for last in ["2147483648", "-2147483649", "99999999999999999999999", "-", "1.0"] {
        let text = format!("{cells} {last} 5\n");
        assert_eq!(scan.scan(Level::new(), text.as_bytes(), None), cells.len());
        assert_eq!(scan.values(), [i32::MAX, i32::MIN, 12]);
        assert_eq!(scan.breaks(), [Break::new(1, 10)]);
    }
}

#[test]
fn every_kind_of_token_across_every_block_boundary() {
    let tokens = "0 7 -7 42 -3000 9999999 -9999999 10000000 -12345678 2147483647 -2147483648 2147483648 \
        -2147483649 000000000000000000012 99999999999999999999999 - --1 1- 1-1 +1 1.0 1x x 1] -] 1,,2 1\0 −1 1/ 1:";
    let mut scan = Scan::default();
    for separator in SEPARATORS {
        let gap = separator.unwrap_or(b' ') as char;
        for token in tokens.split(' ') {
            for pad in 0..2 * BLOCK + WORD {
                let spaces = " ".repeat(pad);
                for text in
                    [format!("{spaces}{token}{gap}5\n"), format!("-1{spaces}{gap}{token}\r\n6 ")]
                {
                    assert_agrees(&mut scan, text.as_bytes(), separator);
                }
            }
        }
    }
}

#[test]
fn long_texts_with_one_byte_changed() {
    let (mut dice, mut scan) = (Dice::new(5), Scan::default());
    for _ in 0..1500 {
        let separator = dice.pick(&SEPARATORS);
        let (digits, count) = (dice.pick(&[1, 1, 2, 4, 7, 9]), dice.pick(&[3, 40, 600, 1300]));
        let gap = (separator.unwrap_or(b' ') as char).to_string();
        let mut text = String::new();
        for _ in 0..count {
            let width = 1 + dice.below(digits) as u32;
            text += &format!("{}{}", dice.pick(&["", "", "", "-"]), dice.below(10usize.pow(width)));
            text += match dice.below(30) {
                0 => dice.pick(&["\n", " \r\n", "\n\n ", "\r", "\r\r\n"]),
                _ => &gap,
            };
        }
        let mut text = text.into_bytes();
        assert_agrees(&mut scan, &text, separator);
        let (at, any) = (dice.below(text.len()), dice.below(256) as u8);
        text[at] = dice.pick(&[any, any, b'-', b',', b' ', b'\n', b']']);
        assert_agrees(&mut scan, &text, separator);
    }
}
