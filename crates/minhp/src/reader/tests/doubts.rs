//! What is read, but not without a word.

use super::*;

/// A text, its boards, and words of its one note.
type Case<'t> = (&'t str, &'t str, &'t str);

/// Also checks that any setting which a note names gives another reading, and settles the doubt.
#[track_caller]
fn assert_noted(cases: &[Case<'_>]) {
    let fault = |&(text, expected, words): &Case<'_>| {
        let (boards, notes) = lists(text);
        let [note] = &notes[..] else { return Some(format!("{text:?} gave {boards} {notes:?}")) };
        if boards != expected || !note.message.contains(words) {
            return Some(format!("{text:?} gave {boards} {note:?}"));
        }
        let hinted = note.hint.as_ref().map(|hint| match hint {
            Hint::Header(header) => Reader::new().header(*header),
            Hint::Index(index) => Reader::new().index(*index),
            Hint::Wall(word) => Reader::new().wall_word(word, -77),
        });
        let mut others =
            hinted.into_iter().chain(note.other_format.map(|format| Reader::new().format(format)));
        let unsettled = others.find(|&reader| {
            let (other, notes) = lists_with(reader, text);
            other == boards || other.starts_with("error") || notes.contains(note)
        });
        unsettled.map(|reader| format!("{text:?} is not settled by {reader:?}"))
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_number_is_accounted_for() {
    assert_noted(&[
        ("Level 2\n-1 -2\n-3 -4", "[[-1,-2],[-3,-4]]", "`Level 2`"),
        ("Level [2]\n-1,-2", "[[-1,-2]]", "line 1"),
        ("\nEUR 7,EUR 2\n-1,-2", "[[-1,-2]]", "line 2"),
        ("test 1\n1 3\n-1 -2 -3", "[[-1,-2,-3]]", "heading"),
        ("2×2 Matrix{Int64}:\n -1 2\n 3 4", "[[-1,2],[3,4]]", "heading"),
        ("R20,R5\n-1,-2", "[[-1,-2]]", "could be a row"),
        ("x,x\n-1,-2", "[[-1,-2]]", "could be a row"),
        ("-1 -2\n# -3 -4", "[[-1,-2]]", "comment"),
        ("-1 -2\n# -3", "[[-1,-2]]", "comment"),
        ("-1 -2\n# #", "[[-1,-2]]", "could be a row"),
        ("# in [-9, 9]\n1\n1 1\n-4", "[[-4]]", "heading"),
        ("# shape = (1, 2)\n-1 2", "[[-1,2]]", "heading"),
        ("Cave [-9, 9] level\n-1 2 3\n4 5 -6", "[[-1,2,3],[4,5,-6]]", "heading"),
        ("range = [-9, 9]\n-1,2", "[[-1,2]]", "heading"),
        ("Cave [-9, 9] level\n[[-1,2]]", "[[-1,2]]", "flat list"),
        ("Cave [-9, 9] level\n[-1,2]\n[3,4]", "[[-1,2],[3,4]]", "flat list"),
        ("[[-1,2]]\ncells in [-9, 9]", "[[-1,2]]", "flat list"),
        ("-1 2 3\n\nI expected 7 here.", "[[-1,2,3]]", "text beside"),
        ("-1,2\nnot measured", "[[-1,2]]", "could be a row"),
        ("-1 -2\nInput: [[3]]", "[[3]]", "above the first input"),
        ("-1 -2\nOutput\n-3 -4", "[[-1,-2]]", "output label"),
        ("Input:\n-1 -2\nOutput:\n4\n\n30 40", "[[-1,-2]]", "output label"),
        ("Input:\n-1 -2\nNote: more\n-3 -4", "[[-1,-2]]", "output label"),
        ("Input: [[1]]\nOutput: 1\nExample 2:\nd = [[-5]]", "[[1]]", "output label"),
        ("a,b\n,\n-3,1", "[[-3,1]]", "could be a row"),
        ("R$5\n-3", "[[-3]]", "heading"),
        ("\" -2x3\n-4 5 -6", "[[-4,5,-6]]", "heading"),
        ("-1\n-5\n#", "[[-1],[-5]]", "could be a row"),
        ("\"1\",\"-2\",\"\"\n\"3\",\"-4\",\"\"", "[[1,-2],[3,-4]]", "empty column"),
        (",1,-2,\n,3,-4,", "[[1,-2],[3,-4]]", "empty column"),
        ("[[1],\n# [2],\n[3]]", "[[1],[3]]", "comment"),
        ("[[1] /* 7 */]", "[[1]]", "comment"),
        ("[[1]]\n1", "[[1]]", "outside the brackets"),
        ("damage = [2,7,4,3], armor = 4", "[[2,7,4,3]]", "outside the brackets"),
        ("Level 1\n[[5]]", "[[5]]", "outside the brackets"),
        (r#"{"board": [[1]], "expected": 1}"#, "[[1]]", "outside the brackets"),
        (r#"{"board": [[1]], "title": "Level 2", "v": 1.5}"#, "[[1]]", "outside the brackets"),
        (r#"{"shape": [1,2], "data": [[3,4]], "path": [0]}"#, "[[3,4]]", "flat list"),
        (r#"{"board": [[1]], "path": [[0,0]]}"#, "[[1]]", "under `path`"),
        (r#"{"doors": [[1],[2.5,"x"]], "g": [[1,2],[3,4]]}"#, "[[1,2],[3,4]]", "under `doors`"),
        (r#"{"about": "as in [[1,2]]", "g": [[3]]}"#, "[[3]]", "under `about`"),
        (r#"{"foes": [{"at": [1,2]}, {"at": [3,4]}], "g": [[5]]}"#, "[[5]]", "flat list"),
    ]);
}

#[test]
fn a_row_or_column_that_counts_is_doubtful() {
    assert_noted(&[
        ("0,1,2\n-4,5,-6", "[[-4,5,-6]]", "pandas"),
        ("0,1\n-3,5", "[[0,1],[-3,5]]", "as a header would"),
        (" 0  1  2\n-4  5 -6", "[[0,1,2],[-4,5,-6]]", "as a header would"),
        ("1;2;3\n-4;5;-6", "[[1,2,3],[-4,5,-6]]", "as a header would"),
        ("0,-5\n1,-6\n2,7", "[[0,-5],[1,-6],[2,7]]", "as an index would"),
        ("row,a\n1,-2\n2,-5", "[[1,-2],[2,-5]]", "as an index would"),
        ("   west wing  east wing\n0  -2  3", "[[0,-2,3]]", "as an index would"),
        ("My cave\n1 -2 3\n2 -5 4", "[[1,-2,3],[2,-5,4]]", "as an index would"),
        ("(1) 5 6\n(2) 7 8\n(3) 9 4", "[[-1,5,6],[-2,7,8],[-3,9,4]]", "as an index would"),
        ("row,a\n0,-2\n1,-5", "[[-2],[-5]]", "index"),
        ("   a b\n1 -5  1\n2 10 -5", "[[-5,1],[10,-5]]", "index"),
        ("   a  b\n-7 -3 -4\n2 -5 -6", "[[-7,-3,-4],[2,-5,-6]]", "than the header has names"),
        ("id,a,b\n10,-3,-4\n20,-5,-6", "[[10,-3,-4],[20,-5,-6]]", "headed `id`"),
        ("x,y,hp\n1,1,-3\n1,2,4\n2,1,5\n2,2,6", "[[1,1,-3],[1,2,4],[2,1,5],[2,2,6]]", "two levels"),
        ("V1,V2\n3,-3,-4\n1,-5,-6", "[[3,-3,-4],[1,-5,-6]]", "than the header has names"),
        (
            r#"{"id":{"0":0,"1":1,"2":2},"a":{"0":-9,"1":3,"2":4}}"#,
            "[[0,-9],[1,3],[2,4]]",
            "as an index would",
        ),
        (",b\n-5,1\n9,2", "[[1],[2]]", "has no name"),
    ]);
}

#[test]
fn lines_are_evidence() {
    assert_noted(&[
        ("2 2\n-1 -2\n-3 -4", "[[-1,-2],[-3,-4]]", "also fits"),
        ("1 1 2 -3 5", "[[-3,5]]", "also fits"),
        ("1\n1\n1\n-4", "[[-4]]", "also fits"),
        ("1 1 3\n-4 5 6", "[[1,1,3],[-4,5,6]]", "also fits"),
        ("2 1\n1 -1", "[[2,1],[1,-1]]", "also fits"),
        ("1 2 2 -1 -2 -3", "[[1,2,2,-1,-2,-3]]", "count of values is off"),
        ("3 2\n-1 -2\n-3 -4", "[[3,2],[-1,-2],[-3,-4]]", "count of values is off"),
        ("1 3 3\n-1 -2 -3\n-4 -5 -6", "[[1,3,3],[-1,-2,-3],[-4,-5,-6]]", "count of values is off"),
        ("1\n3", "[[1],[3]]", "cut short"),
        ("2,2\n-1,-2\n-3,-4", "[[2,2],[-1,-2],[-3,-4]]", "size of the rest"),
        ("3\n-1\n-2\n-3", "[[3],[-1],[-2],[-3]]", "size of the rest"),
        ("-3 1\n---\n-4 2", "[[-3,1],[-4,2]]", "line 3 stands apart"),
        ("a = [[1,2]]\na.append([3,4])", "[[1,2]] [[3,4]]", "of its own"),
        ("a = [[1,2]]\nstart = (0,0)", "[[1,2]] [[0,0]]", "of its own"),
        ("100", "[[100]]", "cut short"),
        ("1\n3 2\n1 2 3\n4 5 6", "[[1,2],[3,4],[5,6]]", "swapped"),
        ("3 2\n1 2 3\n4 5 6", "[[1,2],[3,4],[5,6]]", "swapped"),
        ("1\n2 2\n1 2 3\n4", "[[1,2],[3,4]]", "line 3 has 3 values"),
        ("1\n2 2\n1\n2 3\n4", "[[1,2],[3,4]]", "line 3 has 1 value"),
        ("-1 -2\n-3 -4\n\n-5 -6", "[[-1,-2],[-3,-4],[-5,-6]]", "line 4 stands apart"),
        ("-1 -2\n# two\n-3 -4", "[[-1,-2],[-3,-4]]", "line 3 stands apart"),
        ("-1\n-2\n---\n-3\n-4", "[[-1],[-2],[-3],[-4]]", "line 4 stands apart"),
        ("[1]\n[2]\n\n[3]", "[[1],[2],[3]]", "line 4 stands apart"),
        ("[1,2,\n 3,4]", "[[1,2,3,4]]", "on 2 lines"),
        ("[1 2 3\n 4 5]", "[[1,2,3,4,5]]", "on 2 lines"),
        ("int a[2][2] = {1,2,\n3,4};", "[[1,2],[3,4]]", "2×2"),
        ("int a[3][3] = {{1,2,3},{4,5,6}};", "[[1,2,3],[4,5,6]]", "outside the brackets"),
        ("3 2\n[[1,2,3],[4,5,6]]", "[[1,2,3],[4,5,6]]", "outside the brackets"),
        ("rows = 2, cols = 1\n[[1,2]]", "[[1,2]]", "outside the brackets"),
        ("a = [1,2]\nb = [3,4]", "[[1,2]] [[3,4]]", "of its own"),
        (r#"{"a": [[1]], "b": [[2]]}"#, "[[1]] [[2]]", "each list of rows"),
        (r#"{"0":{"a":1,"b":2},"1":{"a":3,"b":4}}"#, "[[1,2],[3,4]]", "as a row"),
        (r#"{"a":{"x":1,"y":2},"b":{"x":3,"y":4}}"#, "[[1,3],[2,4]]", "as a column"),
    ]);
}

#[test]
fn a_number_has_one_meaning() {
    assert_noted(&[
        ("-1.000;5\n2.000;6", "[[-1,5],[2,6]]", "`-1.000`"),
        ("1\n1 2\n-400 5.000", "[[-400,5]]", "`5.000`"),
        ("-1,200\n3,400", "[[-1,200],[3,400]]", "a comma"),
        ("gain\n-2,00\n10,00", "[[-2,0],[10,0]]", "a comma"),
        ("-2,00,5,00\n-1,00,3,00", "[[-2,0,5,0],[-1,0,3,0]]", "a comma"),
        ("-1 000 5\n-2 000 6", "[[-1,0,5],[-2,0,6]]", "a space"),
        ("-1\u{a0}200\n-3\u{a0}400", "[[-1,200],[-3,400]]", "a space"),
        ("-1 200\t-35\n1\t-2 5", "[[-1,200,-35],[1,-2,5]]", "a space"),
        ("[-1.000, 5]", "[[-1,5]]", "`-1.000`"),
        ("-1.000;-2.000", "[[-1,-2]]", "`-1.000`"),
        ("[[-1,000, 5]]", "[[-1,0,5]]", "a comma"),
        ("-1,200, -2,500", "[[-1,200,-2,500]]", "a comma"),
        ("hp\n-1 200\n-2 500", "[[-1,200],[-2,500]]", "a space"),
        ("\"-1,000\";\"2,000\"", "[[-1000,2000]]", "not as decimal"),
        ("(1,200);5", "[[-1200,5]]", "not as decimal"),
        ("-1,200\t5", "[[-1200,5]]", "not as decimal"),
        ("(1,200)", "[[1,200]]", "a comma"),
    ]);
}

#[test]
fn code_is_allowed_by_a_list() {
    let texts = [
        "np.negative([[1,2]])",
        "np.log([[1,2]])",
        "torch.tensor([[1,2]]).log()",
        "a = tensor([[1,2]])\na.add(k)",
        "np.array([[1,2]], dtype=bool)",
        "np.array([[1,2]], dtype='?')",
        "A = [1 2];\nA = A';",
        "a = [[1,2]]\nb = a/k",
        "flip(\n[[1,2]])",
        "np.flip(m=[[1,2]])",
        "transpose ([[1,2]])",
        "[abs([1,2])]",
        "[[1,2]].T.tolist()",
        "[[1,2]].reverse",
        "[[1,2]] / k",
        "k * [[1,2]]",
        "~np.array([[1,2]])",
        "[[1,2]] |> List.rev",
        "A = [1 2]';",
        "a = np.array([[1,2]])\nb = -a",
        "a = [[1,2]]\na.sort()",
        "a = np.array([[1,2]])\nprint(a.T)",
        "-\\begin{matrix}1 & 2\\end{matrix}",
        "\\begin{matrix}1 & 2\\end{matrix}^T",
    ];
    assert_noted(&texts.map(|text| (text, "[[1,2]]", "code is not run")));
    assert_noted(&[
        ("[[1,2]][0]", "[[1,2]]", "code is not run"),
        ("uint8([-1 2])", "[[-1,2]]", "code is not run"),
        ("np.array([[300]], dtype=np.uint8)", "[[300]]", "code is not run"),
        ("vector<unsigned> a = {-1};", "[[-1]]", "code is not run"),
        ("[7; 3]", "[[7],[3]]", "code is not run"),
    ]);
}

#[test]
fn an_unsound_first_row_names_the_setting_that_skips_it() {
    for (text, hint) in
        [("name,a\nx,-1\ny,2", Hint::Index(true)), ("€5,€3\n-2,-4", Hint::Header(true))]
    {
        assert_eq!(read(text).unwrap_err().hint(), Some(&hint), "{text}");
    }
}
