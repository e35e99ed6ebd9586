//! `minhp completions`: a script with which a shell completes the commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::failure::{DONE, Exit};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  eval \"$(minhp completions bash)\"\n  \
minhp completions fish > ~/.config/fish/completions/minhp.fish")]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Exit {
        // Into memory first, since the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "minhp", &mut script);
        output::print(|out| out.write_all(&script))?;
        Ok(DONE)
    }
}
