//! What must be read, and what must be said about it.

use super::*;
use crate::testing::Dice;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The board in every layout of lines, whose cells need not be held.
fn line_layouts(board: &Board<'_>) -> Vec<String> {
    let plain = |cell: i32| cell.to_string();
    let names = |gap| (0..board.cols()).map(|col| format!("c{col}")).collect::<Vec<_>>().join(gap);
    let numbers = |gap| (0..board.cols()).map(|col| col.to_string()).collect::<Vec<_>>().join(gap);
    let one = std::slice::from_ref(board);
    vec![
        judge(one),
        judge(one).replace('\n', " \t\n\n"),
        judge(one).replace(' ', "\n"),
        judge(one).replace('\n', " "),
        format!("Sample Input 1 :\n{}Sample Output 1 :\n99\n", judge(one)),
        format!("示例1\n输入：\n{}复制\n输出：\n7\n", sized(board)),
        sized(board),
        grid(board, " "),
        grid(board, "\u{a0} "),
        grid(board, "\t"),
        grid(board, ","),
        grid(board, "，"),
        grid(board, ", ").replace('-', "−"),
        format!("The keep;;\n;;\n{};;\n", grid(board, ";").replace('\n', ";;\n")),
        format!("{}\n{}", names(","), grid(board, ",")),
        format!(
            "# saved\n{}# done\n",
            written(board, |cell| format!("{:.18e}", f64::from(cell)), " ", |_, row| row + "\n")
        ),
        written(board, |cell| format!("{cell:+12}"), "", |_, row| row + "\n"),
        written(board, |cell| format!("\"{cell}.0\""), ",", |_, row| row + ",\n"),
        format!(
            "| {} |\n|---|:-:|\n{}",
            names(" | "),
            written(board, plain, " | ", |_, row| format!("| {row} |\n"))
        ),
        format!(
            ",{}\n{}",
            numbers(","),
            written(board, plain, ",", |index, row| format!("{index},{row}\n"))
        ),
        format!(
            ",{}\n{}",
            names(","),
            written(board, plain, ",", |index, row| format!("row {index},{row}\n"))
        ),
        format!(
            "   {}\n{}",
            numbers("  "),
            written(board, plain, "  ", |index, row| format!("{index}  {row}\n"))
        ),
        format!(
            "\"{}\"\n{}",
            names("\" \""),
            written(board, plain, " ", |index, row| format!("\"{}\" {row}\n", index + 1))
        ),
        format!("┌──┐\n{}└──┘\n", written(board, plain, " │ ", |_, row| format!("│ {row} │\n"))),
        format!("{}\nThat is all.\n", grid(board, " ")),
    ]
}

/// The board in every layout that is held in memory.
fn held_layouts(board: &Board<'_>) -> Vec<String> {
    let (rows, cols) = (board.rows(), board.cols());
    let rows_in = |open: &str, gap, close: &str| {
        written(board, |cell| cell.to_string(), gap, |_, row| format!("{open}{row}{close}"))
    };
    vec![
        json(board),
        json(board).replace(',', ",\n  ").replace('[', "[\n  ").replace(']', "\n]"),
        format!("{{\"rows\": {rows}, \"board\": {}}}", json(board)),
        format!("array([{}], dtype=int32)", rows_in("[", ", ", "],\n")),
        format!("[{}]", rows_in(" [", " ", "]\n")),
        format!("int a[{rows}][{cols}] = {{{}}};", rows_in("{", ",", "},")),
        format!("let a: [[i32; {cols}]; {rows}] = [{}];", rows_in("[", ", ", ",],")),
        format!("a := [][]int{{\n{}}}", rows_in("\t[]int{", ", ", "},\n")),
        rows_in("[", ",", "],\n"),
        format!("A = [{};];", grid(board, " ").trim_end().replace('\n', "; ")),
        format!("{{\"tags\": [\"a\", null], \"map\": {{\"cells\": {}}}}}", json(board)),
        format!(
            "\\begin{{pmatrix}}{}\\end{{pmatrix}}",
            written(board, |cell| cell.to_string(), "&", |_, row| row + "\\\\")
        ),
        format!(
            "<table>\n{}</table>",
            written(
                board,
                |cell| format!("<td>{cell}</td>"),
                "",
                |_, row| format!("<tr>{row}</tr>\n")
            )
        ),
        format!("**Input:** dungeon = {}\n**Output:** 7", json(board)),
    ]
}

