//! `minhp playground`: the page, in a browser or in a file.

use std::fmt::Display;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use minhp_draw::link;
use minhp_page::PLAYGROUND;
use minhp_run::Interrupt;
use url::Url;

use super::explain::case_number;
use crate::failure::{DONE, Exit, Failure, note};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use crate::rules::RuleArgs;

/// The page opens on the link in this tag's content. A link in the address would not do, since
/// several systems drop it on the way to the browser.
const OPENING: &str = r#"<meta name="opening" content=""#;
/// It goes in the home folder, since a snap's browser sees neither the temporary folder nor hidden
/// ones. A browser keeps the learner's code by the page's address, so the name never changes.
const HOME_PAGE: &str = "minhp-playground.html";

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
    /// Write the page to this file, and open no browser [default: ~/minhp-playground.html, opened]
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
        let address = leave_for_browser(&page)?;
        output::print(|out| writeln!(out, "{address}"))?;
        let opened = webbrowser::open(address.as_str());
        let state = if opened.is_ok() { "if no page appears," } else { "no browser started, so" };
        note(format_args!("{state} open that address, or write the page elsewhere with -o"));
        Ok(DONE)
    }

    fn link(&self, file: &Path) -> Result<String, Failure> {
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
fn leave_for_browser(page: &str) -> Result<Url, Failure> {
    let home = env::home_dir().and_then(|home| path::absolute(home).ok());
    let path = home.ok_or_else(|| no_place("there is no home folder"))?.join(HOME_PAGE);
    let name = name_of(&path);
    if !is_ours_to_replace(&path) {
        return Err(no_place(format_args!("{name} is there already, and is not a playground")));
    }
    let failed = |error| no_place(format_args!("{name}: {error}"));
    Interrupt::during(|_| output::replace(&path, page.as_bytes()).map_err(failed))?;
    Url::from_file_path(&path).map_err(|()| no_place(format_args!("{name} has no address")))
}

/// Whether nothing is there, or a playground of any version. A link leads to a file of the user's.
fn is_ours_to_replace(path: &Path) -> bool {
    match fs::symlink_metadata(path) {
        Ok(about) => {
            about.is_file() && fs::read_to_string(path).is_ok_and(|old| old.contains(OPENING))
        }
        Err(error) => error.kind() == ErrorKind::NotFound,
    }
}

fn no_place(reason: impl Display) -> Failure {
    Failure::new(format_args!("cannot write the page: {reason}\nhelp: -o names a file for it"))
}
