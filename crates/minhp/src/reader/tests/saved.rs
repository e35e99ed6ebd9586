//! What real programs write, which must be read with no note.

use super::*;

#[test]
fn one_board_as_programs_save_it() {
    let texts = [
        // R
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1200 -2 3\n\"2\" -4 5 -6000\n",
        "\"V1\"\t\"V2\"\t\"V3\"\n\"1\"\t1200\t-2\t3\n\"2\"\t-4\t5\t-6000\n",
        "\"a\",\"b\",\"c\"\n\"x\",1200,-2,3\n\"y\",-4,5,-6000\n",
        "\"\" \"a\" \"b\" \"c\"\n\"1\" 1200 -2 3\n\"2\" -4 5 -6000\n",
        "a b c\nx 1200 -2 3\ny -4 5 -6000\n",
        "     [,1] [,2]  [,3]\n[1,] 1200   -2     3\n[2,]   -4    5 -6000\n",
        "> m\n[,1] [,2] [,3]\n [1,] 1200 -2 3\n [2,] -4 5 -6000\n",
        "        a  b     c\n[1,] 1200 -2     3\n[2,]   -4  5 -6000\n",
        "  [,1] [,2]  [,3]\nx 1200   -2     3\ny   -4    5 -6000\n",
        "     [,1] [,2]\n[1,] 1200   -2\n[2,]   -4    5\n      [,3]\n[1,]     3\n[2,] -6000\n",
        // MATLAB and Julia
        "A = [1200 -2 3; -4 5 -6000];",
        "[1200, -2, 3; -4, 5, -6000;]",
        "A = [1200 -2 3 % top\n     -4 5 -6000];",
        "A = [\n  1200, -2, 3\n  -4, 5, -6000\n]",
        "A = [1200 -2 3; ...\n -4 5 -6000]",
        "A = Int[1200 -2 3; -4 5 -6000]",
        "A =\n\n   1200     -2      3\n     -4      5  -6000\n\n",
        "A = [ ...\n1200 -2 3; ...\n-4 5 -6000];",
        "A = [ % a board\n1200 -2 3\n-4 5 -6000];",
        "A::Matrix{Int} = [1200 -2 3; -4 5 -6000]",
        ">> A\n\n 1200 -2 3\n -4 5 -6000\n\n>> ",
        // LaTeX
        "\\[\n\\begin{bmatrix}1200&-2&3\\\\-4&5&-6000\\end{bmatrix}\n\\]\n",
        "\\begin{bmatrix}\n1200 & -2 & 3 \\\\\n-4 & 5 & -6000\n\\end{bmatrix}\n",
        "\\begin{bmatrix}\n1200 & -2 & 3 \\\\\n% the last row\n-4 & 5 & -6000\n\\end{bmatrix}\n",
        "\\left[\\begin{matrix}1200 & -2 & 3\\\\-4 & 5 & -6000\\end{matrix}\\right]",
        "$$A_1 = \\begin{array}{|r|r|r|}\\hline 1200 & -2 & \\phantom{-}3\\\\[2pt]\\hline -4 & 5 &\n-6000\\\\\\hline\\end{array}.$$",
        "\\begin{table}[h]\\centering\n\\begin{tabular}{lrrr}\n\\toprule\n & a & b & c \\\\\n\\midrule\n\
         0 & 1200 & $-2$ & \\textbf{3} \\\\\n1 & -4 & 5 & -6000 \\\\\n\\bottomrule\n\\end{tabular}\n\\end{table}",
        // Drawn boxes
        "┌──────┬────┬───────┐\n│ 1200 │ -2 │     3 │\n├──────┼────┼───────┤\n│   -4 │  5 │ -6000 │\n└──────┴────┴───────┘",
        "╔═══╦═══╦═══╗\n║ a ║ b ║ c ║\n╠═══╬═══╬═══╣\n║ 1200 ║ -2 ║ 3 ║\n║ -4 ║ 5 ║ -6000 ║\n╚═══╩═══╩═══╝",
        "+------+----+---+\n| 1200 | -2 | 3 |\n+======+====+===+\n| -4 | 5 | -6000 |\n+------+----+---+",
        "| a | b | c |\n|-|-|-|\n| 1200 | -2 | 3 |\n| -4 | 5 | -6000 |",
        // Spreadsheets
        "1200,(2),3\n(4),5,(6000)",
        "\"1,200 \",(2),3 \n(4),5 ,\"(6,000)\"",
        "1200.00\t(2.00)\t3.00\n(4.00)\t5.00\t(6 000.00)",
        "1 200\t-2\t3\n-4\t5\t-6 000",
        "1\u{202f}200;-2;3\n-4;5;-6\u{a0}000,00",
        "1200;-2;3\n-4;5;-6 000",
        "1200.000 -2.000 3.000\n-4.000 5.000 -6000.000",
        "\"first\nroom\",\"the \"\"pit\"\"\",\"depth [m]\"\r\n1200,-2,3\r\n-4,5,-6000\r\n",
        "1200,-2,3\r\r\n-4,5,-6000\r\r\n",
        "          a  b     c\nsample1 1200 -2 3\nsample2 -4 5 -6000",
        // Comments and prose
        "Level 2\n1200 -2 3\n-4 5 -6000\n\nI expected 7 here.",
        "2×3 Matrix{Int64}:\n 1200 -2 3\n -4 5 -6000",
        "# shape = (2, 3)\n1200 -2 3\n-4 5 -6000",
        "Cave [-9, 9] level\n[1200,-2,3]\n[-4,5,-6000]",
        " * Input: rooms = [\n *  [1200,-2,3],\n *  [-4,5,-6000]]\n * Output: 6\n",
        "// [[1200,-2,3],\n//  [-4,5,-6000]]",
        "**Input:** rooms = \\[\\[1200,-2,3],[-4,5,-6000]]",
        "例 1:\n入力: rooms = [[1200,-2,3],[-4,5,-6000]]\n出力: 6\n\n制約:\nm == rooms.length",
        "val rooms = Array(\n  Array(1200, -2, 3),\n  Array(-4, 5, -6000)\n)",
        "# rows [top, bottom]\n1200 -2 3\n-4 5 -6000",
        "1200 -2 3\n-4 5 -6000\n\nI hoped for less\nthan this",
        "1200,-2,3\n-4,5,-6000\n,,\nSource: my notes,,",
        "1\n2 3\n1200 -2 3\n-4 5 -6000\nIs that right?",
        "   a  b  c\nx 1200 -2 3\ny -4 5 -6000\n\nGood luck",
        // JSON
        r#"{"title": "[Hard] :) \"x\" }", "tags": ["2d", [], {"a": null}], "ok": true, "g": [[1200,-2,3],[-4,5,-6000]], "more": {}}"#,
        r#"{"rows": 2, "grid": [[1200,-2,3],[-4,5,-6000]], "cols": 3}"#,
        r#"{"1st": "x", "levels": [{"name": "a", "cells": [[1200,-2,3],[-4,5,-6000]]}]}"#,
        "{'board': np.array([[1200,-2,3],[-4,5,-6000]]), 'by': None}",
        "const level = {name: 'cave', // a comment\n board: [[1200,-2,3],[-4,5,-6000]],};",
        r#"{"0":{"0":1200,"1":-4},"1":{"0":-2,"1":5},"2":{"0":3,"1":-6000}}"#,
        "{\n \"a [m]\": {\"0\": 1200.0, \"1\": -4.0},\n \"b [m]\": {\"0\": -2, \"1\": 5}, \"c\": {\"0\": 3, \"1\": -6000}\n}",
        "{'a': {0: 1200, 1: -4}, 'b': {0: -2, 1: 5}, 'c': {0: 3, 1: -6000}}",
        // Code that leaves the board as it is
        "import numpy as np\nx = other() * y\nd = np.array([[1200,-2,3],[-4,5,-6000]], dtype=np.int32).tolist()",
        "self.dungeon = [[1200,-2,3],[-4,5,-6000]]",
        "let d: [[Int]] = [[1200,-2,3],[-4,5,-6000]]",
        "Here is my board (from the book):\n[[1200,-2,3],[-4,5,-6000]]\nThanks, everyone!",
    ];
    assert_quiet(Reader::new(), texts.map(|text| (text, "[[1200,-2,3],[-4,5,-6000]]")));
}

