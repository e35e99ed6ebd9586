//! A board and its rules as the playground's links hold them. docs/playground.md has the format.

use minhp::{Board, Rules};

/// The most cells on a board. The playground reads a link's text afresh for each thing that it
/// shows, which should take under a second.
pub const MOST_CELLS: u64 = 2_000_000;

/// The part after the `#`. Brackets are escaped, since chat programs would end a link at one.
pub fn write(board: &Board<'_>, rules: Rules) -> String {
    let mut link = String::from("board=%5B");
    for (row, cells) in board.iter_rows().enumerate() {
        link += if row == 0 { "%5B" } else { ",%5B" };
        for (col, &cell) in cells.iter().enumerate() {
            link += if col == 0 { "" } else { "," };
            link += &if rules.is_wall(cell) { "%23".into() } else { cell.to_string() };
        }
        link += "%5D";
    }
    link += "%5D";
    let floor = rules.get_floor();
    link.extend((floor != Rules::new().get_floor()).then(|| format!("&floor={floor}")));
    link.extend(rules.get_cap().map(|cap| format!("&cap={cap}")));
    link
}
