//! What could be more than one board, and the settings that say which.

use super::*;
use crate::ReadErrorKind::*;

fn with<'a>(reader: Reader<'a>, hint: &'a Hint) -> Reader<'a> {
    match hint {
        Hint::Header(header) => reader.header(*header),
        Hint::Index(index) => reader.index(*index),
        Hint::Wall(word) => reader.wall_word(word, -77),
        Hint::Format(format) => reader.format(*format),
    }
}

/// Each text must be refused with these choices, and each choice must give what it says.
#[track_caller]
fn assert_asked(kind: ReadErrorKind, cases: &[(&str, &str)]) {
    let fault = |&(text, expected): &(&str, &str)| {
        let Err(error) = read_every_way(text, None) else {
            return Some(format!("{text:?} gave {:?}", lists(text)));
        };
        let mut choices = Vec::new();
        for choice in error.choices() {
            let (boards, _) =
                read_with(choice.hints.iter().fold(Reader::new(), with), text).unwrap();
            assert_eq!(choice.sides, boards.last().map(|board| (board.rows(), board.cols())));
            choices.push(format!("{choice} {:?}", choice.hints).replace(['[', ']'], ""));
        }
        let choices = choices.join("; ");
        (error.kind() != kind || error.place().is_none() || choices != expected)
            .then(|| format!("{text:?} gave {:?}, {choices:?}: {error}", error.kind()))
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn one_sign_of_a_header_or_an_index_asks() {
    let (header, index) =
        ("1×3 Header(true); 2×3 Header(false)", "2×2 Index(true); 2×3 Index(false)");
    assert_asked(
        Ambiguous,
        &[
            ("0,1,2\n-4,5,-6", header),
            (" 0  1  2\n-4  5 -6", header),
            ("1;2;3\n-4;5;-6", header),
            ("2020,2021,2022\n-4,5,-6", header),
            ("| 10 | 20 | 30 |\n|--|--|--|\n| -4 | 5 | -6 |", header),
            ("0,-5,3\n1,-6,4", index),
            ("room,a,b\n10,-3,-4\n20,-5,-6", index),
            ("id,gold,food\n10,-3,-4\n20,-5,-6", index),
            ("   a  b\n-7 -3 -4\n2 -5 -6", index),
            ("V1,V2\n3,-3,-4\n1,-5,-6", index),
            ("x,y,hp\n0,0,-3\n1,0,4", index),
            ("\"7\" -3 -4\n\"9\" -5 -6", index),
            ("zone,floor,a,b\nx,1,-3,-4\ny,1,-5,-6", index),
            ("a,b\nx,1,-3,-4\ny,1,-5,-6", index),
            (",id,gold,food\n0,10,-3,-4\n1,20,-5,-6", index),
            (r#"[{"room":7,"a":-2,"b":-3},{"room":4,"a":-5,"b":10}]"#, index),
            (
                "0,1,2\n0,-4,5\n1,7,8",
                "2×2 Header(true), Index(true); 2×3 Header(true), Index(false); 3×3 Header(false)",
            ),
        ],
    );
}

#[test]
fn two_signs_decide_and_a_count_that_goes_on_is_none() {
    assert_quiet(
        Reader::new(),
        [
            ("row,a\n0,-2\n1,-5", "[[-2],[-5]]"),
            ("id,a,b\n10,-3,-4\n20,-5,-6", "[[-3,-4],[-5,-6]]"),
            ("room,a,b\n1,-3,-4\n2,-5,-6\n3,0,0", "[[-3,-4],[-5,-6],[0,0]]"),
            (",index,a\n0,0,-3\n1,1,-5", "[[-3],[-5]]"),
            ("| 0 | 1 |\n|--|--|\n| -4 | 5 |", "[[-4,5]]"),
            ("Room 1 -3 4\nRoom 2 -5 6", "[[-3,4],[-5,6]]"),
            ("1 2 3\n4 5 6", "[[1,2,3],[4,5,6]]"),
            ("1 4 7\n2 5 8\n3 6 9", "[[1,4,7],[2,5,8],[3,6,9]]"),
        ],
    );
    assert_quiet(
        Reader::new().format(Format::Grid),
        [("0,1,2\n1,-4,5\n2,7,9", "[[0,1,2],[1,-4,5],[2,7,9]]")],
    );
}

#[test]
fn sizes_that_fit_are_sizes_and_others_a_question() {
    for (text, board) in [("2 2\n-1 -2\n-3 -4", "[[-1,-2],[-3,-4]]"), ("1 1 2 -3 5", "[[-3,5]]")] {
        let (read, notes) = lists(text);
        assert_eq!((read.as_str(), notes[0].other_format), (board, Some(Format::Grid)));
        assert_eq!(lists(format!("Input:\n{text}")), (read, Vec::new()));
    }
    assert_asked(
        Ambiguous,
        &[
            ("1 1 3\n-4 5 6", "1×3 Format(Judge); 2×3 Format(Grid)"),
            ("a b\n1 2\n-4 5", "1×2 Format(Sized); 2×2 Format(Grid)"),
            ("3 2\n-1 -2\n-3 -4", "3×2 Format(Grid)"),
            ("2,2\n-1,-2\n-3,-4", "3×2 Format(Grid)"),
            ("1 2 2 -1 -2 -3", "1×6 Format(Grid)"),
            // Long enough to be solved from its end.
            (&format!("5 6{}", " -1000".repeat(29)), "1×31 Format(Grid)"),
            ("3\n-1\n-2\n-3", "4×1 Format(Grid); 3×1 Header(true)"),
            ("5", "1×1 Format(Grid)"),
            ("int a[3][3] = {{1,2,3},{4,5,6}};", ""),
            ("3 2\n[[1,2,3],[4,5,6]]", ""),
            ("rows = 2, cols = 1\n[[1,2]]", ""),
            (r#"{"board": [[1,2]], "rows": 2}"#, ""),
        ],
    );
    assert_asked(
        TooManyValues,
        &[
            ("1\n3 2\n1 2 3\n4 5 6", "3×2 Format(Judge)"),
            ("3 2\n1 2 3\n4 5 6", "3×2 Format(Sized)"),
            ("1\n2 2\n1\n2 3\n4", "2×2 Format(Judge)"),
        ],
    );
}

#[test]
fn what_may_be_no_part_of_the_board_is_a_question() {
    assert_asked(
        Ambiguous,
        &[
            ("-1 -2\n-3 -4\n\n-5 -6", "3×2 Format(Grid)"),
            ("-1 2\n\n-3 4\n\n-5 6", "3×2 Format(Grid)"),
            ("-1 -2\n# two\n-3 -4", "2×2 Format(Grid)"),
            ("-1\n-2\n---\n-3\n-4", "4×1 Format(Grid)"),
            ("-1 -2\n\nAnd then this one\n-3 -4", ""),
            ("[1]\n[2]\n\n[3]", "3×1 Format(Brackets)"),
            ("[1,2,\n 3,4]", "1×4 Format(Brackets)"),
            (",a,b\nx,-1,2\nTotal,-1,2", ""),
            ("a,row_sum,b\n-1,2,1", ""),
            (",a,b\nx,-1,2\ny,3,4\n,2,6", ""),
            (",a,b,\nx,-1,2,1\ny,3,4,7", ""),
            (",g,g,h\n,0,1,0\n0,-1,2,5\n1,3,4,9", ""),
            ("a,b,Sum\n-1,2,1", ""),
            (r#"{"a":{"x":-1,"All":-1}}"#, ""),
            ("a = [1,2]\nb = [3,4]", ""),
            ("a = [[1,2]]\nstart = (0,0)", ""),
            (r#"{"board": [[1]], "path": [[0,0]]}"#, ""),
            ("Input: [[1]]\nOutput: 1\nExample 2:\nd = [[-5]]", ""),
            ("Input: [[1]]\nOutput: 1\nEjemplo dos\n2 2\n8 3\n2 1", ""),
            ("\\begin{matrix}-1\\end{matrix}, \\begin{matrix}2\\end{matrix}", "2×1 Format(Grid)"),
            ("NODATA_value -9999\n-1 -9999 3", "1×3 Wall(\"-9999\"); 1×3 Format(Grid)"),
        ],
    );
}

#[test]
fn a_mark_that_may_stand_within_a_number_is_a_question() {
    assert_asked(
        Ambiguous,
        &[
            ("-1.000;-2.000", ""),
            ("\"-1,000\";\"2,000\"", ""),
            ("1\n1 2\n-400 5.000", ""),
            ("[-1.000, 5]", ""),
            ("[[-1,000, 5]]", ""),
            ("[[010, 5]]", ""),
            ("[[-1,500, 5]]", "1×3 Format(Brackets)"),
            ("-1,200\n3,400", "2×2 Format(Grid)"),
            ("gain\n-2,00\n10,00", "2×2 Format(Grid)"),
            ("-1,200, -2,500", "1×4 Format(Grid)"),
            ("-1 000 5\n-2 000 6", "2×3 Format(Grid)"),
            ("-1\u{a0}200\n-3\u{a0}400", "2×2 Format(Grid)"),
        ],
    );
}

#[test]
fn a_line_that_could_be_a_row_is_not_skipped() {
    assert_asked(
        NotANumber,
        &[
            ("Level 2\n-1 -2\n-3 -4", "2×2 Header(true)"),
            ("€5,€3\n-2,-4", "1×2 Header(true)"),
            ("-1 -2\n# -3 -4", ""),
            ("-1 -2\n-3 -4 and here the princess waits", ""),
            ("-1 -2 is where the knight starts\n-3 -4", "1×2 Header(true)"),
            ("-1,-2,3\n-3 -4 -5", ""),
            (
                "east 100 200 400\ndepth\n10 -1 2 3\n25 -4 5 6",
                "2×3 Header(true), Index(true); 2×4 Header(true), Index(false)",
            ),
            ("-1 -2\n# -3", "2×2 Wall(\"#\")"),
            ("#\n-5", "2×1 Wall(\"#\"); 1×1 Header(true)"),
            ("x 1 2\nx 3 4", "2×3 Wall(\"x\"); 2×2 Index(true)"),
            ("Door -1\nGate -3", "2×1 Index(true)"),
            ("-\\begin{matrix}1 & 2\\end{matrix}", "1×3 Wall(\"-\"); 1×2 Index(true)"),
            ("\\begin{matrix}1 & 2\\end{matrix}^T", ""),
        ],
    );
    assert_asked(
        EmptyCell,
        &[
            ("a,b\n,\n-3,1", "2×2 Wall(\"\")"),
            (",a,b\nx,,\ny,-3,1", "2×2 Wall(\"\")"),
            ("<table><tr><td colspan=2>-1<td>2<tr><td colspan=2>3<td>4</table>", "2×3 Wall(\"\")"),
        ],
    );
}

#[test]
fn code_is_not_run() {
    let texts = [
        "np.negative([[1,2]])",
        "torch.tensor([[1,2]]).log()",
        "a = tensor([[1,2]])\na.add(k)",
        "np.array([[1,2]], dtype=bool)",
        "np.array([[300]], dtype=np.uint8)",
        "np.array([[1,2]], dtype='?')",
        "vector<unsigned> a = {-1};",
        "A = [1 2];\nA = A';",
        "A = [1 2]';",
        "a = [[1,2]]\nb = -a",
        "a = [[1,2]]\na[0][0] = 5",
        "flip(\n[[1,2]])",
        "reverse [[1,2]]",
        "[abs([1,2])]",
        "[[1,2]].T.tolist()",
        "[[1,2]] / k",
        "[[1,2]][0]",
        "[[2**3, 2**4]]",
        "k *\n[[1,2]]",
        "vec![vec![0; 3]; 2]",
        "damage = [2,7,4,3], armor = 4",
    ];
    assert_asked(Malformed, &texts.map(|text| (text, "")));
    assert!(texts.iter().all(|text| read(text).unwrap_err().cause().contains("code is not run")));
}

#[test]
fn a_line_that_is_in_doubt_in_a_small_file_is_so_in_a_large_one() {
    for (head, row, tail) in [
        ("", "-1 -2 -3\n", "\n-4 -5 -6"),
        ("", "-1 -2 -3\n", "# -5 -6"),
        ("", "-1 -2 -3\n", "one two three"),
        ("", "-1,-2,-3\n", "-4,5.000,6"),
        ("", "-1,-2,-3\n", "-4,,6"),
        ("", "-1 -2 -3\n", "Output:\n-4 -5 -6\n-7 -8 -9"),
        ("", "-1 -2 -3\n", "Input: [[1,2]]"),
        ("[", "[-1,-2],", "[---],[3,4]]"),
        ("[", "[-1,-2],", "[#a],[3,4]]"),
        ("0,1,2\n", "-1,-2,-3\n", ""),
        (",a,b\n", "r,-2,-3\n", "Total,5,6"),
        ("7 2\n", "-1 -2\n", ""),
        ("[", "[-1,-2],", "[03,4]]"),
        ("[", "[-1,-2],", "[3,4]] * k"),
    ] {
        for rows in [3, 12_000] {
            let text = format!("{head}{}{tail}", row.repeat(rows));
            let outcome = solve(Reader::new(), Input::bytes(text.as_bytes()));
            assert!(outcome.is_err(), "{rows} rows between {head:?} and {tail:?}");
        }
    }
}
