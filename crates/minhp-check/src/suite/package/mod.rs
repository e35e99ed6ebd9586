//! A whole problem package for Kattis, DOMjudge and other judges that read their format.
//!
//! The files beside this one are templates, in which `@NAME@` stands for a part of the limits. Each
//! submission is a `solve` function from `submissions/`, set into `submission.cpp`.

use minhp::{Board, Format, Move};

use super::document::Document;
use super::test_files::{TestFile, pair};
use crate::judges::Limits;
use crate::mistakes::models::{backward, better, forward, greedy, need, small_infinity};
use crate::shapes::{Boards, Random, Shape};
use crate::wording::listed;
use crate::write;

/// No solution that walks every route gets through a board with such sides.
const HOPELESS_SIDE: usize = 20;
/// The statement walks through no longer route.
const MOST_MOVES: usize = 12;

/// A solution, and the verdict that it must get.
struct Submission {
    folder: &'static str,
    /// For a wrong one, the id of its mistake.
    name: &'static str,
    solve: &'static str,
    /// Whether a board, with this answer, earns it that verdict.
    is_shown_by: fn(&Board<'_>, i64) -> bool,
}

macro_rules! submission {
    ($folder:literal, $name:literal, $is_shown_by:expr) => {
        Submission {
            folder: $folder,
            name: $name,
            solve: include_str!(concat!("submissions/", $name, ".cpp")),
            is_shown_by: $is_shown_by,
        }
    };
}

const SUBMISSIONS: &[Submission] = &[
    submission!("accepted", "backward_table", |_, _| true),
    submission!("wrong_answer", "forward_least_need", |board, answer| {
        forward(board, |up, left, cell| better(up, left, |walk| walk.low).enter(cell)).need()
            != answer
    }),
    submission!("wrong_answer", "largest_sum_route", |board, answer| {
        forward(board, |up, left, cell| better(up, left, |walk| walk.sum).enter(cell)).need()
            != answer
    }),
    submission!("wrong_answer", "final_sum_only", |board, answer| {
        backward(board, |cell| 1 - cell, |after, cell| after - cell).max(1) != answer
    }),
    submission!("wrong_answer", "greedy_step", |board, answer| greedy(board, Move::Right)
        != answer),
    submission!("wrong_answer", "zero_health", |_, answer| answer > 1),
    submission!("wrong_answer", "infinity_too_small", |board, answer| {
        answer > 1 << 15 && small_infinity(board, 1 << 15, false) != answer
    }),
    submission!("wrong_answer", "last_cell_unclamped", |board, answer| {
        backward(board, |cell| 1 - cell, need) != answer
    }),
    submission!("time_limit_exceeded", "exponential_time", |board, _| is_hopeless(board)),
    submission!("time_limit_exceeded", "memo_mark_is_result", |board, answer| {
        let mut early_cells = board.iter_rows().take(board.rows().saturating_sub(2)).flatten();
        is_hopeless(board) && answer == 2 && early_cells.all(|&cell| cell == 0)
    }),
];

fn is_hopeless(board: &Board<'_>) -> bool {
    board.rows().min(board.cols()) >= HOPELESS_SIDE
}

/// A whole problem.
pub struct Package {
    /// Every file of it.
    pub documents: Vec<Document>,
    /// The wrong or slow submissions that its tests would not catch.
    pub left_out: Vec<&'static str>,
}

/// The package with these secret tests.
pub fn package(limits: Limits, tests: Vec<TestFile>) -> Package {
    let filled = |path: &str, template: &str| Document::text(path, fill(template, limits));
    let statement = fill(include_str!("problem.en.tex"), limits);
    let mut documents = vec![
        filled("problem.yaml", include_str!("problem.yaml")),
        filled("domjudge-problem.ini", include_str!("domjudge-problem.ini")),
        Document::text("problem.txt", plain_statement(&statement, limits)),
        Document::text("problem_statement/problem.en.tex", statement),
        filled("input_validators/validate.cpp", include_str!("validate.cpp")),
    ];
    let mut left_out = Vec::new();
    for Submission { folder, name, solve, is_shown_by } in SUBMISSIONS {
        let mut boards = tests.iter().flat_map(|file| &file.boards);
        if boards.any(|board| is_shown_by(board, board.min_health() as i64)) {
            let program = include_str!("submission.cpp").replace("@SOLVE@\n", solve);
            documents.push(filled(&format!("submissions/{folder}/{name}.cpp"), &program));
        } else {
            left_out.push(*name);
        }
    }
    for (number, boards) in (1..).zip(samples(limits).chunks(limits.most_boards)) {
        documents.extend(pair(boards.to_vec(), &format!("data/sample/{number}"), "ans", limits));
    }
    for (number, file) in (1..).zip(tests) {
        let stem = format!("data/secret/{number:02}");
        documents.push(Document::text(format!("{stem}.desc"), file.description()));
        documents.extend(file.into_pair(&stem, "ans", limits));
    }
    Package { documents, left_out }
}

/// Two chosen boards where the limits allow them, and otherwise drawn ones.
fn samples(limits: Limits) -> Boards {
    let chosen: [&[&[i32]]; 2] =
        [&[&[0, -3, 4], &[-6, -7, -2], &[15, 20, 0]], &[&[0, 2, -1], &[-4, 1, 0]]];
    let chosen = chosen.into_iter().flat_map(Board::from_rows).filter(|board| limits.allows(board));
    let (size, values, random) =
        (limits.nearest_size((3, 3)), limits.values.near_zero(9), &mut Random::new(1));
    let drawn = std::iter::repeat_with(|| Shape::Harsh.board(size, values, random));
    chosen.chain(drawn).take(limits.fewest_boards.max(2)).collect()
}

/// The statement's paragraph on the first sample.
fn walk_through(limits: Limits) -> String {
    let route = samples(limits)[0].route();
    if !(1..=MOST_MOVES).contains(&route.moves().len()) {
        return String::new();
    }
    let word = |&step: &Move| if step == Move::Right { "right" } else { "down" };
    let moves: Vec<_> = route.moves().iter().map(word).collect();
    let health: Vec<_> = route.health().iter().map(|health| format!("${health}$")).collect();
    format!(
        "In the first dungeon of the samples, go {}.\nStarting from ${}$, your health after each \
         room is {}.\nNo smaller start gets through.\n\n",
        listed(&moves, "and"),
        route.min_health(),
        listed(&health, "and")
    )
}

/// DOMjudge shows no LaTeX, and adds no samples to a statement.
fn plain_statement(latex: &str, limits: Limits) -> String {
    let markup =
        [(r"\problemname{", ""), (r"\section*{", ""), ("}", ""), ("$", ""), (r"\le", "<=")];
    let mut text = markup.iter().fold(latex.to_owned(), |text, (from, to)| text.replace(from, to));
    for boards in samples(limits).chunks(limits.most_boards) {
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
        most if most == limits.fewest_boards => {
            format!("The first line holds the number of dungeons, which is always ${most}$.")
        }
        most => format!(
            "The first line holds the number of dungeons, from ${}$ to ${most}$.",
            limits.fewest_boards
        ),
    };
    let corners = if limits.zero_corners { " The first and the last room hold $0$." } else { "" };
    let largest_answer = 1 - i64::from(limits.values.min) * (2 * limits.longest_side as i64 - 1);
    let width = if largest_answer > i32::MAX.into() { " It may not fit in $32$ bits." } else { "" };
    let parts = [
        ("@WALK@\n", walk_through(limits)),
        ("@WIDTH@", width.into()),
        ("@FEWEST_BOARDS@", limits.fewest_boards.to_string()),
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
