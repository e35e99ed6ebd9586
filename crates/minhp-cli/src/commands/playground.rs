//! `minhp playground`: the page, in a browser or in a file.

use std::env;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};

use minhp_draw::link;
use minhp_page::PLAYGROUND;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::explain::{case_number, spare_input};
use crate::failure::{DONE, Exit, Failure, note};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use crate::rules::RuleArgs;

/// The page opens on the link in this tag's content. A link in the address would not do, since
/// several systems drop it on the way to the browser.
const OPENING: &str = r#"<meta name="opening" content=""#;
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp playground\n  minhp playground boards.txt --case 2\n  \
minhp playground -o playground.html")]
#[command(mut_group("ReadArgs", |flags| flags.requires("file")))]
#[command(mut_group("RuleArgs", |flags| flags.requires("file")))]
pub struct Args {
    /// File of boards, or a board in brackets, to open the page on; - means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = case_number)]
    #[arg(requires = "file")]
    case: NonZeroUsize,
    /// Write the page to this file, and open no browser
    #[arg(short, long, value_name = "PAGE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self) -> Exit {
        let link = self.file.as_deref().map(|file| self.link(file)).transpose()?;
        let page =
            PLAYGROUND.replacen(OPENING, &(OPENING.to_owned() + &link.unwrap_or_default()), 1);
        if let Some(path) = &self.output {
            output::save(path, page.as_bytes())?;
            output::print(|out| writeln!(out, "Wrote {}", name_of(path)))?;
            return Ok(DONE);
        }
        let address = address_of(&leave_for_browser(&page).map_err(no_place)?);
        output::print(|out| writeln!(out, "{address}"))?;
        let opened = match env::var("BROWSER") {
            Ok(browser) => open::with_detached(&address, browser),
            Err(_) => open::that_detached(&address),
        };
        let state = if opened.is_ok() { "if no page appears," } else { "no browser started, so" };
        note(format_args!("{state} open that address, or write the page elsewhere with -o"));
        Ok(DONE)
    }

    fn link(&self, file: &Path) -> Result<String, Failure> {
        spare_input(Some(file), self.output.as_deref())?;
        let chosen = self.read.choose(Some(file), &self.rules, self.case)?;
        let cells = chosen.board.cells().len();
        if cells as u64 > link::MOST_CELLS {
            return Err(Failure::new(format_args!(
                "{} has {cells} cells, and the playground takes {}\n\
                 help: minhp explain draws a board of any size",
                chosen.title(),
                link::MOST_CELLS
            )));
        }
        if let Some(aside) = chosen.aside() {
            note(format_args!("this is {}; {aside}", chosen.title()));
        }
        Ok(link::write(&chosen.board, chosen.rules))
    }
}

/// The file stays, since the browser reads it after this command has ended, and at each reload.
fn leave_for_browser(page: &str) -> io::Result<PathBuf> {
    let mut file =
        tempfile::Builder::new().prefix("minhp-playground-").suffix(".html").tempfile()?;
    file.write_all(page.as_bytes())?;
    path::absolute(file.keep()?.1)
}

fn no_place(error: io::Error) -> Failure {
    Failure::new(format_args!("cannot write the page: {error}\nhelp: -o names a file for it"))
}

fn address_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let bytes: Vec<_> =
        bytes.map(|&byte| if path::is_separator(byte.into()) { b'/' } else { byte }).collect();
    format!("file:///{}", percent_encode(bytes.strip_prefix(b"/").unwrap_or(&bytes), ESCAPED))
}
