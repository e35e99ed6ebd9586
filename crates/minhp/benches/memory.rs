//! The kernel and the parser, each beside a scalar baseline that must give its answer.

mod scalar;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use minhp::internal::Solver;
use minhp::{Board, Input, Reader, Rules};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// Costs outweigh rewards, so that needs grow and branches are unpredictable.
fn random_board(rows: usize, cols: usize) -> Board<'static> {
    let mut random = Pcg64Mcg::new(1);
    let cells = (0..rows * cols).map(|_| (random.next_u32() % 4001) as i32 - 3000);
    Board::new(rows, cols, cells.collect()).unwrap()
}

/// The best time of each contestant, taken in turns. The first two must agree.
fn race<const N: usize>(contestants: [&dyn Fn() -> u64; N]) -> [f64; N] {
    let (started, mut best, mut turns) = (Instant::now(), [f64::MAX; N], 0);
    while turns < 3 || started.elapsed() < Duration::from_secs(1) {
        let mut answers = [0; N];
        for (index, contestant) in contestants.iter().enumerate() {
            let start = Instant::now();
            answers[index] = black_box(contestant());
            best[index] = best[index].min(start.elapsed().as_secs_f64());
        }
        assert_eq!(answers[0], answers[1]);
        turns += 1;
    }
    best
}

const SHAPES: &[(usize, usize)] = &[
    (3, 3),
    (16, 16),
    (20, 20),
    (50, 50),
    (200, 200),
    (1000, 1000),
    (1024, 1024),
    (1025, 1025),
    (2048, 2048),
    (4096, 4096),
    (10_000, 10_000),
    (200_000, 8),
    (4, 400_000),
    (1, 2_000_000),
    (2_000_000, 1),
];
/// Small boards are solved in batches of this many cells, as a file of them would be.
const BATCH_CELLS: usize = 50_000;

fn kernel() {
    println!(
        "| board, in Gcell/s | sweep | scalar | ratio | with a wall and a cap | route | only summing the cells |"
    );
    println!("|---|---|---|---|---|---|---|");
    // No cell or need meets these, so the answers can be checked. The time does not depend on it.
    let limited = Rules::new().wall(-9999).cap(1 << 31);
    for &(rows, cols) in SHAPES {
        let batch = random_board(rows * BATCH_CELLS.div_ceil(rows * cols), cols);
        let board = |cells| Board::from_slice(rows, cols, cells).unwrap();
        let boards = || black_box(batch.cells()).chunks(rows * cols).map(board);
        let with_rules = || {
            let mut solver = Solver::new(limited);
            boards().map(|board| solver.min_health(&board).unwrap().unwrap()).sum()
        };
        let routes = || boards().map(|board| board.route().min_health()).sum();
        let plain = || boards().map(|board| board.min_health()).sum();
        assert_eq!([with_rules(), routes()], [plain(); 2]);
        let [sweep, scalar, rules, route, sum] = race([
            &plain,
            &|| {
                let mut debts = Vec::new();
                boards().map(|board| scalar::sweep(board.cells(), cols, &mut debts)).sum()
            },
            &with_rules,
            &routes,
            &|| {
                black_box(batch.cells()).iter().fold(0i32, |sum, &cell| sum.wrapping_add(cell))
                    as u64
            },
        ])
        .map(|seconds| batch.cells().len() as f64 / seconds / 1e9);
        let ratio = sweep / scalar;
        println!(
            "| {rows}×{cols} | {sweep:.2} | {scalar:.2} | {ratio:.1} | {rules:.2} | {route:.2} | {sum:.2} |"
        );
    }
}

fn parser() {
    let board = random_board(1000, 1000);
    let json = format!("{:?}", board.iter_rows().collect::<Vec<_>>()).replace(' ', "");
    let csv = json.replace("],[", "\n").replace(['[', ']'], "");
    let judge = format!("1\n1000 1000\n{}\n", csv.replace(',', " "));
    let solve = |text: &str| {
        let (reader, mut answer) = (Reader::new().threads(NonZeroUsize::MIN), 0);
        reader.solve(Input::bytes(text.as_bytes()), |found| answer = found.min_health).unwrap();
        answer
    };
    let scalar = || {
        let cells: Vec<i32> =
            judge.split_ascii_whitespace().skip(3).map(|cell| cell.parse().unwrap()).collect();
        scalar::sweep(&cells, 1000, &mut Vec::new())
    };
    assert_eq!([solve(&csv), solve(&json)], [scalar(); 2]);
    let times = race([&|| solve(&judge), &scalar, &|| solve(&csv), &|| solve(&json)]);
    println!("\n| 1000×1000, parsed and solved | ms | against judge |\n|---|---|---|");
    for (name, seconds) in
        ["judge", "judge, by `str::parse` and scalar", "CSV", "JSON"].iter().zip(times)
    {
        println!("| {name} | {:.1} | {:.2} |", seconds * 1e3, seconds / times[0]);
    }
}

fn main() {
    kernel();
    parser();
}
