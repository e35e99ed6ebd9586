//! Finding, building and calling a solution, which is then given one board and not the suite.

mod compiled;
mod finding;
mod scripts;
mod write_ups;

use std::io::{self, Write};
use std::{env, fs};

use minhp::Board;
use minhp_check::Role;

use crate::build::{Builder, Refusal};
use crate::code_file::CodeFile;
use crate::identify::{Identifier, Identity};
use crate::runner::{FunctionRunner, Reply, Runner, TimeLimit};
use crate::siblings::{Files, Home};
use crate::{Conditions, Error, Interrupt};

/// Whether a program is installed. If not, the test is skipped, which CI does not allow.
fn have(program: &str) -> bool {
    let is_installed = which::which(program).is_ok();
    if !is_installed {
        assert!(env::var("CI").as_deref() != Ok("true"), "{program} is needed");
        // The test harness would swallow eprintln!.
        writeln!(io::stderr(), "skipped: {program} is not installed").ok();
    }
    is_installed
}

/// Writes the files, of which the first is the solution, and asserts that what becomes of it holds
/// each of `expected`. A function is given `[[-4, 1]]`, and its answer is told as `gives 5.`
#[track_caller]
fn assert_told(files: &[(&str, &str)], wanted: Option<&str>, expected: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let path = folder.path().join(files[0].0);
    let conditions = Conditions { is_confined: crate::probe().is_ok(), ..Conditions::default() };
    let told = CodeFile::open(&path, &path)
        .and_then(|document| {
            Interrupt::under(conditions, |it| {
                tell(&Files::new(document, Home::default()), wanted, it)
            })
        })
        .unwrap_or_else(|error| format!("refused: {error}"))
        .replace(&format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR), "");
    let lacking: Vec<_> = expected.iter().filter(|part| !told.contains(*part)).collect();
    assert!(lacking.is_empty(), "no {lacking:?} in:\n{told}\nfor:\n{}", files[0].1);
}

#[track_caller]
fn assert_each(file: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_told(&[(file, text)], None, &[expected]);
    }
}

fn tell(files: &Files, wanted: Option<&str>, interrupt: &Interrupt) -> Result<String, Error> {
    let refused = |refusal| match refusal {
        Refusal::CompileError(messages) => Ok(format!("compile error: {messages}")),
        Refusal::NoVerdict(error) => Err(error),
    };
    let builder = Builder::new(files, interrupt)?;
    let survey = match builder.survey()? {
        Ok(survey) => survey,
        Err(refusal) => return refused(refusal),
    };
    let time_limit = TimeLimit::fixed(std::time::Duration::from_secs(60));
    let identifier = Identifier { limits: None, time_limit, step: &|_| (), interrupt };
    let Identity { subject, built, .. } = identifier.file(&builder, &survey, wanted)?;
    let build = match built {
        Ok(build) => build,
        Err(refusal) => return refused(refusal),
    };
    let opening = format!("{} for {}", subject.description, subject.limits);
    if let Role::Program { is_certain, .. } = subject.role {
        return Ok(format!("{opening} {}", if is_certain { "reads boards" } else { "may read" }));
    }
    let board = Board::from_rows([[-4, 1]]).unwrap();
    let attempt = FunctionRunner::new(build.launch(), interrupt).run_fresh(&[board], time_limit)?;
    let reply = match attempt.unwrap().reply {
        Reply::Number(number) => format!("gives {number}."),
        Reply::Crash(crash) => {
            build.messages().fail_on_excuse(&crash.log)?;
            let place = build.messages().crash_place(&crash.log).map(|place| place.to_string());
            format!("crashes at {}: {}", place.unwrap_or_default(), crash.log)
        }
        other => format!("{other:?}"),
    };
    Ok(format!(
        "{opening} {reply} {} {}",
        subject.notes.join(" "),
        survey.doubt.unwrap_or_default()
    ))
}
