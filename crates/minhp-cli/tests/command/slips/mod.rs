//! The search for a fix, tried on right solutions of many styles with one slip put into each.
//!
//! `cargo test --release --test command slips -- --ignored --nocapture` tries every slip.

use crate::common::checking::Workdir;
use crate::common::have;

/// Each is made wherever it fits, in one place at a time.
const SLIPS: [(&str, &str); 27] = [
    ("min(", "max("),
    ("max(", "min("),
    ("max(1,", "max(0,"),
    ("max(0,", "max(1,"),
    (" - ", " + "),
    (" + ", " - "),
    (" -= ", " += "),
    (" + 1", ""),
    (" - 1", ""),
    (" - 1", " - 2"),
    (" - 2", " - 1"),
    ("1 - ", "-"),
    ("= 1", "= 0"),
    (" <= ", " < "),
    (" >= ", " > "),
    (" < ", " > "),
    (" > ", " < "),
    (" and ", " or "),
    (" && ", " || "),
    ("-1, -1)", "0, -1)"),
    ("reversed(", "list("),
    ("inf", "0"),
    ("Infinity", "0"),
    ("[i]", "[i + 1]"),
    ("[j]", "[j + 1]"),
    ("[i][j]", "[j][i]"),
    ("(i + 1, j", "(i + 1, j + 1"),
];

/// Each solution with one slip, and the line that has it.
fn slipped(style: &str) -> impl Iterator<Item = (String, usize)> {
    SLIPS.iter().flat_map(move |&(right, wrong)| {
        style.match_indices(right).map(move |(at, _)| {
            let (before, after) = (&style[..at], &style[at + right.len()..]);
            ([before, wrong, after].concat(), before.matches('\n').count() + 1)
        })
    })
}

/// Tries one slip in `stride`.
fn mend_slips(program: &str, file: &str, styles: &str, stride: usize) {
    let (mut failed, mut on_its_line, mut unmended) = (0, 0, Vec::new());
    for (source, line) in
        styles.split("\n\n").flat_map(slipped).step_by(stride).filter(|_| have(program))
    {
        let found = Workdir::with(file, &source).verdict_with_fix(&["--timeout", "1"]);
        if found["verdict"] != "accepted" {
            failed += 1;
            on_its_line +=
                usize::from(found["fix"][0]["line"] == line && found["fix"][1].is_null());
            unmended.extend(found["fix"].is_null().then_some(source));
        }
    }
    println!(
        "{file}: {failed} failed, {} got no fix, {on_its_line} one on the changed line alone",
        unmended.len()
    );
    assert!(
        10 * on_its_line >= 9 * failed,
        "{on_its_line} of {failed}:\n{}",
        unmended.join("\n\n")
    );
}

#[test]
fn nine_slips_in_ten_are_mended_in_python() {
    mend_slips("python3", "a.py", include_str!("python.txt"), 37);
}

#[test]
fn nine_slips_in_ten_are_mended_in_javascript() {
    mend_slips("node", "a.js", include_str!("javascript.txt"), 29);
}

#[test]
#[ignore = "it takes about a quarter of an hour"]
fn nine_of_all_slips_in_ten_are_mended() {
    mend_slips("python3", "a.py", include_str!("python.txt"), 1);
    mend_slips("node", "a.js", include_str!("javascript.txt"), 1);
}
