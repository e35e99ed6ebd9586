//! A whole problem package for Kattis, DOMjudge and other judges that read their format.
//!
//! The files beside this one are templates, in which `@NAME@` stands for a part of the limits. Each
//! submission is a `solve` function from `submissions/`, set into `submission.cpp`.

use minhp::{Board, Format};

use super::document::Document;
use super::test_files::{pair, test_files};
use crate::judges::Limits;
use crate::write;

/// A solution, and the verdict that it must get.
struct Submission {
    folder: &'static str,
    /// For a wrong one, the id of its mistake.
    name: &'static str,
    solve: &'static str,
    /// Whether it is right when the last cell is 0.
    needs_last_cell: bool,
}

macro_rules! submission {
    ($folder:literal, $name:literal) => {
        Submission {
            folder: $folder,
            name: $name,
            solve: include_str!(concat!("submissions/", $name, ".cpp")),
            needs_last_cell: false,
        }
    };
}

const SUBMISSIONS: &[Submission] = &[
    submission!("accepted", "backward_table"),
    submission!("wrong_answer", "forward_least_need"),
    submission!("wrong_answer", "largest_sum_route"),
    submission!("wrong_answer", "final_sum_only"),
    submission!("wrong_answer", "greedy_step"),
    submission!("wrong_answer", "zero_health"),
    submission!("wrong_answer", "infinity_too_small"),
    Submission { needs_last_cell: true, ..submission!("wrong_answer", "last_cell_unclamped") },
    submission!("time_limit_exceeded", "exponential_time"),
    submission!("time_limit_exceeded", "memo_mark_is_result"),
];

/// Every file of the package. The seed chooses the secret tests.
pub fn package(limits: Limits, seed: u64) -> Vec<Document> {
    let filled = |path: &str, template: &str| Document::text(path, fill(template, limits));
    let statement = fill(include_str!("problem.en.tex"), limits);
    let mut documents = vec![
        filled("problem.yaml", include_str!("problem.yaml")),
        filled("domjudge-problem.ini", include_str!("domjudge-problem.ini")),
        Document::text("problem.txt", plain_statement(&statement, limits)),
        Document::text("problem_statement/problem.en.tex", statement),
        filled("input_validators/validate.cpp", include_str!("validate.cpp")),
    ];
    for Submission { folder, name, solve, needs_last_cell } in SUBMISSIONS {
        if !(*needs_last_cell && limits.zero_corners) {
            let program = include_str!("submission.cpp").replace("@SOLVE@\n", solve);
            documents.push(filled(&format!("submissions/{folder}/{name}.cpp"), &program));
        }
    }
    for (number, boards) in (1..).zip(samples().chunks(limits.most_boards)) {
        documents.extend(pair(boards.to_vec(), &format!("data/sample/{number}"), "ans", limits));
    }
    for (number, file) in (1..).zip(test_files(limits, seed)) {
        let stem = format!("data/secret/{number:02}");
        documents.push(Document::text(format!("{stem}.desc"), file.description()));
        documents.extend(file.into_pair(&stem, "ans", limits));
    }
    documents
}

/// Every judge could send these. The statement walks through the first.
fn samples() -> [Board<'static>; 2] {
    let boards: [&[&[i32]]; 2] =
        [&[&[0, -3, 4], &[-6, -7, -2], &[15, 20, 0]], &[&[0, 2, -1], &[-4, 1, 0]]];
    boards.map(|rows| Board::from_rows(rows).expect("the rows are even"))
}

/// DOMjudge shows no LaTeX, and adds no samples to a statement.
fn plain_statement(latex: &str, limits: Limits) -> String {
    let markup =
        [(r"\problemname{", ""), (r"\section*{", ""), ("}", ""), ("$", ""), (r"\le", "<=")];
    let mut text = markup.iter().fold(latex.to_owned(), |text, (from, to)| text.replace(from, to));
    for boards in samples().chunks(limits.most_boards) {
        let input = write::bytes(limits.format, boards);
        text +=
            &format!("\nSample input\n\n{}\nSample output\n\n", String::from_utf8_lossy(&input));
        text.extend(boards.iter().map(|board| format!("{}\n", board.min_health())));
    }
    text
}

fn fill(template: &str, limits: Limits) -> String {
    let has_count = limits.format == Format::Judge;
    let opening = match limits.most_boards {
        _ if !has_count => "The input is one dungeon.".into(),
        1 => "The first line holds the number of dungeons, which is always $1$.".into(),
        most => format!("The first line holds the number of dungeons, from $1$ to ${most}$."),
    };
    let corners = if limits.zero_corners { " The first and the last room hold $0$." } else { "" };
    let parts = [
        ("@OPENING@", opening),
        ("@CORNERS@", corners.into()),
        ("@HAS_COUNT@", has_count.to_string()),
        ("@ZERO_CORNERS@", limits.zero_corners.to_string()),
        ("@MOST_BOARDS@", limits.most_boards.to_string()),
        ("@SHORTEST_SIDE@", limits.shortest_side.to_string()),
        ("@LONGEST_SIDE@", limits.longest_side.to_string()),
        ("@LOWEST@", limits.values.min.to_string()),
        ("@HIGHEST@", limits.values.max.to_string()),
    ];
    parts.iter().fold(template.into(), |text, (name, value)| text.replace(name, value))
}
