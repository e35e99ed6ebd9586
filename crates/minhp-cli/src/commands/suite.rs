//! `minhp suite`: a folder of tests for a judge.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use minhp::Format;
use minhp_check::{Interrupt, Limits, test_files, write};

use crate::choices;
use crate::failure::{DONE, Failure, Outcome};
use crate::output::{self, name_of};

/// Write test files, with answers, that catch every known mistake
///
/// The tests go from small to large, and no file is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp suite data/secret\n  minhp suite test --style oj")]
pub struct Args {
    /// Folder for the files; it is made if need be
    dir: PathBuf,
    /// Whose limits apply
    #[arg(long, value_name = "L", default_value = "code360", value_parser = choices::limits())]
    limits: Limits,
    /// How the answer files are named
    #[arg(long, default_value = "kattis")]
    style: Style,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// 01.in and 01.ans
    Kattis,
    /// 01.in and 01.out, for online-judge-tools
    Oj,
}

impl Args {
    pub fn run(self) -> Outcome {
        let answers = match self.style {
            Style::Kattis => "ans",
            Style::Oj => "out",
        };
        let tests = test_files(self.limits);
        let mut files = Vec::new();
        for (number, boards) in (1..).zip(&tests) {
            let lines: String = boards.iter().map(|b| format!("{}\n", b.min_health())).collect();
            files.push((
                self.dir.join(format!("{number:02}.in")),
                write::bytes(Format::Judge, boards),
            ));
            files.push((self.dir.join(format!("{number:02}.{answers}")), lines.into_bytes()));
        }
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Failure::new(format_args!(
                "{} exists, so nothing was written: choose another folder",
                name_of(path)
            )));
        }
        fs::create_dir_all(&self.dir).map_err(|error| cannot_write(&self.dir, &error))?;
        write_all_or_none(&files)?;

        let (count, limits, dir) = (tests.len(), self.limits, name_of(&self.dir));
        output::print(|out| {
            writeln!(
                out,
                "Wrote {count} pairs of .in and .{answers} files to {dir} ({limits} limits)."
            )
        })?;
        Ok(DONE)
    }
}

fn write_all_or_none(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Failure> {
    let interrupt = Interrupt::watch()?;
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(path, bytes)| {
        let mut file = File::create_new(path).map_err(|error| cannot_write(path, &error))?;
        made.push(path);
        file.write_all(bytes).map_err(|error| cannot_write(path, &error))?;
        Ok(interrupt.check()?)
    });
    if written.is_err() {
        for path in made {
            // The first error is the one to report.
            let _ = fs::remove_file(path);
        }
    }
    written
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot write {}: {error}", name_of(path)))
}
