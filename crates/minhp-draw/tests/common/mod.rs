//! Small seeded puzzles, and the plainest way to solve them: play every route.

// Each test file is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use minhp::{Board, Rules};
use minhp_draw::Options;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Its digits are in nothing else that is written about these boards.
pub const WALL: i32 = -987_654_321;

pub struct Sample {
    pub board: Board<'static>,
    pub rules: Rules,
}

/// Up to 4×4, under every mix of rules.
pub fn samples(count: u64) -> impl Iterator<Item = Sample> {
    (0..count).map(|seed| {
        let mut random = Pcg32::new(seed, 0);
        let mut below = |limit: u32| random.next_u32() % limit;
        let (rows, cols) = (1 + below(4) as usize, 1 + below(4) as usize);
        let (has_walls, floor) = (below(2) == 0, [1, 1, 0, 4][below(4) as usize]);
        let cell = |_| if has_walls && below(6) == 0 { WALL } else { below(14) as i32 - 8 };
        let board = Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap();
        let rules = Rules::new().wall(WALL).floor(floor);
        let rules = if below(2) == 0 { rules.cap((floor + below(20)).into()) } else { rules };
        Sample { board, rules }
    })
}

impl Sample {
    pub fn options(&self) -> Options<'static> {
        Options { rules: self.rules, ..Options::default() }
    }

    /// Every route, through walls or not.
    pub fn routes(&self) -> Vec<String> {
        let length = self.board.rows() + self.board.cols() - 2;
        let spell = |downs: u32| (0..length).map(|i| ['R', 'D'][downs as usize >> i & 1]).collect();
        let crosses = |downs: &u32| downs.count_ones() as usize == self.board.rows() - 1;
        (0..1 << length).filter(crosses).map(spell).collect()
    }

    /// The health after each cell that a route survives.
    pub fn play(&self, rules: Rules, moves: &str, start: u64) -> Vec<i64> {
        let cap = rules.get_cap().map_or(i64::MAX, |cap| cap as i64);
        let mut health = start as i64;
        let enter = |cell| {
            health = cap.min(health + i64::from(self.board[cell]));
            (self.board[cell] != WALL && health >= rules.get_floor() as i64).then_some(health)
        };
        let is_alive = rules.allows(start);
        cells(moves).into_iter().filter(|_| is_alive).map_while(enter).collect()
    }

    /// The least start on which a route survives.
    pub fn need(&self, rules: Rules, moves: &str) -> Option<u64> {
        (0..70).find(|&start| self.play(rules, moves, start).len() > moves.len())
    }

    pub fn least(&self, rules: Rules) -> Option<u64> {
        self.routes().iter().filter_map(|moves| self.need(rules, moves)).min()
    }
}

pub fn cells(moves: &str) -> Vec<(usize, usize)> {
    let after = |count: usize| {
        let downs = moves[..count].matches('D').count();
        (downs, count - downs)
    };
    (0..=moves.len()).map(after).collect()
}
