//! `minhp gen`: seeded boards, as a stream.

use std::hash::{BuildHasher, RandomState};

use clap::value_parser;
use minhp::{Board, Format};
use minhp_check::wording::counted;
use minhp_check::{
    Limits, MOST_EXERCISE_CELLS, MOST_EXERCISES, Random, Size, Values, exercises, write,
};

use crate::choices::{self, ShapeChoice};
use crate::failure::{DONE, Exit, Failure, note};
use crate::output;

const JUDGE: Values = Limits::CODE360.values;
/// Two such sides still make a board that the library can solve.
const LONGEST_SIDE: i64 = 1 << 31;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Examples:\n  minhp gen --rows 3 --cols 4 --seed 7\n  \
minhp gen --rows 1000 --cols 1000 --cases 5 --shape harsh > big.in\n  \
minhp gen --rows 4 --cols 4 --min -9 --max 9 --cases 30 --shape exercise > class.txt")]
pub struct Args {
    /// Rows of each board
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(1..=LONGEST_SIDE))]
    rows: u32,
    /// Columns of each board
    #[arg(long, value_name = "C", value_parser = value_parser!(u32).range(1..=LONGEST_SIDE))]
    cols: u32,
    /// Number of boards
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    cases: u32,
    /// Lowest value of a cell
    #[arg(long, value_name = "A", default_value_t = JUDGE.min)]
    min: i32,
    /// Highest value of a cell
    #[arg(long, value_name = "B", default_value_t = JUDGE.max)]
    max: i32,
    /// Kind of board
    #[arg(long, value_name = "S", default_value = "random", value_parser = choices::shapes())]
    shape: ShapeChoice,
    /// Seed; without it, one is picked and reported on standard error
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Layout of the output
    #[arg(long, value_name = "F", default_value = "judge", value_parser = choices::written_formats())]
    format: Format,
}

impl Args {
    pub fn run(self) -> Exit {
        let Self { rows, cols, cases, min, max, shape, seed, format } = self;
        if min > max {
            return Err(Failure::new(format_args!("--min ({min}) is above --max ({max})")));
        }
        if cases > 1 && !write::holds_several(format) {
            return Err(Failure::new(format_args!(
                "this format holds one board, not {cases}: use --format judge or --format brackets"
            )));
        }
        let mut random = Random::new(seed.unwrap_or_else(pick_seed));
        let (size, values) = ((rows as usize, cols as usize), Values { min, max });
        match shape {
            ShapeChoice::Shaped(shape) => output::print(|out| {
                write::begin(out, format, cases.into())?;
                (0..cases).try_for_each(|_| {
                    write::board(out, format, size, shape.cells(size, values, &mut random))
                })
            })?,
            ShapeChoice::Exercises => {
                let boards = all_exercises(cases as usize, size, values, &mut random)?;
                output::print(|out| write::file(out, format, &boards))?;
            }
        }
        Ok(DONE)
    }
}

/// As many as were asked for, or none.
fn all_exercises(
    count: usize,
    size: Size,
    values: Values,
    random: &mut Random,
) -> Result<Vec<Board<'static>>, Failure> {
    let ((rows, cols), Values { min, max }) = (size, values);
    if rows.saturating_mul(cols) > MOST_EXERCISE_CELLS || count > MOST_EXERCISES {
        return Err(Failure::new(format_args!(
            "exercises are worked by hand: ask for at most {MOST_EXERCISES}, of at most \
             {MOST_EXERCISE_CELLS} cells each"
        )));
    }
    let boards = exercises(count, size, values, random);
    if boards.len() < count {
        let found = match boards.len() {
            0 => "no exercise".into(),
            few => format!("only {}", counted(few, "different exercise")),
        };
        return Err(Failure::new(format_args!(
            "found {found} of {rows}×{cols} with cells from {min} to {max}\n\
             help: an exercise takes at least 2×3 cells, and both gains and losses; more cells or \
             a wider range give more"
        )));
    }
    Ok(boards)
}

fn pick_seed() -> u64 {
    // Nine digits are easy to copy.
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    note(format_args!("repeat these boards with --seed {seed}"));
    seed
}
