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

use wait4::Wait4;

const MINHP: &str = env!("CARGO_BIN_EXE_minhp");

/// A contest entry: all the input at once, a loop over bytes that checks nothing, and one row.
fn contest(out: &mut impl Write) -> io::Result<()> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    text.extend([0; 8]);
    let mut at = 0;
    // Eight bytes at once, so that no branch depends on a number's length.
    let mut next = || {
        let negative = text[at] == b'-';
        at += usize::from(negative);
        let word = u64::from_le_bytes(*text[at..].first_chunk().unwrap());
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
    let mut cells = Vec::new();
    for _ in 0..next() {
        let (rows, cols) = (next() as usize, next() as usize);
        cells.clear();
        cells.extend((0..rows * cols).map(|_| next()));
        writeln!(out, "{}", scalar::sweep(&cells, cols))?;
    }
    Ok(())
}

fn only_read() -> io::Result<()> {
    let mut buffer = vec![0; 1 << 17];
    while io::stdin().read(&mut buffer)? > 0 {}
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
    let (minhp, this) = (Path::new(MINHP), &*env::current_exe()?);
    println!(
        "| judge file | only reading, ms | contest style | one thread | all cores |\n|---|---|---|---|---|"
    );
    for (cases, side) in [(5, 1000), (50, 1000), (1, 5000), (300_000, 3)] {
        generate(path, cases, side, "judge")?;
        let contestants: [(_, &[&str]); 4] =
            [(this, &["read"]), (this, &["contest"]), (minhp, &["--threads", "1"]), (minhp, &[])];
        let mut best = [f64::MAX; 4];
        for _ in 0..9 {
            let runs = contestants.iter().map(|(program, args)| run(program, args, path, false));
            let runs = runs.collect::<io::Result<Vec<_>>>()?;
            assert!(runs[2..].iter().all(|run| run.output == runs[1].output));
            best.iter_mut().zip(runs).for_each(|(best, run)| *best = best.min(run.seconds * 1e3));
        }
        let [read, contest, one, all] = best;
        let (first, second) = (contest / one, contest / all);
        println!(
            "| {cases}×{side}×{side} | {read:.1} | {contest:.1} | {one:.1} ({first:.1}×) | {all:.1} ({second:.1}×) |"
        );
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
            time(file.path())?;
            memory(file.path())
        }
    }
}
