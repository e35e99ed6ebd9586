//! Seeded damage, which must never cause a panic, or a disagreement between paths.

use super::*;
use crate::testing::Dice;

#[test]
fn a_judge_file_that_loses_or_gains_values_is_refused() {
    let mut dice = Dice::new(9);
    for _ in 0..40 {
        let (rows, cols) = (1 + dice.below(4), 1 + dice.below(4));
        let costs = (0..rows * cols).map(|_| -1 - dice.below(9) as i32).collect();
        let board = Board::new(rows, cols, costs).unwrap();
        let text = judge(&vec![board; 1 + dice.below(3)]);
        let cells = text.match_indices('-').map(|(at, _)| at);
        let changed = cells.flat_map(|at| {
            ["", "-1 -1", "x"].map(|cell| format!("{}{cell}{}", &text[..at], &text[at + 2..]))
        });
        let cut = text.trim_end().match_indices('\n').map(|(at, _)| text[..at].to_owned());
        for damaged in changed.chain(cut) {
            assert!(read_every_way(&damaged, None).is_err(), "{damaged:?}");
        }
    }
}

#[test]
fn mutations_of_every_layout() {
    let mut dice = Dice::new(10);
    let scraps = [
        " ",
        "\n",
        "\r",
        "\t",
        ",",
        ";",
        "|",
        "-",
        "0",
        "2",
        "99999999999",
        ".",
        "e",
        "\"",
        "'",
        "[",
        "]",
        "{",
        "}",
        "(",
        ")",
        "=",
        ":",
        "#",
        "# ",
        "/*",
        "x",
        "(K)",
        "−",
        "，",
        "\nInput:",
        "Output:",
        "---",
        "\0",
    ];
    for _ in 0..6000 {
        let (rows, cols) = (1 + dice.below(6), 1 + dice.below(5));
        let board = dice.board(rows, cols);
        let mut bytes = match dice.below(8) {
            0 => super::npy::npy(&board, "<i8", dice.below(2) == 0, |cell| {
                i64::from(cell).to_le_bytes()
            }),
            _ => {
                let mut layouts = super::layouts::every_layout(&board);
                layouts.swap_remove(dice.below(layouts.len())).into_bytes()
            }
        };
        for _ in 0..1 + dice.below(3) {
            let at = dice.below(bytes.len() + 1);
            let removed = at..bytes.len().min(at + dice.pick(&[0, 0, 1, 1, 3, 1000]));
            let any = [dice.below(256) as u8];
            let scrap = dice.pick(&scraps).as_bytes();
            bytes.splice(removed, dice.pick(&[scrap, scrap, &any, &[]]).iter().copied());
        }
        let format = (dice.below(4) == 0).then(|| dice.pick(Format::ALL));
        drop(read_every_way(bytes, format));
    }
}

#[test]
fn json_with_any_byte_lost_or_any_mark_gained() {
    let text = json(&Board::new(9, 3, (-20..7).collect()).unwrap());
    let mut refused = 0;
    for at in 0..text.len() {
        let (before, after) = text.split_at(at);
        let gained =
            ["[", "]", ",", "\n", "[],", "],[", "]]"].map(|mark| format!("{before}{mark}{after}"));
        for damaged in
            gained.into_iter().chain([before.to_owned(), format!("{before}{}", &after[1..])])
        {
            refused += usize::from(read_every_way(damaged, None).is_err());
        }
    }
    assert!(refused > 5 * text.len());
}