#[test]
fn other_shapes_as_programs_save_them() {
    let wrapped = format!("[{}\n {}]", " -1".repeat(25).trim_start(), "-1 -1");
    let in_one_row = format!("[[{}]]", ["-1"; 27].join(","));
    let cases = [
        ("  2 3\n1 2 3\n2 5 6", "[[1,2,3],[2,5,6]]"),
        ("  1\n2 2\n3 4\n4 5", "[[3,4],[4,5]]"),
        ("3 4\n0 1 2 3\n1 5 6 7\n2 8 9 9", "[[0,1,2,3],[1,5,6,7],[2,8,9,9]]"),
        ("0  0  -5\n0  -3  10", "[[0,0,-5],[0,-3,10]]"),
        ("a  b  c\n0  200  0", "[[0,200,0]]"),
        ("[1; -2; 3]", "[[1],[-2],[3]]"),
        ("[\n  1,\n  -2\n]", "[[1,-2]]"),
        ("[1, -2, 3,\n 4]", "[[1,-2,3,4]]"),
        (&wrapped, &in_one_row),
        ("\twest wing\n0\t-5\n1\t3", "[[-5],[3]]"),
        ("[1,]\n[2,]", "[[1],[2]]"),
        ("(5)\n3\n(2)", "[[-5],[3],[-2]]"),
        ("\"x\"\n\"1\" -5\n\"2\" 3", "[[-5],[3]]"),
        ("   a\nx 5\nsample 6", "[[5],[6]]"),
        ("2\n2 2\n-1 -2 -3 -4\n2 2\n-1\n-2\n-3\n-4", "[[-1,-2],[-3,-4]] [[-1,-2],[-3,-4]]"),
        ("2\n1 2 -1 -2\n1 1 -3", "[[-1,-2]] [[-3]]"),
        (r#"{"tests": [{"g": [[1]]}, {"g": [[2]]}]}"#, "[[1]] [[2]]"),
        ("{\"rows\":1,\"g\":[[1]]}\n{\"g\":[[2],[3]],\"rows\":2}", "[[1]] [[2],[3]]"),
        (r#"{"levels": [1, -2], "tags": ["a"]}"#, "[[1,-2]]"),
    ];
    assert_quiet(Reader::new(), cases);
}

#[test]
fn a_header_and_an_index_are_taken_as_they_are_said_to_be() {
    let told = |header, index| Reader::new().header(header).index(index);
    let board = |text| (text, "[[-1,2],[3,-4]]");
    let headed = [
        "7,8\n-1,2\n3,-4",
        "# a,b\n-1,2\n3,-4",
        "west wing  east wing\n-1 2\n3 -4",
        "a,b\n-1,2\n3,-4",
        "€5 €3\n-1 2\n3 -4",
        "Cave\n1st;2nd\n-1;2\n3;-4",
        ",7,8\nx,-1,2\ny,3,-4",
    ];
    assert_quiet(told(Some(true), None), headed.map(board));
    let indexed =
        ["9,-1,2\n7,3,-4", "x -1 2\ny 3 -4", "name,a,b\nx,-1,2\ny,3,-4", "a b\n5 -1 2\n1 3 -4"];
    assert_quiet(told(None, Some(true)), indexed.map(board));
    let both = [
        "0,1,2\n1,-1,2\n2,3,-4",
        ",0,1\n0,-1,2\n1,3,-4",
        "7 8\nx -1 2\ny 3 -4",
        "id,7,8\n5,-1,2\n1,3,-4",
    ];
    assert_quiet(told(Some(true), Some(true)), both.map(board));
    let neither = [("0,1,2\n1,5,6\n2,7,9", "[[0,1,2],[1,5,6],[2,7,9]]"), ("1\n1 1\n-4", "[[-4]]")];
    assert_quiet(told(Some(false), Some(false)), neither);
    assert_quiet(told(None, Some(false)), [("row,a\n0,-2\n1,-5", "[[0,-2],[1,-5]]")]);
    assert!(lists_with(told(Some(true), None), "[[1],[2]]").0.contains("only a grid"));
}
