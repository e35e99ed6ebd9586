//! The `minhp` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    minhp_cli::run(std::env::args_os()).into()
}
