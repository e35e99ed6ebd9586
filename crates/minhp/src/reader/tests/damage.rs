//! Seeded damage, which must never cause a panic, a disagreement between paths or a quiet misreading.

use std::ops::Range;

use super::*;
use crate::testing::Dice;

#[test]
fn a_judge_file_that_loses_or_gains_values_is_refused() {
    let mut dice = Dice::new(9);
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        let costs = (0..rows * cols).map(|_| -1 - dice.below(9) as i32).collect();
        let board = Board::new(rows, cols, costs).unwrap();
        let text = judge(&vec![board; 1 + (rows + cols) % 3]);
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

/// Where the cells of a text stand, if every cell is from 10 to 99 or its negative.
fn cell_spans(text: &str) -> Vec<Range<usize>> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts = (0..text.len()).filter(|&at| {
        let is_inside =
            at > 0 && matches!(text.as_bytes()[at - 1], b'0'..=b'9' | b'.' | b'a'..=b'z' | b'+');
        is_digit(at)
            && is_digit(at + 1)
            && !is_digit(at + 2)
            && !is_inside
            && !text[at + 2..].starts_with('.')
    });
    starts.map(|at| at - usize::from(text[..at].ends_with('-'))..at + 2).collect()
}

/// What a reader must make of some damage.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Demand {
    /// The right board, with no new note.
    Unharmed,
    /// An error on one of the lines that changed.
    RefusedThere,
    Refused,
    /// The right boards, or else an error.
    Questioned,
}

/// One of the ways in which a text of `board` is changed, if it applies.
fn damaged(text: &str, board: &Board<'_>, dice: &mut Dice) -> Option<(String, Demand)> {
    use Demand::*;
    let cells = cell_spans(text);
    let cells = cells.get(..board.cells().len())?;
    let cell = cells[dice.below(cells.len())].clone();
    let with = |spans: &[Range<usize>], change: &dyn Fn(&str) -> String| {
        let mut text = text.to_owned();
        for span in spans.iter().rev() {
            text.replace_range(span.clone(), &change(&text[span.clone()]));
        }
        text
    };
    let (row, one) = (&cells[dice.below(board.rows()) * board.cols()..][..board.cols()], &[cell]);
    let gap = &text[cells[0].end..cells[1].start];
    let (sizes, swapped) = ((board.rows(), board.cols()), (board.cols(), board.rows()));
    let has_rows = text.trim_end().ends_with([']', '}', ',', ';', ')']);
    // Outside the first row, nothing can be taken for a header, an index or a size.
    let (is_below, has_brackets) =
        (one[0].start > cells[board.cols() - 1].start, text.contains(['[', '{']));
    let counted =
        if is_below && !gap.contains('\n') && text.contains('\n') { Refused } else { Questioned };
    let last = &cells[cells.len() - 1..];
    Some(match dice.below(14) {
        0 => (with(one, &|_| String::new()), counted),
        1 => (with(one, &|cell| format!("{cell}{gap}{cell}")), counted),
        2 => (with(row, &|cell| format!("€{cell}")), Questioned),
        3 => (with(row, &|_| "-".to_owned()), Questioned),
        4 => (with(row, &|_| "NaN".to_owned()), Refused),
        5 if !text.contains(['.', ';', '\t', '|', '│', '&', '<']) => {
            (with(last, &|cell| format!("{cell}.000")), Refused)
        }
        6 if text.starts_with("1\n")
            && text.matches('\n').count() > board.rows()
            && !gap.contains('\n') =>
        {
            let [sizes, swapped] =
                [sizes, swapped].map(|(rows, cols)| format!("\n{rows} {cols}\n"));
            (text.replacen(&sizes, &swapped, 1), Refused)
        }
        7 if !has_rows => (format!("{text}\n\n\n\n{text}"), Questioned),
        8 if text.starts_with("[[") => {
            let call = dice.pick(&["np.negative", "flip", "abs", "np.add", "log"]);
            (format!("{call}({text})"), Refused)
        }
        9 if text.starts_with("[[") => {
            let code = dice.pick(&[" / k", ".reverse()", ".log()", ".add(k)", "'"]);
            (text.trim_end().to_owned() + code, Refused)
        }
        10 => (with(one, &|cell| format!("{cell}.5")), RefusedThere),
        11 if is_below => (with(one, &|cell| format!("{cell}x")), RefusedThere),
        12 => (with(one, &|cell| format!("{cell}.0")), Unharmed),
        13 if !has_brackets => (format!("My cave\n\n{}", text.replace('\n', "\r\n")), Unharmed),
        _ => return None,
    })
    .filter(|(damaged, _)| damaged != text)
}

