//! Finding out how a program reads its input, by trying it.

use std::collections::BTreeSet;
use std::slice;
use std::time::Duration;

use minhp::{Board, Format};

use super::TimeLimit;
use super::process::{Launch, Process, Stdin, Stdout, Waited};
use super::program::{Ending, ProgramRunner};
use crate::{Error, Interrupt, Limits};

/// Every judge of programs could send these, and most wrong solutions get one right. Their answers are unlike
/// those of any example. Read in the wrong layout they give 1, or sizes that cannot ask for memory.
const BOARDS: [&[&[i32]]; 3] =
    [&[&[0, -136], &[-150, 0]], &[&[0, -290], &[-262, 0]], &[&[0, -400, -9], &[-340, -18, 0]]];

/// How a program treats its standard input.
pub struct Habits {
    /// `Judge` if it expects the number of boards first, and `Sized` if not.
    pub format: Format,
    /// Whether its answers bear that out.
    pub is_certain: bool,
    pub reading: Reading,
    /// Whether it answered them with bare numbers.
    pub is_plain: bool,
}

impl Habits {
    /// What is assumed until a program shows otherwise.
    pub fn usual(format: Format) -> Self {
        Self { format, is_certain: false, reading: Reading::Boards, is_plain: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Boards,
    /// It asks for its input in words.
    Prompting,
    /// It reads, but ends well without printing anything.
    Silently,
    /// It reads, but prints the same even with no input at all.
    Idly,
    /// It is an example with its own boards, or only a function.
    Nothing,
    /// It crashed or hung before it read anything.
    Unknown,
}

/// Tries the program in both layouts. `usual` is tried first, and stands unless the other is
/// better.
pub fn try_habits(
    launch: &Launch,
    usual: Format,
    limit: TimeLimit,
    interrupt: &Interrupt,
) -> Result<Habits, Error> {
    let boards = BOARDS.map(|rows| Board::from_rows(rows).expect("the rows are even"));
    // No verdict rests on these runs.
    let limit = limit.brief();
    let run = |format, input: &[Board<'_>]| {
        ProgramRunner::new(launch.clone(), format, Limits::CODE360, interrupt)
            .run(input, limit.of(&boards[0]))
    };
    let certain = |format, is_plain| Habits { is_certain: true, is_plain, ..Habits::usual(format) };
    let or_prompting = |habits: Habits, ending: &Ending| {
        let reading =
            if prompts(launch, ending, interrupt)? { Reading::Prompting } else { habits.reading };
        Ok(Habits { reading, ..habits })
    };
    let formats = [usual, if usual == Format::Judge { Format::Sized } else { Format::Judge }];
    let mut trials = [Vec::new(), Vec::new()];
    for (format, endings) in formats.into_iter().zip(&mut trials) {
        for board in &boards {
            let ending = run(format, slice::from_ref(board))?;
            if ending.numbers().is_some_and(|numbers| numbers == [board.min_health() as i64]) {
                return Ok(certain(format, true));
            }
            let hung = matches!(ending.waited, Waited::TimedOut);
            endings.push(ending);
            if hung {
                break;
            }
        }
        if follows_the_cells(endings, &boards) {
            let is_plain = endings.iter().all(|ending| ending.numbers().is_some());
            return or_prompting(certain(format, is_plain), &endings[0]);
        }
    }

    let all = || trials.iter().flatten();
    let mut habits = Habits::usual(usual);
    if !all().any(|ending| ending.took_input) {
        habits.reading =
            if all().all(Ending::succeeded) { Reading::Nothing } else { Reading::Unknown };
        return Ok(habits);
    }
    let is_one_answer =
        |ending: &Ending| ending.numbers().is_some_and(|answers| answers.len() == 1);
    let first = &trials[0][0].output;
    let is_constant = all().all(|ending| ending.succeeded() && ending.output == *first);
    if is_constant && only_waits_for_a_key(launch, limit.least(), interrupt)? {
        habits.reading = Reading::Nothing;
    } else if is_constant && first.is_empty() {
        habits.reading = Reading::Silently;
    } else if is_constant && run(Format::Sized, &[])?.output == *first {
        habits.reading = Reading::Idly;
    } else if trials[usize::from(usual == Format::Judge)].iter().any(is_one_answer)
        && is_one_answer(&run(Format::Judge, &boards[..2])?)
    {
        // It took the count for a size: it neither saw the cells, nor gave an answer to each board.
        habits.format = Format::Sized;
    }
    if habits.reading == Reading::Boards { or_prompting(habits, &trials[0][0]) } else { Ok(habits) }
}

/// Whether a program that printed words does so before it has any input.
fn prompts(launch: &Launch, ending: &Ending, interrupt: &Interrupt) -> Result<bool, Error> {
    if !ending.output.contains(char::is_alphabetic) {
        return Ok(false);
    }
    let mut process = Process::start(&launch.unbuffered(), Stdin::Pipe, Stdout::Output, interrupt)?;
    let patience = 2 * ending.time + Duration::from_secs(1);
    Ok(matches!(process.wait(patience, |process| !process.output.is_empty())?, Waited::Done))
}

/// An example that keeps its window open ends after a line, where a reader of boards waits for
/// more.
fn only_waits_for_a_key(
    launch: &Launch,
    limit: Duration,
    interrupt: &Interrupt,
) -> Result<bool, Error> {
    let mut process = Process::start(launch, Stdin::Pipe, Stdout::Nowhere, interrupt)?;
    process.send(b"1\n\n\n".into());
    Ok(matches!(process.wait(limit, |_| false)?, Waited::Exited(status) if status.success()))
}

/// Whether the answers are wrong, or wrongly worded, and yet show that the cells were understood.
fn follows_the_cells(endings: &[Ending], boards: &[Board<'_>]) -> bool {
    let answers = endings.iter().filter_map(Ending::numbers).filter(|numbers| numbers.len() == 1);
    let mentions = endings.iter().zip(boards).filter(|(ending, board)| {
        let answer = board.min_health().to_string();
        ending.output.split(|c: char| !c.is_ascii_digit()).any(|number| number == answer)
    });
    answers.collect::<BTreeSet<_>>().len() == boards.len() || mentions.count() == boards.len()
}
