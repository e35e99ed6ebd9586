//! What must be refused, and where.

use super::*;
use crate::ReadErrorKind::*;

#[test]
fn each_fault_has_its_kind_and_place() {
    let mut wrong = Vec::new();
    // `§` stands just before the place.
    for (marked, kind) in [
        ("1 -2 3\n-4 §five -6", NotANumber),
        ("1 §x 3\n-4 5 -6", NotANumber),
        ("§x 2\n-4 5", NotANumber),
        ("§1O,2,3\n-4,5,-6", NotANumber),
        ("§one,two,3\n-4,5,-6", NotANumber),
        ("1 §-2x3\n-4 5 -6", NotANumber),
        ("§1O\n-2\n-3", NotANumber),
        ("§-21474836x\n-2", NotANumber),
        ("§10O,20O\n1,2", NotANumber),
        ("§grid = 1 2 3\n4 5 6", NotANumber),
        ("§=,2,3\n4,5,6", NotANumber),
        ("§-1O 2O\n4 -5", NotANumber),
        ("§-5HP,-3HP\n4,-5", NotANumber),
        ("§#REF!,#REF!\n4,-5", NotANumber),
        ("§(5) 3\n-4 5", NotANumber),
        ("§-np.array([[1,2]])", Malformed),
        ("2\n1 3\n1 -3 4\n§5 5 5\n1 3\n1 2 3", Malformed),
        ("§NaN,NaN\n1,2", NotANumber),
        ("§2x\n1 1\n-4", NotANumber),
        ("§five 2", NotANumber),
        ("-1 -2\n§Total 5", NotANumber),
        ("-1 -2\n§Note: more\n-3 -4", NotANumber),
        ("1,2\n§#REF!,4", NotANumber),
        ("1\n1 2\n§- 5", NotANumber),
        ("[[1,§null]]", NotANumber),
        ("[[1],§x,[2]]", NotANumber),
        ("{{§x,2},{3,4}}", NotANumber),
        ("[[0]§*3]", Malformed),
        ("[§2x(1)]", NotANumber),
        ("é\n−1，§2.5", Fraction),
        ("\u{feff}§0.5", Fraction),
        ("1;§2,5", Fraction),
        ("1\r1 1\r§1e-1", Fraction),
        ("1\r\n1 2\r\n1 §2147483648\r\n", OutOfRange),
        ("[§-2147483649]", OutOfRange),
        ("9,2,3\n4,§,6", EmptyCell),
        ("1,2,3\n4,5,§", EmptyCell),
        ("9,2,\n§4,5,6", Ragged),
        ("§,2,3\n4,5,6", EmptyCell),
        ("9,2,3\n§,5,6", EmptyCell),
        ("§,2,3", EmptyCell),
        ("1,2\n§,\n3,4", EmptyCell),
        ("1\t§\t3\n\t5\t6", EmptyCell),
        ("1,\"§\",3", EmptyCell),
        ("[1,§,3]", EmptyCell),
        ("-1 2 3\n4 5§\n6 7 8", Ragged),
        ("-1 2\n§4 5 6 7", Ragged),
        ("[[1,2],\n [3§]]", Ragged),
        ("[1,2]\n§[3]", Ragged),
        ("1\n2 3\n§1 2\n3 4 5", TooFewValues),
        ("2\n2 3\n1 2 3\n§4\n1 1\n-7", TooFewValues),
        ("2\n1 3\n1 2 3\n2 2\n1 2§\n\n", TooFewValues),
        ("2\n2 2\n1 2 3 4\n2 2\n1\n§2 3", TooManyValues),
        ("3 3\n1 2 3\n4 5 6§", TooFewValues),
        ("1\n2000000000 2000000000§", TooFewValues),
        ("1\n2 3\n§1 2 3 4\n5 6 7", TooManyValues),
        ("1\n1 2\n1 2\n§3 4", TooManyValues),
        ("1 3\n1 2 3\n§1 1\n5", TooManyValues),
        ("1\n§2 -3\n1 2 3", BadSize),
        ("[§[]]", NoBoard),
        ("[[1]]\n§[]\n[[2]]", NoBoard),
        ("§[[1,2],[3,4]", Unclosed),
        ("[[1,2],§[3,4", Unclosed),
        ("[§[1,2}]", Unclosed),
        ("Input: §[[1,2]\nOutput: 3", Unclosed),
        ("[[1 §... 3]]", Elided),
        ("[[1,2],\n§...,\n[3,4]]", Elided),
        ("-1 2\n§...", Elided),
        ("-1 2\n-3 4\n§# ℹ 17 more rows", Elided),
        ("-1 2\n §[ reached getOption(\"max.print\") -- omitted 5 rows ]", Elided),
        ("Input: [[1]]\nInput: §the grid is -1 -2 as shown here", NotANumber),
        ("§{}:}", NoBoard),
        ("0 1 §...\n2 3 4", Elided),
        ("[1,2],[3,4]§]", Malformed),
        ("[[1,2],§3,4]", Malformed),
        ("[[1,2],\n§3,4],\n[5,6]]", Malformed),
        ("[[1,2],\n[3,4,\n§[5,6],\n[7,8]]", Malformed),
        ("{\"board\": [[1,2],[3],4],§[5,6]]}", Malformed),
        ("[1,§[2]]", Malformed),
        ("§[1,2]\n3,4", NotANumber),
        ("[1, 2 §-3]", Malformed),
        ("[1 §2, 3]", Malformed),
        ("vec![vec![0; §3]; 2]", Malformed),
        ("np.array([1,2,3,4])§.reshape(2,2)", Malformed),
        ("[[1,2]] §* 3", Malformed),
        ("[[1], §range(3)]", Malformed),
        ("1,2\n§3 4", NotANumber),
        ("§[[[[1]]]]", TooDeep),
        ("[[1]] [§[]]", NoBoard),
        ("[[5],§:[6]]", NotANumber),
        ("[[5,20]§:,[3,4]]", Malformed),
        ("§€5,€3\n-2,-4", NotANumber),
        ("§-,-,-\n-5,-10,1", NotANumber),
        ("§—,—\n-5,1", NotANumber),
        ("-1,-2\n§#REF!,#REF!", NotANumber),
        ("§−12hp\n-3", NotANumber),
        ("§۵,۳\n-3,-4", NotANumber),
        ("§? ?\n-5 1", NotANumber),
        ("gain\n-2\n\"§\"\n-3", EmptyCell),
        ("gain\n\"§\"\n-3", EmptyCell),
        ("-2\n-3\n\"§\"", EmptyCell),
        ("-2\n-3\n§five", NotANumber),
        ("-1 -2\n§one two", NotANumber),
        ("-1\t-2\n§--\t--\n-3\t-4", NotANumber),
        ("-1 -2\n§sample 5 6", NotANumber),
        ("-1;2\n3;§4 56", NotANumber),
        ("[§null,null]\n[1,2]", NotANumber),
        ("[1 2; §3]", Ragged),
        ("[1, 2\n§3]", Ragged),
        ("[1,\n2\n§3]", Malformed),
        ("vec![0; §3]", Malformed),
        ("{\"start\": [0,0], \"grid\": [[1,2],§[3]]}", Ragged),
        ("{\"grid\": §[[1]]", Unclosed),
        ("{\"a\":{\"0\":1,\"1\":§null}}", NotANumber),
        ("{\"a\":{\"0\":1,\"1\":2},\"b\":{§\"1\":1,\"0\":2}}", Ragged),
        ("\\begin{matrix}1 & 2\\\\\n3 & §4～5\\end{matrix}", NotANumber),
        ("\\begin{matrix}1 & 2\\\\\n3 & §\\alpha\\end{matrix}", NotANumber),
        ("     [,1]\n[1,]    1\n     [,§3]\n[1,]    2", Elided),
    ] {
        let (before, _) = marked.split_once('§').unwrap();
        let before = before.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines: Vec<_> = before.split(['\n', '\r']).collect();
        let expected = (lines.len() as u64, lines[lines.len() - 1].chars().count() as u64 + 1);
        let Err(error) = read_every_way(marked.replace('§', ""), None) else {
            wrong.push(format!("{marked:?} was read"));
            continue;
        };
        let place = error.place().map(|place| (place.line, place.column));
        if (error.kind(), place) != (kind, Some(expected)) {
            wrong.push(format!("{marked:?}: {:?} {error}", error.kind()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn files_that_hold_no_board() {
    for (bytes, kind, remedy) in [
        (&b""[..], NoBoard, "row of numbers"),
        (b" \n\n", NoBoard, "row of numbers"),
        (b"a,b\n", NoBoard, "row of numbers"),
        (b"Output: 7", NoBoard, "row of numbers"),
        (b"PK\x03\x04\x14\0", Binary, "CSV"),
        (b"\xd0\xcf\x11\xe0", Binary, "CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", Binary, "CSV"),
        (b"\xff\xfe\0\x001\0\0\0", Binary, "CSV"),
    ] {
        let error = read_every_way(bytes, None).unwrap_err();
        assert!(error.kind() == kind && error.remedy().unwrap().contains(remedy), "{error}");
    }
}

#[test]
fn places_are_right_beyond_the_head() {
    let board = Board::new(80, 80, vec![-1_000_000_000; 6400]).unwrap();
    let short_first_row = judge(std::slice::from_ref(&board)).replacen("80 80", "80 81", 1);
    let one_line = json(&board);
    for (text, line, column) in [
        (short_first_row, 3, 1),
        (format!("\n {}", &one_line[..one_line.len() - 1]), 2, one_line.len() as u64),
        (format!("é={one_line}]"), 1, one_line.len() as u64 + 3),
        (grid(&board, ",") + "1x", 81, 1),
        (grid(&board, ", ").replace('\n', "\r") + "1x", 81, 1),
        (grid(&board, " ").replace('\n', "\r\n") + "1x", 81, 1),
    ] {
        let error = read_every_way(text, None).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (line, column), "{error}");
        assert!(place.excerpt.chars().count() < 100);
    }
}

#[test]
fn excerpts_cannot_steer_a_terminal() {
    let error = read("-1 2\n3 \x1b]0;x\x07\u{202e}").unwrap_err();
    let shown = format!("{error}{}", error.place().unwrap().excerpt);
    assert!(!shown.contains(['\x1b', '\x07', '\u{202e}']), "{shown:?}");
}

#[test]
fn the_limit_counts_the_cells_that_are_held() {
    let (text, reader) = (&b"2\n1 3\n1 2 3\n1 3\n4 5 6\n"[..], Reader::new().max_cells(3));
    assert_eq!(reader.read(Input::bytes(text)).unwrap_err().kind(), TooManyCells);
    assert!(reader.max_cells(6).read(Input::bytes(text)).is_ok());
    assert!(reader.for_each(Input::stream(text), drop).is_ok());
    assert_eq!(
        reader.max_cells(2).for_each(Input::stream(text), drop).unwrap_err().kind(),
        TooManyCells
    );
    assert!(solve(reader.max_cells(2), Input::stream(text)).is_ok());
    assert!(solve(reader.max_cells(2), Input::bytes(text)).is_ok());
}

#[test]
fn an_endless_stream_is_refused() {
    use std::io::{Read, repeat};
    for (start, endless, kind) in [
        ("1\n50000 50000\n1 2 3\n", b' ', TooManyCells),
        ("", b'[', TooManyCells),
        ("", 0, Binary),
        ("-1 ", b'7', Malformed),
        ("", b'y', NoBoard),
        ("-1 2\n", b'\n', TooLong),
    ] {
        let input = Input::stream(start.as_bytes().chain(repeat(endless)));
        let error = Reader::new()
            .max_cells(1000)
            .max_stream_bytes(if kind == TooLong { 100_000 } else { 1 << 30 })
            .for_each(input, drop)
            .unwrap_err();
        assert_eq!(error.kind(), kind, "{start}");
    }
}
