//! Fresh boards on which a well-known wrong method goes wrong.

// The checker's own models. Its crate runs processes, and so cannot be built for a browser.
#[allow(dead_code, reason = "two of the models are enough here")]
#[path = "../../minhp-check/src/mistakes/models.rs"]
mod models;

use minhp::{Board, Move};
use models::{better, forward, greedy};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::setup::Setup;

const SIDE: usize = 4;
/// Cells run from -9 to 6, so that the answer is seldom 1.
const VALUES: std::ops::Range<i32> = -9..7;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Trap {
    Forward,
    Greedy,
}

#[derive(Serialize)]
pub struct Set {
    setup: Setup,
    notes: [Problem; 1],
}

impl Trap {
    /// Draws boards until the method is wrong on one, however it breaks ties, and the answer
    /// is not simply 1.
    pub fn set(self, seed: u64) -> Set {
        let mut random = Pcg32::new(seed, 0);
        loop {
            let cell = |_| VALUES.start + (random.next_u32() % VALUES.len() as u32) as i32;
            let board = Board::new(SIDE, SIDE, (0..SIDE * SIDE).map(cell).collect())
                .expect("there is a cell for each place");
            let [answer, other] = self.answers(&board);
            let least = board.min_health() as i64;
            if answer == other && answer != least && least > 1 {
                return Set { setup: Setup::new(board), notes: [Problem::new(self.story(answer))] };
            }
        }
    }

    /// With ties broken one way, and the other.
    fn answers(self, board: &Board<'_>) -> [i64; 2] {
        match self {
            Self::Forward => [
                forward(board, |up, left, c| better(up.enter(c), left.enter(c), |w| w.low)).need(),
                forward(board, |up, left, c| better(left.enter(c), up.enter(c), |w| w.low)).need(),
            ],
            Self::Greedy => [Move::Right, Move::Down].map(|on_tie| greedy(board, on_tie)),
        }
    }

    fn story(self, answer: i64) -> String {
        match self {
            Self::Forward => format!(
                "A forward table, which keeps in each cell the route that has needed least so far, \
                 gives {answer} here. That is too much: a route that has needed more may arrive \
                 with more health, and survive a later loss"
            ),
            Self::Greedy => format!(
                "Always stepping to the better of the two next cells gives {answer} here. That is \
                 too much: the kinder cell may lead only to worse ones"
            ),
        }
    }
}
