//! How many calls plain recursion makes, worked out without making them.

use std::fmt;

use crate::model::Board;

/// A number of calls: exact while it fits 64 bits, and to two figures beyond.
///
/// ```
/// use minhp::{Board, CallCount};
///
/// let board = Board::new(1000, 1000, vec![0; 1_000_000]).unwrap();
/// assert_eq!(CallCount::of_recursion(&board).to_string(), "about 3.1e600");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallCount(Count);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Count {
    Exact(u64),
    Log10(f64),
}

impl CallCount {
    /// The calls that [`recursion`](crate::recursion) makes, those off the board included.
    ///
    /// ```
    /// let board = minhp::Board::new(5, 5, vec![0; 25]).unwrap();
    /// assert_eq!(minhp::CallCount::of_recursion(&board).to_string(), "363");
    /// ```
    pub fn of_recursion(board: &Board<'_>) -> Self {
        // A cell is called once for each way to it: C(n+m, n) - 1 calls over the whole board.
        // All but the C(n+m-2, n-1) of the last cell make two more, and there is the first call.
        let (n, m) =
            (board.rows().min(board.cols()) as u128, board.rows().max(board.cols()) as u128);
        let exact = || {
            let branching = choose(n + m, n)? - 1 - choose(n + m - 2, n - 1)?;
            u64::try_from(branching.checked_mul(2)? + 1).ok()
        };
        Self(exact().map(Count::Exact).unwrap_or_else(|| {
            let ways: f64 = (1..=n).map(|k| ((m + k) as f64 / k as f64).log10()).sum();
            let last_cell_share = (n * m) as f64 / ((n + m) * (n + m - 1)) as f64;
            Count::Log10(ways + (2.0 * (1.0 - last_cell_share)).log10())
        }))
    }

    /// The number itself, if it fits.
    ///
    /// ```
    /// let board = minhp::Board::new(1, 2, vec![0; 2]).unwrap();
    /// assert_eq!(minhp::CallCount::of_recursion(&board).exact(), Some(3));
    /// ```
    pub fn exact(self) -> Option<u64> {
        match self.0 {
            Count::Exact(calls) => Some(calls),
            Count::Log10(_) => None,
        }
    }
}

fn choose(n: u128, k: u128) -> Option<u128> {
    (1..=k).try_fold(1, |ways: u128, i| Some(ways.checked_mul(n - k + i)? / i))
}

impl fmt::Display for CallCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Count::Exact(calls) => calls.fmt(f),
            Count::Log10(log) => {
                // From 9.95 up, the leading figures round to the next power of ten.
                let exponent = (log - 0.995f64.log10()).floor();
                f.pad(&format!("about {:.1}e{exponent}", 10f64.powf(log - exponent)))
            }
        }
    }
}
