//! Kinds of table that take more than one look: indexes, spellings, records, panels and pages.

use super::*;
use crate::ReadErrorKind::*;

const BOARD: &str = "[[-2,-3],[-5,10],[1,30]]";

#[track_caller]
fn assert_refused(cases: &[(&str, ReadErrorKind, &str)]) {
    let fault =
        |&(text, kind, words): &(&str, ReadErrorKind, &str)| match read_every_way(text, None) {
            Err(error) if error.kind() == kind && error.to_string().contains(words) => None,
            other => Some(format!("{text:?} gave {other:?}")),
        };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn any_index_of_a_frame_is_skipped_quietly() {
    let texts = [
        ",0,1\n0,-2,-3\n1,-5,10\n2,1,30\n",
        ",0,1\n97,-2,-3\n98,-5,10\n99,1,30\n",
        ",a,b\n8,-2,-3\n2,-5,10\n5,1,30\n",
        ",2025,2026\n0,-2,-3\n1,-5,10\n2,1,30\n",
        ",a,b\n2024-01-01 09:00:00,-2,-3\n2024-01-02 09:00:00,-5,10\n2024-01-03 09:00:00,1,30\n",
        "id,0,1\n10,-2,-3\n20,-5,10\n30,1,30\n",
        ",,a,b\n7,0,-2,-3\n7,1,-5,10\n8,0,1,30\n",
        ",,,0,1\nx,7,0,-2,-3\nx,7,1,-5,10\ny,7,0,1,30\n",
        ",Unnamed: 0,a,b\n0,0,-2,-3\n1,1,-5,10\n2,2,1,30\n",
        ",Unnamed: 0.1,Unnamed: 0,0,1\n0,0,0,-2,-3\n1,1,1,-5,10\n2,2,2,1,30\n",
        ",top,top\n,a,b\nid,,\n4,-2,-3\n6,-5,10\n9,1,30\n",
        "   0   1\n0 -2  -3\n1 -5  10\n2  1  30\n",
        "0   1\n0 -2  -3\n1 -5  10\n2  1  30",
        "    0   1\n9  -2  -3\n10 -5  10\n11  1  30\n\n[3 rows x 2 columns]\n",
        "    a   b\nid       \n10 -2  -3\n20 -5  10\n30  1  30\n",
        "     a   b\ng i       \n7 0 -2  -3\n  1 -5  10\n8 0  1  30\n",
        "     a   b\n7 0 -2  -3\n  1 -5  10\n8 0  1  30\n",
        "          west wing  b\nRome             -2 -3\nNew York         -5 10\nOslo              1 30\n",
        "   Unnamed: 0  a   b\n0           0 -2  -3\n1           1 -5  10\n2           2  1  30\n",
        "   1  2\n1 -2 -3\n2 -5 10\n3  1 30\n",
        "           a   b\nRome, IT  -2  -3\nOslo      -5  10\nBern       1  30\n",
        "1 2\n1 -2 -3\n2 -5 10\n3 1 30\n",
        "V1 V2\n1 -2 -3\n2 -5 10\n3 1 30\n",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, BOARD)));
}

#[test]
fn one_number_settles_the_spelling_of_all() {
    let texts = [
        "-1.200;3\n-2.000;5,00",
        "-1.200;3\n-2.000;5",
        "-1.200,00;3,00\n-2.000,00;5,00",
        "\"-1.200\",3\n\"-2.000\",\"5,0\"",
        "-1'200;3\n-2’000.00;5",
        "-1,200\t3\n-2,000\t5.00",
        "(1.200,00);3,00\n(2.000,00);5,00",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, "[[-1200,3],[-2000,5]]")));
    let far_below = format!("-1.200;1\n{}1.000.000;1", "0;1\n".repeat(1500));
    assert_eq!(
        read_every_way(far_below, None).map(|(boards, notes)| (boards[0][(0, 0)], notes)).unwrap(),
        (-1200, vec![])
    );
    assert_refused(&[
        ("-1.200;5,0\n3.0;4", NotANumber, "`3.0`"),
        ("-1,200;5,0", Fraction, "not a whole number"),
    ]);
}