#[test]
fn random_boards_in_every_layout_come_back() {
    let mut dice = Dice::new(6);
    for round in 0..20 {
        let (rows, cols) =
            (1 + dice.below(if round % 4 == 0 { 70 } else { 4 }), 1 + dice.below(1 + round));
        let mut cells = dice.board(rows, cols).cells().to_vec();
        // A positive first cell could be a size, which other tests cover.
        cells[0] = cells[0].min(-1);
        let board = Board::new(rows, cols, cells).unwrap();
        let lines = line_layouts(&board);
        // A small text with labels or markup is held.
        for text in lines.iter().filter(|text| !text.contains(['：', ':'])) {
            let cramped = solve(Reader::new().max_cells(0), Input::bytes(text.as_bytes()));
            assert!(cramped.is_ok(), "{cramped:?} {text:?}");
        }
        for text in lines.into_iter().chain(held_layouts(&board)) {
            let saved = match dice.below(8) {
                0 => text.replace('\n', "\r\n").into_bytes(),
                1 => text.replace('\n', "\r").into_bytes(),
                2 => format!("\u{feff}{text}").into_bytes(),
                3 => format!("\n \n{}", text.trim_end()).into_bytes(),
                4 => utf16(
                    &format!("\u{feff}{text}"),
                    dice.pick(&[u16::to_le_bytes, u16::to_be_bytes]),
                ),
                _ => text.clone().into_bytes(),
            };
            let boards =
                read_every_way(&saved, None).unwrap_or_else(|error| panic!("{error} {text:?}")).0;
            assert_eq!(boards, std::slice::from_ref(&board), "{text:?}");
        }
    }
}

#[test]
fn several_boards_come_back() {
    let mut dice = Dice::new(7);
    for _ in 0..50 {
        let boards: Vec<_> = (0..1 + dice.below(5))
            .map(|_| {
                let (rows, cols) = (dice.pick(&[1, 2, 3, 20, 45]), dice.pick(&[1, 2, 2, 3, 14]));
                dice.board(rows, cols)
            })
            .collect();
        let each = |gap| boards.iter().map(json).collect::<Vec<_>>().join(gap);
        for text in [
            judge(&boards),
            judge(&boards).replace('\n', " "),
            each("\n"),
            format!("[{}]", each(",")),
        ] {
            assert_eq!(read_every_way(&text, None).unwrap().0, boards, "{text:?}");
        }
    }
}

#[test]
fn a_name_over_lines_in_windows_1252_keeps_its_offsets() {
    let (boards, notes) = lists(b"\"a\x84\x84\x84\nb\",\"\xe9\"\n-1,2");
    assert_eq!((&boards[..], notes), ("[[-1,2]]", Vec::new()));
}

#[test]
fn white_space_of_any_length() {
    for gap in [" ", "\n"].map(|space| space.repeat(5 << 14)) {
        assert_eq!(read(format!("{gap}1\n1 2\n-3{gap}5{gap}")).unwrap()[0].cells(), [-3, 5]);
    }
}

/// Each of these would take minutes if its time were quadratic.
#[test]
fn what_repeats_takes_linear_time() {
    let start = std::time::Instant::now();
    for (head, part, tail) in [
        ("", "[1,2]\n", ""),
        ("", "(a ", "\n1 2"),
        ("", "1 [[1]] ", ""),
        ("", "n=1\n", "[[1]]"),
        ("[[1]]\n", "int\n", ""),
        ("{\"a\":[", "# \\'", ""),
        ("\\begin{matrix}", "-1&", "1"),
        ("\\begin{matrix}", "1\\\\", ""),
    ] {
        _ = read(format!("{head}{}{tail}", part.repeat(20_000)));
    }
    let line = |cell: &str| cell.repeat(100_000) + "\n";
    let names: String = (0..100_000).map(|col| format!(" c{col:05}")).collect();
    assert_eq!(read(names + "\n" + &line("     -5")).unwrap()[0].cols(), 100_000);
    assert!(start.elapsed().as_secs() < 60);
}

#[test]
fn a_box_of_any_width() {
    let (rule, row) = ("+----".repeat(200) + "+\n", "| -5 ".repeat(200) + "|\n");
    let boards = read(rule.clone() + &(row + &rule).repeat(3)).unwrap();
    assert_eq!((boards[0].rows(), boards[0].cols()), (3, 200));
}

#[test]
fn an_index_alone_is_no_board() {
    let outcome = read_with(Reader::new().index(true).wall_word("", -77), "} ");
    assert_eq!(outcome.unwrap_err().kind(), ReadErrorKind::NoBoard);
}

