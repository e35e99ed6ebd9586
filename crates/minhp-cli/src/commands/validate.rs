//! `minhp validate`: is this file exactly what a judge would give?

use std::path::PathBuf;

use minhp_check::wording::counted;
use minhp_check::{Limits, ValidateError, validate};

use crate::choices;
use crate::failure::{DONE, Exit, FAULT_FOUND, Failure};
use crate::input::{self, Opened};
use crate::output;

/// The statuses that Kattis expects of an input validator.
const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp validate tests/01.in\n  \
minhp validate --kattis < tests/01.in\n\n\
Exit status: 0 valid, 1 invalid, 2 bad usage or a file that cannot be read.")]
pub struct Args {
    /// Test file; none, or -, means standard input
    file: Option<PathBuf>,
    /// Whose limits apply
    #[arg(long, value_name = "L", default_value = "code360", value_parser = choices::limits())]
    limits: Limits,
    /// Exit 42 for a valid file and 43 for an invalid one, as Kattis expects
    #[arg(long)]
    kattis: bool,
}

impl Args {
    pub fn run(self) -> Exit {
        let (valid, invalid) =
            if self.kattis { (KATTIS_VALID, KATTIS_INVALID) } else { (DONE, FAULT_FOUND) };
        let Opened { name, bytes } = input::open(self.file.as_deref())?;
        match validate(bytes, self.limits) {
            Ok(boards) => {
                let (boards, limits) = (counted(boards, "board"), self.limits);
                let text = format!("{name} is valid: {boards} within the {limits} limits\n");
                super::check::conclude(output::print_styled(&text), valid)
            }
            Err(fault @ ValidateError::Invalid { .. }) => {
                Failure::new(format_args!("{name}: {fault}")).report();
                Ok(invalid)
            }
            Err(ValidateError::Unreadable(error)) => {
                Err(Failure::new(format_args!("cannot read {name}: {error}")))
            }
        }
    }
}