#[test]
fn a_fraction_is_told_how_to_be_rounded() {
    for text in ["1.5 2\n3 4", "-7.000000000000001", "[[0.25]]", "a,b\n1.25,2", "1\n1 1\n2.5"] {
        let error = read_every_way(text, None).unwrap_err();
        assert_eq!((error.kind(), error.hint()), (Fraction, None), "{text}");
        assert!(error.remedy().unwrap().contains("np.rint(board * 100)"), "{text}");
    }
}

#[test]
fn records_are_rows() {
    let texts = [
        r#"[{"0":-2,"1":-3},{"0":-5,"1":10},{"0":1,"1":30}]"#,
        "{\"a\": -2, \"b\": -3.0}\n{\"a\": -5, \"b\": 10}\n{\"a\": 1, \"b\": 30}\n",
        "[{'Unnamed: 0': 0, 'a': -2, 'b': -3}, {'Unnamed: 0': 1, 'a': -5, 'b': 10},\n {'Unnamed: 0': 2, 'a': 1, 'b': 30}]",
        "rows = [\n  {a: -2, b: -3},\n  {a: -5, b: 10},\n  {a: 1, b: 30},\n];",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, BOARD)));
    let keyed = r#"[{"k":7,"a":-2,"b":-3},{"k":4,"a":-5,"b":10},{"k":9,"a":1,"b":30}]"#;
    assert_quiet(Reader::new().index(true), [(keyed, BOARD)]);
    assert_refused(&[
        (r#"[{"a":1,"b":2},{"b":3,"a":4}]"#, Ragged, "other keys"),
        ("{\"a\":1,\"b\":2}\n{\"a\":3}", Ragged, "other keys"),
        (r#"[{"a":1,"b":2},{"a":3,"b":null}]"#, NotANumber, "`null`"),
    ]);
}

#[test]
fn panels_stand_side_by_side() {
    let texts = [
        "W =\n\n Column 1:\n\n  -2\n  -5\n   1\n\n Column 2:\n\n  -3\n  10\n  30\n\n",
        "  Column 1\n\n    -2\n    -5\n     1\n\n  Column 2\n\n    -3\n    10\n    30\n",
        "   0  \\\n0 -2   \n1 -5   \n2  1   \n\n    1  \n0  -3  \n1  10  \n2  30  \n",
        "    a  \\\nid      \n5  -2   \n7  -5   \n9   1   \n\n     b\nid\n5   -3\n7   10\n9   30\n",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, BOARD)));
    let levels = "     a  b  \\\n7 0 -2  1\n  1 -5  2\n\n      c\n7 0  -3\n  1  10\n";
    assert_quiet(Reader::new(), [(levels, "[[-2,1,-3],[-5,2,10]]")]);
    let wide = |names: &str| format!("  {names:>70}\n1 {:>70}\n2 {:>70}\n", "-1  2", " 3  4");
    assert_quiet(Reader::new(), [(&*(wide("V1 V2") + &wide("V3 V4")), "[[-1,2,-1,2],[3,4,3,4]]")]);
    assert!(read(wide("V1 V2").repeat(2)).is_err());
    assert_refused(&[
        ("Columns 1 and 2:\n-1 2\nColumn 4:\n3", Elided, "missing"),
        ("Columns 3 and 4:\n-1 2", Elided, "missing"),
        ("Columns 1 through 3:\n-1 2", Elided, "missing"),
        ("   a  b  \\\n0 -1  2\n1  3  4", Elided, "missing"),
        ("   a  \\\n0 -1\n1  3\n\n   b\n0  2\n2  4", Elided, "missing"),
        ("Column 1:\n-1\n2\nColumn 2:\n3", Ragged, "other rows"),
    ]);
}

#[test]
fn octave_saves_integers_column_by_column() {
    let saved = |about: &str, cells: &str| format!("# name: B\n# type: {about}\n{cells}\n\n");
    let text = saved("int32 matrix\n# ndims: 2", " 3 2\n -2\n -5\n 1\n -3\n 10\n 30");
    assert_eq!(lists(text).0, BOARD);
    assert_eq!(lists(saved("matrix\n# rows: 3\n# columns: 2", " -2 -3\n -5 10\n 1 30")).0, BOARD);
    assert_refused(&[
        (&saved("matrix\n# ndims: 3", " 1 1 2\n 5\n 6"), Malformed, "Octave"),
        (&saved("sparse matrix\n# nnz: 2", "1 1 5\n2 2 6"), Malformed, "Octave"),
    ]);
}

