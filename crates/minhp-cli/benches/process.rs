//! The whole command on files: time beside baselines, and peak memory. Answers are checked.
//!
//! The baselines are this program, run again with an argument. It writes up to 2.1 GB at a time
//! under the target folder, and removes it.

#[path = "../../minhp/benches/scalar/mod.rs"]
mod scalar;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;
use wait4::Wait4;

const MINHP: &str = env!("CARGO_BIN_EXE_minhp");

/// A contest entry: mapped input, no checks, and one row of state.
fn contest(out: &mut impl Write) -> io::Result<()> {
    // Copying the file instead would make this baseline 1.4 times as slow.
    // SAFETY: the input is this benchmark's own temporary file, which nothing changes meanwhile.
    #[allow(unsafe_code)]
    let text = unsafe { memmap2::MmapOptions::new().populate().map(&io::stdin())? };
    let mut at = 0;
    // Eight bytes at once, so that no branch depends on a number's length.
    let mut next = || {
        let negative = text[at] == b'-';
        at += usize::from(negative);
        let near_end = || std::array::from_fn(|byte| text.get(at + byte).copied().unwrap_or(0));
        let word = u64::from_le_bytes(text[at..].first_chunk().copied().unwrap_or_else(near_end));
        let digits = (!word & 0x1010_1010_1010_1010).trailing_zeros() / 8;
        at += digits as usize + 1;
        let mut size = (word & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * digits);
        for (scale, bits, mask) in
            [(10, 8, 0x00ff_00ff_00ff_00ff), (100, 16, 0xffff_0000_ffff), (10_000, 32, u64::MAX)]
        {
            size = size.wrapping_mul(scale << bits | 1) >> bits & mask;
        }
        let size = size as i32;
        std::hint::select_unpredictable(negative, -size, size)
    };
    let (mut cells, mut debts) = (Vec::new(), Vec::new());
    for _ in 0..next() {
        let (rows, cols) = (next() as usize, next() as usize);
        cells.resize(rows * cols, 0);
        cells.iter_mut().for_each(|cell| *cell = next());
        out.write_all(
            itoa::Buffer::new().format(scalar::sweep(&cells, cols, &mut debts)).as_bytes(),
        )?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn only_read() -> io::Result<()> {
    // Some processors copy slowly to the first bytes of a page, where a fresh buffer starts.
    let mut buffer = vec![0; 64 + (1 << 17)];
    while io::stdin().read(&mut buffer[64..])? > 0 {}
    Ok(())
}

fn generate(path: &Path, cases: usize, side: usize, format: &str) -> io::Result<()> {
    let words = format!(
        "gen --seed 1 --min -3000 --max 1000 --cases {cases} --rows {side} --cols {side} --format {format}"
    );
    assert!(
        Command::new(MINHP).args(words.split(' ')).stdout(File::create(path)?).status()?.success()
    );
    File::open(path)?.sync_all()
}

/// Boards whose sides differ from each to the next, so that they make no batches.
fn generate_mixed(path: &Path, cases: usize, most: u32) -> io::Result<()> {
    let (mut out, mut dice) = (BufWriter::new(File::create(path)?), Pcg64Mcg::new(1));
    writeln!(out, "{cases}")?;
    for _ in 0..cases {
        let [rows, cols] = [(); 2].map(|()| 1 + dice.next_u32() % most);
        writeln!(out, "{rows} {cols}")?;
        for cell in 1..=rows * cols {
            let gap = if cell % cols == 0 { '\n' } else { ' ' };
            write!(out, "{}{gap}", (dice.next_u32() % 4001) as i32 - 3000)?;
        }
    }
    out.into_inner()?.sync_all()
}

struct Run {
    seconds: f64,
    megabytes: f64,
    output: String,
}

fn run(program: &Path, args: &[&str], path: &Path, piped: bool) -> io::Result<Run> {
    let stdin = if piped { Stdio::piped() } else { File::open(path)?.into() };
    let start = Instant::now();
    let mut child = Command::new(program).args(args).stdin(stdin).stdout(Stdio::piped()).spawn()?;
    let (pipe, mut output) = (child.stdin.take(), String::new());
    thread::scope(|scope| {
        if let Some(mut pipe) = pipe {
            scope.spawn(move || io::copy(&mut File::open(path)?, &mut pipe));
        }
        child.stdout.take().unwrap().read_to_string(&mut output)
    })?;
    let ended = child.wait4()?;
    assert!(ended.status.success());
    Ok(Run {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
        output,
    })
}

fn time(path: &Path) -> io::Result<()> {
    println!(
        "\n| judge file | only reading, ms | contest style | one thread | all cores | from a pipe |\n|---|---|---|---|---|---|"
    );
    for (cases, side) in [(5, 1000), (1, 5000), (100, 200), (2000, 50), (20_000, 20), (300_000, 3)]
    {
        generate(path, cases, side, "judge")?;
        time_row(path, &format!("{cases}×{side}×{side}"))?;
    }
    for (cases, most) in [(15_000, 30), (200_000, 5)] {
        generate_mixed(path, cases, most)?;
        time_row(path, &format!("{cases}, sides of 1 to {most}"))?;
    }
    Ok(())
}

fn time_row(path: &Path, name: &str) -> io::Result<()> {
    let (minhp, this) = (Path::new(MINHP), &*env::current_exe()?);
    let [read, contest, one, all, piped] = best_times(
        path,
        [
            (this, "read", false),
            (this, "contest", false),
            (minhp, "--threads 1", false),
            (minhp, "", false),
            (minhp, "", true),
        ],
    )?;
    assert!([&one, &all, &piped].iter().all(|run| run.output == contest.output));
    let [read, contest, one, all, piped] =
        [read, contest, one, all, piped].map(|run| run.seconds * 1e3);
    let (first, second) = (contest / one, contest / all);
    println!(
        "| {name} | {read:.1} | {contest:.1} | {one:.1} ({first:.1}×) | {all:.1} ({second:.1}×) | {piped:.1} |"
    );
    Ok(())
}

/// The best run of each program, with its arguments and whether it reads a pipe. They take turns.
fn best_times<const N: usize>(
    path: &Path,
    contestants: [(&Path, &str, bool); N],
) -> io::Result<[Run; N]> {
    let mut best =
        [(); N].map(|()| Run { seconds: f64::MAX, megabytes: 0.0, output: String::new() });
    for _ in 0..9 {
        for (best, (program, args, piped)) in best.iter_mut().zip(contestants) {
            let run = run(program, &args.split_whitespace().collect::<Vec<_>>(), path, piped)?;
            if run.seconds < best.seconds {
                *best = run;
            }
        }
    }
    Ok(best)
}

fn extras(path: &Path) -> io::Result<()> {
    let minhp = Path::new(MINHP);
    println!("\n| file | arguments | ms | against the plain answer |\n|---|---|---|---|");
    for (cases, side, format, plain, args) in [
        (300_000, 3, "judge", "--threads 1", "--json --threads 1"),
        (300_000, 3, "judge", "--threads 1", "--route --threads 1"),
        (5, 1000, "judge", "--threads 1", "validate"),
        (1, 5000, "npy", "", "--wall -2999 --cap 100000000"),
        (1, 5000, "npy", "--route", "--route --wall -2999 --cap 100000000"),
    ] {
        generate(path, cases, side, format)?;
        let [plain, extra] = best_times(path, [(minhp, plain, false), (minhp, args, false)])?;
        assert!(!extra.output.contains("impossible"));
        let (ms, ratio) = (extra.seconds * 1e3, extra.seconds / plain.seconds);
        println!("| {cases}×{side}×{side}, {format} | `{args}` | {ms:.1} | {ratio:.2} |");
    }
    Ok(())
}

fn memory(path: &Path) -> io::Result<()> {
    println!("\n| board | answer | `--route` | from a pipe |\n|---|---|---|---|");
    for side in [6000, 20_000] {
        let mut answers = Vec::new();
        for format in ["judge", "grid", "npy"] {
            generate(path, 1, side, format)?;
            print!("| {side}×{side}, {format} |");
            for (args, piped) in [(&[][..], false), (&["--route"], false), (&[], true)] {
                let runs = (0..3).map(|_| run(Path::new(MINHP), args, path, piped));
                let runs = runs.collect::<io::Result<Vec<_>>>()?;
                let seconds = runs.iter().map(|run| run.seconds).fold(f64::MAX, f64::min);
                let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
                print!(" {seconds:.2} s, {megabytes:.0} MB |");
                answers.extend(runs[0].output.split_whitespace().next().map(str::to_owned));
            }
            println!();
        }
        assert!(answers.len() == 9 && answers.iter().all(|answer| *answer == answers[0]));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match env::args().nth(1).as_deref() {
        Some("contest") => contest(&mut BufWriter::new(io::stdout().lock())),
        Some("read") => only_read(),
        _ => {
            let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
            // A child's peak memory starts at its parent's, which holds long outputs later.
            memory(file.path())?;
            time(file.path())?;
            extras(file.path())
        }
    }
}
