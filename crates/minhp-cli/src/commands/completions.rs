//! `minhp completions`: a script with which a shell completes the commands and flags.

use clap::Command;
use clap_complete::Shell;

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
    pub fn run(self, mut minhp: Command) -> Exit {
        // Into memory first, since the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut minhp, "minhp", &mut script);
        output::print(|out| out.write_all(&script))?;
        Ok(DONE)
    }
}