#[test]
fn pages_and_tables_in_html_and_in_quotes() {
    let texts = [
        "<p><b>Input:</b> d = [[&minus;2,-3],<br>\n[-5,10],[1,30]]</p>\n<p><b>Output:</b>&nbsp;7</p>",
        "<html><head><title>Level 5</title><style>td { width: 2em }</style></head><!-- 1 2 -->\n\
         <table><tr><th>a<th>b<tr><td>-2<td>-3<tr><td>&#8722;5<td><b>10</b><tr><td>1<td><p>30</p></table>",
        "<table>\n <thead>\n  <tr>\n   <th></th>\n   <th>0</th>\n   <th>1</th>\n  </tr>\n </thead>\n\
         <tr><th>0</th><td>-2</td><td>-3</td></tr>\r\n<tr><th>1</th><td>-5</td><td>10</td></tr>\n\
         <tr><th>2</th><td>1</td><td>30</td></tr></table>",
        "<pre>1\n3 2\n-2 -3\n-5 10\n1 30</pre>",
        "> | -2 (K) | -3 |\n> |--|--|\n> | -5 | 10 |\n> | 1 | 30 (P) |",
        "> > -2 -3\n> > -5 10\n> > 1 30",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, BOARD)));
    assert_refused(&[
        (
            "<table>\n<tr><td>1</td><td>2</td></tr>\n<tr><td>3</td><td>x</td></tr>",
            NotANumber,
            "line 3, column 19",
        ),
        ("<table><tr><td>1<td>2<tr><td colspan=2>3</table>", Ragged, "line 1"),
        ("<p>-1 10<sup>3</sup></p>", NotANumber, "`10^3`"),
    ]);
}

#[test]
fn thousands_of_parts_are_all_read() {
    const PARTS: usize = 3000;
    let repeated = |part: &dyn Fn(usize) -> String| (1..=PARTS).map(part).collect::<String>();
    for (text, boards, cells) in [
        (repeated(&|n| format!("     [,{n}]\n[1,]   -1\n")), 1, PARTS),
        (repeated(&|n| format!("Column {n}:\n-1\n")), 1, PARTS),
        (repeated(&|_| "Input:\n-1.0 2\nOutput: 1\n".into()), PARTS, 2),
        (repeated(&|_| "Input: [[-1]] Output: 1 ".into()), PARTS, 1),
        (repeated(&|_| "Input: -1 2 Output: 1 ".into()), PARTS, 2),
        (repeated(&|n| format!("{{\"k{n}\": [[-1]]}}")), PARTS, 1),
        (format!("<table>{}", repeated(&|_| "<tr><td>-1".into())), 1, PARTS),
        (repeated(&|_| "{\"a\": -1}\n".into()), 1, PARTS),
    ] {
        let read = read(&text).unwrap_or_else(|error| panic!("{error} {}", &text[..60]));
        assert_eq!((read.len(), read[0].cells().len()), (boards, cells), "{}", &text[..60]);
    }
}

#[test]
fn a_line_of_any_length_is_read_in_pieces() {
    let board = crate::testing::Dice::new(18).board(3, 1500);
    let walled = Reader::new().wall_word("", -77);
    for text in [
        format!("a\n{}", grid(&board, " ")),
        grid(&board, ", "),
        (0..1500).fold(" ".to_owned(), |names, col| format!("{names}{col:12}"))
            + &written(&board, |cell| format!("{cell:12}"), "", |at, row| format!("\n{at}{row}")),
        written(&board, |cell| format!("\"{cell}.0\""), ";", |_, row| row + "\r\n"),
        judge(std::slice::from_ref(&board)).replace('\n', " "),
    ] {
        for reader in [Reader::new(), walled] {
            assert_eq!(read_with(reader, &text).unwrap().0, std::slice::from_ref(&board));
        }
    }
}