#[test]
fn rows_that_look_like_headers_do_not_fool_the_backward_pass() {
    let rows = (0..60).rev().map(|below| [below, 2]);
    let boards = [Board::from_rows(rows).unwrap(), Board::from_rows([[1, 2], [-5, -6]]).unwrap()];
    assert_eq!(read_every_way(judge(&boards), None).unwrap().0, boards);
}

#[test]
fn one_board_as_people_write_it() {
    let texts = [
        "vector<vector<int>> d{{1,-2,3},{-4,5,-6}};",
        "\"1\",\"-2\",\"3\"\n\"-4\",\"5\",\"-6\"\n\"\",\"\",\"\"\n",
        "std::array<std::array<int, 3>, 2> d{{ {1,-2,3}, {-4,5,-6} }};",
        "vector<vector<int>> d = {vector<int>{1,-2,3}, std::vector<int>{-4,5,-6}};",
        "int[][] d = new int[][] { new int[] {1,-2,3}, new int[]{-4,5,-6} };",
        "int [][] d = {{1L,-2L,3L},{-4L,5L,-6L}};",
        "var d = new int[2, 3] { { 1, -2, 3 }, { -4, 5, -6 } };",
        "int[,] d = { { 1, -2, 3 }, { -4, 5, -6 } };",
        "List<List<Integer>> d = List.of(List.of(1,-2,3), Arrays.asList(-4,5,-6));",
        "d := [2][3]int{{1,-2,3},{-4,5,-6}}",
        "let d: Vec<Vec<i32>> = vec![vec![1i32,-2,3], vec![-4,5,-6_i32],];",
        "const D: &[&[i32]] = &[&[1,-2,3], &[-4,5,-6]];",
        "d: List[List[int]] = [\n  [1,-2,3],  # top\n  [-4,5,-6],\n]",
        "((1,-2,3),(-4,5,-6))",
        "d := [...][3]int{{1,-2,3},{-4,5,-6}}",
        "InputCopy\n2 3\n1 -2 3\n-4 5 -6\nOutputCopy\n5",
        "输入 #1复制\n2 3\n1 -2 3\n-4 5 -6\n输出 #1复制\n5",
        "   a  b  c\nx  1 -2  3\ny -4  5 -6",
        "vec![[1,-2,3].to_vec(), Vec::from([-4,5,-6])]",
        "new List<List<int>> { new List<int> { 1, -2, 3 }, new() { -4, 5, -6 } }",
        "In [2]: d\nOut[2]: array([[1,-2,3],[-4,5,-6]])",
        "2024-12-31\n3D map\n1,-2,3\n-4,5,-6",
        "\"\",V1,V2,V3\n\"1\",1,-2,3\n\"2\",-4,5,-6",
        "d = [(1,-2,3),(-4,5,-6)]",
        "<table><tr><td colspan=3>Keep<tr><td>1<td>-2<td>3<tr><td>-4<td>5<td>-6</table>",
        "<table><tr><th><th><th>a<th>b<th>c<tr><th rowspan=\"2\">x<th>7<td>1<td>-2<td>3<tr><th>9<td>-4<td>5<td>-6</table>",
        r#"{"schema":{"primaryKey":["depth"]},"data":[{"depth":9,"hp":1,"mp":-2,"gold":3},{"depth":4,"hp":-4,"mp":5,"gold":-6}]}"#,
        "val d = Array[Array[Int]](Array(1,-2,3), Array[Int](-4,5,-6))",
        "vector<vector<int>> d({{1,-2,3},{-4,5,-6}});",
        "np.array([[1,-2,3],[-4,5,-6]], np.int32)",
        r#"{"columns":["a","b","c"],"index":[["x",0],["x",1]],"data":[[1,-2,3],[-4,5,-6]]}"#,
        "\\begin{longtable}{rrr}\\endhead 1&-2&3\\\\ -4&5&-6\\\\ \\hline\\end{longtable}",
        "\\begin{tabular}{lrrr} &a&b&c\\\\ y&&&\\\\ \\midrule 1&1&-2&3\\\\ 2&-4&5&-6\\end{tabular}",
        "[[np.int64(1), np.int64(-2), np.int64(3)], [np.int64(-4), np.int64(5), np.int64(-6)]]",
        "[array([1,-2,3]), array([-4,5,-6], dtype=int16)]",
        "array([[ 1., -2.,  3.],\n       [-4.,  5., -6.]], shape=(2, 3), dtype=float32)",
        "pd.DataFrame([[1,-2,3],[-4,5,-6]], columns=['a','b','c'])",
        "[[\"1\",\"-2\",\"3\"],[\"-4\",\"5\",\"-6\"]]",
        "[1,-2,3]\n[-4,5,-6]",
        "2 3\n[[1,-2,3],[-4,5,-6]]",
        "```python\n[[1,-2,3],[-4,5,-6]]\n```",
        "示例 1：\n\n输入：dungeon = [[1，－2，3]，[–4，5，—6]]\n输出：7\n解释：右 -> 右 [1, 2]",
        "Input: m = 2, n = 3\npoints[][] = {{1,-2,3},\n{-4,5,-6}} Output: 7",
        "| 1 (K) | -2 | 3 |\n| --- | --- | --- |\n| -4 | **5** | -6(P) |",
        "1 (K)\t-2\t3\n-4\t5\t-6 (P)\t\n",
        "|    | a | b | c |\n|---:|--:|--:|--:|\n|  0 | 1 | -2 | 3 |\n|  1 | -4 | 5 | -6 |",
        "\ta\tb\tc\nx\t1\t-2\t3\ny\t-4\t5\t-6",
        "index,a,b,c\n0,1,-2,3\n1,-4,5,-6",
        ",,\n1,-2,3\n-4,5,-6\n,,",
        "sep=;\n1,0;-2;3\n-4;5;-6",
        "Depth (m)\n```\n1,\t-2,\t3\n-4,\t5,\t-6\n```",
        "Note: costs\n1\t-2\t3\n-4 5  -6",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, "[[1,-2,3],[-4,5,-6]]")));
}

