//! `minhp validate`: is this file exactly what a judge would give?

use std::path::{Path, PathBuf};

use minhp_check::wording::counted;
use minhp_check::{Limits, ValidateError, validate};

use crate::choices;
use crate::failure::{BAD_INPUT, DONE, Exit, FAULT_FOUND, Failure, conclude};
use crate::input;
use crate::output::{self, name_of};

/// The statuses that Kattis expects of an input validator.
const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  minhp validate tests/01.in\n  minhp validate tests --limits spoj\n  \
minhp validate --kattis < tests/01.in\n\n\
Exit status: 0 valid, 1 invalid, 2 bad usage or a file that cannot be read."
)]
pub struct Args {
    /// Test files, or folders of .in files; none, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A judge, or your own: sides=2..50,cells=-99..99,boards=1..10
    #[arg(long, value_name = "L", default_value = "code360", value_parser = choices::LimitsParser)]
    limits: Limits,
    /// Exit 42 for a valid file and 43 for an invalid one, as Kattis expects
    #[arg(long)]
    kattis: bool,
}

impl Args {
    pub fn run(self) -> Exit {
        let mut worst = if self.files.is_empty() { self.judge(None)? } else { DONE };
        for path in &self.files {
            for file in if path.is_dir() { inputs_in(path)? } else { vec![path.clone()] } {
                worst = worst.max(self.judge(Some(&file)).unwrap_or_else(Failure::report));
            }
        }
        Ok(match worst {
            _ if !self.kattis => worst,
            DONE => KATTIS_VALID,
            FAULT_FOUND => KATTIS_INVALID,
            _ => BAD_INPUT,
        })
    }

    fn judge(&self, file: Option<&Path>) -> Exit {
        let (name, bytes) = input::open(file)?;
        match validate(bytes, self.limits) {
            Ok(boards) => {
                let (boards, limits) = (counted(boards, "board"), self.limits);
                let text = format!("{name} is valid: {boards} within the {limits} limits\n");
                conclude(output::print_styled(&text), DONE)
            }
            Err(fault @ ValidateError::Invalid { .. }) => {
                Failure::new(format_args!("{name}: {fault}")).report();
                Ok(FAULT_FOUND)
            }
            Err(ValidateError::Unreadable(error)) => {
                Err(Failure::new(format_args!("cannot read {name}: {error}")))
            }
        }
    }
}

/// At any depth, in the order of their names.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let pattern = glob::Pattern::escape(&folder.to_string_lossy()) + "/**/*.in";
    let files = glob::glob(&pattern)
        .map_err(Failure::new)?
        .collect::<Result<Vec<_>, _>>()
        .map_err(Failure::new)?;
    if files.is_empty() {
        return Err(Failure::new(format_args!(
            "{} holds no .in file: name the files",
            name_of(folder)
        )));
    }
    Ok(files)
}
