//! Walls that are words, and files solved under rules.

use super::*;
use crate::testing::Dice;

const WALL: i32 = -77_000_001;

#[test]
fn a_word_is_a_wall_in_every_layout_that_can_hold_it() {
    let mut dice = Dice::new(16);
    for round in 0..20 {
        let (rows, cols) = (2 + dice.below(if round % 4 == 0 { 30 } else { 3 }), 2 + dice.below(4));
        let cells = (0..rows * cols).map(|_| dice.pick(&[WALL, -3, -5, 0]));
        let board = Board::new(rows, cols, cells.collect()).unwrap();
        let word = ["#", "x", "NA", "null", "nan"][round % 5];
        let reader = Reader::new().wall_word(word, WALL);
        // Some layouts spell their numbers in ways of their own.
        for text in super::layouts::every_layout(&board)
            .into_iter()
            .filter(|text| !text.contains(['.', '−']))
        {
            let text = text.replace(&WALL.to_string(), word);
            let read = read_with(reader, &text).unwrap_or_else(|error| panic!("{error} {text:?}"));
            assert_eq!(read.0, std::slice::from_ref(&board), "{text:?}");
        }
        let unmarked = |gap| grid(&board, gap).replace(&WALL.to_string(), "");
        let with_bars = unmarked("|").lines().map(|row| format!("|{row}|\n")).collect();
        let with_index: String = unmarked(",").lines().map(|row| format!("r,{row}\n")).collect();
        let header = format!("{}\n", (0..cols).map(|col| format!(",c{col}")).collect::<String>());
        let texts = [unmarked(","), unmarked(";"), unmarked("\t"), header + &with_index, with_bars];
        // Between bars, a first row with nothing in it is a header.
        for text in
            &texts[..4 + usize::from(board.cells()[..cols].iter().any(|&cell| cell != WALL))]
        {
            let read = read_with(Reader::new().wall_word("", WALL), text);
            assert_eq!(
                read.unwrap_or_else(|error| panic!("{error} {text:?}")).0,
                std::slice::from_ref(&board),
                "{text:?}"
            );
        }
    }
}

#[test]
fn walls_as_programs_write_them() {
    let board = |text| (text, "[[0,9],[9,-4]]");
    let walled = |word| Reader::new().wall_word(word, 9);
    assert_quiet(
        walled("#"),
        ["0 #\n# -4", "[[0,\"#\"],['#',-4]]", "# a comment\n[[0,#],[#,-4]]"].map(board),
    );
    assert_quiet(
        walled("x"),
        ["x = [[0,x],[X,-4]]", "a,b\n0,x\nx,-4", "x = [0 x; x -4]"].map(board),
    );
    assert_quiet(walled("nan"), ["[[ 0. nan]\n [nan -4.]]", "0.000 NaN\nNaN -4.000"].map(board));
    assert_quiet(walled("null"), [r#"{"a":{"0":0,"1":null},"b":{"0":null,"1":-4}}"#].map(board));
    assert_quiet(walled(""), ["[[0,\"\"],[,-4]]", "\"0\",\"\"\n\"\",\"-4\""].map(board));
    assert_quiet(walled(""), [("a\n-1\n\"\"\n2", "[[-1],[9],[2]]")]);
    assert_quiet(walled("-3.4e38"), ["0 -3.4e38\n-3.4e38 -4"].map(board));
    assert_quiet(walled("#"), [("# #\n# #", "[[9,9],[9,9]]")]);
    for (text, words) in [("0 9 # 1", "stands for the walls"), ("1\n# 1\n5", "a size must be")] {
        assert!(lists_with(walled("#"), text).0.contains(words), "{text}");
    }
}

#[test]
fn every_number_stays_a_cell_beside_a_stand_in() {
    let first = i32::MIN;
    for text in [
        format!("3\n1 2\n-4 #\n2 2\n{first} #\n0 0\n1 1\n-1\n"),
        format!("[[-4,#]]\n[[{first},#],[0,0]]\n[[-1]]"),
    ] {
        let expected = [None, Some(u64::from(first.unsigned_abs()) + 1), Some(2)];
        let (reader, mut answers) = (Reader::new().walls("#"), Vec::new());
        let input = || Input::stream(text.as_bytes());
        reader
            .solve_under(input(), Rules::new(), |outcome| answers.push(outcome.min_health))
            .unwrap();
        let solve = |board, wall: Option<_>| {
            answers.push(Rules::new().wall(wall.unwrap()).min_health(&board))
        };
        reader.for_each_walled(input(), false, solve).unwrap();
        assert_eq!(answers, expected.repeat(2));
    }
}

#[test]
fn a_wall_is_found_where_a_float_has_rounded_it() {
    let board = Board::from_rows([[0, -999_999_999]]).unwrap();
    let bytes = super::npy::npy(&board, "<f4", false, |cell| (cell as f32).to_le_bytes());
    assert_eq!(read(&bytes).unwrap()[0].cells(), [0, -1_000_000_000]);
    assert_eq!(read_with(Reader::new().wall_word("-999999999", 0), &bytes).unwrap().0, [board]);
    let (rules, mut answers) = (Rules::new().wall(-999_999_999), Vec::new());
    Reader::new()
        .solve_under(Input::bytes(&bytes), rules, |outcome| answers.push(outcome.min_health))
        .unwrap();
    assert_eq!(answers, [None]);
}

#[test]
fn what_could_be_a_wall_is_named_as_one() {
    let wall = |word: &str| Some(Hint::Wall(word.to_owned()));
    for (text, word) in [
        ("0 #", "#"),
        ("0,-1\nnan,2", "nan"),
        ("[[0,null]]", "null"),
        ("[[0,#]]", "#"),
        ("1,,2", ""),
    ] {
        assert_eq!(read(text).unwrap_err().hint().cloned(), wall(word), "{text}");
    }
}

#[test]
fn files_are_solved_under_rules_as_boards_are() {
    let mut dice = Dice::new(17);
    let mut impossible = 0;
    for round in 0..120 {
        let (rows, cols) = (1 + dice.below(60), 1 + dice.below(40));
        let cells = (0..rows * cols)
            .map(|_| if dice.below(12) == 0 { WALL } else { dice.below(20) as i32 - 11 });
        let board = Board::new(rows, cols, cells.collect()).unwrap();
        let rules =
            Rules::new().wall(WALL).floor(dice.below(3) as u32).cap(dice.pick(&[25, 60, 1 << 31]));
        let route = crate::Approach::Table.route_under(&board, rules).unwrap();
        impossible += usize::from(route.is_none());
        let as_float = |cell| if cell == WALL { f32::NAN } else { cell as f32 }.to_le_bytes();
        let one = std::slice::from_ref(&board);
        for (bytes, word) in [
            (judge(one).into_bytes(), None),
            (judge(one).replace(&WALL.to_string(), "#").into_bytes(), Some("#")),
            (super::npy::npy(&board, "<f4", round % 2 == 0, as_float), Some("nan")),
        ] {
            let reader = Reader::new().route(true).max_cells(dice.pick(&[0, 10_000]));
            let reader = at_level(
                word.map_or(reader, |word| reader.wall_word(word, WALL)),
                Some(dice.pick(&levels())),
            );
            let mut outcomes = Vec::new();
            reader
                .solve_under(Input::bytes(&bytes), rules, |outcome| outcomes.push(outcome.clone()))
                .unwrap();
            let min_health = route.as_ref().map(crate::Route::min_health);
            assert_eq!(outcomes, [Outcome { rows, cols, min_health, route: route.clone() }]);
        }
    }
    assert!((20..100).contains(&impossible), "{impossible}");
}
