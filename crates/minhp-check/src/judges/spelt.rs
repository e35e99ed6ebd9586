//! Limits as a user gives them: a judge's name, or `sides=2..50,cells=-9..9,boards=1..10`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use minhp::Board;
use minhp::internal::printable;

use super::Limits;
use crate::shapes::Values;

const EXAMPLE: &str = "sides=2..50,cells=-99..99,boards=1..10";
/// A table in Python takes seconds for each such board.
const LONGEST_SIDE: i64 = 2000;
/// A hundred or more boards of the smallest size are run, and put to every model of a mistake.
const LONGEST_SHORT_SIDE: usize = 100;
const MOST_BOARDS: i64 = 10_000;
/// Some 100 MB of text.
const MOST_CELLS_IN_FILE: usize = 20_000_000;

impl FromStr for Limits {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(&named) = Self::ALL.iter().find(|limits| limits.name == text) {
            return Ok(named);
        }
        let (mut limits, mut seen) = (Self { name: "custom", ..Self::CODE360 }, Vec::new());
        for part in text.split(',') {
            let (key, spelt) = part.split_once('=').map_or(("", ""), |(key, it)| (key.trim(), it));
            let range = |allowed| range(key, spelt, allowed);
            let counts = |most| range(1..=most).map(|(low, high)| (low as usize, high as usize));
            match key {
                _ if seen.contains(&key) => return Err(format!("{key} is given twice")),
                "sides" => (limits.shortest_side, limits.longest_side) = counts(LONGEST_SIDE)?,
                "boards" => (limits.fewest_boards, limits.most_boards) = counts(MOST_BOARDS)?,
                "cells" => {
                    let (min, max) = range(i32::MIN.into()..=i32::MAX.into())?;
                    limits.values = Values { min: min as i32, max: max as i32 };
                }
                _ => {
                    let names: Vec<_> = Self::ALL.iter().map(|limits| limits.name).collect();
                    return Err(format!(
                        "give one of {}, or ranges as in {EXAMPLE}",
                        names.join(", ")
                    ));
                }
            }
            seen.push(key);
        }
        limits.runnable()
    }
}

fn range(key: &str, spelt: &str, allowed: RangeInclusive<i64>) -> Result<(i64, i64), String> {
    let number = |text: &str| text.trim().parse::<i64>().ok();
    let ends = spelt.split_once("..").and_then(|(low, high)| number(low).zip(number(high)));
    match ends {
        Some((low, high)) if low > high => Err(format!("{key} must start at its lower end")),
        Some((low, high)) if allowed.contains(&low) && allowed.contains(&high) => Ok((low, high)),
        Some(_) => Err(format!("{key} must lie within {}..{}", allowed.start(), allowed.end())),
        None => {
            Err(format!("{key} is `{}`, not two whole numbers as in {EXAMPLE}", printable(spelt)))
        }
    }
}

impl Limits {
    fn runnable(self) -> Result<Self, String> {
        let Self { most_boards: boards, longest_side: side, .. } = self;
        if self.shortest_side > LONGEST_SHORT_SIDE {
            Err(format!(
                "sides must start at {LONGEST_SHORT_SIDE} or less, to leave boards that are quick to run"
            ))
        } else if boards as u64 * (side * side) as u64 > MOST_CELLS_IN_FILE as u64 {
            Err(format!(
                "{boards} boards of {side}×{side} are too large to run: lower `boards` or `sides`, \
                 to {MOST_CELLS_IN_FILE} cells a file"
            ))
        } else {
            Ok(self)
        }
    }

    /// The words for `--limits` that allow all of `boards`: the narrowest judge's name, or else ranges.
    pub fn spelt_to_allow(boards: &[Board<'_>]) -> Option<String> {
        let allows_all = |limits: &Self| boards.iter().all(|board| limits.allows(board));
        if let Some(judge) = Self::narrowest_first().into_iter().find(allows_all) {
            return Some(judge.name.into());
        }
        let side = boards.iter().map(|board| board.rows().max(board.cols())).max()?;
        let cells = || boards.iter().flat_map(Board::cells);
        let spelt = format!("sides=1..{side},cells={}..{}", cells().min()?, cells().max()?);
        spelt.parse::<Self>().is_ok().then_some(spelt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_as_in_code360() {
        let own = Limits { name: "custom", ..Limits::CODE360 };
        assert_eq!("cells=-5..7".parse(), Ok(Limits { values: Values { min: -5, max: 7 }, ..own }));
        assert_eq!(
            "boards = 2..9, sides=3..4".parse(),
            Ok(Limits {
                fewest_boards: 2,
                most_boards: 9,
                shortest_side: 3,
                longest_side: 4,
                ..own
            })
        );
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (spelt, cause) in [
            ("", "one of code360"),
            ("rows=1..2", "one of code360"),
            ("sides=5", "not two whole numbers"),
            ("cells=-1e9..1e9", "not two whole numbers"),
            ("sides=9..2", "lower end"),
            ("sides=0..2", "within 1..2000"),
            ("sides=1..2,sides=1..3", "twice"),
            ("cells=0..2147483648", "within -2147483648..2147483647"),
            ("sides=101..200", "start at 100"),
            ("boards=1..21", "too large to run"),
        ] {
            assert!(spelt.parse::<Limits>().unwrap_err().contains(cause), "{spelt}");
        }
    }
}