#[test]
fn lists_of_levels_and_of_boards() {
    let cases = [
        ("-3 2 -3", "[[-3,2,-3]]"),
        ("1 2 3", "[[1,2,3]]"),
        ("-5", "[[-5]]"),
        ("levels: -3 5", "[[-3,5]]"),
        ("levels = 3, -5", "[[3,-5]]"),
        ("levels：−3，５", "[[-3,5]]"),
        ("levels=13 ,5", "[[13,5]]"),
        ("\ta\n0\t-3\n1\t5", "[[-3],[5]]"),
        ("\t-3\n\t5", "[[-3],[5]]"),
        ("a,b,c\n0,1,2\n3,4,5", "[[0,1,2],[3,4,5]]"),
        ("nums = [1]", "[[1]]"),
        ("(1, -2)", "[[1,-2]]"),
        ("-1\n2\n", "[[-1],[2]]"),
        ("\"1,200\",\"-1,234,567\"", "[[1200,-1234567]]"),
        ("[((1,2),(3,4)), ((5,6),)]", "[[1,2],[3,4]] [[5,6]]"),
        ("[{\"levels\": [1,2]}, {\"levels\": [3,4]}]", "[[1,2]] [[3,4]]"),
        (
            "Sample Input 1 :\n1\n1 1\n-4\nSample Output 1 :\n5\nExplanation Of Sample Input 1 :\n1 2\n\
             Explanation: take the input: 3 4\nSample Input 2 :\n1\n1 1\n-5",
            "[[-4]] [[-5]]",
        ),
        ("cost,output\n-1,2", "[[-1,2]]"),
        ("Example 1:\n[[1]]\nExample 2:\n[[2]]", "[[1]] [[2]]"),
        ("Input: d = [[1]] Output: 1 Example 2: Input: d = [[2]] Output: 1", "[[1]] [[2]]"),
        (
            "Input 1:\n A = [[1]]\nInput 2:\n A = [[2]]\nOutput 1:\n 5\nOutput 2:\n [3]",
            "[[1]] [[2]]",
        ),
        (
            "174. Dungeon Game\nGiven d[i][j], start at (0, 0).\nExample 1:\nInput: d = [[-1,2]]\nOutput: 2\n\
             Explanation: 1 2\nExample 2:\nInput: d = [[0]]\nOutput: 1\nConstraints:\n1 <= m <= 200",
            "[[-1,2]] [[0]]",
        ),
        (
            "Input\nThe first line has T, and S[1][1] = 0.\nOutput\nOne line.\nInput:\n1\n1 1\n-4\nOutput:\n5",
            "[[-4]]",
        ),
    ];
    assert_quiet(Reader::new(), cases);
}

pub(super) fn every_layout(board: &Board<'_>) -> Vec<String> {
    [line_layouts(board), held_layouts(board)].concat()
}
