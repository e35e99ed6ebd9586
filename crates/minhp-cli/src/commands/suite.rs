//! `minhp suite`: a folder of tests for a judge, or a whole problem.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use minhp_check::{Document, Limits, Package, TestFile, package, test_files, uncaught};
use minhp_run::Interrupt;

use crate::choices;
use crate::failure::{DONE, Exit, Failure, note};
use crate::output::{self, name_of};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp suite data/secret\n  minhp suite test --style oj\n  \
minhp suite minimumhp --style package --seed 4711")]
pub struct Args {
    /// Folder for the files; it is made if need be
    dir: PathBuf,
    /// A judge, or your own: sides=2..50,cells=-99..99,boards=1..10
    #[arg(long, value_name = "L", default_value = "code360", value_parser = choices::LimitsParser)]
    limits: Limits,
    /// What to write
    #[arg(long, default_value = "kattis")]
    style: Style,
    /// Another seed gives other tests, which catch the same mistakes [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// 01.in and 01.ans
    Kattis,
    /// 01.in and 01.out, for online-judge-tools
    Oj,
    /// A whole problem for Kattis or DOMjudge, with a statement, a validator and submissions
    Package,
}

impl Args {
    pub fn run(self) -> Exit {
        let (limits, seed, dir) = (self.limits, self.seed.unwrap_or(1), name_of(&self.dir));
        let tests = test_files(limits, seed);
        let uncaught = uncaught(&tests);
        let pairs = |tests: Vec<TestFile>, answers| {
            let files = (1..).zip(tests);
            let documents: Vec<_> = files
                .flat_map(|(n, file)| file.into_pair(&format!("{n:02}"), answers, limits))
                .collect();
            (
                format!("{} pairs of .in and .{answers} files", documents.len() / 2),
                Package { documents, left_out: Vec::new() },
            )
        };
        let (what, Package { documents, left_out }) = match self.style {
            Style::Kattis => pairs(tests, "ans"),
            Style::Oj => pairs(tests, "out"),
            Style::Package => ("a problem package".into(), package(limits, tests)),
        };
        write_all_or_none(&self.dir, &documents)?;
        output::print(|out| writeln!(out, "Wrote {what} to {dir} ({limits} limits)."))?;
        if !uncaught.is_empty() {
            note(format_args!(
                "within these limits, no test was found for {}",
                uncaught.join(", ")
            ));
        }
        if !left_out.is_empty() {
            note(format_args!(
                "no test is sure to fail these submissions, so they are left out: {}",
                left_out.join(", ")
            ));
        }
        if let Style::Package = self.style {
            self.advise();
        }
        Ok(DONE)
    }

    /// Says what is left for the setter to do.
    fn advise(&self) {
        note("fill in author, source, license and uuid in problem.yaml");
        if self.seed.is_none() {
            note("anyone can make these same secret tests; for a contest, add your own --seed N");
        }
        let folder = self.dir.canonicalize().unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            note("rename the folder: Kattis takes only a to z and 0 to 9 in a problem's name");
        }
    }
}

fn write_all_or_none(dir: &Path, documents: &[Document]) -> Result<(), Failure> {
    let paths: Vec<_> = documents.iter().map(|document| dir.join(&document.path)).collect();
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::new(format_args!(
            "{} exists, so nothing was written: choose another folder",
            name_of(path)
        )));
    }
    Interrupt::during(|interrupt| {
        let mut made = NewFiles::default();
        for (path, document) in paths.iter().zip(documents) {
            output::refuse_links(dir, document.path.as_ref())
                .and_then(|()| made.write(path, document))
                .map_err(|error| output::cannot_write(path, &error))?;
            interrupt.check()?;
        }
        made.keep();
        Ok(())
    })
}

/// New files and folders, which are removed again unless they are kept.
#[derive(Default)]
struct NewFiles(Vec<PathBuf>);

impl NewFiles {
    fn write(&mut self, path: &Path, document: &Document) -> io::Result<()> {
        let folders: Vec<_> = path.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev().filter(|f| !f.as_os_str().is_empty() && !f.is_dir())
        {
            fs::create_dir(folder)?;
            self.0.push(folder.into());
        }
        let mut out = BufWriter::with_capacity(1 << 16, File::create_new(path)?);
        self.0.push(path.into());
        document.write(&mut out)?;
        out.flush()
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            // The first error is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
