//! `minhp manual`: the help of every command as one manual page.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::failure::{DONE, Exit};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp manual > minhp.1 && man ./minhp.1")]
pub struct Args {}

impl Args {
    pub fn run(self, minhp: Command) -> Exit {
        output::print(|out| out.write_all(in_ascii(&page(minhp)?).as_bytes()))?;
        Ok(DONE)
    }
}

/// Left to itself, groff reads Latin-1.
fn in_ascii(source: &[u8]) -> String {
    let escaped = |c: char| if c.is_ascii() { c.into() } else { format!("\\[u{:04X}]", c as u32) };
    String::from_utf8_lossy(source).chars().map(escaped).collect()
}

fn page(minhp: Command) -> io::Result<Vec<u8>> {
    let mut minhp = minhp.disable_help_subcommand(true);
    minhp.build();
    let (man, mut page) = (Man::new(minhp.clone()).title("MINHP").date("\"\""), Vec::new());
    man.render_title(&mut page)?;
    // Flags and file names must not be broken or stretched.
    writeln!(page, ".nh\n.ad l")?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    examples(&minhp, &mut page)?;

    writeln!(page, ".SH COMMANDS")?;
    for command in minhp.get_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        // What would be the sections of a page of its own become paragraphs.
        writeln!(page, ".SS {}", command.get_name())?;
        for line in String::from_utf8_lossy(&sections).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        examples(command, &mut page)?;
    }
    Ok(page)
}

/// `clap_mangen` would run their lines together.
fn examples(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new()
        .control("PP", [])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .to_writer(page)
}