#[test]
fn each_kind_of_damage_to_any_layout_gets_what_it_calls_for() {
    let (mut dice, mut tried, mut faults) = (Dice::new(14), 0, Vec::new());
    while tried < 2500 && faults.len() < 20 {
        let (rows, cols) = (2 + dice.below(4), 2 + dice.below(4));
        let cells = (0..rows * cols).map(|_| dice.pick(&[-1, 1]) * (10 + dice.below(90) as i32));
        let board = Board::new(rows, cols, cells.collect()).unwrap();
        let layouts = super::layouts::every_layout(&board);
        let text = &layouts[dice.below(layouts.len())];
        let Some((damaged, demand)) = damaged(text, &board, &mut dice) else { continue };
        tried += 1;
        let read = |text: &str| Reader::new().read(Input::bytes(text.as_bytes()));
        let (sound, old_notes) = read(text).unwrap();
        assert_eq!(sound, std::slice::from_ref(&board));
        let outcome = read(&damaged);
        let is_met = match (demand, &outcome) {
            (Demand::Unharmed, Ok((boards, notes))) => {
                *boards == sound && notes.len() == old_notes.len()
            }
            (Demand::Questioned, Ok((boards, _))) => boards.iter().all(|read| *read == board),
            (Demand::Refused | Demand::Questioned, Err(error)) => error.place().is_some(),
            (Demand::RefusedThere, Err(error)) => error.place().is_some_and(|place| {
                let line = place.line as usize - 1;
                text.lines().nth(line) != damaged.lines().nth(line)
            }),
            _ => false,
        };
        faults.extend((!is_met).then(|| format!("{damaged:?} is not {demand:?}: {outcome:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_judge_file_that_is_cut_anew_is_not_quiet() {
    let mut dice = Dice::new(15);
    for _ in 0..5000 {
        let boards: Vec<_> = (0..2 + dice.below(2))
            .map(|_| {
                let (rows, cols) = (1 + dice.below(3), 1 + dice.below(3));
                Board::new(rows, cols, (0..rows * cols).map(|_| 1 + dice.below(3) as i32).collect())
                    .unwrap()
            })
            .collect();
        let text = judge(&boards);
        let at = 2 + 2 * dice.below(text.len() / 2 - 1);
        let value = &text[at..=at];
        let damaged =
            [&text[..at], dice.pick(&["", &format!("{value} {value}")]), &text[at + 1..]].concat();
        let read = Reader::new().read(Input::bytes(damaged.as_bytes()));
        assert!(read.is_err() || read.is_ok_and(|(_, notes)| !notes.is_empty()), "{damaged:?}");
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
        " 000",
        "\"\"",
        "\\\\",
        "words",
        "\0",
    ];
    for _ in 0..2000 {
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
        let mut choice = || dice.pick(&[None, None, None, Some(false), Some(true)]);
        let reader = Reader::new().format(format).header(choice()).index(choice());
        let wall = dice.pick(&[None, None, Some("#"), Some(""), Some("x")]);
        drop(read_with(wall.map_or(reader, |word| reader.wall_word(word, -77)), bytes));
    }
}

#[test]
fn json_with_any_byte_lost_or_any_mark_gained() {
    let text = json(&Board::new(6, 3, (-14..4).collect()).unwrap());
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

#[test]
fn no_mark_and_no_full_width_form_stalls_a_reader() {
    let frames = [
        ("1 2\n3 ", "\n"),
        ("1,2\n", ",4\n"),
        ("[[1, 2], [", ", 4]]"),
        ("{\"a\": ", ", \"b\": [[1]]}"),
        ("\\begin{matrix}", "\\\\ 3\\end{matrix}"),
        ("\\begin{matrix}1 & 2\\\\ 3 & ", "\\end{matrix}"),
    ];
    for mark in ('\0'..='\x7f').chain('！'..='～').filter(|c| !c.is_alphanumeric()) {
        for (before, after) in frames {
            let text = format!("{before}{mark}7{after}");
            if let Err(error) = read_every_way(&text, None) {
                let is_whole =
                    matches!(error.kind(), ReadErrorKind::Binary | ReadErrorKind::NoBoard);
                assert!(is_whole || error.place().is_some(), "{text}");
            }
        }
    }
}
