//! What was given where a file of boards was expected, when it is something else.

use std::fs;
use std::path::Path;

use minhp_run::Solution;

/// The board that was typed in place of a file's name. A file of that name wins, and what could
/// well be the name of a missing file is no board: `board[1]` must not be read as the cell 1.
pub fn typed_board(operand: &Path) -> Option<&str> {
    let text = operand.to_str()?;
    (spells_board(text) && operand.symlink_metadata().is_err()).then_some(text)
}

fn spells_board(text: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_row = words.len() > 1 && words.iter().all(|word| word.parse::<f64>().is_ok());
    let squeezed = words.concat();
    let is_list = squeezed.starts_with(['[', '{', '('])
        || ["[[", "{{", "=[", "(["].iter().any(|start| squeezed.contains(start));
    let ends_as_name = squeezed.ends_with(|c: char| c.is_alphabetic());
    is_row || text.trim().contains('\n') || (is_list && !ends_as_name)
}

/// Whether this is a source file with a function or a loop in it, and not one of data alone.
pub fn is_program(path: &Path) -> bool {
    let has_statement = |text: Vec<u8>| {
        let mut words = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        words.any(|word| matches!(word, b"return" | b"for" | b"while"))
    };
    Solution::is_source_file(path) && path.is_file() && fs::read(path).is_ok_and(has_statement)
}

#[test]
fn boards_are_told_from_the_names_of_missing_files() {
    let lists = ["[[-2,-3],[4,-9]]", " [-3, 5]", "{{1},{2}};", "[[1,2],[3", "grid = [1, 2]"];
    for board in lists.into_iter().chain(["np.array([[1]])", "1 -2", "1,2,3", "0 #\n-4 0"]) {
        assert!(spells_board(board), "{board}");
    }
    for name in ["1", "01.in", "-", "board[1]", "board (2)", "[1].txt", "(old) 2.csv", "week 1", ""]
    {
        assert!(!spells_board(name), "{name}");
    }
}
