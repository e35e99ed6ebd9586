//! What the unit tests share: vector levels, seeded boards, and an oracle that plays forwards.

use fearless_simd::Level;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::model::{Board, Move, Route, Rules};
use crate::solve::approach::Approach;

/// The level of this machine, and on x86 one without vectors too.
pub(crate) fn levels() -> Vec<Level> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let plain = Level::new().as_sse2().map(Level::Sse2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let plain = None;
    plain.into_iter().chain([Level::new()]).collect()
}

pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::new(u128::from(seed) << 1 | 1))
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A board of one of several kinds: full of ties, costly, or at the edges of 32 bits.
    pub(crate) fn board(&mut self, rows: usize, cols: usize) -> Board<'static> {
        let kind = self.below(7);
        let edges = [i32::MIN, i32::MIN + 1, -(1 << 30), -1, 0, 1, 1 << 30, i32::MAX];
        let cell = |_| match kind {
            0 => self.below(4) as i32 - 2,
            1 | 2 => self.below(4001) as i32 - 3000,
            3 => self.0.next_u32() as i32,
            4 => self.pick(&edges),
            5 if self.below(40) == 0 => self.pick(&edges),
            5 => self.below(3) as i32 - 1,
            // Debts creep up to 31 bits about half-way across.
            _ => -(self.below((u32::MAX as usize / (rows + cols) * 3).min(1 << 31)) as i32),
        };
        Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap()
    }

    /// A board, and rules that matter on it: a few walls or many, and a cap near some need.
    pub(crate) fn game(&mut self, rows: usize, cols: usize) -> (Board<'static>, Rules) {
        let mut cells = self.board(rows, cols).cells().to_vec();
        let mut rules = Rules::new().floor(self.pick(&[0, 0, 1, 1, 2, 1000, u32::MAX]));
        if self.below(4) > 0 {
            let (wall, one_in) =
                (self.pick(&[i32::MIN, -9999, -1, 0, i32::MAX]), self.pick(&[4, 8, 50]));
            cells.iter_mut().filter(|_| self.below(one_in) == 0).for_each(|cell| *cell = wall);
            rules = rules.wall(wall);
        }
        let board = Board::new(rows, cols, cells).unwrap();
        let route = Approach::Table.route_under(&board, rules).unwrap();
        let healths = route.iter().flat_map(|route| route.health().iter().copied());
        let healths: Vec<_> = healths.chain(route.as_ref().map(Route::min_health)).collect();
        let near = match self.below(8) {
            0 | 1 => return (board, rules),
            2 => rules.get_floor() + self.pick(&[0, 1 << 31, 1 << 32, 1 << 63]),
            3 => u64::MAX,
            _ if healths.is_empty() => 5000,
            4 | 5 => healths[healths.len() - 1],
            _ => self.pick(&healths),
        };
        (board, rules.cap(near.saturating_add_signed(self.pick(&[-2, -1, 0, 0, 1]))))
    }
}

pub(crate) fn transpose(board: &Board<'_>) -> Board<'static> {
    let column = |col| board.iter_rows().map(|row| row[col]).collect::<Vec<_>>();
    Board::from_rows((0..board.cols()).map(column)).unwrap()
}

/// The rules as a player meets them, written apart from the library's own.
fn play(rules: Rules, health: i128, cell: i32) -> Option<i128> {
    let after = (health + i128::from(cell)).min(rules.get_cap().map_or(i128::MAX, i128::from));
    (rules.get_wall() != Some(cell) && after >= rules.get_floor().into()).then_some(after)
}

/// The most health with which any route from `start` leaves each cell, row after row.
pub(crate) fn play_forwards(board: &Board<'_>, rules: Rules, start: i128) -> Vec<Option<i128>> {
    let allowed = rules.get_floor().into()..=rules.get_cap().map_or(i128::MAX, i128::from);
    let mut most: Vec<Option<i128>> = Vec::new();
    for (at, &cell) in board.cells().iter().enumerate() {
        let left = if at % board.cols() > 0 { most[at - 1] } else { None };
        let above = at.checked_sub(board.cols()).and_then(|above| most[above]);
        let first = (at == 0 && allowed.contains(&start)).then_some(start);
        most.push(first.max(left).max(above).and_then(|health| play(rules, health, cell)));
    }
    most
}

#[track_caller]
pub(crate) fn assert_least(board: &Board<'_>, answer: u64) {
    assert_least_under(board, Rules::new(), Some(answer));
}

#[track_caller]
pub(crate) fn assert_least_under(board: &Board<'_>, rules: Rules, answer: Option<u64>) {
    let survives = |start| play_forwards(board, rules, start).pop().flatten().is_some();
    let too_little = match answer.map(i128::from) {
        Some(answer) => {
            assert!(survives(answer), "{answer} is too little under {rules:?} for {board:?}");
            answer - 1
        }
        None => rules.get_cap().map_or(1 << 100, i128::from),
    };
    assert!(!survives(too_little), "{too_little} is enough under {rules:?} for {board:?}");
}

/// Plays the moves, and checks all else that the route says against what happens.
#[track_caller]
pub(crate) fn assert_replays_under(board: &Board<'_>, rules: Rules, route: &Route) {
    let mut cells = vec![(0, 0)];
    for step in route.moves() {
        let (row, col) = cells[cells.len() - 1];
        cells.push(if *step == Move::Right { (row, col + 1) } else { (row + 1, col) });
    }
    assert_eq!(cells.last(), Some(&(board.rows() - 1, board.cols() - 1)));
    assert!(route.cells().eq(cells.iter().copied()));
    let (mut health, mut lowest) = (i128::from(route.min_health()), (i128::MAX, (0, 0)));
    assert_eq!(route.health().len(), cells.len());
    for (&cell, &claimed) in cells.iter().zip(route.health()) {
        let after = play(rules, health, board[cell]);
        assert_eq!(after, Some(claimed.into()), "at {cell:?} under {rules:?} of {board:?}");
        health = claimed.into();
        lowest = lowest.min((health, cell));
    }
    assert_eq!(route.bottleneck(), lowest.1);
}
